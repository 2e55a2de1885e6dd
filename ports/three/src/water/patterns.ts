// The texels of the water's textures, as Meniscus generates them. Each tiles.

import type { Pattern } from '../gpu/gpu.ts';
import { TAU, clamp, dot, listOf, scaled, turned, wrap } from '../maths.ts';
import { fbm, random } from '../noise.ts';

const SIDE = 256;
/** How strongly the caustics' ripples focus, and how much more each of red, green and blue bends. */
const FOCUS = 1.12;
const DISPERSION = [0.96, 1, 1.04];

function texels(side: number, texel: (u: number, v: number) => number[]): Float32Array {
  const all = new Float32Array(4 * side * side);
  for (let index = 0; index < side * side; index++) {
    all.set(texel((index % side) / side, Math.floor(index / side) / side), 4 * index);
  }
  return all;
}

/** Visits the nine nearest seeds of a tiling lattice, with the number of each and its distance in cells. */
function seedsRound(u: number, v: number, cells: number, visit: (index: number, distance: number) => void): void {
  for (let near = 0; near < 9; near++) {
    const column = Math.floor(u * cells) + (near % 3) - 1, row = Math.floor(v * cells) + Math.floor(near / 3) - 1;
    const index = wrap(column, cells) + cells * wrap(row, cells);
    visit(index, Math.sqrt((column + random(16, index) - u * cells) ** 2 + (row + random(17, index) - v * cells) ** 2));
  }
}

/** From 0 at the seed of a Voronoi cell to 1 at its wall. */
function bubbleWall(u: number, v: number, cells: number): number {
  let nearest = Infinity, second = Infinity;
  seedsRound(u, v, cells, (_, distance) => {
    second = clamp(distance, nearest, second);
    nearest = Math.min(nearest, distance);
  });
  return Math.min(0.55 * (nearest / second) ** 3 + 0.6 * nearest ** 2 + 0.15 * nearest, 1);
}

function domes(u: number, v: number, cells: number): number {
  let highest = 0;
  seedsRound(u, v, cells, (index, distance) => {
    const radius = 0.65 + 0.35 * random(28, index);
    if (distance < radius) highest = Math.max(highest, radius * (1 - (distance / radius) ** 2) ** 0.7);
  });
  return highest - 0.6;
}

/** Fractal noise about 0, its slope along u and v, and a second such noise. */
export const noise: Pattern = () => {
  const all = texels(SIDE, (u, v) => [2 * fbm(u, v, 4, 5, 1), 0, 0, 2 * fbm(u, v, 4, 5, 2)]);
  const height = (x: number, y: number): number => all[4 * (wrap(x, SIDE) + SIDE * wrap(y, SIDE))];
  for (let index = 0; index < SIDE * SIDE; index++) {
    const x = index % SIDE, y = Math.floor(index / SIDE);
    all.set([10 * (height(x + 1, y) - height(x - 1, y)), 10 * (height(x, y + 1) - height(x, y - 1))], 4 * index + 1);
  }
  return all;
};

export const foam: Pattern = () => texels(SIDE, (u, v) => [clamp(0.5 + 0.95 * fbm(u, 2 * v, 5, 2, 11), 0.05, 0.98)]);

export const distortion: Pattern = () => texels(SIDE / 2, (u, v) => [12, 13].map((seed) => 0.5 + 0.4 * fbm(u, v, 4, 1, seed)));

/** How near each point is to a wall between bubbles, large and small, and the height of billows. */
export const lace: Pattern = () =>
  texels(SIDE, (x, y) => {
    const u = x + 0.03 * fbm(x, y, 9, 2, 14), v = y + 0.03 * fbm(x, y, 9, 2, 15);
    return [bubbleWall(u, v, 8), bubbleWall(u, v, 27), 1.2 * domes(u, v, 5) + 0.6 * domes(u, v, 11) + 0.28 * domes(u, v, 25), 1];
  });

/** Billows, a net of holes, streaks and grain, each spread evenly from 0 to 1. */
export const froth: Pattern = () => {
  const all = texels(2 * SIDE, (x, y) => {
    const u = x + 0.07 * fbm(x, y, 4, 3, 20) + 0.014 * fbm(x, y, 17, 3, 22);
    const v = y + 0.07 * fbm(x, y, 4, 3, 21) + 0.014 * fbm(x, y, 17, 3, 23);
    const patchy = fbm(x, y, 5, 4, 24), middling = bubbleWall(u, v, 19);
    const net = bubbleWall(u, v, 7) + (0.55 + 0.5 * patchy) * middling + 0.3 * bubbleWall(u, v, 47) + 0.45 * patchy;
    return [fbm(u, v, 6, 6, 25) - 0.15 * middling, net, -Math.abs(fbm(u, v, 5, 4, 26)), fbm(x, y, 48, 3, 27)];
  });
  const count = all.length / 4;
  for (let channel = 0; channel < 4; channel++) {
    // A key holds a value, and under that its place.
    const ranked = new Float64Array(count).map((_, index) => Math.round((all[4 * index + channel] + 4) * 2 ** 24) * count + index);
    ranked.toSorted().forEach((key, rank) => (all[4 * (key % count) + channel] = rank / count));
  }
  return all;
};

/** Light on a bed as a multiple of its mean: four photons for each texel, refracted by ripples and counted as they land. */
export const caustics: Pattern = () => {
  const ripples = listOf(20, (index) => {
    const [x, y] = turned([3.6 + 6 * random(18, index) ** 2, 0], 2.4 * index).map(Math.round), wave = scaled([x, y], TAU);
    return { wave, bend: scaled(wave, (FOCUS * Math.sqrt(2 / 20)) / dot(wave, wave)), phase: TAU * random(19, index) };
  });
  const light = new Float32Array(4 * SIDE * SIDE);
  for (let photon = 0; photon < 4 * SIDE * SIDE; photon++) {
    const u = (photon % (2 * SIDE)) / (2 * SIDE), v = Math.floor(photon / (2 * SIDE)) / (2 * SIDE);
    let across = 0, down = 0;
    for (const { wave, bend, phase } of ripples) {
      const cosine = Math.cos(wave[0] * u + wave[1] * v + phase);
      across += cosine * bend[0];
      down += cosine * bend[1];
    }
    for (let share = 0; share < 12; share++) {
      const channel = share >> 2, x = SIDE * (u + DISPERSION[channel] * across), y = SIDE * (v + DISPERSION[channel] * down);
      const column = Math.floor(x) + (share & 1), row = Math.floor(y) + ((share >> 1) & 1);
      light[4 * (wrap(column, SIDE) + SIDE * wrap(row, SIDE)) + channel] += ((1 - Math.abs(x - column)) * (1 - Math.abs(y - row))) / 4;
    }
  }
  return light;
};
