// A fresh project that has installed the packed package, served to a headless Chromium.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';
import { createServer } from 'vite';

const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
const MENISCUS = process.env.MENISCUS ?? join(PACKAGE, '../../target/debug/meniscus');
const SWIFTSHADER = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  '--disable-gpu-watchdog',
];

/** The text of a scene in `ports/scenes`. */
export const sceneText = (name) => readFileSync(join(PACKAGE, '../scenes', `${name}.toml`), 'utf8');

export async function freshProject() {
  const folder = mkdtempSync(join(tmpdir(), 'meniscus-three-'));
  const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run('npm', 'pack', '--ignore-scripts', PACKAGE);
  run('npm', 'install', '--prefer-offline', '--no-audit', './meniscus-three-0.1.0.tgz');
  cpSync(join(folder, 'node_modules/meniscus-three/example'), join(folder, 'example'), { recursive: true });
  cpSync(join(PACKAGE, 'test/page'), join(folder, 'page'), { recursive: true });

  const server = await createServer({ root: folder, configFile: false, logLevel: 'error', server: { host: '127.0.0.1', hmr: false } });
  await server.listen();
  const executablePath = process.env.CHROMIUM ?? run('which', 'chromium').trim();
  const browser = await chromium.launch({ executablePath, args: SWIFTSHADER });
  const complaints = [];
  return {
    folder,
    /** What the pages have thrown or warned of. */
    complaints,
    meniscus: (words) => run(MENISCUS, ...words.split(' ')),
    write: (name, contents) => writeFileSync(join(folder, name), contents),
    read: (name) => readFileSync(join(folder, name)),
    flip: (first, second) => JSON.parse(run(MENISCUS, 'compare', first, second, '--json', '--threshold', '1')).images[0].flip,
    async open(path, viewport, firstScript = () => {}) {
      const page = await browser.newPage({ viewport });
      page.setDefaultTimeout(300_000);
      page.on('pageerror', (error) => complaints.push(error.message));
      page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
      await page.addInitScript({ path: join(PACKAGE, 'test/page/screenshot.js') });
      await page.addInitScript(firstScript);
      await page.goto(server.resolvedUrls.local[0] + path);
      return page;
    },
    async close() {
      await browser.close();
      await server.close();
      if (process.env.PICTURES) cpSync(folder, process.env.PICTURES, { recursive: true, filter: (path) => path === folder || path.endsWith('.png') });
      rmSync(folder, { recursive: true });
    },
  };
}
