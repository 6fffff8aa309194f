import { invert, patchesOf } from '../../core/document/edit';
import { openFile, presentFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { newEntity } from '../../core/model/world-format/entities';
import { assetsBeside } from '../../core/node/disk-assets';
import { SceneGraph } from '../../core/scene/scene-graph';
import { fromRoot } from '../support/places';
import { entity, pretty, world } from '../support/scenes';
import { compare } from './compare';

const EDITS_PER_ROUND = 200;

const EDITS = {
  Move: (node) => ({ kind: 'transform', node, change: { position: [null, 2, null] } }),
  Rename: (node) => ({ kind: 'rename', node, name: 'Gate' }),
  'Set userData of': (node) => ({ kind: 'entry', node, key: 'kind', value: 'door' }),
  Place: () => ({ kind: 'insert', content: { entities: [newEntity({ modelRef: 'oak.glb' })] } }),
  Duplicate: (node) => ({ kind: 'duplicate', nodes: [node] }),
  Delete: (node) => ({ kind: 'delete', nodes: [node] }),
};

/** Makes and undoes edits all over a world: in its text, in a view's copy, and in that view's three.js objects. */
async function editorOf(size) {
  const entities = Array.from({ length: size }, (_, i) => entity(`Crate ${i + 1}`, [i % 100, 0.5, i / 100]));
  const text = pretty(world(entities, { metadata: { nextEntityId: '1' } }));
  const [file, view] = [openFile(Buffer.from(text)), presentFile(JSON.parse(text))];
  const graph = new SceneGraph(view, { assets: assetsBeside(fromRoot('a.world.json')), warn() {} });
  await graph.settled();
  const handles = file.format.childrenOf(file.format.root).map(({ handle }) => handle);
  const show = (edit) => patchesOf(edit).forEach((patch) => graph.apply(view.tree.apply(patch)));
  let turn = 0;
  return (intentFor) => () => {
    for (let i = 0; i < EDITS_PER_ROUND; i++) {
      const { edit } = applyIntents(file, [intentFor(handles[(7919 * turn++) % size])]);
      show(edit);
      file.document.apply(invert(edit));
      show(invert(edit));
    }
  };
}

const [large, small] = [await editorOf(10_000), await editorOf(100)];
for (const [verb, intentFor] of Object.entries(EDITS))
  compare(`${verb} an entity among 10,000`, large(intentFor), 'among 100', small(intentFor));
