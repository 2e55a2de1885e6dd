// The soft, tinted shadows of orbs: a map of what they let through, as the sun sees them.

import { Box3, Matrix4, OrthographicCamera, Vector3, WebGPUCoordinateSystem } from 'three/webgpu';

import type { Values } from '../gpu/gpu.ts';
import type { Passes } from '../gpu/passes.ts';
import type { Pair } from '../maths.ts';
import type { Field } from './stage.ts';
import { type View, viewThrough, white, withValues } from './view.ts';

const SIZE: Pair = [384, 384];
/** Leaves room for the filter round the map's edge. */
const MARGIN = 1.04;

export interface Transmittance {
  map: GPUTexture;
  /** From the world to the map. */
  projection: Matrix4;
}

/** `light` is the `Light` block. */
export function castShadows(passes: Passes, fields: Field[], toSun: Vector3, light: Values): Transmittance | undefined {
  const casters = fields.filter((field) => field.sunlight), { gpu } = passes;
  if (casters.length === 0) return undefined;
  const bounds = casters.reduce((whole, field) => whole.union(field.bounds), new Box3());
  const center = bounds.getCenter(new Vector3()), width = MARGIN * Math.max(bounds.getSize(new Vector3()).length(), 1e-6);
  const camera = new OrthographicCamera(-width / 2, width / 2, width / 2, -width / 2, 0, width);
  camera.coordinateSystem = WebGPUCoordinateSystem;
  camera.updateProjectionMatrix();
  camera.position.copy(center).addScaledVector(toSun, width / 2);
  camera.lookAt(center);
  camera.updateMatrixWorld();
  const sun = withValues(viewThrough(gpu, 'sun', camera, SIZE), light);

  const map = casters.reduce((earlier, field, index) => {
    const own = field.sunlight!(passes, sun), result = gpu.store.texture(`transmittance ${index % 2}`, { size: SIZE });
    const flags = [own.sunlight !== undefined && 'GATHERED'];
    passes.compute('frame/transmittance.comp', flags, { ...own, depth_range: width, earlier, result }, SIZE, sun.values);
    return result;
  }, gpu.pattern(white));
  return { map, projection: new Matrix4().makeScale(2 / width, -2 / width, -1 / width).multiply(camera.matrixWorldInverse) };
}

export function withTransmittance(view: View, cast: Transmittance | undefined): View {
  if (!cast) return view;
  const projection = cast.projection.clone().multiply(new Matrix4().setPosition(view.origin));
  return withValues(view, { transmittance_map: cast.map, transmittance_projection: projection.elements });
}
