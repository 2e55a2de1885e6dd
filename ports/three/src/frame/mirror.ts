// A planar reflection: the scene once more, from under the water.

import { type Camera, HalfFloatType, type Light, type LightShadow, Matrix4, Plane, RenderTarget, type Scene, Vector3, Vector4, type WebGPURenderer } from 'three/webgpu';

import type { Gpu } from '../gpu/gpu.ts';
import { Passes, type Target } from '../gpu/passes.ts';
import type { Pair } from '../maths.ts';
import { reflectionOf } from './capture.ts';
import { Host } from './host.ts';
import { viewThrough, type View } from './view.ts';

/** Ripples do not hide the pixels of a smaller mirror. */
const LEAST_ROWS = 270;

export class Mirror {
  private static readonly known = new WeakMap<WebGPURenderer, Mirror>();

  /** While it renders: the water's height, and whether the real camera is above that. */
  plane?: { height: number; isAbove: boolean };
  /** Its attachments, which only a render under way can tell. */
  target?: Target;
  private camera?: Camera;
  private readonly picture = new RenderTarget(1, 1, { type: HalfFloatType });

  static of(renderer: WebGPURenderer): Mirror {
    if (!Mirror.known.has(renderer)) Mirror.known.set(renderer, new Mirror());
    return Mirror.known.get(renderer)!;
  }

  /** The camera's side of a level, as seen in it. The image lines up with the view's on that plane. */
  render(renderer: WebGPURenderer, gpu: Gpu, scene: Scene, lights: Light[], view: View, request: Request): GPUTexture {
    const scale = Math.min(Math.max(request.scale, LEAST_ROWS / view.size[1]), 1);
    const size: Pair = [Math.ceil(scale * view.size[0]), Math.ceil(scale * view.size[1])];
    const plane = { height: request.height, isAbove: view.origin.y >= request.height };
    const camera = (this.camera = Host.frozenCopy(view.camera, this.camera));
    aim(camera, view.camera, plane.height, plane.isAbove);
    if (this.picture.samples !== request.samples) this.picture.dispose();
    this.picture.samples = request.samples;
    this.picture.setSize(...size);

    // The shadow maps of this frame serve the mirror too.
    const shadows = lights.flatMap((light) => (light as { shadow?: LightShadow }).shadow ?? []).filter((it) => it.autoUpdate);
    const [target, face, level] = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
    const [outputs, { autoClear }] = [renderer.getMRT(), renderer];
    for (const shadow of shadows) shadow.autoUpdate = false;
    this.plane = plane;
    try {
      renderer.autoClear = true;
      renderer.setMRT(null).setRenderTarget(this.picture);
      renderer.render(scene, camera);
    } finally {
      this.plane = undefined;
      for (const shadow of shadows) shadow.autoUpdate = true;
      renderer.autoClear = autoClear;
      renderer.setMRT(outputs).setRenderTarget(target, face, level);
    }
    return Passes.now(gpu, (passes) => reflectionOf(passes, this.target!, viewThrough(gpu, 'mirror', camera, size), request.name));
  }
}

interface Request {
  name: string;
  height: number;
  scale: number;
  samples: number;
}

/** It is turned from left to right, so that faces keep their sides. The water is its near plane (Lengyel 2005). */
function aim(mirrored: Camera, real: Camera, height: number, isAbove: boolean): void {
  const flip = new Matrix4().makeScale(1, -1, 1).setPosition(0, 2 * height, 0), side = isAbove ? 1 : -1;
  mirrored.matrixWorld.copy(flip).multiply(real.matrixWorldInverse.clone().invert()).scale(new Vector3(-1, 1, 1));
  mirrored.matrixWorld.decompose(mirrored.position, mirrored.quaternion, mirrored.scale);
  mirrored.matrixWorldInverse.copy(mirrored.matrixWorld).invert();

  const { normal, constant } = new Plane(new Vector3(0, side, 0), -side * height).applyMatrix4(mirrored.matrixWorldInverse);
  const plane = new Vector4(normal.x, normal.y, normal.z, constant), { elements } = mirrored.projectionMatrix;
  const farCorner = new Vector4(Math.sign(normal.x), Math.sign(normal.y), real.reversedDepth ? 0 : 1, 1);
  const reach = plane.dot(farCorner.applyMatrix4(real.projectionMatrixInverse));
  // Otherwise the camera looks away from the water, and nothing of the mirror shows.
  if (reach <= 0) return;
  plane.divideScalar(reach).toArray().forEach((part, column) => {
    elements[4 * column + 2] = real.reversedDepth ? elements[4 * column + 3] - part : part;
  });
  mirrored.projectionMatrixInverse.copy(mirrored.projectionMatrix).invert();
}
