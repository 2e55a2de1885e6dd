// How a sea's energy is shared among frequencies and directions. Frequencies and wavenumbers are angular.

import { GRAVITY, type Pair, TAU, clamp, dot, headingOf, listOf, radians, ramp, sum } from '../maths.ts';
import type { WaveSettings } from '../water/trains.ts';

/** Water's surface tension over its density, in m³/s². */
const CAPILLARITY = 7.4e-5;
const ROWS = 240;
/** The wavenumber at which viscosity ends the ripples. */
const FINEST = 600;
/** Past this fetch, over the square of the wind's speed by gravity, a sea grows no more. */
const FULLY_GROWN = 22_000;
/** The most of a sea's variance that the wind's own short waves may be. */
const MOST_CHOP = 0.1;
/** A wind sea's peak period over the root of its height. */
const PERIOD_BY_HEIGHT = 4.5;

/** The waves of one frequency. */
interface Row {
  frequency: number;
  density: number;
  heading: Pair;
  spread: number;
}

/** One system of waves, by rising frequency. */
type System = Row[];

/** The mean square slope of a sea under a wind (Cox and Munk 1954). */
export const slopeUnder = (wind: number): number => 0.003 + 0.00512 * wind;

const geometric = (from: number, to: number): number[] => listOf(ROWS + 1, (row) => from * (to / from) ** (row / ROWS));
const powerOf = (spread: number): number => 2 / clamp(spread, 0.07, 1.15) ** 2 - 1;
const weighted = (system: System, weight: (frequency: number) => number): System =>
  system.map((row) => ({ ...row, density: row.density * weight(row.frequency) }));

/** The variance that lies nearer to each row than to the next. */
const sharesOf = (system: System): number[] =>
  system.map((row, index) => (row.density * ((system[index + 1] ?? row).frequency - (system[index - 1] ?? row).frequency)) / 2);
const varianceOf = (system: System): number => sum(sharesOf(system));

function ofHeight(system: System, height: number): System {
  const gain = (height / 4) ** 2 / varianceOf(system);
  return weighted(system, () => gain);
}

/** A row's density for each radian of direction, as cos²ˢ of half the turn (Longuet-Higgins et al. 1963). */
function towards(row: Row, way: Pair): number {
  const power = powerOf(row.spread), whole = Math.sqrt((4 * Math.PI) / (power + 0.25 + 1 / (32 * power + 8)));
  return (row.density * Math.max(0.5 + 0.5 * dot(way, row.heading), 0) ** power) / whole;
}

function densityOf(system: System, frequency: number, way: Pair): number {
  if (frequency < system[0].frequency || frequency >= system[ROWS].frequency) return 0;
  let [below, above] = [0, ROWS];
  while (above - below > 1) {
    const middle = (below + above) >> 1;
    if (system[middle].frequency <= frequency) below = middle;
    else above = middle;
  }
  const low = system[below], high = system[above], share = (frequency - low.frequency) / (high.frequency - low.frequency);
  return (1 - share) * towards(low, way) + share * towards(high, way);
}

export class Spectrum {
  private readonly depth: number;
  private readonly systems: System[];

  /** The short waves of the main system give way to the wind's own, which bring the slope to Cox and Munk's. */
  constructor(waves: WaveSettings, wind: number, heading: Pair, depth: number) {
    this.depth = depth;
    const swells = waves.swells.map(({ height, period, direction, spread }) => {
      const whole = this.jonswap(1, TAU / period, 7, headingOf(direction), () => radians(spread));
      return ofHeight(weighted(whole, (frequency) => ramp(2.2, 1.2, (frequency * period) / TAU)), height);
    });
    const given = this.windSea(waves, wind, heading), variance = varianceOf(given), slope = slopeUnder(wind);
    const peak = given.reduce((best, row) => (row.density >= best.density ? row : best));
    const whole = variance + sum(swells.map(varianceOf)), handover = peak.density > 0 ? this.wavenumber(2 * peak.frequency) : 0;
    // No wave outruns the wind, and a low sea has no room for long chop.
    const first = Math.min(Math.max(handover, GRAVITY / wind ** 2, Math.sqrt((0.05 * slope) / (MOST_CHOP * whole))), 0.1 * FINEST);

    const main = weighted(given, (frequency) => ramp(1.5 * first, 0.5 * first, this.wavenumber(frequency)));
    const even = this.chop(first, heading), taken = sum([main, ...swells].map((system) => this.slopeOf(system)));
    const gain = Math.max(slope - taken, 0.1 * slope) / this.slopeOf(even), chop = weighted(even, () => gain);
    const rest = clamp((variance - varianceOf(chop)) / Math.max(varianceOf(main), Number.MIN_VALUE), 0, 2);
    this.systems = [weighted(main, () => rest), chop, ...swells];
  }

