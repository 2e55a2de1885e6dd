// A scene's environment or background image as `sky_image`.

import { EquirectangularReflectionMapping, Matrix3, Matrix4, type Scene, Texture } from 'three/webgpu';

import type { Gpu } from '../gpu/gpu.ts';
import { Passes } from '../gpu/passes.ts';
import type { Host } from './host.ts';

const SIDE = 1024;
/** The last is 8 texels wide, and holds the light on a matt surface. */
const LEVELS = 8;

const isReadable = (image: unknown): image is Texture =>
  image instanceof Texture && (image.mapping === EquirectangularReflectionMapping || 'isCubeTexture' in image);

export function panoramaOf(host: Host, gpu: Gpu, scene: Scene): GPUTexture | undefined {
  const [image, rotation, intensity] = isReadable(scene.environment)
    ? [scene.environment, scene.environmentRotation, scene.environmentIntensity]
    : [scene.background, scene.backgroundRotation, scene.backgroundIntensity];
  if (!isReadable(image) || (image.version === 0 && !image.isRenderTargetTexture)) return undefined;

  const make = (passes: Passes): { panorama: GPUTexture } => {
    host.renderer.initTexture(image);
    const source = host.textureOf(image)!, isCube = 'isCubeTexture' in image;
    // three.js looks at a cube from inside.
    const turning = new Matrix4().makeScale(isCube ? -1 : 1, 1, 1).multiply(new Matrix4().makeRotationFromEuler(rotation).transpose());
    const panorama = gpu.store.texture(`panorama ${scene.id}`, { size: [SIDE, SIDE], mipLevelCount: LEVELS });
    const levelOf = (baseMipLevel: number): GPUTextureView => panorama.createView({ baseMipLevel, mipLevelCount: 1 });
    const first = { turning: new Matrix3().setFromMatrix4(turning).elements, intensity, source, faces: source };
    passes.compute('port/panorama.comp', [isCube && 'CUBE'], { ...first, level: levelOf(0) }, [SIDE, SIDE]);
    for (let level = 1; level < LEVELS; level++) {
      const own = { source: levelOf(level - 1), level: levelOf(level) };
      passes.compute('port/panorama.comp', [level === LEVELS - 1 ? 'AMBIENT' : 'SHRINK'], own, [SIDE >> level, SIDE >> level]);
    }
    return { panorama };
  };
  const stamp = [image.id, image.version, image.pmremVersion, intensity, ...rotation.toArray()].join();
  return gpu.store.once(scene, 'panorama', stamp, () => Passes.now(gpu, make)).panorama;
}
