// The `Light` block, from a scene's own sun, shadow map, ambient lights and surroundings.

import { Color, type DirectionalLight, type HemisphereLight, type Light, type Scene, Vector3 } from 'three/webgpu';

import type { Gpu, Values } from '../gpu/gpu.ts';
import { lightOfSky } from './sky-light.ts';
import type { Host } from './host.ts';
import { panoramaOf } from './panorama.ts';
import type { Stage } from './stage.ts';
import { clipMatrix, white } from './view.ts';

/** What an engine's view has no use for. */
const UNUSED = {
  shadow_projection: [],
  shadow_texel: 0,
  sky_turn: 0,
  sky_harmonics: [],
  lamp_places: [],
  lamp_colors: [],
  lamp_aims: [],
  lamp_count: 0,
};

const placeOf = (object: { matrixWorld: Light['matrixWorld'] }): Vector3 => new Vector3().setFromMatrixPosition(object.matrixWorld);

/** In Meniscus a white matt surface shows a light of 1 as 1. In three.js it takes π. */
const shown = (color: Color, light: Light): Color => color.clone().multiplyScalar(light.intensity / Math.PI);

/** The brightest directional light. */
export function sunOf(stage: Stage): DirectionalLight | undefined {
  const brightness = ({ color, intensity }: Light): number => intensity * (color.r + color.g + color.b);
  const suns = stage.lights.filter((light): light is DirectionalLight => 'isDirectionalLight' in light);
  return suns.toSorted((a, b) => brightness(b) - brightness(a))[0];
}

export const directionTo = (sun: DirectionalLight): Vector3 => placeOf(sun).sub(placeOf(sun.target)).normalize();

export function lightOf(host: Host, gpu: Gpu, scene: Scene, stage: Stage, origin: Vector3): Values {
  const sun = sunOf(stage), panorama = panoramaOf(host, gpu, scene);
  const showsPanorama = panorama !== undefined && !stage.sky;
  return {
    ...UNUSED,
    ...(stage.sky?.light ?? skyOf(scene, showsPanorama)),
    ...ambientOf(stage.lights),
    ...shadowOf(host, gpu, sun, origin),
    sun_direction: sun ? directionTo(sun).toArray() : [0, 1, 0],
    sun_color: sun ? shown(sun.color, sun).toArray() : [0, 0, 0],
    has_sky_image: showsPanorama,
    sky_image: panorama ?? gpu.pattern(white),
  };
}

/** For a scene with no `Sky`: its background's colour or else the usual sky, and about its fog. */
function skyOf({ background, fog }: Scene, hasPanorama: boolean): Values {
  const haze = !fog ? 0 : 'density' in fog ? fog.density : 1.5 / (fog.near + fog.far);
  if (hasPanorama || !(background instanceof Color)) return { ...lightOfSky(), haze };
  return { ...lightOfSky(), haze, plain_sky: true, zenith: background.toArray(), horizon: background.toArray() };
}

function ambientOf(lights: Light[]): Values {
  const [above, below] = [new Color(0), new Color(0)];
  for (const light of lights.filter((it) => 'isAmbientLight' in it || 'isHemisphereLight' in it)) {
    above.add(shown(light.color, light));
    below.add(shown((light as HemisphereLight).groundColor ?? light.color, light));
  }
  return { ambient_above: above.toArray(), ambient_below: below.toArray() };
}

function shadowOf(host: Host, gpu: Gpu, sun: DirectionalLight | undefined, origin: Vector3): Values {
  const { device } = gpu, compare = host.renderer.reversedDepthBuffer ? 'greater-equal' : 'less-equal';
  const sampler = gpu.keep(compare, () => device.createSampler({ compare, magFilter: 'linear', minFilter: 'linear' }));
  const map = sun?.castShadow && host.renderer.shadowMap.enabled && host.textureOf(sun.shadow.map?.depthTexture);
  if (!map) {
    const usage = GPUTextureUsage.TEXTURE_BINDING;
    const none = gpu.keep('no shadow', () => device.createTexture({ size: [1, 1], format: 'depth16unorm', usage }));
    return { shadow_compare: sampler, shadow_map: none, layer_count: 0, layer_projections: [], layer_texels: [] };
  }
  const { camera } = sun.shadow;
  return {
    shadow_compare: sampler,
    shadow_map: map,
    layer_count: 1,
    layer_projections: clipMatrix(camera, origin).elements,
    layer_texels: [2 / (camera.projectionMatrix.elements[0] * map.width)],
  };
}
