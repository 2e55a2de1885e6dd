// Builds a scene file's meshes, camera and liquids in three.js, for the tests to draw.

import * as meniscus from 'meniscus-three';
import { parse } from 'smol-toml';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';

/** One for all renderers, as a software GPU is slow to build pipelines. It has the default limits. */
const device = await (await navigator.gpu.requestAdapter()).requestDevice();
void device.lost.then(({ message }) => console.error(`The device is lost: ${message}`));

const SHAPES = {
  box: new THREE.BoxGeometry(),
  sphere: new THREE.SphereGeometry(0.5, 96, 48),
  cone: new THREE.ConeGeometry(0.5, 1, 96),
  cylinder: new THREE.CylinderGeometry(0.5, 0.5, 1, 96),
};

/** Meniscus's roughest material under three.js's lights and shadows, so that only the liquids differ. */
class Matt extends THREE.LightingModel {
  direct({ lightDirection, lightColor, reflectedLight }) {
    const { normalView, positionViewDirection: toEye, diffuseColor } = TSL;
    const lit = normalView.dot(lightDirection).saturate(), grazing = toEye.dot(toEye.add(lightDirection).normalize()).oneMinus().pow(5);
    const glint = TSL.mix(0.04, 1, grazing).mul(0.5).div(lit.add(normalView.dot(toEye).max(0.001)));
    reflectedLight.directDiffuse.addAssign(lightColor.mul(lit, diffuseColor.rgb.add(glint), 1 / Math.PI));
  }
}

function mattMaterial(color, sky) {
  const { normalWorld, positionWorld, cameraPosition, mix } = TSL;
  const ambient = (normal) => mix(TSL.color(sky.ambient.groundColor), TSL.color(sky.ambient.color), normal.y.mul(0.5).add(0.5));
  const material = new THREE.MeshLambertNodeMaterial({ color, shadowSide: THREE.FrontSide });
  material.setupLightingModel = () => new Matt();
  const mirrored = positionWorld.sub(cameraPosition).normalize().reflect(normalWorld);
  material.emissiveNode = ambient(normalWorld).mul(TSL.materialColor.rgb).add(ambient(mirrored).mul(0.04));
  return material;
}

async function build(text, { ply, stock, ...options }) {
  const renderer = new THREE.WebGPURenderer({ device, antialias: true, ...options.renderer });
  renderer.shadowMap.enabled = true;
  renderer.setSize(...options.size);
  meniscus.useToneCurve(renderer);
  await renderer.init();

  const written = parse(text), file = meniscus.readScene(text), scene = new THREE.Scene(), sky = new meniscus.Sky(file.sky);
  sky.shadowDistance = 1.12 * (written.render?.shadow_distance ?? 30);
  const waters = file.water.map((keys) => new meniscus.Water(keys));
  const particles = ply && { positions: new PLYLoader().parse(Uint8Array.fromBase64(ply.bytes).buffer).attributes.position.array, spacing: ply.spacing };
  const groups = file.orbs.map((keys) => new meniscus.Orbs(keys, keys.file ? particles : undefined));
  for (const liquid of [sky, ...waters, ...groups]) scene.add(Object.assign(liquid, { time: written.still ?? 0 }));
  for (const { shape = 'box', position, size, color } of written.mesh ?? []) {
    const mesh = new THREE.Mesh(SHAPES[shape], stock ? new THREE.MeshStandardMaterial({ color }) : mattMaterial(color, sky));
    mesh.position.fromArray(position);
    mesh.scale.fromArray(size);
    scene.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
  }
  const haze = TSL.positionView.length().div(-sky.settings.visibility).exp().oneMinus();
  scene.fogNode = TSL.fog(TSL.color(new THREE.Color().setRGB(...sky.settings.horizon, THREE.SRGBColorSpace)), haze);

  const { fov = 40, ortho_height: height, position, target } = written.camera, aspect = options.size[0] / options.size[1];
  const camera = height
    ? new THREE.OrthographicCamera((-height * aspect) / 2, (height * aspect) / 2, height / 2, -height / 2, 0.05, 500)
    : new THREE.PerspectiveCamera(fov, aspect, 0.05, 500);
  camera.position.fromArray(position);
  camera.lookAt(...target);
  return { renderer, scene, camera, sky, waters, groups };
}

/** What the browser's compiler says against any stage of any variant. */
window.faultsOfShaders = async () => {
  const { LIBRARY, DECLARATIONS } = await import('../node_modules/meniscus-three/dist/generated/shaders.js');
  const declarations = DECLARATIONS.split('\n\n');
  const variants = Object.entries(LIBRARY.programs).flatMap(([name, it]) => Object.entries(it.variants).map((variant) => [name, ...variant]));
  const faults = variants.flatMap(([name, flags, { stages }]) =>
    stages.map(async (stage) => {
      const module = device.createShaderModule({ code: stage.map((number) => declarations[number]).join('\n') });
      return (await module.getCompilationInfo()).messages.map(({ message }) => `${name} ${flags}: ${message}`);
    }),
  );
  return (await Promise.all(faults)).flat();
};

/** The picture as a PNG in base 64. The function whose source is `options.change` may change the scene, and return what draws it. */
window.picture = async (text, options) => {
  const parts = await build(text, options);
  device.pushErrorScope('validation');
  const { default: change } = await import(/* @vite-ignore */ `data:text/javascript,export default ${encodeURIComponent(options.change ?? '() => {}')}`);
  const draw = change({ ...parts, THREE, TSL, meniscus }) ?? (() => parts.renderer.render(parts.scene, parts.camera));
  draw();
  const png = await window.pngOf(parts.renderer.domElement), error = await device.popErrorScope();
  parts.renderer.dispose();
  if (error) throw new Error(error.message);
  return png;
};
