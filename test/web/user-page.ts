// A user's own page: their three.js, their renderer, and the built scenewright/web.
import * as esbuild from 'esbuild';
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { launchChromium } from '../../scripts/hosts/chromium.mjs';
import { folderWith } from '../cli/shell';
import { fromRoot, scratchFolder } from '../support/places';
import { VIEWPOINT } from '../support/scenes';
import { POLICY, serve } from './server';

export const SIZE = { width: 320, height: 240 };

const HTML = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/lib/main.js"></script><body>';
const MAIN = `
  import * as THREE from 'three';
  import * as web from './dist/web/index.js';
  const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  renderer.setSize(${SIZE.width}, ${SIZE.height});
  document.body.append(renderer.domElement);
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(50, ${SIZE.width / SIZE.height}, 0.1, 1000);
  camera.position.set(${VIEWPOINT.eye});
  camera.lookAt(${VIEWPOINT.target});
  const logged = [];
  Object.assign(window, web, { THREE, renderer, scene, camera, logged });
  window.load = async (url = 'scene.json', options = {}) => {
    const level = await web.loadScene(url, { renderer, onLog: (entry) => logged.push(entry), ...options });
    scene.add(level.root);
    return level;
  };
  window.picture = (shown = scene) => {
    if (shown) renderer.render(shown, camera);
    return renderer.domElement.toDataURL().split(',')[1];
  };`;

let browser;
export const sharedBrowser = () => (browser ??= launchChromium());
if (globalThis.suiteTeardown) suiteTeardown(async () => (await browser)?.close());

const libraries = new Map();

/** @param three The package that stands for the user's three.js. */
function libraryWith(three) {
  if (!libraries.has(three)) {
    const outdir = scratchFolder();
    const stdin = { contents: MAIN, resolveDir: fromRoot() };
    const options = { bundle: true, splitting: true, format: 'esm', entryNames: 'main', alias: { three } };
    esbuild.buildSync({ ...options, stdin, outdir, absWorkingDir: fromRoot(), logLevel: 'error' });
    libraries.set(three, outdir);
  }
  return libraries.get(three);
}

export const pictureFrom = (base64) => PNG.sync.read(Buffer.from(base64, 'base64'));

/**
 * Runs `work` with a page whose folder holds the files, and fails if the page had an error.
 * In the page, `load(url, options)` adds a level to `scene`, `logged` gets its log, and `picture()` draws a PNG.
 * @param files Their contents by their paths, or a folder.
 */
export async function withPage(files, work, { three = 'three' } = {}) {
  const folder = typeof files === 'string' ? files : scratchFolder();
  const project = folderWith(typeof files === 'string' ? {} : files, folder);
  const server = await serve({ '/lib/': libraryWith(three), '/packed/': fromRoot('dist/packed'), '/game/': folder });
  const page = await (await sharedBrowser()).newPage();
  server.answers.set('/game/index.html', (response) =>
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': POLICY }).end(HTML),
  );
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => /Content Security|THREE\./.test(message.text()) && errors.push(message.text()));
  try {
    await page.goto(`${server.origin}/game/`);
    await work({ page, server, project, errors, base: `${server.origin}/game/` });
    assert.deepEqual(errors, []);
  } finally {
    await page.close();
    server.close();
  }
}
