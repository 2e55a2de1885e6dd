// Keeps a sea from repeating: winding bands each show the tile from another place. `sea/patchwork.glsl` is the twin.

import { type Pair, TAU, dot, scaled, sum, wrap } from '../maths.ts';

/** The waves whose sum numbers the bands, in turns for each tile. */
const WINDINGS: Pair[] = [[0.221, 0.072], [-0.063, 0.158], [-0.097, -0.103]];
const WINDING = 1.1;
/** The share of a band over which it gives way to the next. */
const BLENDED = 0.3;
/** From one band's place in the tile to the next one's. */
const STRIDE = [0.7548777, 0.5698403];

/** One showing of the tile. */
export interface Patch {
  uv: Pair;
  weight: number;
  /** Of the weight, for each tile. */
  gradient: Pair;
}

const phasesAt = (point: Pair): number[] => WINDINGS.map((winding, index) => TAU * dot(winding, point) + 2 * index);

/** Those that show at a point, which is in tiles. */
export function patchesAt(point: Pair): Patch[] {
  const phases = phasesAt(point), band = WINDING * sum(phases.map(Math.sin)), number = Math.floor(band);
  const slope = (axis: number): number => WINDING * TAU * sum(phases.map((phase, index) => Math.cos(phase) * WINDINGS[index][axis]));
  const across = Math.max((band - number - 1) / BLENDED + 1, 0), angle = (TAU / 4) * across ** 2 * (3 - 2 * across);
  const turning = scaled([slope(0), slope(1)], (1.5 * TAU * across * (1 - across)) / BLENDED);
  const uv = (shift: number): Pair => [point[0] + shift * STRIDE[0], point[1] + shift * STRIDE[1]];
  const first = { uv: uv(number), weight: Math.cos(angle), gradient: scaled(turning, -Math.sin(angle)) };
  const second = { uv: uv(number + 1), weight: Math.sin(angle), gradient: scaled(turning, Math.cos(angle)) };
  return across > 0 ? [first, second] : [first];
}

/** Each winding's radians for each tile, and its phase at `origin`. */
export const windingsAt = (origin: Pair): number[] =>
  phasesAt(origin).flatMap((phase, index) => [...scaled(WINDINGS[index], TAU), wrap(phase, TAU)]);
