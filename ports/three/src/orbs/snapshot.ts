// From particles to orbs that the GPU can trace.

import { type Matrix3, Vector3 } from 'three/webgpu';

import type { OrbsSettings } from '../generated/keys.ts';
import { quantile, toLinear, triple } from '../maths.ts';
import { random } from '../noise.ts';
import { checkGrid } from './grid.ts';
import { type Skin, skinOver } from './skin.ts';
import { bulkSpacing, nearestSpacing } from './spacing.ts';
import { type Survey, surveyOf } from './survey.ts';

export interface Particles {
  /** x, y and z for each. */
  positions: ArrayLike<number>;
  radii?: ArrayLike<number>;
  /** Linear red, green and blue for each, from 0 to 1: what white light becomes after `tint_depth`. */
  colors?: ArrayLike<number>;
  /** Between particles at rest, if it is known. */
  spacing?: number;
}

/** What the keys leave to the first particles. It holds for later ones, so that a simulation does not flicker. */
export interface Sizing {
  /** The point that orbs are stored about. It and the rest are in the particles' own units. */
  center: Vector3;
  radius: number;
  blend: number;
  /** Only a skin has one. */
  spacing?: number;
}

/** One moment of a group, in the world's axes and metres. */
export interface Snapshot {
  /** About the object's position. */
  center: Vector3;
  spheres: Float32Array<ArrayBuffer>;
  details?: Uint32Array<ArrayBuffer>;
  survey: Survey;
  skin?: Skin;
}

/** The radius of a ball that holds one particle's liquid, and of orbs that leave no holes, over the spacing. */
export const SKIN_RADIUS = 0.62;
const ORB_RADIUS = 0.74;
/** For a particle with no neighbour to measure by. */
const LONE_RADIUS = 0.5;
const SPACING_PER_RADIUS = 1.7;
/** The share of its ellipsoid that a scatter fills if no radius is given. */
const SCATTER_FILL = 0.05;
const MAX_SCATTERED = 1 << 20;

/** The particles that the keys themselves list or scatter. */
export function written({ spheres, scatter, radius }: OrbsSettings): Particles {
  const positions = spheres.flatMap((sphere) => sphere.slice(0, 3)), radii = spheres.map((sphere) => sphere[3]);
  if (!scatter) return { positions, radii };
  if (scatter.count > MAX_SCATTERED) throw new RangeError(`orbs.scatter.count: use at most ${MAX_SCATTERED}`);
  const size = radius ?? (Math.cbrt(SCATTER_FILL / scatter.count) * Math.max(...scatter.extent)) / 2;
  for (let index = 0; radii.length < spheres.length + scatter.count; index += 4) {
    const signed = (part: number): number => 2 * random(scatter.seed, index + part) - 1, point = triple(signed);
    if (Math.hypot(...point) > 1) continue;
    positions.push(...point.map((part, axis) => (part * scatter.extent[axis]) / 2));
    radii.push(size * (1 + 0.3 * signed(3)));
  }
  return { positions, radii };
}

export function checkParticles({ positions, radii, colors, spacing = 1 }: Particles): void {
  const count = positions.length / 3;
  if (!Number.isInteger(count)) throw new RangeError(`positions: ${positions.length} numbers are not three for each particle`);
  if (!(spacing > 0 && Number.isFinite(spacing))) throw new RangeError(`spacing: expected a number over 0, not ${spacing}`);
  const lists = [['positions', positions, 3, -1e30], ['radii', radii, 1, 0], ['colors', colors, 3, 0]] as const;
  for (const [name, values, width, least] of lists) {
    if (values && values.length !== width * count) {
      throw new RangeError(`${name}: ${count} particles need ${width * count} numbers, not ${values.length}`);
    }
    for (let index = 0; values && index < values.length; index++) {
      if (values[index] >= least && values[index] < 1e30) continue;
      throw new RangeError(`${name}: particle ${Math.floor(index / width)} has ${values[index]}. Mend or remove it`);
    }
  }
}

export function sizingOf(orbs: OrbsSettings, { positions, radii, spacing: known }: Particles): Sizing {
  const own = (metres: number | undefined): number | undefined => metres && metres / orbs.scale;
  const isSkin = orbs.kernel === 'skin' || (orbs.kernel === 'auto' && !radii && (orbs.radius ?? orbs.blend) === undefined);
  const spacing = isSkin ? (own(orbs.skin.spacing) ?? known ?? bulkSpacing(positions)) : undefined;
  const fitting = (): number => (spacing ? SKIN_RADIUS * spacing : ORB_RADIUS * (nearestSpacing(positions) ?? LONE_RADIUS / ORB_RADIUS));
  const radius = radii ? Float64Array.from(radii).reduce((a, b) => a + b) / radii.length : (own(orbs.radius) ?? fitting());
  const along = (axis: number): Float64Array => new Float64Array(positions.length / 3).map((_, index) => positions[3 * index + axis]);
  return {
    center: new Vector3(...triple((axis) => quantile(along(axis), 0.5))),
    radius,
    blend: orbs.kernel === 'trace' ? 0 : (own(orbs.blend) ?? (isSkin ? 0 : radius)),
    spacing: isSkin ? Math.max(spacing ?? SPACING_PER_RADIUS * radius, 1e-9) : undefined,
  };
}

/** `placing` turns and scales the particles into the world. */
export function snapshotOf(orbs: OrbsSettings, particles: Particles, sizing: Sizing, placing: Matrix3): Snapshot {
  const { positions, radii } = particles, { center } = sizing, matrix = placing.elements;
  const scale = Math.cbrt(Math.abs(placing.determinant())), spheres = new Float32Array((4 * positions.length) / 3);
  for (let index = 0; 3 * index < positions.length; index++) {
    const x = positions[3 * index] - center.x, y = positions[3 * index + 1] - center.y, z = positions[3 * index + 2] - center.z;
    for (let axis = 0; axis < 3; axis++) spheres[4 * index + axis] = matrix[axis] * x + matrix[axis + 3] * y + matrix[axis + 6] * z;
    spheres[4 * index + 3] = scale * (radii ? radii[index] : sizing.radius);
  }
  const survey = surveyOf(spheres, scale * sizing.blend);
  const skin = sizing.spacing === undefined ? undefined : skinOver(spheres, scale * sizing.spacing, orbs.skin);
  if (!skin) checkGrid(survey);
  return { center: center.clone().applyMatrix3(placing), spheres, details: detailsOf(orbs, particles), survey, skin };
}

/** Two words for each orb, of which the first has the roots of its colour. */
function detailsOf(orbs: OrbsSettings, { positions, colors }: Particles): Uint32Array<ArrayBuffer> | undefined {
  const channels = colors ?? orbs.colors.flatMap(toLinear), count = positions.length / 3;
  if (channels.length === 0) return undefined;
  const bytes = new Uint8ClampedArray(8 * count);
  for (let index = 0; index < 3 * count; index++) {
    bytes[8 * Math.floor(index / 3) + (index % 3)] = 255 * Math.sqrt(channels[index % channels.length]);
  }
  return new Uint32Array(bytes.buffer);
}
