// From the keys of a look to the uniforms of `water/sample.glsl` and its styles.

import type { WaterSettings } from '../generated/keys.ts';
import type { Gpu, Values } from '../gpu/gpu.ts';
import { GRAVITY, type Pair, TAU, listOf, toLinear, turned, wrap } from '../maths.ts';
import { random } from '../noise.ts';
import { caustics, distortion, foam, froth, lace } from './patterns.ts';

/** Every pattern repeats over this many metres and seconds. */
const [PATTERN_PERIOD, CLOCK_PERIOD] = [512, 256];
const RIPPLES = 28;
/** The longest ripple over the shortest. */
const RIPPLE_RANGE = 16;
const RIPPLE_SLOWING = 0.55;

/** One train of ripples, rounded so that it repeats with the patterns and the clock. */
function ripple(index: number, longest: number, heading: Pair): number[] {
  const length = longest * RIPPLE_RANGE ** (-index / (RIPPLES - 1));
  const way = turned(heading, 1.7 * (2 * wrap(0.618034 * index + 0.5, 1) - 1));
  const perMetre = way.map((part) => Math.round((part / length) * PATTERN_PERIOD) / PATTERN_PERIOD);
  const perSecond = Math.round(RIPPLE_SLOWING * Math.sqrt(GRAVITY / (TAU * length)) * CLOCK_PERIOD) / CLOCK_PERIOD;
  return [...perMetre, perSecond, random(5, index)];
}

/** Those that stay the same from frame to frame. `heading` is the way that the wind blows. */
export function lookOf(look: WaterSettings, heading: Pair): Values {
  if (look.ramp.length < 2 || look.ramp.length > 8) {
    throw new Error(`water.ramp: a ramp has 2 to 8 colours, not ${look.ramp.length}`);
  }
  const { shallow, deep, max_distance, absorption, turbidity, refraction, glint, glow, edge_pixels, bleed, rain } = look;
  return {
    shallow, deep, max_distance, absorption, turbidity, refraction, glint, glow, edge_pixels, bleed, rain,
    washes: look.ramp.flat(),
    wash_count: look.ramp.length,
    trains: listOf(RIPPLES, (index) => ripple(index, look.ripples.wavelength, heading)).flat(),
    ripple_strength: look.ripples.strength,
    ripple_frequency: 1 / look.ripples.wavelength,
    foam_color: toLinear(look.foam.color),
    foam_distance: look.foam.distance,
    foam_frequency: 1 / look.foam.scale,
    foam_softness: look.foam.softness,
    foam_distortion: look.foam.distortion,
    crest_foam: look.foam.crests,
    caustic_strength: look.caustics.strength,
    caustic_frequency: 1 / look.caustics.scale,
    caustic_depth: look.caustics.depth,
    streak_heading: heading,
    froth_frequency: 0.5 / look.foam.scale,
  };
}

/** The rest, for a camera over `origin`. `drift` is the velocity of foam. */
export function drifting(origin: Pair, drift: Pair, time: number): Values {
  const ground = origin.map((part) => wrap(part, PATTERN_PERIOD));
  const drifted = origin.map((part, axis) => wrap(part - drift[axis] * time, PATTERN_PERIOD));
  return { clock: wrap(time, CLOCK_PERIOD), ripple_origin: ground, ground_origin: ground, drift_origin: drifted };
}

/** Only those that it reads are generated. */
export function texturesOf(gpu: Gpu, isRealistic: boolean, isSea: boolean): Values {
  return {
    foam_map: gpu.pattern(foam),
    distortion_map: gpu.pattern(distortion),
    ...(isRealistic && { caustic_map: gpu.pattern(caustics), lace_map: gpu.pattern(lace) }),
    ...(isSea && { froth_map: gpu.pattern(froth) }),
  };
}
