import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Box3 } from 'three';
import { applyIntents } from '../../core/model/intents';
import { entitiesToMeasure } from '../../core/model/measured-entities';
import { newEntity } from '../../core/model/world-format/entities';
import { Library } from '../../core/model/world-format/library';
import { boundsOfModel } from '../../core/model/world-format/model-bounds';
import { leavesOf } from '../../core/model/world-format/prefabs';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { loadModel } from '../../core/scene/models/load-model';
import { prefabFrom, prefabIdFor } from '../../features/world/model/make-prefab';
import { sample } from '../support/places';
import { entity, pretty, world } from '../support/scenes';
import {
  assertNear,
  assertRefused,
  assetsOf,
  check,
  instanceOf,
  named,
  open,
  prefab,
  prefabChild,
  savedText,
  savedValue,
  undo,
} from './documents';
import { build, triangleGlb } from './pictures';

const projectOf = (...prefabs) =>
  assetsOf({
    '../editor.project.json': {},
    '../a.glb': triangleGlb(),
    ...Object.fromEntries(prefabs.map((each) => [`../assets/prefabs/${each.id}.prefab.json`, each])),
  });
const uses = (id, ...others) =>
  prefab(
    id,
    others.map((other) => prefabChild(other, [0, 0, 0], instanceOf(other))),
  );
const posed = (position, rotation = [0, 0, 0], scale = [1, 1, 1]) => ({ transform: { position, rotation, scale } });
const place = (source, position = [0, 0, 0]) => ({
  kind: 'insert',
  content: { entities: [newEntity(source, { position })] },
});

/** As a front end does it. */
async function prepared(file, library, ...intents) {
  await library.read(entitiesToMeasure(file.format, intents));
  return () => applyIntents(file, intents, library);
}

/** The place and color of every mesh. */
async function looksOf(value, assets) {
  const looks = [];
  (await build(value, { assets })).graph.scene.traverse(
    (part) => part.isMesh && looks.push([...part.matrixWorld.elements, ...part.material.color]),
  );
  return looks.sort((a, b) => a[12] - b[12]).flat();
}

const FENCE = prefab('fence', [
  prefabChild('post', [1, 0, 0], { tags: ['wood', 'solid'] }),
  prefabChild('rail', [], { ...posed([2, 0, 0], [0.3, 0, 0], [1, 2, 1]), modelRef: 'a.glb', tint: [0, 0, 1, 1] }),
]);
const PEN = prefab('pen', [
  prefabChild('side', [], { ...posed([0, 0, 4], [0, Math.PI / 2, 0]), ...instanceOf('fence'), tags: ['solid'] }),
  prefabChild('gate', [0, 0, 0], { ...instanceOf('fence'), tint: [0, 1, 0, 1] }),
]);

