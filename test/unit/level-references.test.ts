// A level of detail goes on meaning its node, whatever happens to that node's id.
import assert from 'node:assert/strict';
import { applyIntents } from '../../core/model/intents';
import { nestedEntryOf } from '../../core/model/nodes/nested-entries';
import { copyOf } from '../../core/model/structure';
import { entity, group, mesh, scene, world } from '../support/scenes';
import { edited, mergedCleanly, rewritten } from './comparing';
import { imported } from './converting';
import { assertRefused, check, named, open, remove, restructure, savedText, savedValue, undo } from './documents';
import { stock } from './inspecting';

const lodFor = (ref) => ({ levels: [{ source: 'object', ref }] });
const inScene = () => scene([mesh('Oak', undefined, { userData: { lod: lodFor('id-Stump') } }), mesh('Stump')]);
const oak = (ref) => entity('Oak', undefined, { userData: { lod: JSON.stringify(lodFor(ref)) } });
const inWorld = () => world([oak('id-Stump'), entity('Stump')]);
const setId = (file, name, value) =>
  applyIntents(file, [{ kind: 'entityField', nodes: [named(file, name).handle], field: 'id', value }]).edit;

function assertLevel(file, user, target) {
  const { levels } = nestedEntryOf(file.format, named(file, user), 'lod');
  assert.equal(levels[0].ref, file.format.idOf(named(file, target)));
}

suite('A level that is another node', () => {
  for (const [kind, content] of Object.entries({ scene: inScene, world: inWorld })) {
    test(`is the copy of that node if both are duplicated or pasted, in a ${kind}`, () => {
      const file = open(content());
      restructure(file, 'duplicate', ['Oak', 'Stump']);
      assertLevel(file, 'Oak 2', 'Stump 2');
      restructure(file, 'duplicate', ['Oak']);
      assertLevel(file, 'Oak 3', 'Stump');
      const other = open(kind === 'scene' ? scene([]) : world([]));
      const handles = ['Oak', 'Stump'].map((name) => named(file, name).handle);
      applyIntents(other, [{ kind: 'insert', content: copyOf(file.format, handles) }]);
      assertLevel(other, 'Oak', 'Stump');
    });

    test(`is a Problem once that node is deleted, in a ${kind}`, async () => {
      const file = open(content());
      assert.deepEqual(await check(file), []);
      remove(file, 'Stump');
      assert.match((await check(file))[0].message, /^"Oak": A level of detail names the node "id-Stump", which is not/);
    });
  }

  test('follows it through an import', async () => {
    const file = open(scene([]));
    const { content } = await imported({ 'oak.json': JSON.stringify(inScene()) });
    applyIntents(file, [{ kind: 'insert', content }]);
    assertLevel(file, 'Oak', 'Stump');
  });

  test('follows an edit of its id, in the same undo step', () => {
    const file = open(inWorld());
    const before = savedText(file);
    const edit = setId(file, 'Stump', 'the "far" oak');
    assertLevel(file, 'Oak', 'Stump');
    undo(file, edit);
    assert.equal(savedText(file), before);
  });

  test('follows an id that the other branch has changed, or that a merge renumbers', () => {
    const base = world([entity('Stump')]);
    const withOak = rewritten(base, (value) => value.entities.push(oak('id-Stump')));
    const renamed = edited(base, (file) => setId(file, 'Stump', 'far'));
    assertLevel(mergedCleanly(base, renamed, withOak).file, 'Oak', 'Stump');
    assertLevel(mergedCleanly(base, withOak, renamed).file, 'Oak', 'Stump');
    const counted = (name, x) => entity(name, [x, 0, 0], { id: 'ent_0001' });
    const { file } = mergedCleanly(
      world([]),
      world([counted('Rock', 1)]),
      world([counted('Stump', 2), oak('ent_0001')]),
    );
    assertLevel(file, 'Oak', 'Stump');
  });
});

suite('The levels of a three.js LOD', () => {
  const levels = ['Near', 'Middle', 'Far'].map((name, i) => ({ object: `id-${name}`, distance: 10 * i }));
  const tower = () =>
    open(scene([group('Tower', [mesh('Near'), mesh('Middle'), mesh('Far')], { type: 'LOD', levels })]));
  async function assertLevels(file, expected, name = 'Tower') {
    const loaded = stock(file, name).levels.map(({ object, distance }) => `${object.name} ${distance}`);
    assert.deepEqual([loaded.join(', '), await check(file)], [expected, []]);
  }

  test('outlast a duplicate and a new order', async () => {
    const file = tower();
    restructure(file, 'move', ['Near'], { parent: named(file, 'Tower').handle });
    restructure(file, 'duplicate', ['Tower']);
    for (const name of ['Tower', 'Tower 2']) await assertLevels(file, 'Near 0, Middle 10, Far 20', name);
  });

  test('lose a child that is deleted or dragged out', async () => {
    const file = tower();
    remove(file, 'Middle');
    restructure(file, 'move', ['Far'], { parent: file.format.root.handle });
    await assertLevels(file, 'Near 0');
    assert.equal(savedValue(file).object.children[0].levels.length, 1);
  });

  test('pass to a group and back, and two are never made one', async () => {
    const file = tower();
    assertRefused(file, () => restructure(file, 'group', ['Near', 'Far']), /one of these levels at a time/);
    restructure(file, 'group', ['Far']);
    await assertLevels(file, 'Near 0, Middle 10, Group 20');
    restructure(file, 'ungroup', ['Group']);
    await assertLevels(file, 'Near 0, Middle 10, Far 20');
  });

  test('are a Problem where one names no child', async () => {
    const file = open(scene([group('Tower', [mesh('Near'), mesh('Middle')], { type: 'LOD', levels })]));
    assert.match((await check(file))[0].message, /"id-Far", which is not one of its children/);
  });
});
