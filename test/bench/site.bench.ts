// What a browser downloads until a built site plays, gzipped, against a hand-written page.
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { launchChromium } from '../../scripts/hosts/chromium.mjs';
import { assertExit, folderWith, launch } from '../cli/shell';
import { body } from '../support/bodies';
import { fromRoot } from '../support/places';
import { floor, mesh, scene, sun } from '../support/scenes';
import { serve } from '../web/server';
import { printRatio } from './compare';

const PLAIN_HTML = `<!doctype html><meta charset="utf-8"><title>Scene</title><link rel="icon" href="data:,">
<body style="margin:0"><script type="module" src="main.js"></script>`;
const PLAIN_SCRIPT = `
  import { ObjectLoader, PerspectiveCamera, WebGLRenderer } from 'three';
  import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(innerWidth, innerHeight);
  document.body.append(renderer.domElement);
  const camera = new PerspectiveCamera(50, innerWidth / innerHeight);
  camera.position.set(6, 5, 8);
  const scene = await new ObjectLoader().loadAsync('scene.json');
  const draw = () => renderer.render(scene, camera);
  new OrbitControls(camera, renderer.domElement).addEventListener('change', draw);
  draw();
  document.body.dataset.state = 'playing';`;

const places = Array.from({ length: 20 }, (_, i) => [(i % 5) * 2 - 4, 0.5, Math.floor(i / 5) * 2 - 3]);
const still = scene([sun(), { ...floor(), userData: undefined }, ...places.map((at, i) => mesh(`Crate ${i}`, at))]);
const falling = structuredClone(still);
falling.object.children.push(body('Box'));
const project = folderWith({
  'still.scene.json': still,
  'falling.scene.json': falling,
  'plain/index.html': PLAIN_HTML,
  'plain/scene.json': JSON.stringify(still),
});

// The page's own bundler, which also makes the baseline smaller than esbuild does.
const source = fromRoot('out/plain-page.js');
fs.writeFileSync(source, PLAIN_SCRIPT);
const bundler = [fromRoot('node_modules/rolldown/bin/cli.mjs'), source, '--minify', '-o', project.at('plain/main.js')];
assertExit(await launch(process.execPath, bundler).ended, 0);
for (const name of ['still', 'falling']) assertExit(await project.run('build', `${name}.scene.json`, '-o', name), 0);

const [browser, server] = await Promise.all([launchChromium(), serve({ '/': project.root })]);

/** @returns The kilobytes of each file that the page asks for. */
async function downloadsOf(name) {
  const page = await browser.newPage();
  server.requests.length = 0;
  await page.goto(`${server.origin}/${name}/`);
  await page.waitForSelector('body[data-state=playing]', { state: 'attached', timeout: 120_000 });
  await page.waitForLoadState('networkidle');
  await page.close();
  const sizeOf = (bytes) => Math.min(bytes.length, gzipSync(bytes).length) / 1000;
  return server.requests.map((file) => ({ file, size: sizeOf(project.bytes(file)) }));
}

const total = (downloads) => downloads.reduce((sum, { size }) => sum + size, 0);
const [plain, ours, physics] = [await downloadsOf('plain'), await downloadsOf('still'), await downloadsOf('falling')];
printRatio('A still scene', total(ours), 'a hand-written page', total(plain), 'kB');
console.log(`Physics adds ${((total(physics) - total(ours)) / 1000).toFixed(2)} MB`);
console.log(`Files of Python that it downloads: ${physics.filter(({ file }) => /pyodide|python/.test(file)).length}`);
await browser.close();
server.close();
