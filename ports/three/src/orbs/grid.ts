// The hashed grid of `orbs/grid.glsl`: its sizes, and the counting sort that builds it.

import type { Values } from '../gpu/gpu.ts';
import type { Passes } from '../gpu/passes.ts';
import { clamp, powerOfTwoFrom, product } from '../maths.ts';
import { type Survey, enclosingRadius, sizeOf } from './survey.ts';

/** The share of a cell that an orb's ball may fill. */
const CELL_FILL = 0.99;
/** Orbs up to about this many times the typical radius share the lowest level. */
const LOWEST_LEVEL_RANGE = 1.35;
/** More cells than this from the origin could not be told apart in 32 bits. */
const MAX_CELLS = 2 ** 20;
/** An orb is listed in up to eight cells, and WebGPU binds 128 MiB by default. */
const CELLS_PER_ORB = 8, MAX_ORBS = 2 ** 20;
/** With more in the space of one, a frame would take long enough for the browser to end it. */
const MAX_PILED = 4000;

export function checkGrid({ count, crowding, typicalRadius, blend }: Survey): void {
  if (count > MAX_ORBS) throw new RangeError(`orbs: ${count} are past the limit of ${MAX_ORBS}. Split them, or use the skin kernel`);
  const piled = Math.round(crowding * (2 * (typicalRadius + blend)) ** 3);
  if (piled > MAX_PILED) throw new RangeError(`orbs: about ${piled} lie in the space of one. Lower \`radius\` and \`blend\``);
}

function sizesOf(survey: Survey): Values & { slot_mask: number; block_shift: number } {
  const { count, blend } = survey, ball = Math.min(survey.largestRadius, LOWEST_LEVEL_RANGE * survey.typicalRadius) + blend;
  const cell = Math.max((2 * ball) / CELL_FILL, survey.sparseCell, enclosingRadius(survey) / MAX_CELLS, 1e-12);
  const cells = sizeOf(survey.bulk).map((side) => Math.ceil(side / cell) + 1);
  const slots = powerOfTwoFrom(Math.max(Math.min(product(cells), 4 * count), 1024));
  // Slots follow the bulk's cells in rows and layers. Odd strides reach every slot.
  const row = clamp(cells[0], 3, slots / 16) | 1, layer = (row * clamp(cells[1], 3, Math.floor(slots / 2 / row))) | 1;
  return {
    slot_strides: [1, row, layer],
    slot_mask: slots - 1,
    cell_size: cell,
    inverse_cell_size: 1 / cell,
    listed_beyond: blend,
    block_tiers: Math.floor(clamp(Math.log2(Math.max(...sizeOf(survey.bounds)) / cell) / 2 - 1, 1, 9)),
    block_shift: 32 - Math.ceil(Math.log2(32 * Math.max(count, 1024))),
  };
}

/** Returns `group`, a set 1, with the built grid in it. */
export function buildGrid(passes: Passes, name: string, survey: Survey, group: Values): Values {
  const sizes = sizesOf(survey), slots = sizes.slot_mask + 1, { store } = passes.gpu;
  // The room is rounded up, so that a changing count mostly keeps its buffers.
  const room = CELLS_PER_ORB * powerOfTwoFrom(survey.count);
  const grid = {
    ...group,
    ...sizes,
    slots: passes.zeroed(`${name} slots`, 8 * slots),
    blocks: passes.zeroed(`${name} blocks`, 2 ** (29 - sizes.block_shift)),
    summary: passes.zeroed(`${name} summary`, 36),
    entries: store.buffer(`${name} entries`, 16 * room),
    numbers: group.details ? store.buffer(`${name} numbers`, 4 * room) : undefined,
  };
  passes.compute('orbs/build_count.comp', [], grid, survey.count);
  passes.compute('orbs/build_place.comp', [], grid, slots);
  passes.compute('orbs/build_scatter.comp', [group.details !== undefined && 'DETAILS'], grid, survey.count);
  return grid;
}
