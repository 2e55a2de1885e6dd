// The example page, as the packed package has it.

import assert from 'node:assert/strict';
import { it } from 'node:test';

const SIDE = 12;

function cubeOfParticles() {
  const rows = Array.from({ length: SIDE ** 3 }, (_, index) => [1, SIDE, SIDE ** 2].map((step) => Math.floor(index / step) % SIDE).join(' '));
  return ['ply', 'format ascii 1.0', `element vertex ${rows.length}`, ...[...'xyz'].map((axis) => `property float ${axis}`), 'end_header', ...rows].join('\n');
}

/** A software GPU cannot keep up with the page's loop, so the test asks for each frame, always at one moment. */
function stepByHand() {
  const waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  Object.defineProperty(document.timeline, 'currentTime', { value: 2000 });
  window.isReady = () => waiting.length > 0 && document.querySelector('.lil-gui');
  window.nextFrame = () => {
    waiting.splice(0).forEach((callback) => callback(2000));
    return window.pngOf(document.querySelector('canvas'));
  };
}

export function example(project) {
  it('draws, follows its sliders, and takes dropped files', async () => {
    const rows = Number(process.env.ROWS ?? 108), page = await project.open('example/', { width: (rows * 16) / 9, height: rows }, stepByHand);
    await page.waitForFunction(() => window.isReady(), null, { polling: 50 });
    let last;
    async function changeBy(name) {
      const [before, picture] = [last, `example-${name}.png`];
      project.write((last = picture), Buffer.from(await page.evaluate(() => window.nextFrame()), 'base64'));
      return before && project.flip(before, picture);
    }
    async function drop(name, text) {
      await page.evaluate((file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      }, { name, text });
      await page.waitForFunction((start) => document.querySelector('#message').textContent.startsWith(start), name, { polling: 50 });
      return page.textContent('#message');
    }

    await changeBy('first');
    assert.equal(await changeBy('again'), 0);
    await page.evaluate(() => {
      const label = [...document.querySelectorAll('.lil-gui div')].findLast((it) => it.textContent === 'turbidity' && !it.firstElementChild);
      Object.assign(label.parentElement.querySelector('input'), { value: 1 }).dispatchEvent(new Event('input'));
    });
    assert.ok((await changeBy('turbid')) > 0.05);
    assert.equal(await drop('cube.ply', cubeOfParticles()), `cube.ply: ${SIDE ** 3} particles`);
    assert.ok((await changeBy('cube')) > 0.01);
    assert.match(await drop('<b>.ply', 'solid'), /^<b>\.ply: it is no PLY file/);
    assert.match(await drop('lake.toml', '[[water]]\nstyle = "toon"'), /its water and daylight$/);
    assert.ok((await changeBy('toon')) > 0.05);
    await page.close();
  });
}
