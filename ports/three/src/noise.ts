// Seeded noise. Each function gives what its namesake in Meniscus does, so that patterns lie in the same places.

import { TAU, listOf, wrap } from './maths.ts';

const GRADIENTS = listOf(64, (turn) => [Math.cos((TAU * turn) / 64), Math.sin((TAU * turn) / 64)]);

export function hash(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Number `index` of the random sequence `seed`, from 0 up to 1. */
export const random = (seed: number, index: number): number => (hash(hash(seed ^ 0x9e3779b9) + index) >>> 8) / 2 ** 24;

const ease = (t: number): number => t * t * t * (t * (t * 6 - 15) + 10);

function perlin(x: number, y: number, period: number, seed: number): number {
  const column = Math.floor(x), row = Math.floor(y), across = ease(x - column), down = ease(y - row);
  let total = 0;
  for (let corner = 0; corner < 4; corner++) {
    const right = corner & 1, below = corner >> 1;
    const gradient = GRADIENTS[hash(wrap(column + right, period) ^ hash(wrap(row + below, period) ^ hash(seed))) & 63];
    const rise = gradient[0] * (x - column - right) + gradient[1] * (y - row - below);
    total += rise * (right ? across : 1 - across) * (below ? down : 1 - down);
  }
  return Math.SQRT2 * total;
}

/** `octaves` of Perlin noise, from -1 to 1, with `cells` across the unit square. It tiles that square. */
export function fbm(u: number, v: number, cells: number, octaves: number, seed: number): number {
  let total = 0;
  for (let octave = 0; octave < octaves; octave++) {
    const period = cells << octave, own = 16 * seed + octave;
    total += perlin(u * period + random(own, 0), v * period + random(own, 1), period, own) / (1 << octave);
  }
  return total / (2 - 2 / (1 << octaves));
}
