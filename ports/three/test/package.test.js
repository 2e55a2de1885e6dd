// Every test shares one installation and one browser, which are slow to start.

import assert from 'node:assert/strict';
import { after, afterEach, describe } from 'node:test';

import { engine } from './engine.js';
import { example } from './example.js';
import { keys } from './keys.js';
import { freshProject } from './project.js';
import { reference } from './reference.js';

const project = await freshProject(), page = await project.open('page/');
await page.waitForFunction(() => window.picture);
after(() => project.close());
afterEach(() => assert.deepEqual(project.complaints.splice(0), []));

async function draw(name, text, options) {
  project.write(name, Buffer.from(await page.evaluate((given) => window.picture(...given), [text, options]), 'base64'));
  return name;
}

describe('without a picture', () => keys(project));
describe('against Meniscus', () => reference(project, draw));
describe('in three.js', () => engine(project, draw, page));
describe('the example', () => example(project));
