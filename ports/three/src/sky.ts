import { DirectionalLight, HemisphereLight } from 'three/webgpu';

import { Liquid } from './frame/liquid.ts';
import { lightOfSky } from './frame/sky-light.ts';
import type { Backdrop } from './frame/stage.ts';
import { RULES, type SkySettings, type SunSettings } from './generated/keys.ts';
import { type Keys, conform } from './keys/rules.ts';
import { clamp, headingOf, radians, toLinear, triple } from './maths.ts';

type Settings = SkySettings & { sun: SunSettings };
/** The keys of a scene's `[sky]`, with those of its `[sun]`. */
export type SkyKeys = Keys<Settings>;

/** In degrees. */
const [ELEVATION, AZIMUTH] = [42, 125];
/** The sine of the angle below the horizon by which the sun has given its last light. */
const SUNSET = 0.035;

/** Meniscus's sky: the backdrop, what liquids mirror, and the lights that give the scene's materials the same daylight. */
export class Sky extends Liquid<Settings> {
  readonly sun = new DirectionalLight();
  readonly ambient = new HemisphereLight();
  private reach = 30;

  constructor(keys: SkyKeys = {}) {
    super();
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.add(this.sun, this.sun.target, this.ambient).set(keys);
  }

  /** How far round its position the sun's shadows reach, in metres. */
  get shadowDistance(): number {
    return this.reach;
  }

  set shadowDistance(metres: number) {
    this.reach = metres;
    this.set({});
  }

  override copy(source: this): this {
    this.reach = source.reach;
    return super.copy(source, false);
  }

  /** @internal */
  actor(): Backdrop {
    return { is: 'sky', light: lightOfSky(this.settings, this.now()) };
  }

  protected adopt({ sun: sunKeys = {}, ...skyKeys }: SkyKeys): Settings {
    const sky = conform<SkySettings>(RULES.sky, skyKeys, 'sky'), sun = conform<SunSettings>(RULES.sun, sunKeys, 'sun');
    const elevation = radians(sun.elevation ?? ELEVATION), [east, south] = headingOf(sun.azimuth ?? AZIMUTH);
    const rise = Math.sin(elevation), strength = sun.strength * clamp(1 + rise / SUNSET, 0, 1), color = toLinear(sun.color);
    const { reach, sun: light } = this;
    light.position.set(east * Math.cos(elevation), rise, south * Math.cos(elevation)).multiplyScalar(2 * reach);
    light.color.fromArray(color);
    light.intensity = Math.PI * strength;
    Object.assign(light.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 4 * reach });
    light.shadow.camera.updateProjectionMatrix();
    light.shadow.normalBias = (4 * reach) / light.shadow.mapSize.x;

    // This is `ambient_light` of `frame/sky.glsl`.
    const [zenith, horizon] = [sky.zenith, sky.horizon].map((it) => toLinear(sky.color ?? it));
    const above = triple((c) => zenith[c] + (0.26 + 0.25 * sky.clouds) * (horizon[c] - zenith[c]));
    this.ambient.color.fromArray(above);
    this.ambient.groundColor.fromArray(sky.color ? above : triple((c) => 0.3 * above[c] + 0.2 * Math.max(rise, 0) * strength * color[c]));
    this.ambient.intensity = Math.PI;
    return { ...sky, sun };
  }
}
