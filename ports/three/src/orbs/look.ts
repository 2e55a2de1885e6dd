// From a group's keys to the uniforms of `orbs/look.glsl`.

import type { OrbsSettings } from '../generated/keys.ts';
import type { Values } from '../gpu/gpu.ts';
import { type Triple, toLinear, triple } from '../maths.ts';
import { SKIN_RADIUS, type Snapshot } from './snapshot.ts';

/** The wobble circles through the noise, so its offset stays small at any time. This is the radius, in noise cells. */
const WOBBLE_ORBIT = 16;

export interface Look {
  uniforms: Values;
  isClear: boolean;
  bounces: number;
  /** The share of sunlight that gets through, if it casts a shadow. */
  transmission?: Triple;
}

export function lookOf(orbs: OrbsSettings, { survey, skin, details }: Snapshot, time: number): Look {
  const radius = skin ? SKIN_RADIUS * skin.spacing : survey.typicalRadius, isClear = orbs.style === 'clear';
  const color = toLinear(details ? [1, 1, 1] : orbs.color), bounces = orbs.bounces ?? (skin ? 3 : 2);
  const turn = (time * orbs.wobble.speed) / WOBBLE_ORBIT;
  const uniforms = {
    color,
    // Most of a splash is shallow, so a skin takes its colour sooner.
    tint_depth: orbs.tint_depth ?? radius * Math.max((skin ? 0.45 : 0.6) * Math.cbrt(survey.count), 3),
    wobble_offset: [0.6 * Math.sin(turn), -0.8 * Math.sin(turn), Math.cos(turn)].map((part) => WOBBLE_ORBIT * part),
    wobble_amplitude: orbs.wobble.amplitude,
    wobble_frequency: orbs.wobble.frequency ?? 0.5 / radius,
    rim: [orbs.rim.bias, orbs.rim.scale, orbs.rim.power],
    refractive_index: orbs.ior,
    bounces,
  };
  const transmission = triple((channel) => (isClear ? color[channel] ** 0.3 : 0.4 * color[channel]));
  return { uniforms, isClear, bounces, transmission: orbs.shadow ? transmission : undefined };
}
