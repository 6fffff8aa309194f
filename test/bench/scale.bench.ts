// The editor's page beside plain three.js, at three sizes. docs/performance.md has the method.
import assert from 'node:assert/strict';
import { largeScene } from '../support/large-scene';
import { median, printRatio } from './compare';
import { startPages } from './scale/pages';

const SIZES = process.env.SCENEWRIGHT_NODES?.split(',').map(Number) ?? [1000, 10_000, 100_000];
const ROUNDS = Number(process.env.SCENEWRIGHT_ROUNDS ?? 3);
const TURNS = 15;
const EDITS = { move: 'Move', rename: 'Rename', duplicate: 'Duplicate', delete: 'Delete' };

const pages = await startPages();

/** One page's figures. `measure` adds those that only this kind of page has. */
async function visit(name, text, measure) {
  const page = await pages.load(name, text);
  const figures = { 'Bytes to first frame': await page.time('open') };
  if (name === 'editor') await page.run('look');
  const picked = await page.run('pick', TURNS, 0);
  figures['A pick'] = await page.time('pick', TURNS);
  await page.run('orbit', 2);
  figures['A frame while orbiting'] = await page.time('orbit', name === 'plain' ? 3 : TURNS);
  await measure?.(page, figures);
  figures['A save after one edit'] = await page.time('save', 2);
  await page.close();
  return { figures, picked };
}

async function measureEditing(page, figures) {
  assert.deepEqual(await page.run('idle'), [0], 'An idle editor drew frames');
  await page.run('prepare');
  for (const [action, label] of Object.entries(EDITS)) {
    figures[`${label}, the first time`] = await page.time(action);
    await page.run(action, 4);
    figures[label] = await page.time(action, TURNS);
    figures[`Undo ${label}`] = await page.time('undo', TURNS);
    await page.run('undo', 5);
  }
  figures['A selection'] = await page.time('select', TURNS);
  figures['A hierarchy scroll'] = await page.time('scroll', TURNS);
}

async function megabytesOf(name, text) {
  const page = await pages.load(name, text);
  for (const action of ['open', 'pick', 'forget']) await page.run(action);
  return page.megabytes().finally(() => page.close());
}

let smallest;
for (const size of SIZES) {
  const text = JSON.stringify(largeScene(size));
  console.log(`\n${size} nodes, ${(text.length / 1e6).toFixed(1)} MB`);
  const [ours, plain] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await visit('editor', text, measureEditing));
    plain.push(await visit('plain', text));
    assert.deepEqual(ours[round].picked, plain[round].picked, 'The picks differ');
  }
  smallest ??= ours;
  const figure = (visits, name) => median(visits.map(({ figures }) => figures[name]));
  for (const name in ours[0].figures) {
    if (name in plain[0].figures) printRatio(name, figure(ours, name), 'plain three.js', figure(plain, name));
    else printRatio(name, figure(ours, name), `at ${SIZES[0]} nodes`, figure(smallest, name));
  }
  printRatio('Memory', await megabytesOf('editor', text), 'plain three.js', await megabytesOf('plain', text), 'MB');
  console.log('An idle editor: no frame in 60');
}

// Materials with textures of their own cannot share a draw call.
const textured = largeScene(SIZES.at(-1));
const pixel = { type: 'Uint8Array', width: 1, height: 1, data: [255, 255, 255, 255] };
textured.images = [{ uuid: 'white', url: pixel }];
textured.textures = textured.materials.map((material, i) => ({ uuid: (material.map = `${i}`), image: 'white' }));
const frames = [];
for (const name of ['editor', 'plain']) {
  const page = await pages.load(name, JSON.stringify(textured));
  await page.run('open');
  await page.run('orbit', 3);
  frames.push(await page.time('orbit', 5));
  await page.close();
}
printRatio('A frame while orbiting, with a texture for each material', frames[0], 'plain three.js', frames[1]);
await pages.stop();
