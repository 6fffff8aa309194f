import { ObjectLoader } from 'three';
import { openFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { assetsBeside } from '../../core/node/disk-assets';
import { SceneGraph } from '../../core/scene/scene-graph';
import { fromRoot } from '../support/places';
import { mesh, pretty, scene } from '../support/scenes';
import { compare } from './compare';

const MESHES = 20_000;
const value = scene(Array.from({ length: MESHES }, (_, i) => mesh(`Crate ${i}`, [i % 200, 0.5, i / 200])));
const bytes = Buffer.from(pretty(value));
console.log(`A scene of ${MESHES} meshes, ${(bytes.length / 1e6).toFixed(1)} MB`);

compare(
  'Open',
  () => openFile(bytes),
  'JSON.parse',
  () => JSON.parse(bytes.toString()),
);

const file = openFile(bytes);
const { handle: node } = file.format.childrenOf(file.format.root)[MESHES / 2];
function moveAndSave(round) {
  applyIntents(file, [{ kind: 'transform', node, change: { position: [round + 0.25, null, null] } }]);
  return file.document.bytes();
}
compare('Move and save', moveAndSave, 'JSON.stringify', () => Buffer.from(pretty(value)));

const services = { assets: assetsBeside(fromRoot('scene.json')), warn() {} };
compare(
  'Build',
  () => new SceneGraph(file.format, services),
  'ObjectLoader',
  () => new ObjectLoader().parse(value),
);
