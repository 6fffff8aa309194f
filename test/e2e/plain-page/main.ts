// Shows and plays the scene.json beside the page, with the viewer alone.
import { signal } from '@preact/signals-core';
import { guardedAssets } from '../../../core/model/files/assets';
import { parseViewpoint } from '../../../core/model/nodes/viewpoint';
import '../../../registry/view';
import { decodeImage } from '../../../viewer/images';
import { Mirror } from '../../../viewer/mirror';
import { Playback } from '../../../viewer/playback';
import { workerSpawner } from '../../../viewer/spawn-worker';
import { Viewport } from '../../../viewer/viewport';

const assets = guardedAssets({
  isFile: async (path) => (await fetch(path, { method: 'HEAD' })).ok,
  read: async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer()),
  list: async () => [],
});
const print = (text) => document.querySelector('pre').append(`${text}\n`);

const mirror = new Mirror();
const viewport = new Viewport(mirror, { assets, decodeImage, warn: print }, signal(false));
const spawnWorker = workerSpawner('dist', assets);
const playback = new Playback(mirror, viewport, { assets, spawnWorker, log: ({ text }) => print(text) });
document.body.prepend(viewport.canvas);

mirror.open(await assets.read('scene.json'));
const format = mirror.format.value;
viewport.orbit.viewpoint = parseViewpoint(format.entryOf(format.root, 'editorView'));
await viewport.view.loaded();

Object.assign(document.querySelector('#play'), { disabled: false, onclick: () => playback.play() });
document.querySelector('#stop').onclick = () => playback.stop();
