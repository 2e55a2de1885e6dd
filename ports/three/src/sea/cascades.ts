// The lattice of waves that a sea is the sum of: four tiles, each a whole number of times in the one before.

import { type Pair, TAU, listOf, times, wrap } from '../maths.ts';
import { hash } from '../noise.ts';
import type { WaveSettings } from '../water/trains.ts';
import type { Spectrum } from './spectrum.ts';

/** These are as in `sea/cascades.glsl`. The last cascade only tilts the normal. */
export const CASCADES = 4, MOVING = 3, REACH = 64;
export const TWIST: Pair = [5, 4];
/** Every wave turns a whole number of times in this many seconds, so that the GPU can keep its phase exactly. */
export const CYCLE = 16_384;
/** Modes this near the middle of the first cascade stand for the mean of their cell, which a swell may be narrower than. */
const COARSE = 24;

/** One travelling wave. */
export interface Mode {
  /** How many times it fits across its tile. */
  cycles: Pair;
  /** In radians a metre, along the world's x and z. */
  wave: Pair;
  wavenumber: number;
  /** At time zero, in 2⁻³² turns. */
  phase: number;
  /** In a whole cycle. */
  turns: number;
  /** It is 0 if the wave belongs to another cascade. */
  variance: number;
}

/** How much of the cycle has gone by, in 2⁻³². */
export const clockAt = (time: number): number => Math.round(wrap(time / CYCLE, 1) * 2 ** 32) >>> 0;

/** Each cascade's, row by row from the least cycles. `width` is that of the first tile. */
export function modesOf(spectrum: Spectrum, width: number, { resolution, seed, speed }: WaveSettings): Mode[][] {
  let unit: Pair = [TAU / width, 0];
  return listOf(CASCADES, (cascade) => {
    if (cascade > 0) unit = times(unit, [TWIST[0], -TWIST[1]]);
    const reach = cascade < MOVING ? REACH : resolution / 4, side = 2 * reach + 1;
    const least = cascade === 0 ? 0.5 : REACH / Math.hypot(...TWIST), cell = unit[0] ** 2 + unit[1] ** 2;
    return listOf(side * side, (index): Mode => {
      const x = (index % side) - reach, y = Math.floor(index / side) - reach, length = Math.sqrt(x * x + y * y);
      const taps = length < least || length >= reach ? 0 : cascade === 0 && Math.max(Math.abs(x), Math.abs(y)) < COARSE ? 6 : 1;
      let variance = 0;
      for (let tap = 0; tap < taps * taps; tap++) {
        const within: Pair = [x + ((tap % taps) + 0.5) / taps - 0.5, y + (Math.floor(tap / taps) + 0.5) / taps - 0.5];
        variance += (spectrum.density(times(unit, within)) * cell) / (taps * taps);
      }
      const wavenumber = length * Math.sqrt(cell), phase = hash(hash(hash(hash(seed) ^ x) ^ y) ^ cascade);
      const turns = Math.round((speed * spectrum.frequency(wavenumber) * CYCLE) / TAU);
      return { cycles: [x, y], wave: times(unit, [x, y]), wavenumber, phase, turns, variance };
    });
  });
}
