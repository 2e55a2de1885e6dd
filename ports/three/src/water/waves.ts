// What every kind of waves gives.

import { Vector3 } from 'three/webgpu';

import type { Values } from '../gpu/gpu.ts';
import type { Passes } from '../gpu/passes.ts';
import type { Pair } from '../maths.ts';

/** In metres. */
const TOLERANCE = 0.002;
const MAX_STEPS = 40;

/** What the waves do to one particle of the calm surface. */
export class Wave {
  offset = new Vector3();
  velocity = new Vector3();
  /** How its position changes with its place of rest. */
  alongX = new Vector3(1, 0, 0);
  alongZ = new Vector3(0, 0, 1);
}

export interface WaveField {
  /** The farthest that a crest rises, and the extremes of the wavelengths. */
  readonly scale: { swing: number; shortest: number; longest: number };
  /** The particle that rests at (x, z). */
  at(rest: Pair, time: number): Wave;
  /** Its part of the `Waves` block, for coordinates that start at `origin`. */
  uniforms(origin: Pair, time: number): Values;
  /** Only a spectrum has maps. */
  maps?(passes: Passes, time: number): Values;
}

/** The particle that is over (x, z), by Newton's method. */
export function waveOver(field: WaveField, ground: Pair, time: number): Wave {
  const missOf = (rest: Pair, { offset }: Wave): Pair => [ground[0] - rest[0] - offset.x, ground[1] - rest[1] - offset.z];
  let [rest, wave, stride] = [ground, field.at(ground, time), 1];
  for (let step = 0; step < MAX_STEPS; step++) {
    const miss = missOf(rest, wave), { alongX, alongZ } = wave, area = alongX.x * alongZ.z - alongX.z * alongZ.x;
    const [x, z] = [(miss[0] * alongZ.z - miss[1] * alongZ.x) / area, (miss[1] * alongX.x - miss[0] * alongX.z) / area];
    if (Math.hypot(x, z) < TOLERANCE) {
      // The last of the way is taken along the tangent plane.
      wave.offset.y += x * alongX.y + z * alongZ.y;
      break;
    }
    const tried: Pair = [rest[0] + stride * x, rest[1] + stride * z], there = field.at(tried, time);
    // A full step from a pinched crest can overshoot.
    if (Math.hypot(...missOf(tried, there)) < Math.hypot(...miss)) [rest, wave, stride] = [tried, there, 1];
    else stride /= 3;
  }
  return wave;
}
