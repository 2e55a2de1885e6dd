// The ways in which three.js's users set up a renderer and a scene.

import assert from 'node:assert/strict';
import { before, it } from 'node:test';

import { sceneText } from './project.js';

const ORBS = sceneText('orbs'), size = [192, 108];

export function engine(project, draw, page) {
  const changed = (name, change, options) => draw(`${name}.png`, ORBS, { size, change: change?.toString(), ...options });
  const flipAfter = async (...words) => project.flip('plain.png', await changed(...words));
  const assertWithin = (flip, least, most) => assert.ok(flip >= least && flip < most, `${flip}`);
  before(() => changed('plain'));

  it('has shaders that the browser takes', async () => {
    assert.deepEqual(await page.evaluate(() => window.faultsOfShaders()), []);
  });

  it('draws the same through a render pipeline', async () => {
    const change = ({ THREE, TSL, renderer, scene, camera }) => {
      const pipeline = new THREE.RenderPipeline(renderer, TSL.pass(scene, camera));
      return () => pipeline.render();
    };
    assertWithin(await flipAfter('pipeline', change), 0, 0.01);
  });

  it('draws all but the same without multisampling', async () => {
    assertWithin(await flipAfter('aliased', undefined, { renderer: { antialias: false } }), 0.001, 0.1);
  });

  it('leaves no trace of a hidden liquid', async () => {
    const hidden = ({ waters, groups }) => [...waters, ...groups].forEach((liquid) => (liquid.visible = false));
    const removed = ({ waters, groups, scene }) => void scene.remove(...waters, ...groups);
    assertWithin(await flipAfter('hidden', hidden), 0.2, 1);
    assert.equal(project.flip('hidden.png', await changed('removed', removed)), 0);
  });

  it("mirrors the scene's own surroundings, as a plain colour or a panorama of that colour", async () => {
    const lit = (isPanorama) => `({ THREE, scene, sky, waters }) => {
      const image = new THREE.DataTexture(new Uint8Array(4 * 32).map((_, index) => [200, 90, 60, 255][index % 4]), 8, 4);
      Object.assign(image, { mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true });
      const color = new THREE.Color(200 / 255, 90 / 255, 60 / 255);
      scene.clear().add(...waters);
      scene.background = ${isPanorama} ? image : color;
      if (!${isPanorama}) scene.add(new THREE.AmbientLight(color, Math.PI));
    }`;
    assertWithin(project.flip(await changed('color', lit(false)), await changed('panorama', lit(true))), 0, 0.02);
  });

  it('agrees with Meniscus through an orthographic camera', async () => {
    const text = ORBS.replace('fov = 38.0', 'ortho_height = 4.0').replace('[2.4, 2.3, 9.2]', '[2.4, 6.0, 9.2]');
    project.write('scene.toml', text);
    project.meniscus(`render scene.toml -o orthographic-meniscus.png --size ${size.join('x')}`);
    assertWithin(project.flip('orthographic-meniscus.png', await draw('orthographic.png', text, { size })), 0, 0.06);
  });

  // Last, since three.js keeps reversed depth in a camera that all its renderers share.
  it('draws the same with reversed depth', async () => {
    assertWithin(await flipAfter('reversed', undefined, { renderer: { reversedDepthBuffer: true } }), 0, 0.01);
  });
}
