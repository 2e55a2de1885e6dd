// Scene files, errors and heights.

import assert from 'node:assert/strict';
import { it } from 'node:test';

import { Orbs, Water, readScene } from '../dist/index.js';
import { sceneText } from './project.js';

const BATHS = sceneText('baths');

export function keys(project) {
  // A sea's query leaves out the weakest waves, which count for more in a slope or a speed than in a height.
  for (const [name, error] of [['baths', 1e-4], ['sea', 0.01]]) {
    it(`gives the surface of ${name} that Meniscus probes`, () => {
      const water = new Water(readScene(sceneText(name)).water[0]);
      project.write('scene.toml', sceneText(name));
      project.write('points.csv', 'x,z\n3,4\n-41.5,17.25\n900,-0.5');
      for (const row of project.meniscus('probe scene.toml --points points.csv --time 12').trim().split('\n').slice(1)) {
        const [x, z, ...probed] = row.split(',').map(Number), { height, normal, velocity } = water.surfaceAt(x, z, 12);
        const isNear = (value, index) => Math.abs(value - probed[index]) < (index === 0 ? error : 10 * error);
        assert.ok([height, ...normal, ...velocity].every(isNear), `${height} in ${row}`);
      }
    });
  }

  it('has no surface off the water', () => {
    assert.equal(new Water({ size: [2, 2], position: [5, 0, 0] }).surfaceAt(0, 0), null);
  });

  it('reads a file the same however it was saved', () => {
    const saved = `\uFEFF${BATHS.replaceAll('\n', '\r\n').replace('max_distance', 'Max_Distance')}`;
    assert.deepEqual(readScene(saved), readScene(BATHS));
  });

  it('names the keys that only Meniscus has', () => {
    assert.deepEqual(readScene('[[water]]\nunderwater = { shafts = 0.5 }\n[[river]]').leftOut, ['river', 'water.0.underwater']);
  });

  it('names a wrong key, and changes nothing', () => {
    assert.throws(() => readScene('[[water]]\nturbidty = 1', 'lake.toml'), /lake\.toml: water\.0\.turbidty: unknown key.*turbidity/);
    assert.throws(() => readScene('version = 2'), /Update/);
    const water = new Water();
    assert.throws(() => water.set({ turbidity: 0.5, wind: { speed: NaN } }), /wind\.speed/);
    assert.deepEqual(water.settings, new Water().settings);
    assert.throws(() => new Orbs({}, { positions: [0, 0, 0, 1, NaN, 1] }), /particle 1/);
  });
}
