// The sea on the CPU, for a few boats: a query sums the modes that matter.

import { Vector3 } from 'three/webgpu';

import { type Pair, TAU, times, wrap } from '../maths.ts';
import { Wave } from '../water/waves.ts';
import { CYCLE, type Mode, REACH, TWIST, clockAt } from './cascades.ts';
import { patchesAt } from './patchwork.ts';

/** The weakest modes are left out, until together they would move the surface by this root mean square, in metres. */
const LEFT_OUT = 0.003;

interface Cascade {
  modes: Mode[];
  /** Each mode's amplitude and phase at the latest time, as a complex number. */
  phasors: Float64Array;
}

/** The complex turns along one axis of a tile, for each number of cycles. */
function turnsAlong(place: number): Float64Array {
  return new Float64Array(4 * REACH + 2).map((_, index) => Math.cos(TAU * (((index >> 1) - REACH) * place - (index & 1) / 4)));
}

export class Heights {
  private readonly cascades: Cascade[];
  private readonly width: number;
  private readonly chop: number;
  private time = Number.NaN;

  constructor(moving: Mode[][], width: number, chop: number) {
    let room = LEFT_OUT ** 2;
    const least = Float64Array.from(moving.flat(), (mode) => mode.variance).toSorted().find((it) => (room -= it) < 0) ?? Infinity;
    const kept = moving.map((modes) => modes.filter((mode) => mode.variance >= least));
    this.cascades = kept.map((modes) => ({ modes, phasors: new Float64Array(2 * modes.length) }));
    this.width = width;
    this.chop = chop;
  }

  at(rest: Pair, time: number): Wave {
    if (time !== this.time) this.turnTo(time);
    const wave = new Wave();
    for (const { uv, weight, gradient } of patchesAt([rest[0] / this.width, rest[1] / this.width])) {
      let place: Pair = [wrap(uv[0], 1), wrap(uv[1], 1)];
      for (const cascade of this.cascades) {
        const [offset, velocity, alongX, alongZ] = this.sum(cascade, place);
        wave.offset.addScaledVector(offset, weight);
        wave.velocity.addScaledVector(velocity, weight);
        wave.alongX.addScaledVector(alongX, weight).addScaledVector(offset, gradient[0] / this.width);
        wave.alongZ.addScaledVector(alongZ, weight).addScaledVector(offset, gradient[1] / this.width);
        place = times(place, TWIST);
      }
    }
    return wave;
  }

  private turnTo(time: number): void {
    const clock = clockAt(time);
    for (const { modes, phasors } of this.cascades) {
      modes.forEach(({ phase, turns, variance }, index) => {
        const angle = (TAU * (phase - Math.imul(turns, clock))) / 2 ** 32, amplitude = Math.sqrt(2 * variance);
        phasors[2 * index] = amplitude * Math.cos(angle);
        phasors[2 * index + 1] = amplitude * Math.sin(angle);
      });
    }
    this.time = time;
  }

  /** A cascade's offset, and how that changes with time, x and z. */
  private sum({ modes, phasors }: Cascade, [u, v]: Pair): Vector3[] {
    const across = turnsAlong(u), down = turnsAlong(v);
    let x = 0, y = 0, z = 0, xByT = 0, yByT = 0, zByT = 0, xByX = 0, yByX = 0, zByX = 0, yByZ = 0, zByZ = 0;
    for (let index = 0; index < modes.length; index++) {
      const { cycles, wave, wavenumber, turns } = modes[index], column = 2 * (cycles[0] + REACH), row = 2 * (cycles[1] + REACH);
      const real = across[column] * down[row] - across[column + 1] * down[row + 1];
      const imaginary = across[column] * down[row + 1] + across[column + 1] * down[row];
      const cosine = real * phasors[2 * index] - imaginary * phasors[2 * index + 1];
      const sine = real * phasors[2 * index + 1] + imaginary * phasors[2 * index];
      const swayX = (this.chop * wave[0]) / wavenumber, swayZ = (this.chop * wave[1]) / wavenumber;
      x -= swayX * sine;
      y += cosine;
      z -= swayZ * sine;
      xByT += turns * swayX * cosine;
      yByT += turns * sine;
      zByT += turns * swayZ * cosine;
      xByX -= wave[0] * swayX * cosine;
      yByX -= wave[0] * sine;
      zByX -= wave[0] * swayZ * cosine;
      yByZ -= wave[1] * sine;
      zByZ -= wave[1] * swayZ * cosine;
    }
    const velocity = new Vector3(xByT, yByT, zByT).multiplyScalar(TAU / CYCLE);
    return [new Vector3(x, y, z), velocity, new Vector3(xByX, yByX, zByX), new Vector3(zByX, yByZ, zByZ)];
  }
}