  frequency(wavenumber: number): number {
    return Math.sqrt((GRAVITY + CAPILLARITY * wavenumber ** 2) * wavenumber * Math.tanh(wavenumber * this.depth));
  }

  /** The variance for each unit of area of wave vectors. */
  density(wave: Pair): number {
    const wavenumber = Math.sqrt(dot(wave, wave)), frequency = this.frequency(wavenumber);
    const way: Pair = [wave[0] / wavenumber, wave[1] / wavenumber];
    let total = 0;
    for (const system of this.systems) total += densityOf(system, frequency, way);
    return (total * this.groupSpeed(wavenumber)) / wavenumber;
  }

  /** The wavelength that this share of the variance is longer than. */
  wavelengthAt(share: number): number {
    const rows = this.systems.flatMap((system) => sharesOf(system).map((variance, row) => [system[row].frequency, variance]));
    let left = share * sum(this.systems.map(varianceOf));
    const found = rows.toSorted((a, b) => a[0] - b[0]).find(([, variance]) => (left -= variance) <= 0);
    return found ? TAU / this.wavenumber(found[0]) : 1;
  }

  private groupSpeed(wavenumber: number): number {
    const tension = CAPILLARITY * wavenumber ** 2, shallowness = Math.min(2 * wavenumber * this.depth, 50);
    const exponent = (GRAVITY + 3 * tension) / (GRAVITY + tension) + shallowness / Math.sinh(shallowness);
    return (0.5 * exponent * this.frequency(wavenumber)) / wavenumber;
  }

  /** By Newton's method, from Eckart's approximation (1952). */
  private wavenumber(frequency: number): number {
    const deep = frequency ** 2 / GRAVITY;
    let guess = deep / Math.sqrt(Math.tanh(deep * this.depth));
    for (let step = 0; step < 4; step++) guess += (frequency - this.frequency(guess)) / this.groupSpeed(guess);
    return guess;
  }

  private slopeOf(system: System): number {
    return sum(sharesOf(system).map((variance, row) => variance * this.wavenumber(system[row].frequency) ** 2));
  }

  /** JONSWAP's shape (Hasselmann et al. 1973), less what shallow water cannot hold (Bouws et al. 1985). */
  private jonswap(alpha: number, peak: number, peakedness: number, heading: Pair, spreadAt: (ratio: number) => number): System {
    return geometric(0.55, 6).map((ratio) => {
      const frequency = ratio * peak, wavenumber = this.wavenumber(frequency);
      const raised = peakedness ** Math.exp(-0.5 * ((ratio - 1) / (ratio < 1 ? 0.07 : 0.09)) ** 2);
      const most = Math.min(GRAVITY ** 2 / frequency ** 5, 0.5 / (wavenumber ** 3 * this.groupSpeed(wavenumber)));
      return { frequency, density: alpha * most * Math.exp(-1.25 / ratio ** 4) * raised, heading, spread: spreadAt(ratio) };
    });
  }

  /** Of a height or period, or else of the wind and its fetch. It is narrowest at its peak (Mitsuyasu et al. 1975). */
  private windSea({ height, period, fetch = 1e5, spread: degrees }: WaveSettings, wind: number, heading: Pair): System {
    const spread = radians(degrees), atPeak = 2 ** 2.5 * powerOf(spread);
    const spreadAt = (ratio: number): number =>
      Math.min(Math.sqrt(2 / (1 + atPeak * Math.min(ratio ** 5, ratio ** -2.5))), Math.max(spread, 0.9));
    height ??= period && Math.min((period / PERIOD_BY_HEIGHT) ** 2, 30);
    if (height !== undefined) {
      period ??= Math.max(PERIOD_BY_HEIGHT * Math.sqrt(height), 0.5);
      return ofHeight(this.jonswap(1, TAU / period, 3.3, heading, spreadAt), height);
    }
    const speed = Math.max(wind, 0.3), reach = Math.min((GRAVITY * fetch) / speed ** 2, FULLY_GROWN);
    return this.jonswap(0.076 * reach ** -0.22, ((TAU * 3.5 * GRAVITY) / speed) * reach ** -0.33, 3.3, heading, spreadAt);
  }

  /** Waves of about even steepness from a wavenumber on, which rises towards the ripples (Elfouhaily et al. 1997). */
  private chop(first: number, heading: Pair): System {
    return geometric(0.5 * first, FINEST).map((wavenumber) => {
      const steepness = (1 + ramp(1.5, 5, Math.log(wavenumber))) * ramp(0.5 * first, 1.5 * first, wavenumber);
      const density = steepness / (wavenumber ** 3 * this.groupSpeed(wavenumber));
      return { frequency: this.frequency(wavenumber), density, heading, spread: 0.8 };
    });
  }
}
