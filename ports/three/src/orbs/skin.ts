// One smooth body over a solver's particles, as a sparse field: the room that it needs, and the passes that build it.

import type { OrbsSettings } from '../generated/keys.ts';
import type { Values } from '../gpu/gpu.ts';
import type { Flags } from '../gpu/library.ts';
import type { Passes, Threads } from '../gpu/passes.ts';
import { clamp, listOf, powerOfTwoFrom, product, sum } from '../maths.ts';
import { type Survey, keyOf, sizeOf } from './survey.ts';

/** A brick has 512 nodes of a word each, and WebGPU binds 128 MiB by default. */
const NODES = 512, MAX_BRICKS = 2 ** 16;
const MAX_PARTICLES = 2 ** 23, MAX_PAGES = 2 ** 14;
/** A brick's texels along an axis, in the atlas and among the tints. */
const TEXELS = 9, TINT_TEXELS = 5;
/** `FARTHEST_PARTICLE` in `skin/particle.glsl`. */
const FARTHEST = 2 ** 22;
/** The deviations of the two blurs at a smoothness of 1, in voxels. */
const FINE = Math.sqrt(0.75), WIDE = 2.15;
/** How many particles claim their bricks ahead of the rest. */
const FIRST_CLAIMS = 8192;

export interface Skin {
  spacing: number;
  voxel: number;
  smoothness: number;
  bricks: number;
  pages: number;
}

/** Counts the bricks and pages that `skin/claim.comp` will make. */
export function skinOver(spheres: Float32Array, spacing: number, { detail, smoothness }: OrbsSettings['skin']): Skin {
  if (spheres.length > 4 * MAX_PARTICLES) throw new RangeError(`orbs: a skin takes at most ${MAX_PARTICLES} particles. Split them`);
  const voxel = spacing / detail, inverse = Math.fround(1 / voxel), bricks = new Set<number>(), pages = new Set<number>();
  const homeOf = (part: number): number => (Math.floor(clamp(Math.fround(part * inverse), -FARTHEST, FARTHEST)) - 3) >> 3;
  // Homes that were seen lately spare most particles a search.
  const recent = new Float64Array(1 << 15).fill(-1);
  for (let first = 0; first < spheres.length; first += 4) {
    const x = homeOf(spheres[first]), y = homeOf(spheres[first + 1]), z = homeOf(spheres[first + 2]);
    const place = (x + 41 * y + 1213 * z) & (recent.length - 1), key = keyOf(x, y, z);
    if (recent[place] === key) continue;
    recent[place] = key;
    for (let corner = 0; corner < 8; corner++) {
      const [i, j, k] = [x + (corner & 1), y + ((corner >> 1) & 1), z + (corner >> 2)];
      bricks.add(keyOf(i, j, k));
      pages.add(keyOf(i >> 3, j >> 3, k >> 3));
    }
    if (bricks.size > MAX_BRICKS || pages.size > MAX_PAGES) {
      throw new RangeError('orbs: the particles are spread too widely for a skin. Lower `skin.detail`, or raise `skin.spacing`');
    }
  }
  // To a quarter of an octave, so that a simulation's frames can mostly keep their buffers.
  const step = powerOfTwoFrom(bricks.size) / 8;
  return { spacing, voxel, smoothness, bricks: step * Math.ceil(bricks.size / step), pages: pages.size };
}

/** At least `count` workgroups of `size` invocations. */
function workgroups(count: number, size: number): Threads {
  const rows = Math.ceil(count / 2 ** 15);
  return [size * Math.ceil(count / rows), rows];
}

function blurOf(deviation: number): { flag: string; weights: number[] } {
  const radius = clamp(Math.ceil(2.75 * deviation), 1, 7);
  const bell = listOf(8, (offset) => (offset > radius ? 0 : Math.exp(-0.5 * (offset / Math.max(deviation, 0.1)) ** 2)));
  return { flag: `RADIUS=${radius}`, weights: bell.map((weight) => weight / (2 * sum(bell) - 1)) };
}

/** Its sides are powers of two, so that a texel's coordinate is exact wherever the brick lies. */
function atlasFor(bricks: number): number[] {
  const size = [32, 32, 32];
  while (product(size.map((side) => Math.floor(side / TEXELS))) < bricks) size[size.indexOf(Math.min(...size))] *= 2;
  return size;
}

/** Returns `group`, a set 1, with the built field in it. */
export function buildSkin(passes: Passes, name: string, skin: Skin, survey: Survey, group: Values): Values {
  const { bricks, voxel } = skin, { count } = survey, { store } = passes.gpu;
  const slots = powerOfTwoFrom(Math.max(2 * skin.pages, 16)), size = atlasFor(bricks), across = size.map((side) => Math.floor(side / TEXELS));
  const tintSize = across.map((side) => side * TINT_TEXELS);
  const set = {
    ...group,
    atlas_bricks: across,
    atlas_texel: size.map((side) => 1 / side),
    brick_room: bricks,
    voxel,
    inverse_voxel: 1 / voxel,
    typical_mass: (skin.spacing / voxel) ** 3,
    page_shift: 32 - Math.log2(slots),
    keys: passes.zeroed(`${name} keys`, 4 * slots),
    entries: passes.zeroed(`${name} entries`, 8 * NODES * slots),
    summary: passes.zeroed(`${name} summary`, 48 + 32 * slots),
    atlas: store.texture(`${name} atlas`, { size, dimension: '3d' }),
    tints: group.details ? store.texture(`${name} tints`, { size: tintSize, dimension: '3d' }) : undefined,
  };
  const lists = { bricks: passes.zeroed('bricks', 16 + 16 * bricks), neighbors: store.buffer('neighbors', 4 * 27 * bricks) };
  const run = (step: string, own: Values, threads: Threads, flags: Flags = []): void =>
    passes.compute(`skin/${step}.comp`, flags, { ...set, ...lists, ...own }, threads);
  const masses = passes.zeroed('masses', 4 * NODES * bricks);
  const [fine, fullness, wide, field] = ['fine', 'fullness', 'wide', 'field'].map((it) => store.buffer(it, masses.size));

  for (const stride of [Math.ceil(count / FIRST_CLAIMS), 1]) run('claim', { stride }, Math.ceil(count / stride));
  run('link', {}, 27 * bricks);
  run('splat', { masses }, 3 * count);
  const deviation = WIDE * skin.smoothness, [narrow, broad] = [FINE, deviation].map(blurOf);
  run('blur', { weights: narrow.weights, sharp: masses, blurred: fine, fullness }, workgroups(bricks, 128), [narrow.flag, 'FINE']);
  run('blur', { weights: broad.weights, sharp: fullness, blurred: wide }, workgroups(bricks, 128), [broad.flag]);
  run('fit', { wide_variance: 1 + deviation ** 2, fine, wide, field }, workgroups(bricks, 256));
  run('pack', { field }, workgroups(bricks, 256));
  // Spray near the bulk is part of it.
  const { min, max } = survey.bulk.clone().expandByScalar(Math.max(...sizeOf(survey.bulk)) + 64 * voxel);
  run('summarise', { bulk_least: min.divideScalar(voxel).toArray(), bulk_most: max.divideScalar(voxel).toArray() }, workgroups(slots, 64));
  if (group.details) {
    const dyes = passes.zeroed('dyes', 16 * 64 * bricks);
    run('dye', { dyes }, 4 * count);
    run('pack_tints', { dyes }, workgroups(bricks, TINT_TEXELS ** 3));
  }
  return set;
}
