// Bindings 5 and 6: the host's picture so far, with linear depth.

import { Vector4 } from 'three/webgpu';

import type { Passes, Target } from '../gpu/passes.ts';
import { type View, withValues } from './view.ts';

function copy(passes: Passes, target: Target, view: View, name: string, isTurned: boolean): [GPUTexture, GPUTexture] {
  const { store } = passes.gpu, { size } = view, inverse = view.camera.projectionMatrixInverse.clone().transpose();
  const row = (index: number): Vector4 => new Vector4().fromArray(inverse.elements, 4 * index);
  const depth = store.texture('scene_depth', { size, format: 'r32float' }), color = store.texture(name, { size });
  const own = {
    to_depth: row(2).negate().toArray(),
    to_weight: row(3).toArray(),
    samples: target.sampleCount,
    is_turned: isTurned,
    source_color: target.color.resolved,
    source_depth: target.depth.samples,
    depth_capture: depth,
    color_capture: color,
  };
  passes.compute('port/capture.comp', [target.sampleCount > 1 && 'MSAA'], own, size, view.values);
  return [depth, color];
}

/** The view with the target as it now is in its captures. */
export function captured(passes: Passes, target: Target, view: View): View {
  const [depth, color] = copy(passes, target, view, 'scene_color', false);
  return withValues(view, { scene_depth: depth, scene_color: color, engine_color: color });
}

/** Binding 7, from a mirror's view. */
export const reflectionOf = (passes: Passes, target: Target, view: View, name: string): GPUTexture =>
  copy(passes, target, view, name, true)[1];
