// The passes that sum a sea's waves into maps, and that keep its whitecaps.

import type { Values } from '../gpu/gpu.ts';
import type { Passes } from '../gpu/passes.ts';
import type { Pair } from '../maths.ts';
import { CASCADES, MOVING, type Mode, REACH, clockAt } from './cascades.ts';
import { STEP, STEPS_KEPT } from './whitecaps.ts';

const clear = (): Float32Array => new Float32Array(4);
let made = 0;

export class Maps {
  private readonly name = `sea ${made++}`;
  private readonly rhythms: Uint32Array<ArrayBuffer>;
  private readonly amplitudes: Float32Array<ArrayBuffer>;
  private readonly side: number;
  private readonly figures: Values;
  /** The last step that each memory holds. */
  private readonly remembered = new WeakMap<GPUBuffer, number>();

  /** `breaking` is undefined if no crest ever breaks. */
  constructor(modes: Mode[], side: number, figures: { tile_width: number; chop: number; breaking?: Pair }) {
    this.rhythms = new Uint32Array(2 * modes.length).map((_, index) => (index & 1 ? modes[index >> 1].turns : modes[index >> 1].phase));
    this.amplitudes = Float32Array.from(modes, (mode) => Math.sqrt(2 * mode.variance));
    this.side = side;
    this.figures = figures;
  }

  at(passes: Passes, time: number): Values {
    const { gpu } = passes, { name, side } = this;
    const modes = gpu.store.once(this, 'modes', 0, () => {
      const amplitudes = gpu.upload(`${name} amplitudes`, this.amplitudes);
      return { ...this.figures, rhythms: gpu.upload(`${name} rhythms`, this.rhythms), earlier: amplitudes, later: amplitudes, passage: 0 };
    });
    const memory = this.figures.breaking ? gpu.store.buffer(`${name} memory`, 16 * side * side) : undefined;
    const maps = gpu.store.once(this, 'maps', time, () => {
      const waves = gpu.store.texture(`${name} waves`, { size: [side, side, CASCADES + MOVING], mipLevelCount: Math.log2(side) + 1 });
      this.transform(passes, modes, waves, time);
      return { sea_maps: shrunk(passes, waves), whitecap_map: memory && this.whitecaps(passes, modes, memory, time) };
    });
    return { ...maps, whitecap_map: maps.whitecap_map ?? gpu.pattern(clear) };
  }

  /** Fills the first level of the waves' maps, or of one layer of folds. Columns go first, as most are empty. */
  private transform(passes: Passes, modes: Values, maps: GPUTexture, time: number): void {
    const { side } = this, layers = maps.depthOrArrayLayers, flags = [`SIDE=${side}`, layers === 1 && 'FOLDS'];
    const columns = 2 * (layers === 1 ? REACH : side / 4) + 1, halfway = passes.gpu.store.buffer('halfway', 16 * layers * side * columns);
    passes.compute('sea/columns.comp', flags, { ...modes, clock: clockAt(time), halfway }, [side / 4, columns, layers]);
    passes.compute('sea/rows.comp', flags, { halfway, maps: levelOf(maps, 0) }, [side / 4, side, layers]);
  }

  /** Steps the memory up to a time. It forgets all but a window of its past, so a jump takes only that window's steps. */
  private whitecaps(passes: Passes, modes: Values, memory: GPUBuffer, time: number): GPUTexture {
    const { store } = passes.gpu, size = [2 * this.side, 2 * this.side], now = Math.floor(time / STEP + 1e-6);
    const folding = (moment: number, since: number): Values => {
      const folds = store.texture('folds', { size: [this.side, this.side] });
      this.transform(passes, modes, folds, moment);
      return { breaking: this.figures.breaking, since, memory_side: size[0], folds, memory };
    };
    let last = this.remembered.get(memory) ?? Infinity;
    if (last > now || last < now - STEPS_KEPT) {
      passes.encoder.clearBuffer(memory);
      last = now - STEPS_KEPT - 1;
    }
    while (last < now) passes.compute('sea/remember.comp', [], folding(++last * STEP, STEP), size);
    this.remembered.set(memory, now);

    const map = store.texture(`${this.name} foam`, { size, mipLevelCount: Math.log2(size[0]) + 1 });
    passes.compute('sea/foam.comp', [], { ...folding(time, time - now * STEP), map: levelOf(map, 0) }, size);
    return shrunk(passes, map);
  }
}

const levelOf = (maps: GPUTexture, baseMipLevel: number): GPUTextureView =>
  maps.createView({ dimension: '2d-array', baseMipLevel, mipLevelCount: 1 });

/** Fills the levels under the first. */
function shrunk(passes: Passes, maps: GPUTexture): GPUTexture {
  for (let level = 1; level < maps.mipLevelCount; level++) {
    const own = { finer: levelOf(maps, level - 1), coarser: levelOf(maps, level) };
    passes.compute('sea/shrink.comp', [], own, [maps.width >> level, maps.height >> level, maps.depthOrArrayLayers]);
  }
  return maps;
}
