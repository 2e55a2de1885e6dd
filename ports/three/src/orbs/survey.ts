// The few statistics of a group that size its tables. Spheres are a centre and a radius each.

import { Box3, Vector3 } from 'three/webgpu';

import { quantile, triple } from '../maths.ts';
import { hash } from '../noise.ts';

/** Statistics are taken from about this many orbs. */
const SAMPLE_SIZE = 16_384;
/** The share of orbs at each end of an axis that count as strays. */
const STRAY_SHARE = 0.005;
/** Cells grow until an orb shares its own with this many others. */
const CELL_MATES = 2.2;
/** Orbs that fill less than this share of the space about them are mostly apart. */
const MIST_FILL = 0.12;
/** An orb of more typical radii than this is a lens of its own, and no part of the crowd. */
const ALIKE_WITHIN = 3;

export interface Survey {
  count: number;
  blend: number;
  typicalRadius: number;
  largestRadius: number;
  /** It holds their surface. */
  bounds: Box3;
  /** It holds all but a few strays. */
  bulk: Box3;
  /** Cells smaller than this would be mostly empty. */
  sparseCell: number;
  /** How many others a cubic metre holds, on average, close to an orb. */
  crowding: number;
  hasMixedSizes: boolean;
  isMist: boolean;
}

export const sizeOf = (box: Box3): number[] => box.getSize(new Vector3()).toArray();

/** One number for a cell, the same only for cells that lie far apart. */
export const keyOf = (x: number, y: number, z: number): number => (x & 0x1ffff) + 2 ** 17 * ((y & 0x1ffff) + 2 ** 17 * (z & 0x1ffff));

export function surveyOf(spheres: Float32Array, blend: number): Survey {
  const count = spheres.length / 4, sample: number[] = [], chosen = (SAMPLE_SIZE / count) * 2 ** 32;
  const least = [Infinity, Infinity, Infinity], most = [-Infinity, -Infinity, -Infinity];
  const bits = new Uint32Array(spheres.buffer);
  let largestRadius = 0;
  for (let first = 0; first < spheres.length; first += 4) {
    const radius = spheres[first + 3];
    if (radius > largestRadius) largestRadius = radius;
    for (let axis = 0; axis < 3; axis++) {
      least[axis] = Math.min(least[axis], spheres[first + axis] - radius - blend);
      most[axis] = Math.max(most[axis], spheres[first + axis] + radius + blend);
    }
    // The orbs with the least hashes are the same in whatever order they come.
    if (hash(hash(hash(hash(bits[first]) ^ bits[first + 1]) ^ bits[first + 2]) ^ bits[first + 3]) < chosen) sample.push(first);
  }
  // Only orbs that are all alike can have none, or far too many.
  if (sample.length === 0) sample.push(0, 0);
  sample.length = Math.min(sample.length, 2 * SAMPLE_SIZE);
  const columns = [0, 1, 2, 3].map((axis) => Float32Array.from(sample, (first) => spheres[first + axis]));
  const ranked = (axis: number, share: number): number =>
    quantile(columns[axis], (Math.round((sample.length - 1) * share) + 0.5) / sample.length);
  const corner = (share: number): Vector3 => new Vector3(...triple((axis) => ranked(axis, share)));
  const bounds = new Box3(new Vector3(...least), new Vector3(...most));
  const bulk = new Box3(corner(STRAY_SHARE), corner(1 - STRAY_SHARE)).expandByScalar(largestRadius + blend).intersect(bounds);
  const typicalRadius = ranked(3, 0.5) || largestRadius || blend || 1, reach = typicalRadius + blend;

  const crowdingIn = (cell: number): number => {
    const counts = new Map<number, number>();
    let pairs = 0;
    for (const first of sample) {
      const key = keyOf(Math.floor(spheres[first] / cell), Math.floor(spheres[first + 1] / cell), Math.floor(spheres[first + 2] / cell));
      const earlier = counts.get(key) ?? 0;
      pairs += 2 * earlier;
      counts.set(key, earlier + 1);
    }
    return (count * pairs) / sample.length ** 2 / cell ** 3;
  };
  const crowding = crowdingIn(2 * reach), sparseCell = Math.min(Math.cbrt(CELL_MATES / crowdingIn(8 * reach)), 8 * reach);
  const hasMixedSizes = largestRadius > ALIKE_WITHIN * typicalRadius;
  const isMist = !hasMixedSizes && (crowding * 4 * Math.PI * Math.max(typicalRadius, 0.75 * blend) ** 3) / 3 < MIST_FILL;
  return { count, blend, typicalRadius, largestRadius, bounds, bulk, sparseCell, crowding, hasMixedSizes, isMist };
}

export const enclosingRadius = ({ bounds: { min, max } }: Survey): number =>
  Math.hypot(...triple((axis) => Math.max(Math.abs(min.getComponent(axis)), Math.abs(max.getComponent(axis)))));
