// The levels of `water/rings.glsl` for one view, and their triangles.

import { Vector3 } from 'three/webgpu';

import type { View } from '../frame/view.ts';
import type { Gpu, Values } from '../gpu/gpu.ts';
import { type Pair, powerOfTwoFrom, wrap } from '../maths.ts';
import type { WaveField } from './waves.ts';

/** `RING_REACH` and `RING_SIDE` there. */
const REACH = 127, SIDE = 2 * REACH + 1;
const RING_INDICES = 6 * ((SIDE - 1) ** 2 - REACH ** 2);
/** Half the width of an endless sea, in metres. */
const HORIZON = 65_536;
const VERTICES_PER_WAVE = 28;
/** In metres. Even flat, water needs triangles this small near the camera, or depth loses precision. */
const FLAT_SPACING = 8;
/** The spacing that waves are filtered to, over the distance. It is about that of a ring's outer cells. */
const GROWTH = 0.008;

export interface Rings {
  uniforms: Values;
  issue: (pass: GPURenderPassEncoder) => void;
}

/** The ring, and then the hole that only the finest level fills. */
function indices(): Uint16Array {
  const ring: number[] = [], hole: number[] = [];
  for (let z = 0; z < SIDE - 1; z++) {
    for (let x = 0; x < SIDE - 1; x++) {
      const first = x + SIDE * z, isInHole = Math.max(Math.abs(x - REACH), Math.abs(z - REACH)) < REACH / 2;
      (isInHole ? hole : ring).push(first, first + SIDE, first + SIDE + 1, first, first + SIDE + 1, first + 1);
    }
  }
  return Uint16Array.from(ring.concat(hole));
}

function indexBuffer({ device }: Gpu): GPUBuffer {
  const contents = indices();
  const buffer = device.createBuffer({ size: contents.byteLength, usage: GPUBufferUsage.INDEX, mappedAtCreation: true });
  new Uint16Array(buffer.getMappedRange()).set(contents);
  buffer.unmap();
  return buffer;
}

/** `size` is undefined for an endless sea. */
export function ringsFor(gpu: Gpu, view: View, center: Vector3, size: Pair | undefined, waves: WaveField['scale']): Rings {
  const { origin, camera } = view, height = origin.y - center.y, focus = origin.clone();
  let blur = GROWTH * Math.abs(height), growth = GROWTH;
  const forward = new Vector3().fromArray(view.values.forward as number[]);
  if (view.values.orthographic && Math.abs(forward.y) > 0.01) {
    focus.addScaledVector(forward, -height / forward.y);
    [blur, growth] = [(2 * GROWTH) / (camera.projectionMatrix.elements[5] * Math.max(Math.abs(forward.y), 0.2)), 0];
  }
  const [middle, half] = size ? [center, size.map((side) => side / 2)] : [focus, [HORIZON, HORIZON]];
  const apart = [Math.abs(focus.x - middle.x), Math.abs(focus.z - middle.z)];
  const nearest = Math.max(apart[0] - half[0], apart[1] - half[1], 0), farthest = Math.max(apart[0] + half[0], apart[1] + half[1]);
  const spacing = Math.max(waves.swing > 0 ? waves.shortest / VERTICES_PER_WAVE : FLAT_SPACING, blur, GROWTH * nearest);
  const cell = powerOfTwoFrom(spacing) / 2, levels = 1 + Math.max(Math.ceil(Math.log2(farthest / (cell * (REACH - 2)))), 0);
  const within = [focus.x, focus.z].map((part) => wrap(part, cell * 2 ** levels));
  const [x, z] = [middle.x - origin.x, middle.z - origin.z];
  return {
    uniforms: {
      ring_extent: [x - half[0], z - half[1], x + half[0], z + half[1]],
      ring_focus: within,
      ring_origin: [focus.x - within[0] - origin.x, focus.z - within[1] - origin.z],
      ring_cell: cell,
      mesh_spacing: 0.8 * spacing,
      mesh_growth: growth,
    },
    issue: (pass) => {
      pass.setIndexBuffer(gpu.keep(indices, () => indexBuffer(gpu)), 'uint16');
      pass.drawIndexed(6 * (SIDE - 1) ** 2);
      if (levels > 1) pass.drawIndexed(RING_INDICES, levels - 1, 0, 0, 1);
    },
  };
}
