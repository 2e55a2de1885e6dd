// Each scene of `ports/scenes` against the finished picture of its kit.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';

import { sceneText } from './project.js';

const ROWS = Number(process.env.ROWS ?? 360), SIZE = [(ROWS * 16) / 9, ROWS];
const MOST_FLIP = 0.03;
const SCENES = {
  baths: sceneText('baths'),
  toon: `${sceneText('baths')}style = 'toon'`,
  watercolor: `${sceneText('baths')}style = 'watercolor'`,
  sea: sceneText('sea'),
  orbs: sceneText('orbs'),
  skin: sceneText('skin'),
};

export function reference(project, draw) {
  function particles() {
    project.write('wave.toml', sceneText('wave'));
    project.meniscus('simulate wave.toml -o wave_####.ply --frames 36..36');
    return { bytes: project.read('wave_0036.ply').toString('base64'), spacing: 0.024 };
  }

  for (const [name, text] of Object.entries(SCENES)) {
    it(`draws ${name}`, async (test) => {
      const options = { size: SIZE, ply: name === 'skin' && particles() };
      project.write('scene.toml', text);
      project.meniscus(`export scene.toml -o kit --size ${SIZE.join('x')}`);
      const finished = readdirSync(join(project.folder, 'kit/reference')).find((file) => file.endsWith('display.png'));
      project.write(`${name}-meniscus.png`, project.read(`kit/reference/${finished}`));

      const flipOf = async (picture, stock) => project.flip(`${name}-meniscus.png`, await draw(picture, text, { ...options, stock }));
      const flip = await flipOf(`${name}.png`, false);
      test.diagnostic(`FLIP ${flip.toFixed(4)}`);
      if (process.env.PICTURES) test.diagnostic(`${(await flipOf(`${name}-standard.png`, true)).toFixed(4)} among standard materials`);
      assert.ok(flip < MOST_FLIP, `${flip}`);
    });
  }
}
