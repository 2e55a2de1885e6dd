import { Vector3 } from 'three/webgpu';

import { Liquid } from '../frame/liquid.ts';
import type { Surface } from '../frame/stage.ts';
import { RULES, type WaterSettings, type WindSettings } from '../generated/keys.ts';
import type { Values } from '../gpu/gpu.ts';
import { type Keys, conform } from '../keys/rules.ts';
import { type Pair, headingOf, scaled } from '../maths.ts';
import { Sea } from '../sea/sea.ts';
import { drifting, lookOf, texturesOf } from './look.ts';
import { ringsFor } from './rings.ts';
import { Trains } from './trains.ts';
import { type WaveField, waveOver } from './waves.ts';

type Settings = WaterSettings & { wind: WindSettings };
/** The keys of a scene's `[[water]]`, with those of its `[wind]`. */
export type WaterKeys = Keys<Settings>;

/** The surface over a point of the ground. */
export interface SurfacePoint {
  /** The world's y. */
  height: number;
  normal: Vector3;
  /** Of the water there, in metres a second. */
  velocity: Vector3;
}

/** Foam drifts at this share of the wind's speed. */
const DRIFT = 0.03;
/** The width of the mirror in rippled water, over the picture's. */
const RIPPLED_MIRROR = 0.5;

/** A lake or a sea. It lies level at its position in the world, and is not turned or scaled. */
export class Water extends Liquid<Settings> {
  private look!: Values;
  private waves!: WaveField;
  /** The keys that those were made from. A spectrum takes a while. */
  private weather = '';

  constructor(keys: WaterKeys = {}) {
    super();
    this.set(keys);
  }

  /** The surface over the world's (x, z) as it is drawn, or `null` off the water. */
  surfaceAt(x: number, z: number, time: number = this.now()): SurfacePoint | null {
    const center = this.getWorldPosition(new Vector3()), { endless, size } = this.settings;
    if (!endless && (Math.abs(x - center.x) > size[0] / 2 || Math.abs(z - center.z) > size[1] / 2)) return null;
    const { offset, velocity, alongX, alongZ } = waveOver(this.waves, [x, z], time);
    return { height: center.y + offset.y, normal: alongZ.cross(alongX).normalize(), velocity };
  }

  /** @internal */
  actor(): Surface {
    const { waves, settings } = this, { style = 'pbr', endless, wind } = settings;
    const center = new Vector3().setFromMatrixPosition(this.matrixWorld), time = this.now(), isSea = waves instanceof Sea;
    const flags = [
      style.toUpperCase(),
      endless && style !== 'pbr' && 'ENDLESS',
      isSea && 'SPECTRUM',
      settings.foam.noise === 'procedural' && 'PROCEDURAL_FOAM',
    ];
    const prepare: Surface['prepare'] = (early) => {
      const { gpu } = early, maps = { ...texturesOf(gpu, style === 'pbr', isSea), ...waves.maps?.(early, time) };
      return (passes, target, view) => {
        const origin: Pair = [view.origin.x, view.origin.z];
        const rings = ringsFor(gpu, view, center, endless ? undefined : settings.size, waves.scale);
        const moving = { ...drifting(origin, scaled(headingOf(wind.direction), DRIFT * wind.speed), time), ...waves.uniforms(origin, time) };
        const body = { ...waves.scale, level: center.y - view.origin.y, calms: [], calm_count: 0 };
        const own = { ...this.look, ...maps, ...moving, ...body, ...rings.uniforms };
        passes.draw(target, 'surface', 'port/water.frag', flags, own, view.values, rings.issue);
      };
    };
    const mirrorScale = !settings.reflection || style === 'toon' ? 0 : settings.ripples.strength > 0 ? RIPPLED_MIRROR : 1;
    return { is: 'water', level: center.y, swing: waves.scale.swing, mirrorScale, prepare };
  }

  protected adopt({ wind: windKeys = {}, ...keys }: WaterKeys, changes: WaterKeys): Settings {
    // Toon water is flat unless it is given waves.
    const unasked = keys.style?.trim().toLowerCase() === 'toon' ? { amplitude: 0 } : {};
    const water = conform<WaterSettings>(RULES.water, { ...keys, waves: keys.waves ?? unasked }, 'water');
    const wind = conform<WindSettings>(RULES.wind, windKeys, 'wind'), heading = headingOf(wind.direction);
    const look = lookOf(water, heading), waves = water.waves!;
    const weather = JSON.stringify([waves, wind, water.depth, water.foam.crests]);
    if (weather !== this.weather) {
      Sea.check(waves);
      this.waves = waves.kind === 'spectrum' ? new Sea(waves, wind, water.depth, water.foam.crests) : new Trains(waves, heading);
    }
    [this.look, this.weather] = [look, weather];
    if (changes.position) this.position.fromArray(water.position);
    return { ...water, wind };
  }
}
