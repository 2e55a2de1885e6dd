// A few Gerstner waves, and two layers of drifting noise. `water/waves.glsl` is the twin.

import { Vector3 } from 'three/webgpu';

import type { WaterSettings } from '../generated/keys.ts';
import type { Values } from '../gpu/gpu.ts';
import { GRAVITY, type Pair, TAU, type Triple, dot, listOf, radians, scaled, sum, turned, wrap } from '../maths.ts';
import { hash, random } from '../noise.ts';
import { Wave, type WaveField } from './waves.ts';

export type WaveSettings = NonNullable<WaterSettings['waves']>;

/** At steepness 1 a crest is squeezed by this share, which is just short of a cusp. */
const MOST_PINCH = 0.9;
/** A low wave cannot be made to slide sideways by more than this many times its height. */
const MOST_SWAY = 4;
/** The width of a noise cell, in longest wavelengths. */
const NOISE_CELL = 0.6;
const [SKEW, UNSKEW] = [(Math.sqrt(3) - 1) / 2, (3 - Math.sqrt(3)) / 6];

interface Train {
  direction: Pair;
  wavenumber: number;
  frequency: number;
  phase: number;
  height: number;
  sway: number;
}

const phaseOf = (train: Train, rest: Pair, time: number): number =>
  train.wavenumber * dot(train.direction, rest) - train.frequency * time + train.phase;

const skewed = ([x, y]: Pair): Pair => [x + SKEW * (x + y), y + SKEW * (x + y)];

/** Simplex noise from -1 to 1, and its gradient. */
function simplex(point: Pair): Triple {
  const [x, y] = skewed(point), [u, v] = [wrap(x, 1), wrap(y, 1)], total: Triple = [0, 0, 0];
  for (const [right, down] of [[0, 0], u > v ? [1, 0] : [0, 1], [1, 1]]) {
    const bits = hash(wrap(Math.floor(x) + right, 256) | (wrap(Math.floor(y) + down, 256) << 8));
    const gradient: Pair = [(bits & 1023) / 511.5 - 1, ((bits >>> 10) & 1023) / 511.5 - 1];
    const unskew = UNSKEW * (u - right + v - down), offset: Pair = [u - right - unskew, v - down - unskew];
    const falloff = Math.max(0.5 - dot(offset, offset), 0), along = dot(gradient, offset);
    total[0] += 70 * falloff ** 4 * along;
    for (const axis of [0, 1]) total[axis + 1] += 70 * falloff ** 3 * (falloff * gradient[axis] - 8 * along * offset[axis]);
  }
  return total;
}

export class Trains implements WaveField {
  readonly scale: WaveField['scale'];
  private readonly trains: Train[];
  private readonly noise: { amplitude: number; frequency: number; velocities: Pair[] };

  /** `heading` is the way that the longest wave travels. */
  constructor(waves: WaveSettings, heading: Pair) {
    const { amplitude, wavelength, speed } = waves, isSine = waves.kind === 'sine';
    const [count, steepness, noise] = isSine ? [1, 0, waves.noise ?? 0.4] : [waves.count, waves.steepness, waves.noise ?? 0];
    const rank = (index: number): number => index / Math.max(count - 1, 1);
    const jitter = (index: number): number => (index === 0 ? 1 : 0.94 + 0.12 * random(1, index));
    const lengths = listOf(count, (index) => wavelength * jitter(index) * count ** (-0.9 * rank(index)));
    const slope = (amplitude * (1 - noise)) / sum(lengths), cell = NOISE_CELL * wavelength;
    this.trains = (slope > 0 ? lengths : []).map((length, index) => {
      const wavenumber = TAU / length, height = slope * length;
      return {
        direction: turned(heading, Math.sin(2.4 * index) * (0.6 + 0.4 * rank(index)) * radians(waves.spread)),
        wavenumber,
        frequency: speed * Math.sqrt(GRAVITY * wavenumber),
        phase: index === 0 ? 0 : TAU * random(2, index),
        height,
        sway: Math.min((MOST_PINCH * steepness) / (wavenumber * count), MOST_SWAY * height),
      };
    });
    const drift = scaled(heading, 0.25 * speed * Math.sqrt((GRAVITY * wavelength) / TAU));
    this.noise = { amplitude: (amplitude * noise) / 2, frequency: 1 / cell, velocities: [turned(drift, 0.7), turned(drift, -0.9)] };
    this.scale = { swing: amplitude, shortest: Math.min(lengths[count - 1], noise > 0 ? cell : Infinity), longest: wavelength };
  }

  at(rest: Pair, time: number): Wave {
    const wave = new Wave(), { amplitude, frequency, velocities } = this.noise;
    for (const train of this.trains) {
      const phase = phaseOf(train, rest, time), [sine, cosine] = [Math.sin(phase), Math.cos(phase)];
      const [x, z] = scaled(train.direction, train.sway), change = new Vector3(-x * sine, train.height * cosine, -z * sine);
      wave.offset.add({ x: x * cosine, y: train.height * sine, z: z * cosine });
      wave.velocity.addScaledVector(change, -train.frequency);
      wave.alongX.addScaledVector(change, train.wavenumber * train.direction[0]);
      wave.alongZ.addScaledVector(change, train.wavenumber * train.direction[1]);
    }
    for (const layer of amplitude > 0 ? [0, 1] : []) {
      const [height, ...gradient] = simplex(this.noisePoint(layer, rest, time)), slope = scaled(gradient, amplitude * frequency);
      wave.offset.y += amplitude * height;
      wave.velocity.y -= dot(slope, velocities[layer]);
      wave.alongX.y += slope[0];
      wave.alongZ.y += slope[1];
    }
    return wave;
  }

  uniforms(origin: Pair, time: number): Values {
    return {
      shapes: this.trains.flatMap((train) => [...train.direction, train.wavenumber, wrap(phaseOf(train, origin, time), TAU)]),
      sizes: this.trains.flatMap((train) => [train.height, train.sway, 0, 0]),
      noise_offsets: [0, 1].flatMap((layer) => skewed(this.noisePoint(layer, origin, time))).map((it) => wrap(it, 256)),
      noise_amplitude: this.noise.amplitude,
      noise_frequency: this.noise.frequency,
      wave_count: this.trains.length,
    };
  }

  private noisePoint(layer: number, rest: Pair, time: number): Pair {
    const along = (axis: number): number => this.noise.frequency * (rest[axis] - this.noise.velocities[layer][axis] * time);
    return [along(0) + 37 * layer, along(1) + 37 * layer];
  }
}
