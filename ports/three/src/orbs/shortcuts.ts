// What spares rays work among orbs: lists for tiles of the picture, and a volume and a haze for a path's later legs.
// Each returns what it adds to the group's set, or nothing if it would not pay.

import { Vector3 } from 'three/webgpu';

import type { View } from '../frame/view.ts';
import type { Values } from '../gpu/gpu.ts';
import type { Passes } from '../gpu/passes.ts';
import { clamp, product } from '../maths.ts';
import { type Survey, sizeOf } from './survey.ts';

/** `TILE_SIDE` and `TILE_ROOM` in `orbs/tiles.glsl`. */
const TILE_SIDE = 8, TILE_ROOM = 64;
/** A volume's voxel, as a share of the radius or the blend. */
const FINEST = 0.28, COARSEST = 0.85, COARSEST_IN_MIST = 0.6;
const VOXELS_PER_PIXEL = 8, MAX_VOXELS = 2 ** 24, MAX_SIDE = 2047;
/** Strays are taken in if they make the box no more than this many times as large. */
const ROOM_FOR_STRAYS = 1.3;
const ORBS_PER_HAZE_VOXEL = 1.5, MAX_HAZE_VOXELS = 2 ** 15, MAX_HAZE_SIDE = 256;

export function listTiles(passes: Passes, view: View, survey: Survey, set: Values): Values | undefined {
  const pixels = product(view.size), tiles = product(view.size.map((side) => Math.ceil(side / TILE_SIDE)));
  if (survey.count > 2 * pixels) return undefined;
  // Few orbs are usually large ones, so each has many threads.
  const threads = 2 ** Math.floor(Math.log2(clamp(pixels / 4 / survey.count, 1, 512)));
  const lists = {
    crowding: survey.crowding,
    threads_per_orb: threads,
    tiling: passes.zeroed('tiling', 8 + 8 * tiles),
    lists: passes.gpu.store.buffer('lists', 4 * TILE_ROOM * tiles),
  };
  for (const flags of [[], ['LIST']]) passes.compute('orbs/tiles.comp', flags, { ...set, ...lists }, threads * survey.count, view.values);
  return lists;
}

export function fillVolume(passes: Passes, name: string, view: View, survey: Survey, set: Values): Values | undefined {
  const takesStrays = product(sizeOf(survey.bounds)) <= ROOM_FOR_STRAYS * product(sizeOf(survey.bulk));
  const bounds = takesStrays ? survey.bounds : survey.bulk, extent = sizeOf(bounds);
  const feature = Math.min(survey.typicalRadius, survey.blend), voxels = Math.min(VOXELS_PER_PIXEL * product(view.size), MAX_VOXELS);
  const voxel = Math.max(Math.cbrt(product(extent) / voxels), Math.max(...extent) / MAX_SIDE, FINEST * feature);
  if (!(voxel <= (survey.isMist ? COARSEST_IN_MIST : COARSEST) * feature)) return undefined;
  return passes.gpu.store.once(survey, `volume ${voxel}`, 0, () => {
    const size = extent.map((side) => Math.floor(side / voxel) + 1);
    // Its sides are rounded up, so that moving orbs mostly keep their texture.
    const room = size.map((side) => 8 * Math.ceil(side / 8));
    const volume = {
      volume_corner: bounds.min.toArray(),
      voxel,
      volume_extent: room.map((side) => side * voxel),
      volume_error: voxel ** 2 / (8 * feature),
      is_volume_whole: takesStrays,
      volume: passes.gpu.store.texture(`${name} volume ${voxel > FINEST * feature ? voxels : ''}`, { size: room, format: 'rgba8unorm', dimension: '3d' }),
    };
    passes.compute('orbs/volume.comp', [], { ...set, ...volume }, room);
    return volume;
  });
}

export function fillHaze(passes: Passes, name: string, survey: Survey, set: Values): Values | undefined {
  if (!survey.isMist) return undefined;
  return passes.gpu.store.once(survey, 'haze', 0, () => {
    const extent = sizeOf(survey.bulk), voxels = Math.min(survey.count / ORBS_PER_HAZE_VOXEL, MAX_HAZE_VOXELS);
    const voxel = Math.max(Math.cbrt(product(extent) / voxels), Math.max(...extent) / MAX_HAZE_SIDE, survey.typicalRadius);
    const size = extent.map((side) => Math.floor(side / voxel) + 1), center = survey.bulk.getCenter(new Vector3()).toArray();
    const haze = {
      haze_corner: center.map((part, axis) => part - 0.5 * voxel * size[axis]),
      haze_voxel: voxel,
      haze_size: size,
      haze: passes.gpu.store.texture(`${name} haze`, { size, dimension: '3d' }),
    };
    const own = { ...set, ...haze, tallies: passes.zeroed('tallies', 4 * product(size)) };
    passes.compute('orbs/haze_tally.comp', [], own, survey.count);
    passes.compute('orbs/haze_fill.comp', [], own, size);
    return haze;
  });
}
