// A sea from its spectrum. The GPU sums its waves into maps, and the CPU sums the same waves for queries.

import type { WindSettings } from '../generated/keys.ts';
import type { Values } from '../gpu/gpu.ts';
import type { Passes } from '../gpu/passes.ts';
import { type Pair, TAU, dot, headingOf, listOf, scaled, sum, turned, wrap } from '../maths.ts';
import type { WaveSettings } from '../water/trains.ts';
import type { Wave, WaveField } from '../water/waves.ts';
import { CYCLE, MOVING, type Mode, REACH, TWIST, modesOf } from './cascades.ts';
import { Heights } from './heights.ts';
import { Maps } from './maps.ts';
import { windingsAt } from './patchwork.ts';
import { Spectrum, slopeUnder } from './spectrum.ts';
import { FOLDING, breakingFor, coverUnder } from './whitecaps.ts';

/** No crest rises by more than this many significant heights. */
const HIGHEST_CREST = 1.25;
/** The first tile holds this many of the longest waves, and is at least this many metres wide. */
const WAVES_ACROSS = 5, LEAST_WIDTH = 400;
/** The greatest deviation of the surface's squeeze. It would loop at a squeeze of 1. */
const MOST_SQUEEZE = 0.185;
/** At this `foam.crests`, a sea has the whitecaps that its wind really gives. */
const TRUE_CRESTS = 0.6;

const total = (modes: Mode[], weight: (mode: Mode) => number): number =>
  modes.reduce((whole, mode) => (mode.variance > 0 ? whole + mode.variance * weight(mode) : whole), 0);

export class Sea implements WaveField {
  readonly scale: WaveField['scale'];
  private readonly figures: Values & { tile_width: number; set_up: number };
  private readonly onGpu: Maps;
  private readonly makeHeights: () => Heights;
  private heights?: Heights;

  constructor(waves: WaveSettings, wind: WindSettings, depth: number, crests: number) {
    const heading = headingOf(wind.direction), spectrum = new Spectrum(waves, wind.speed, heading, depth);
    const width = Math.max(WAVES_ACROSS * spectrum.wavelengthAt(0.05), LEAST_WIDTH), modes = modesOf(spectrum, width, waves);
    const moving = modes.slice(0, MOVING).flat(), height = 4 * Math.sqrt(total(modes.flat(), () => 1));
    const squeezes = listOf(8, (turn) => turned([1, 0], 0.393 * turn)).map((way) => total(moving, (it) => (dot(it.wave, way) ** 2 / it.wavenumber) ** 2));
    const chop = Math.min(2 * waves.steepness, MOST_SQUEEZE / Math.sqrt(Math.max(...squeezes)));
    const slopes = modes.map((cascade) => total(cascade, (mode) => mode.wavenumber ** 2));
    this.figures = {
      tile_width: width,
      set_up: chop * total(moving, (mode) => mode.wavenumber),
      cascade_slopes: slopes,
      finer_slope: Math.max(slopeUnder(wind.speed) - sum(slopes), 0),
      sea_height: height,
      wind_heading: heading,
      wind_speed: wind.speed,
    };
    const longest = spectrum.wavelengthAt(0.5), shortest = Math.min(width / (REACH * Math.hypot(...TWIST)), longest / 4);
    this.scale = { swing: HIGHEST_CREST * height, shortest, longest };

    const folding = (weight: (mode: Mode) => number): number =>
      Math.sqrt(sum(FOLDING.map((share, cascade) => total(modes[cascade], (mode) => (share * mode.wavenumber * weight(mode)) ** 2))));
    const fold = Math.max(folding(() => 1), 1e-9), cover = (crests / TRUE_CRESTS) * coverUnder(wind.speed);
    const breaking = cover > 1e-3 ? scaled(breakingFor(cover, folding((mode) => (TAU * mode.turns) / CYCLE) / fold), fold) : undefined;
    this.onGpu = new Maps(modes.flat(), waves.resolution, { tile_width: width, chop, breaking });
    this.makeHeights = () => new Heights(modes.slice(0, MOVING), width, chop);
  }

  /** Throws if the keys of any kind of waves contradict one another. */
  static check(waves: WaveSettings): void {
    const sizes = (['fetch', 'height', 'period'] as const).filter((key) => waves[key] !== undefined);
    const [first, second] = [...sizes, ...(waves.swells.length > 0 ? ['swells'] : [])];
    const faults: [boolean, string][] = [
      [first !== undefined && waves.kind !== 'spectrum', `${first}: only a spectrum has this. Add \`kind = "spectrum"\`, or remove it`],
      [first === 'fetch' && sizes.length > 1, `${second}: \`fetch\` already gives the waves their size. Remove one of the two`],
      [![256, 512, 1024].includes(waves.resolution), `resolution: it is ${waves.resolution}. Choose 256, 512 or 1024`],
      [waves.swells.length > 8, 'swells: there can be 8 of these. Join or remove some'],
    ];
    for (const [isAtFault, message] of faults) if (isAtFault) throw new Error(`water.waves.${message}`);
  }

  at(rest: Pair, time: number): Wave {
    const wave = (this.heights ??= this.makeHeights()).at(rest, time);
    wave.offset.y += this.figures.set_up;
    return wave;
  }

  uniforms(origin: Pair): Values {
    const tiles = scaled(origin, 1 / this.figures.tile_width);
    return { ...this.figures, windings: windingsAt(tiles), tile_origin: tiles.map((part) => wrap(part, 1)) };
  }

  maps(passes: Passes, time: number): Values {
    return this.onGpu.at(passes, time);
  }
}
