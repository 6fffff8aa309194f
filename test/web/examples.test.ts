// Each example is built, served from a subfolder and played in two browsers, and must look as it does in the editor.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { PNG } from 'pngjs';
import { heightAt, looseTerrain } from '../../core/model/world-format/terrain';
import { findChromium } from '../../scripts/hosts/chromium.mjs';
import { findFirefox, launchFirefox } from '../../scripts/hosts/firefox.mjs';
import { assertExit, folderWith } from '../cli/shell';
import { differingShare } from '../e2e/stock-loader';
import { longSuite } from '../support/long';
import { fromRoot } from '../support/places';
import { until } from '../support/until';
import { serve } from './server';
import { pictureFrom, sharedBrowser } from './user-page';

const SIZE = { width: 560, height: 360 };
const FRAMES = 60;
/** The share of pixels that may differ, along edges. A page shows bodies one step behind, between two poses. */
const MAX_DIFFERENCE = 0.02;
const EXAMPLES = {
  tumble: 'tumble.scene.json',
  'hover-arena': 'hover-arena.scene.json',
  'timber-yard': 'timber-yard.scene.json',
  'pick-and-place': 'pick-and-place/pick-and-place.scene.json',
  'lantern-isle': 'lantern-isle/assets/worlds/lantern_isle.world.json',
};

/** Runs in the page before its own code. It puts the frames in the test's hands, and keeps the errors. */
function takeClock() {
  const [waiting, gl] = [[], WebGL2RenderingContext.prototype];
  let now = 0;
  window.errors = [];
  for (const level of ['warn', 'error']) console[level] = (...parts) => errors.push(parts.join(' '));
  addEventListener('error', ({ message }) => errors.push(message));
  addEventListener('securitypolicyviolation', ({ blockedURI }) => errors.push(`The policy refused ${blockedURI}`));
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  // Software rendering is slow, and only the last frame is looked at.
  let draws = false;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = gl[name];
    gl[name] = function (...args) {
      if (draws || document.body.dataset.state === 'loading') draw.apply(this, args);
    };
  }
  window.pictureAfter = (frames) => {
    for (let i = 1; i <= frames; i++) {
      [now, draws] = [now + 1000 / 60, i === frames];
      for (const callback of waiting.splice(0)) callback(now);
    }
    return document.querySelector('canvas').toDataURL().split(',')[1];
  };
}

/** A world opens through the walker's eyes, and `screenshot` has to be told where they are. */
function shotOf(file) {
  const { entities, terrain } = JSON.parse(fs.readFileSync(file, 'utf8'));
  if (!entities) return [];
  const { position, rotation } = entities.find(({ userData }) => userData.kind === 'player_spawn').transform;
  const [x, y, z] = [position[0], heightAt(looseTerrain(terrain), position[0], position[2]) + 1.65, position[2]];
  return ['--shot', `${[x, y, z]}@${[x - 10 * Math.sin(rotation[1]), y, z - 10 * Math.cos(rotation[1])]}`];
}

async function openChromium() {
  const page = await (await sharedBrowser()).newPage();
  return { go: (url) => page.goto(url), evaluate: (code) => page.evaluate(code), close: () => page.close() };
}

async function openFirefox() {
  const programs = findFirefox();
  if (!programs) return undefined;
  const { send, close } = await launchFirefox(programs);
  const evaluate = (code) => send('/execute/sync', { script: `return ${code}`, args: [] });
  await send('/timeouts', { script: 180_000 });
  return { go: (url) => send('/url', { url }), evaluate, close };
}

longSuite('The examples as sites', () => {
  const project = folderWith({ 'clock.js': `(${takeClock})()` });
  const prepared = new Map();
  let server;

  suiteSetup(async () => (server = await serve({ '/games/all/': project.root })));
  suiteTeardown(() => server.close());

  /** Builds the site. @returns The editor's picture. */
  async function prepare(name) {
    const file = fromRoot('media/examples', EXAMPLES[name]);
    const flags = ['--size', `${SIZE.width}x${SIZE.height}`, '--seconds', String(FRAMES / 60), '--seed', '0'];
    const results = await Promise.all([
      project.run('build', file, '-o', name),
      project.run('screenshot', file, '-o', `${name}.png`, '--browser', findChromium(), ...flags, ...shotOf(file)),
    ]);
    for (const result of results) assertExit(result, 0);
    // Firefox does not give its window the exact size that it is asked for.
    const added = `<style>canvas { width: ${SIZE.width}px; height: ${SIZE.height}px }</style><script src="../clock.js"></script>`;
    const html = project.text(`${name}/index.html`).replace('<script', `${added}<script`);
    fs.writeFileSync(project.at(`${name}/index.html`), html);
    return PNG.sync.read(project.bytes(`${name}.png`));
  }

  for (const [browser, open] of Object.entries({ Chromium: openChromium, Firefox: openFirefox }))
    suite(`in ${browser}`, () => {
      let tab;
      suiteSetup(async function () {
        tab = await open();
        if (!tab) this.skip();
      });
      suiteTeardown(() => tab?.close());

      for (const name of Object.keys(EXAMPLES))
        test(`${name} plays, and looks as it does in the editor`, async () => {
          if (!prepared.has(name)) prepared.set(name, prepare(name));
          const wanted = await prepared.get(name);
          await tab.go(`${server.origin}/games/all/${name}/`);
          await until('the page to load', () => tab.evaluate("document.body.dataset.state !== 'loading'"));
          const [first, got] = (await tab.evaluate(`[1, ${FRAMES}].map(pictureAfter)`)).map(pictureFrom);
          assert.deepEqual(await tab.evaluate('[document.body.dataset.state, errors]'), ['playing', []]);
          assert.deepEqual([got.width, got.height], [SIZE.width, SIZE.height]);
          const share = differingShare(got, wanted, 16);
          assert.ok(share < MAX_DIFFERENCE, `${share} of the pixels differ`);
          // The walker's view shows that the world is playing, and nothing else in it moves.
          if (name !== 'lantern-isle') assert.ok(differingShare(first, got, 16) > 0, 'Nothing has moved.');
        });
    });
});
