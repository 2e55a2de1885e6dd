// When crests break, and how long the sea remembers it. `sea/memory.glsl` is the twin.

import { type Pair, TAU, clamp, listOf, sum } from '../maths.ts';

/** How much each of the first cascades counts in a fold. */
export const FOLDING = [1, 0.5];
/** How long the strongest whitecap stays dense, and leaves lace, in seconds; and the cover that each gives. */
const LIVES = [2.5, 13], COVERS = [3, 0.5];
/** By how many of its deviations a fold passes the least that breaks, at a strength of 1. */
const FULL_STRENGTH = 0.7;
/** From one step of the memory to the next, in seconds. */
export const STEP = 0.125;
/** By when the strongest is forgotten. */
export const STEPS_KEPT = Math.floor((1.15 * LIVES[1] + 0.25) / STEP);

/** The share of a sea that is under whitecaps (Monahan and O'Muircheartaigh 1980). */
export const coverUnder = (wind: number): number => 3.84e-6 * wind ** 3.41;

function whiteTime(strength: number): number {
  const coverAt = (age: number): number => Math.max(...LIVES.map((life, kind) => COVERS[kind] * (Math.min(strength, 1) - age / life)));
  return sum(listOf(130, (step) => 0.1 * clamp(coverAt(0.1 * step), 0, 1)));
}

/** The fold at which crests must break to give a cover, and `FULL_STRENGTH`, in deviations, by Rice's formula. */
export function breakingFor(cover: number, frequency: number): Pair {
  const durations = listOf(60, (step) => whiteTime((0.05 * step) / FULL_STRENGTH)), wanted = -Math.log(1 - Math.min(cover, 0.5));
  const crests = (height: number): number => ((0.05 * Math.max(frequency, 0.1)) / TAU) * height * Math.exp(-0.5 * height ** 2);
  const given = (least: number): number => sum(durations.map((duration, step) => crests(least + 0.05 * step) * duration));
  return [listOf(750, (step) => 0.01 * (step + 50)).find((least) => given(least) <= wanted) ?? 8, FULL_STRENGTH];
}
