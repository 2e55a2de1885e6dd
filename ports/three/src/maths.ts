export type Pair = [number, number];
export type Triple = [number, number, number];

export const TAU = 2 * Math.PI;
export const GRAVITY = 9.81;

export const clamp = (x: number, least: number, most: number): number => Math.min(Math.max(x, least), most);
export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const product = (values: number[]): number => values.reduce((total, value) => total * value, 1);
export const radians = (degrees: number): number => (degrees * Math.PI) / 180;
export const wrap = (x: number, period: number): number => x - period * Math.floor(x / period);
export const powerOfTwoFrom = (x: number): number => 2 ** Math.ceil(Math.log2(x));
export const listOf = <T>(length: number, item: (index: number) => T): T[] => Array.from({ length }, (_, i) => item(i));
export const triple = (part: (axis: number) => number): Triple => [part(0), part(1), part(2)];

/** Smoothly from 0 at `from` to 1 at `to`. */
export function ramp(from: number, to: number, x: number): number {
  const t = clamp((x - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** The product of two complex numbers. */
export const times = (a: Pair, b: Pair): Pair => [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]];
export const turned = (way: Pair, angle: number): Pair => times(way, [Math.cos(angle), Math.sin(angle)]);
export const dot = (a: Pair, b: Pair): number => a[0] * b[0] + a[1] * b[1];
export const scaled = (pair: Pair, by: number): Pair => [pair[0] * by, pair[1] * by];

/** The way along a bearing in degrees from -z towards +x, as (x, z). */
export const headingOf = (bearing: number): Pair => turned([0, -1], radians(bearing));

export const toLinear = (srgb: Triple): Triple =>
  triple((c) => (srgb[c] <= 0.04045 ? srgb[c] / 12.92 : ((srgb[c] + 0.055) / 1.055) ** 2.4));

/** The value with this share of the values under it. It reorders them. */
export function quantile(values: Float32Array | Float64Array, share: number): number {
  const rank = Math.min(Math.floor(values.length * share), values.length - 1);
  for (let first = 0, last = values.length - 1; first < last; ) {
    const pivot = values[rank];
    let [low, high] = [first, last];
    while (low <= high) {
      while (values[low] < pivot) low++;
      while (values[high] > pivot) high--;
      if (low > high) break;
      const held = values[low];
      values[low++] = values[high];
      values[high--] = held;
    }
    if (high < rank) first = low;
    if (rank < low) last = high;
  }
  return values[rank] ?? 0;
}
