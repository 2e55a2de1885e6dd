// How far apart particles lie. Positions are three numbers each.

import { Matrix3 } from 'three/webgpu';

import { listOf, quantile, triple } from '../maths.ts';
import { random } from '../noise.ts';

const PATCHES = 32, PROBES_IN_PATCH = 32;
const PATCH_SIZE = 2048;
/** A probe's ball holds this many particles. */
const NEIGHBORS = 64;
/** A ball is in the bulk if its particles' centre is within this share of its radius from its own... */
const MOST_LOPSIDED = 0.08;
/** ...and they are not flat: this is the least determinant of their covariance, scaled to be 1 for a ball. */
const LEAST_ROUNDNESS = 0.75;
/** With a smaller share of the probes in the bulk, the particles are only sheets and drops. */
const LEAST_BULK = 0.02;

type Positions = ArrayLike<number>;

const pointOf = (positions: Positions, index: number): number[] => triple((axis) => positions[3 * index + axis]);

function squaredDistances(positions: Positions, [x, y, z]: number[]): Float64Array {
  const squares = new Float64Array(positions.length / 3);
  for (let index = 0; index < squares.length; index++) {
    squares[index] = (positions[3 * index] - x) ** 2 + (positions[3 * index + 1] - y) ** 2 + (positions[3 * index + 2] - z) ** 2;
  }
  return squares;
}

const median = (values: number[]): number | undefined => (values.length > 0 ? quantile(Float64Array.from(values), 0.5) : undefined);

/** The median distance to the nearest particle that is somewhere else. */
export function nearestSpacing(positions: Positions): number | undefined {
  const count = positions.length / 3, stride = Math.ceil(count / 101);
  const nearest = (index: number): number =>
    squaredDistances(positions, pointOf(positions, stride * index)).reduce((least, it) => (it > 0 && it < least ? it : least), Infinity);
  return median(listOf(Math.ceil(count / stride), nearest).filter(Number.isFinite).map(Math.sqrt));
}

/** The spacing from their density where they are bulk liquid. A nearest neighbour would halve it for clumpy ones. */
export function bulkSpacing(positions: Positions): number | undefined {
  const densities = listOf(PATCHES, (patch) => {
    const [points, core] = patchRound(positions, Math.floor((random(0, patch) * positions.length) / 3));
    const seeds = listOf(PROBES_IN_PATCH, (probe) => PROBES_IN_PATCH * patch + probe);
    return seeds.flatMap((seed) => densityNear(points, core[Math.floor(random(1, seed) * core.length)], seed) ?? []);
  }).flat();
  return densities.length < LEAST_BULK * PATCHES * PROBES_IN_PATCH ? nearestSpacing(positions) : 1 / Math.cbrt(median(densities)!);
}

/** The particles nearest to one, and those of them that are well within the rest. */
function patchRound(positions: Positions, middle: number): [number[], number[][]] {
  const squares = squaredDistances(positions, pointOf(positions, middle)), points: number[] = [], core: number[][] = [];
  const reach = quantile(squares.slice(), PATCH_SIZE / squares.length);
  squares.forEach((square, index) => {
    if (square > reach || points.length > 6 * PATCH_SIZE) return;
    points.push(...pointOf(positions, index));
    if (square < reach / 4 || core.length === 0) core.push(pointOf(positions, index));
  });
  return [points, core];
}

/** Particles in a cubic metre near one, if that is in the bulk. */
function densityNear(points: number[], particle: number[], seed: number): number | undefined {
  const squares = squaredDistances(points, particle), reach = Math.sqrt(quantile(squares, NEIGHBORS / squares.length));
  if (squares.length <= NEIGHBORS || reach === 0) return undefined;
  // A ball that was centred on a particle would overstate the density of clumpy ones.
  const center = triple((axis) => particle[axis] + 1.5 * reach * (random(axis + 2, seed) - 0.5));
  const moment = [0, 0, 0], spread = listOf(9, () => 0);
  let mass = 0;
  squaredDistances(points, center).forEach((square, index) => {
    if (square >= reach ** 2) return;
    const weight = (1 - square / reach ** 2) ** 2, offset = triple((axis) => (points[3 * index + axis] - center[axis]) / reach);
    mass += weight;
    for (let axis = 0; axis < 3; axis++) moment[axis] += weight * offset[axis];
    for (let entry = 0; entry < 9; entry++) spread[entry] += weight * offset[entry % 3] * offset[Math.floor(entry / 3)];
  });
  const isRound = new Matrix3().fromArray(spread).determinant() > LEAST_ROUNDNESS * ((spread[0] + spread[4] + spread[8]) / 3) ** 3;
  // The weight's integral over a unit ball is 32 π / 105.
  return isRound && Math.hypot(...moment) < MOST_LOPSIDED * mass ? mass / (((32 * Math.PI) / 105) * reach ** 3) : undefined;
}
