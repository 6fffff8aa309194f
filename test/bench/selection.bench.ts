// Gestures on 10,000 nodes at once, in the editor's page.
import { largeScene } from '../support/large-scene';
import { printRatio } from './compare';
import { startPages } from './scale/pages';

const CHILDREN = 10_000;

const pages = await startPages();
const text = JSON.stringify(largeScene(CHILDREN, [1, CHILDREN]));
const plain = await pages.load('plain', text);
await plain.run('open');
await plain.run('drag', 3);
const frame = await plain.time('drag', 10);
await plain.close();

const page = await pages.load('editor', text);
for (const action of ['open', 'prepare', 'grab']) await page.run(action);
await page.run('drag', 3);
printRatio(`A step of dragging a group of ${CHILDREN}`, await page.time('drag', 30), 'plain three.js', frame);
printRatio(`Select all ${CHILDREN}`, await page.time('selectMany', 6), 'a frame of plain three.js', frame);
printRatio('A frame with all selected', await page.time('orbit', 10), 'a frame of plain three.js', frame);
printRatio('Move them all', await page.time('moveMany', 4), 'a frame of plain three.js', frame);
printRatio('Undo that', await page.time('undo', 4), 'a frame of plain three.js', frame);
await pages.stop();
