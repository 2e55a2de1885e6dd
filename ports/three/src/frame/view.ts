// A view, and the part of its set 0 that follows from a camera. `frame/view.glsl` describes each member.

import { type Camera, Matrix4, type OrthographicCamera, Vector3 } from 'three/webgpu';

import type { Gpu, Values } from '../gpu/gpu.ts';
import type { Pair } from '../maths.ts';
import { noise } from '../water/patterns.ts';

/** Meniscus's clip space has y down. */
export const FLIP_Y = new Matrix4().makeScale(1, -1, 1);
const NOTHING_HALF = 60_000;

export interface View {
  /** Tells its images from those of other views. */
  role: 'main' | 'beyond' | 'mirror' | 'sun';
  camera: Camera;
  size: Pair;
  /** The point of the world that shaders call zero. */
  origin: Vector3;
  values: Values;
}

const empty = (): Float32Array => Float32Array.of(0, 0, 0, NOTHING_HALF);
export const white = (): Float32Array => Float32Array.of(1, 1, 1, 1);

export const withValues = (view: View, values: Values): View => ({ ...view, values: { ...view.values, ...values } });

/** From positions about `origin` to a camera's clip space, as Meniscus has it. */
export function clipMatrix(camera: Camera, origin: Vector3): Matrix4 {
  const fromOrigin = camera.matrixWorldInverse.clone().multiply(new Matrix4().setPosition(origin));
  return FLIP_Y.clone().multiply(camera.projectionMatrix).multiply(fromOrigin);
}

/** A view with no captures, mirror or light, about its own camera. */
export function viewThrough(gpu: Gpu, role: View['role'], camera: Camera, size: Pair): View {
  const origin = new Vector3().setFromMatrixPosition(camera.matrixWorld), lens = camera.projectionMatrix.elements;
  const axis = (column: number, length: number): number[] =>
    new Vector3().setFromMatrixColumn(camera.matrixWorld, column).setLength(length).toArray();
  const { near, far, isOrthographicCamera = false } = camera as OrthographicCamera;
  const values = {
    view_projection: clipMatrix(camera, origin).elements,
    clip_plane: [0, 0, 0, 1],
    eye: [0, 0, 0],
    right: axis(0, 1 / lens[0]),
    down: axis(1, -1 / lens[5]),
    forward: axis(2, -1),
    near,
    far,
    orthographic: isOrthographicCamera,
    size,
    corner: [0, 0],
    color_place: [1, 1, 0, 0],
    far_device_depth: camera.reversedDepth ? 0 : 1,
    has_tone_curve: false,
    time: 0,
    world_origin: origin.toArray(),
    has_reflection: false,
    mirror_height: 0,
    reflection: gpu.pattern(empty),
    noise_map: gpu.pattern(noise),
    transmittance_map: gpu.pattern(white),
    transmittance_projection: new Matrix4().makeScale(0, 0, 0).setPosition(1, 1, 1).elements,
  };
  return { role, camera, size, origin, values };
}

/** The same view, of only what lies above a height, or below it. */
export function clipped(view: View, height: number, keepsAbove: boolean): View {
  const side = keepsAbove ? 1 : -1;
  return withValues(view, { clip_plane: [0, side, 0, side * (view.origin.y - height)] });
}
