import { Orbs, Sky, Water, readScene, useToneCurve } from 'meniscus-three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { PerspectiveCamera, Scene, Vector3, WebGPURenderer } from 'three/webgpu';

import { readPly, rope } from './particles.ts';
import { lifeRings, temple } from './scenery.ts';
import { sliders } from './sliders.ts';

/** A dropped file's particles are scaled to this width, in metres. */
const SHOWN_WIDTH = 5;
const UP = new Vector3(0, 1, 0);

const message = document.querySelector('#message')!;
const report = (error: unknown): void => void (message.textContent = error instanceof Error ? error.message : String(error));
if (!(await navigator.gpu?.requestAdapter())) report('This page needs a browser with WebGPU.');

const renderer = new WebGPURenderer({ antialias: true });
renderer.shadowMap.enabled = true;
useToneCurve(renderer);
document.body.append(renderer.domElement);

const camera = new PerspectiveCamera(40, 1, 0.1, 500), controls = new OrbitControls(camera, renderer.domElement);
camera.position.set(3.4, 2.6, 10.5);
controls.target.set(0, 0.9, 0);
controls.maxPolarAngle = 0.49 * Math.PI;
controls.update();

const file = readScene(await (await fetch(new URL('lagoon.toml', import.meta.url))).text(), 'lagoon.toml');
const sky = new Sky(file.sky), rings = lifeRings();
let water = new Water(file.water[0]), orbs = new Orbs(file.orbs[0]), isRope = true;
let gui = sliders(water, orbs, sky, report);
sky.shadowDistance = 16;
const scene = new Scene().add(sky, water, orbs, temple(), ...rings);

async function open(dropped: File): Promise<string> {
  if (dropped.name.toLowerCase().endsWith('.toml')) {
    const { water: [keys], sky: daylight, leftOut } = readScene(await dropped.text(), 'the scene');
    if (!keys) throw new Error('it has no [[water]]');
    const lake = new Water({ ...keys, position: [0, 0, 0], endless: true });
    scene.remove(water).add((water = lake));
    sky.set({ color: undefined, ...daylight });
    return leftOut.length > 0 ? `its water and daylight, without ${leftOut.join(', ')}` : 'its water and daylight';
  }
  const { particles, width } = readPly(await dropped.arrayBuffer());
  const group = new Orbs({ kernel: particles.radii ? 'hybrid' : 'skin', scale: SHOWN_WIDTH / width, position: [1.6, 0.3, 3] }, particles);
  scene.remove(orbs).add((orbs = group));
  isRope = false;
  return `${particles.positions.length / 3} particles`;
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', async (event) => {
  event.preventDefault();
  const dropped = event.dataTransfer?.files[0];
  if (!dropped) return;
  report(`${dropped.name}: ${await open(dropped).catch((error: Error) => error.message)}`);
  gui.destroy();
  gui = sliders(water, orbs, sky, report);
});

function fit(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 1.5));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
fit();
addEventListener('resize', fit);

await renderer.setAnimationLoop((milliseconds) => {
  if (isRope) orbs.setParticles(rope(milliseconds / 1000));
  for (const ring of rings) {
    const { height, normal } = water.surfaceAt(ring.position.x, ring.position.z)!;
    ring.position.y = height + 0.03;
    ring.quaternion.setFromUnitVectors(UP, normal);
  }
  renderer.render(scene, camera);
});
