import assert from 'node:assert/strict';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { clipsOf } from '../../core/scene/clips';
import { group, mesh, scene } from '../support/scenes';
import { skinnedSquareFbx } from './binary-fbx';
import { assertNear, cornersOf, exported, imported, loadObject, saved } from './converting';
import { open } from './documents';
import { flag, glbOf } from './model-files';
import { build } from './pictures';

const namesIn = ({ json }) => json.nodes.map(({ name }) => name);
const contentOf = ({ document }) => JSON.parse(Buffer.from(document.bytes()).toString());
const handleOf = ({ format }, id) => nodesUnder(format).find((node) => format.idOf(node) === id).handle;
const rename = (file, id, name) => applyIntents(file, [{ kind: 'rename', node: handleOf(file, id), name }]);

const lift = (target) => ({
  uuid: 'lift',
  name: 'open',
  duration: 1,
  tracks: [{ name: `${target}.position`, type: 'vector', times: [0, 1], values: [0, 0, 0, 0, 4, 0] }],
});

/** Two doors that share one clip, which moves `target`. */
function doors(target = 'Leaf', rest = {}) {
  const door = (name, id) =>
    group(name, [mesh('Frame', [0, 0, 0], { uuid: `frame ${id}` }), mesh('Leaf', [0, 0, 0], { uuid: `leaf${id}` })], {
      uuid: `door${id}`,
      animations: ['lift'],
      ...rest,
    });
  return scene([door('Door', 1), door('Gate', 2)], { animations: [lift(target)] });
}

const motionIn = (content) => loadObject(content).children.map((door) => cornersOf(door, 'open', 0.5));

suite('the names of nodes and clips', () => {
  test('an import renames only what clips need renamed, says so, and an export gives the names back', async () => {
    const { gltf, node, bone } = flag();
    bone.setName('Hand.L').addChild(gltf.createNode('Ring 1.001').setExtras({ name: 'Gold' }));
    node.setName('a');
    const beside = saved({ 'a.glb': await glbOf(gltf) });
    const { content, warnings } = await imported(beside);
    assert.deepEqual(loadObject(content).getObjectByName('Ring 1.001').userData, { name: 'Gold' });
    assert.match(warnings.join(), /^"a" is called "a_1" in the scene, and 1 more node is renamed/);
    const embedded = await exported(content);
    assert.deepEqual(
      embedded.json.nodes.map(({ name, extras }) => [name, extras]),
      [
        ['a', { team: 'red' }],
        ['Hand.L', undefined],
        ['Ring 1.001', { name: 'Gold' }],
      ],
    );
    const linked = await exported(scene([group('It', [], { threeppAsset: { path: 'a.glb' } })]), { beside });
    assert.ok(namesIn(linked).includes('Hand.L'));

    const fbx = await imported({ 'a.fbx': skinnedSquareFbx({}) });
    assert.match(fbx.warnings.join(), /^"mixamorig:Hips" is called "mixamorigHips" in the scene, so/);
    assert.deepEqual(namesIn(await exported(fbx.content)).sort(), ['Skin.001', 'mixamorig:Hips']);
  });

  test('a name that the user gave wins over the original', async () => {
    const noted = (name) => mesh(name, [0, 0, 0], { userData: { name: 'Hand.L' } });
    assert.deepEqual(namesIn(await exported(scene([noted('HandL_1'), noted('Claw')]))), ['Hand.L', 'Claw']);
  });

  test('clips move the same nodes in stock three.js after any rename, in every copy of a model', () => {
    for (const [id, name] of [
      ['leaf1', 'Panel'],
      ['leaf1', 'Panel.L'],
      ['leaf1', 'rig:Panel'],
      ['leaf1', 'Frame'],
      ['leaf1', ''],
      ['frame 2', 'Leaf'],
      ['door1', 'Leaf'],
    ]) {
      const file = open(doors());
      rename(file, id, name);
      assert.deepEqual(motionIn(contentOf(file)), motionIn(doors()), name);
      rename(file, id, 'Again');
      assert.deepEqual([motionIn(contentOf(file)), contentOf(file).animations.length], [motionIn(doors()), 2]);
    }
  });

  test('a duplicate that its own clip moves by name still moves', () => {
    const file = open(doors('Door'));
    applyIntents(file, [{ kind: 'duplicate', nodes: [handleOf(file, 'door1')] }]);
    const model = loadObject(contentOf(file));
    assertNear(cornersOf(model.getObjectByName('Door 2'), 'open', 0.5), cornersOf(model.children[0], 'open', 0.5));
  });

  test('the editor plays the renamed tracks', async () => {
    const value = doors();
    value.object.children.pop();
    const [file, picture] = [open(value), await build(value)];
    const track = () => clipsOf(picture.graph, picture.format.tree.find(handleOf(picture, 'door1')))[0].tracks[0].name;
    assert.equal(track(), 'Leaf.position');
    const leaf = file.format.tree.find(handleOf(file, 'leaf1'));
    picture.follow(file.document.edit('Rename', (draft) => file.format.rename(draft, leaf, 'Panel')));
    assert.equal(track(), 'Panel.position');
  });

  test("each exported door's behavior names the clip that moves that door, embedded or linked", async () => {
    const userData = { behavior: { type: 'door', clip: 'open' }, animation: 'autoplay=0;loop=1;speed=1;clip=open' };
    const one = await exported(doors('Leaf', { userData }), { only: ['Gate'] });
    assert.deepEqual(
      one.json.animations.map(({ name }) => name),
      ['open'],
    );
    const beside = saved({ 'door.glb': (await exported(doors(), { only: ['Gate'] })).bytes });
    const link = (name) => group(name, [], { threeppAsset: { path: 'door.glb' }, userData });
    for (const file of [doors('Leaf', { userData }), scene([link('Door'), link('Gate')])]) {
      const { json } = await exported(file, { beside });
      const below = (index) => [index, ...(json.nodes[index].children ?? []).flatMap(below)];
      assert.deepEqual(
        json.animations.map(({ name }) => name),
        ['open', 'open_2'],
      );
      for (const index of json.scenes[0].nodes) {
        const { behavior, animation } = json.nodes[index].extras;
        const { channels } = json.animations.find(({ name }) => name === behavior.clip);
        assert.ok(below(index).includes(channels[0].target.node));
        assert.equal(animation, `autoplay=0;loop=1;speed=1;clip=${behavior.clip}`);
      }
    }
  });
});