suite('prefabs', () => {
  test('have ids made as Bloom makes them', () => {
    assert.deepEqual(['Oak Tree #2', 'Cafe\u0301', 'Стена', 'Башня', ''].map(prefabIdFor), [
      'oak_tree__2',
      'café',
      'стена',
      'башня',
      'prefab',
    ]);
  });

  test("expand with the nearest tint and the ancestors' tags first, and may use another twice", () => {
    const leaves = leavesOf(PEN, new Map([['fence', FENCE]]));
    assert.deepEqual(
      leaves.map(({ tags }) => tags.join()),
      ['solid,wood', 'solid', 'wood,solid', ''],
    );
    assert.deepEqual(
      leaves.map(({ tint }) => tint?.join('')),
      [undefined, '0011', '0101', '0011'],
    );
    assertNear(leaves[0].matrix.elements.slice(12, 15), [0, 0, 3]);
  });

  test('unpack, one level at a time, into entities that look the same', async () => {
    const assets = projectOf(FENCE, PEN);
    const instance = { ...instanceOf('pen'), ...posed([5, 1, 0], [0.3, 0.5, 0.7], [2, 2, 2]), tint: [1, 0, 0, 1] };
    const value = world([entity('Pen', [], { ...instance, tags: ['farm'], userData: { kind: 'coop' } })]);
    const [file, library] = [open(value), new Library(assets)];
    const first = (await prepared(file, library, { kind: 'unpack', nodes: [named(file, 'Pen').handle] }))();
    assert.match(first.notes[0], /userData of "Pen" went with the instance/);
    assert.deepEqual(
      savedValue(file).entities.map(({ prefabRef }) => prefabRef),
      ['fence', 'fence'],
    );
    const second = applyIntents(file, [{ kind: 'unpack', nodes: first.added }], library);

    const { entities } = savedValue(file);
    assert.deepEqual(
      entities.map(({ name }) => name),
      ['Box', 'a', 'Box 2', 'a 2'],
    );
    assert.deepEqual([entities[0].tags, await check(file, assets)], [['farm', 'solid', 'wood'], []]);
    assertNear(await looksOf(savedValue(file), assets), await looksOf(value, assets));
    for (const { edit } of [second, first]) undo(file, edit);
    assert.equal(savedText(file), pretty(value));
  });

  test('are made from a selection, whose instance looks the same', async () => {
    const spawn = entity('Spawn', [4, 1, 6], { userData: { kind: 'player_spawn', halfExtents: '1, 2, 0.5' } });
    const value = world([spawn, entity('Fence', [8, 2, 0], { ...instanceOf('fence'), tint: [1, 0, 0, 1] })]);
    const [file, library] = [open(value), new Library(projectOf(FENCE))];
    const nodes = ['Spawn', 'Fence'].map((name) => named(file, name));
    await library.read(value.entities);
    const { prefab: camp, origin } = prefabFrom(new ExpandedFile(file), nodes, 'Base Camp', library);
    assert.deepEqual([camp.id, origin, camp.children[0].userData], ['base_camp', [6, 1, 3], { kind: 'player_spawn' }]);
    const instance = newEntity({ prefabRef: camp.id }, { position: origin });
    applyIntents(file, [{ kind: 'pack', nodes: nodes.map(({ handle }) => handle), instance }]);

    const assets = projectOf(FENCE, camp);
    assert.deepEqual([savedValue(file).entities.length, await check(open(camp), assets)], [1, []]);
    assertNear(await looksOf(savedValue(file), assets), await looksOf(value, assets), 1e-3);
    assert.deepEqual(camp.bounds.min, [-3, -2, -3.5]);
  });

  test('get their bounds in the same edit, from models and nested prefabs', async () => {
    const value = prefab('shed', []);
    const [file, library] = [open(value), new Library(projectOf(prefab('crate', [prefabChild('box', [0, 0, -1])])))];
    assert.deepEqual((await prepared(file, library, { kind: 'rename', node: 0, name: 'shed' }))().edit.changes, []);
    const { edit } = (await prepared(file, library, place({ modelRef: 'a.glb' }, [5, 0, 0])))();
    assert.deepEqual(savedValue(file).bounds, { min: [5, 2, 0], max: [6, 3, 0] });
    const second = (await prepared(file, library, place({ prefabRef: 'crate' })))().edit;
    assert.deepEqual(savedValue(file).bounds, { min: [-0.5, -0.5, -1.5], max: [6, 3, 0] });
    for (const each of [second, edit]) undo(file, each);
    assert.equal(savedText(file), pretty(value));
  });

  test('measure the real fox as three.js does', async function () {
    const bytes = fs.readFileSync(sample(this, 'worlds/demo/assets/models/creature_fox.glb'));
    const model = await loadModel('fox.glb', { assets: assetsOf({ 'fox.glb': bytes }), warn() {} });
    const corners = ({ min, max }) => [...min, ...max];
    assertNear(corners(boundsOfModel(bytes)), corners(new Box3().setFromObject(model, true)), 0.1);
  });

  test('refuse a cycle of any length by any route, and name the chain', async () => {
    const chain = Array.from({ length: 40 }, (_, i) => uses(`p${i}`, i < 39 ? `p${i + 1}` : 'top'));
    const library = new Library(projectOf(...chain, uses('other', 'alias'), uses('open')));
    library.unsaved = () => [uses('open', 'top')];
    const file = open(prefab('top', [prefabChild('box'), prefabChild('use', [0, 0, 0], instanceOf('other'))]));
    const field = (name, key, value) => ({ kind: 'entityField', nodes: [named(file, name).handle], field: key, value });
    const cases = [
      [place({ prefabRef: 'top' }), /: top → top\.$/],
      [place({ prefabRef: 'p0' }), /: top → p0 → p1 → .* → p39 → top\.$/],
      [place({ prefabRef: 'open' }), /: top → open → top\.$/],
      [field('box', 'prefabRef', 'p38'), /: top → p38 → p39 → top\.$/],
      [field('top', 'id', 'alias'), /: alias → other → alias\.$/],
    ];
    for (const [intent, message] of cases) assertRefused(file, await prepared(file, library, intent), message);
  });

  test('with a cycle or a missing part on disk are problems at the instance, and can be mended', async () => {
    const lacking = prefab('lacking', [prefabChild('x', [0, 0, 0], { modelRef: 'gone.glb' })]);
    const assets = projectOf(uses('a', 'b'), uses('b', 'c'), uses('c', 'b'), uses('d', 'gone'), lacking);
    const problemsOf = async (file) => (await check(file, assets)).map((each) => `${each.severity} ${each.message}`);
    const instances = ['a', 'd', 'lacking'].map((id) => entity(id, [0, 0, 0], instanceOf(id)));
    const [cycle, prefabGone, modelGone] = await problemsOf(open(world(instances)));
    assert.match(cycle, /^warning .*cycle: b → c → b\./);
    assert.match(prefabGone, /needs "gone", and that was not found/);
    assert.match(modelGone, /model gone\.glb was not found/);

    const file = open(uses('b', 'c'));
    assert.match((await problemsOf(file))[0], /^error .*cycle: b → c → b\./);
    (await prepared(file, new Library(assets), { kind: 'delete', nodes: [named(file, 'c').handle] }))();
    assert.deepEqual(await problemsOf(file), []);
  });
});
