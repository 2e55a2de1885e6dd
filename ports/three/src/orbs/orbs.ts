import { Matrix3, Vector3 } from 'three/webgpu';

import { Liquid } from '../frame/liquid.ts';
import type { Traced } from '../frame/stage.ts';
import { type OrbsSettings, RULES } from '../generated/keys.ts';
import { type Keys, conform } from '../keys/rules.ts';
import { OrbField } from './field.ts';
import { lookOf } from './look.ts';
import { type Particles, type Sizing, type Snapshot, checkParticles, sizingOf, snapshotOf, written } from './snapshot.ts';

/** The keys of a scene's `[[orbs]]`. */
export type OrbKeys = Keys<OrbsSettings>;

/** From z up to y up. */
const UPRIGHT = new Matrix3(1, 0, 0, 0, 0, 1, 0, -1, 0);

/** What has been made of the keys and the particles. */
interface Made {
  particles: Particles;
  sizing: Sizing;
  /** The object's own turn and scale. */
  pose: Matrix3;
  snapshot: Snapshot;
}

/** The keys that a sizing and a snapshot depend on. */
const shaping = ({ spheres, scatter, radius, blend, kernel, skin, scale, up, colors }: OrbsSettings): string =>
  JSON.stringify([spheres, scatter, radius, blend, kernel, skin, scale, up, colors]);

/** Orbs that blend with one another, or with `kernel: 'skin'` one smooth body over a solver's particles. */
export class Orbs extends Liquid<OrbsSettings> {
  private given?: Particles;
  private made?: Made;

  /** Without `particles`, it has those of the keys `spheres` and `scatter`. Loading a `file` is up to the caller. */
  constructor(keys: OrbKeys = {}, particles?: Particles) {
    super();
    if (particles) checkParticles(particles);
    this.given = particles;
    this.set(keys);
  }

  /**
   * Shows other particles, such as a simulation's next step. Sizes that were worked out from the first stay as they are.
   * The arrays are read again if the keys change, or if the object is turned or scaled.
   */
  setParticles(particles: Particles): this {
    checkParticles(particles);
    this.made = this.make(this.settings, particles, this.made?.sizing);
    this.given = particles;
    return this;
  }

  override copy(source: this, recursive?: boolean): this {
    super.copy(source, recursive);
    return source.given ? this.setParticles(source.given) : this;
  }

  /** @internal */
  actor(): Traced | undefined {
    const pose = new Matrix3().setFromMatrix4(this.matrixWorld);
    if (!this.made || pose.determinant() === 0) return undefined;
    if (!pose.equals(this.made.pose)) this.made = this.make(this.settings, this.made.particles, this.made.sizing)!;
    const { snapshot } = this.made, look = lookOf(this.settings, snapshot, this.now());
    const origin = new Vector3().setFromMatrixPosition(this.matrixWorld).add(snapshot.center);
    return { is: 'orbs', prepare: (passes) => new OrbField(passes, `orbs ${this.id}`, snapshot, look, origin) };
  }

  protected adopt(keys: OrbKeys, changes: OrbKeys): OrbsSettings {
    const settings = conform<OrbsSettings>(RULES.orbs, keys, 'orbs');
    if (!this.made || shaping(settings) !== shaping(this.settings)) {
      const particles = this.given ?? written(settings);
      if (!this.given) checkParticles(particles);
      this.made = this.make(settings, particles);
    }
    if (changes.position) this.position.fromArray(settings.position);
    return settings;
  }

  private make(settings: OrbsSettings, particles: Particles, known?: Sizing): Made | undefined {
    if (particles.positions.length === 0) return undefined;
    const sizing = known ?? sizingOf(settings, particles), pose = new Matrix3().setFromMatrix4(this.matrixWorld);
    if (pose.determinant() === 0) pose.identity();
    const placing = pose.clone().multiplyScalar(settings.scale).multiply(settings.up === 'z' ? UPRIGHT : new Matrix3());
    return { particles, sizing, pose, snapshot: snapshotOf(settings, particles, sizing, placing) };
  }
}
