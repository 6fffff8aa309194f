// A level of prefab instances beside the same level unpacked. docs/performance.md has the method.
import assert from 'node:assert/strict';
import { newFile } from '../../core/model/formats/starters';
import { openFile } from '../../core/model/formats/open';
import { expandFile } from '../../core/prefabs/expand';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { flatten } from '../../core/prefabs/flatten';
import { instance } from '../support/instances';
import { largeScene } from '../support/large-scene';
import { scene, sun } from '../support/scenes';
import { median, printRatio, ROUNDS } from './compare';
import { startPages } from './scale/pages';

const [INSTANCES, PATH] = [1000, 'cell.scene.json'];
const cell = largeScene(50);
cell.object.children = cell.object.children.filter(({ type }) => !/Light$/.test(type));
const levelOf = (length) =>
  scene([sun(), ...Array.from({ length }, (_, i) => instance(`Cell ${i}`, PATH, [40 * (i % 32), 0, 40 * (i >> 5)]))]);
const assetsOf = (source) => ({ read: async () => Buffer.from(JSON.stringify(source)) });

const level = levelOf(INSTANCES);
const unpacked = await expandFile(level, assetsOf(cell));
flatten(unpacked);
const nodesIn = ({ children = [] }) => children.reduce((sum, child) => sum + nodesIn(child), children.length);
console.log(`${INSTANCES} instances of ${nodesIn(cell.object)} nodes`);
assert.ok(unpacked.geometries.length <= level.geometries.length + cell.geometries.length, 'Geometry is not shared');
console.log(
  `Each adds ${Math.round((newFile(level).length - newFile(levelOf(0)).length) / INSTANCES)} bytes to the file`,
);

const pages = await startPages();
pages.files.set(`/${PATH}`, JSON.stringify(cell));
const times = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  for (const [i, value] of [level, unpacked].entries()) {
    const page = await pages.load('editor', JSON.stringify(value));
    times[i].push(await page.time('open'));
    await page.close();
  }
}
await pages.stop();
printRatio('Bytes to first frame', median(times[0]), 'the same unpacked', median(times[1]));

const timed = async (work) => {
  const start = performance.now();
  return [await work(), performance.now() - start];
};
const [file, opening] = await timed(async () => {
  const opened = await ExpandedFile.open(openFile(newFile(level)), assetsOf(cell));
  return opened.content() && opened;
});
cell.object.children[0].name = 'Renamed';
const [, following] = await timed(async () =>
  file.useSources(await file.sources.refreshed(file.links, assetsOf(cell))),
);
printRatio("The host's work for an edit of the source", following, 'its work to open the level', opening);
