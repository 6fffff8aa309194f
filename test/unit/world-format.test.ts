import assert from 'node:assert/strict';
import { Matrix4, Vector3 } from 'three';
import { findProject, readPrefabs } from '../../core/model/world-format/project';
import { entity, world } from '../support/scenes';
import {
  add,
  assertNear,
  assertRefused,
  assetsOf,
  change,
  named,
  open,
  prefab,
  prefabChild,
  remove,
  restructure,
  savedValue,
  transform,
} from './documents';
import { ODD_FILES } from './random-edits';

const withTransform = (stored) => open(world([entity('Crate', [0, 0, 0], { transform: stored })]));

suite('a world', () => {
  test('turns an entity about X, then Y, then Z of the world, and stores the angles as typed', () => {
    const file = open(world([entity('Crate')]));
    transform(file, 'Crate', { rotation: [0.3, 0.5, 0.7] });
    const turn = new Matrix4().fromArray(file.format.matrixOf(named(file, 'Crate')));
    assertNear(new Vector3(1, 0, 0).applyMatrix4(turn).toArray(), [0.671212, 0.565354, -0.479426]);
    assert.deepEqual(savedValue(file).entities[0].transform.rotation, [0.3, 0.5, 0.7]);
  });

  test('moves water with its surface, and a river with all its points', () => {
    const file = open(ODD_FILES.world);
    transform(file, 'Pond', { position: [5, 1.5, null] });
    transform(file, 'Brook', { position: [0.1, null, -1] });
    const { water, rivers } = savedValue(file);
    assert.deepEqual([water[0].center, water[0].surfaceHeight], [[5, 0.5, 4], 1.5]);
    assert.deepEqual(rivers[0].controlPoints.flat(), [0.1, 0, -1, 1.1, 0, 0, 2.1, 0, 3]);
  });

  test('moves water that has no centre or surface height yet', () => {
    const file = open(world([], { water: [{ id: 'Pond' }] }));
    transform(file, 'Pond', { position: [1, 2, 3] });
    assert.deepEqual(file.format.transformOf(named(file, 'Pond')).position, [1, 2, 3]);
  });

  test('refuses what Bloom cannot store', () => {
    const file = open(ODD_FILES.world);
    assertRefused(file, () => transform(file, 'Lamp', { rotation: [1, 0, 0] }), /"Lamp" cannot be rotated/);
    assertRefused(file, () => change(file, 'Pond', { kind: 'rename', name: 'Lake' }), /has no name/);
    assertRefused(file, () => change(file, 'Yard', { kind: 'rename', name: '' }), /needs a name/);
    assertRefused(file, () => change(file, 'Lamp', { kind: 'addComponent', component: 'physics' }), /no userData/);
  });

  test('completes a transform that lacks a part', () => {
    const file = withTransform({ position: [1, 2, 3], pivot: 'base' });
    transform(file, 'Crate', { position: [4, null, null] });
    const expected = { position: [4, 2, 3], rotation: [0, 0, 0], scale: [1, 1, 1], pivot: 'base' };
    assert.deepEqual(savedValue(file).entities[0].transform, expected);
  });

  test('does not write over a position that it cannot read', () => {
    for (const position of [['1', '2', '3'], [1, 2], { x: 1, y: 2, z: 3 }]) {
      const others = {
        lights: [{ id: 'Lamp', position }],
        water: [{ id: 'Pond', center: position }],
        rivers: [{ id: 'Brook', controlPoints: [[0, 0, 0], position] }],
      };
      const file = open(world([entity('Crate', position)], others));
      for (const name of ['Crate', 'Lamp', 'Pond', 'Brook']) {
        assertRefused(file, () => transform(file, name, { position: [9, null, null] }), /not a list of 3 numbers/);
      }
    }
  });

  test('stores only text in userData', () => {
    const file = open(world([entity('Crate')]));
    change(file, 'Crate', { kind: 'entry', key: 'count', value: 3 });
    change(file, 'Crate', { kind: 'entry', key: 'loot', value: { coins: [1] } });
    assert.deepEqual(savedValue(file).entities[0].userData, { count: '3', loot: '{"coins":[1]}' });
  });

  test('keeps the keys that Bloom needs when their content is deleted', () => {
    const file = open({ ...ODD_FILES.world, entities: [entity('Crate', [0, 0, 0], { userData: { a: '1' } })] });
    change(file, 'Crate', { kind: 'entry', key: 'a', value: undefined });
    remove(file, '');
    remove(file, 'Lamp');
    const { entities, terrain, lights } = savedValue(file);
    assert.deepEqual([entities[0].userData, terrain, lights], [{}, null, []]);
  });

  test('gives a new entity every key, and an id that no branch and no counter gives again', () => {
    const base = world([entity('Crate', [0, 0, 0], { id: 'ent_0007' })], { metadata: { nextEntityId: '8' } });
    const branches = Array.from({ length: 50 }, () => open(base)).map((file) => (add(file), savedValue(file)));
    for (const { entities, metadata } of branches) {
      assert.deepEqual(Object.keys(entities[1]), Object.keys(entities[0]));
      assert.match(entities[1].id, /^ent_[a-z][a-z\d]{7}$/);
      assert.deepEqual(metadata, base.metadata);
    }
    assert.equal(new Set(branches.map(({ entities }) => entities[1].id)).size, branches.length);
  });

  test('keeps Bloom’s counter past an id that is typed in, and never winds it back', () => {
    const cases = [
      [{}, 'ent_0001', '2'],
      [{ nextEntityId: '7' }, 'ent_0009', '10'],
      [{ nextEntityId: 40 }, 'ent_0003', 40],
      [{}, 'door', undefined],
    ];
    for (const [metadata, value, next] of cases) {
      const file = open(world([entity('Crate')], { metadata }));
      restructure(file, 'entityField', ['Crate'], { field: 'id', value });
      assert.equal(savedValue(file).metadata.nextEntityId, next);
    }
  });

  test('of version 1 is not migrated by an edit', () => {
    const lamp = entity('Lamp', [0, 3, 0], { userData: { kind: 'point_light' } });
    const file = open(world([lamp], { schemaVersion: 1, lights: undefined }));
    transform(file, 'Lamp', { position: [1, 3, 0] });
    const { schemaVersion, lights, entities } = savedValue(file);
    assert.deepEqual([schemaVersion, lights, entities.length], [1, undefined, 1]);
  });
});

suite('a prefab', () => {
  test('gives its children no name and no userData that say nothing, since Bloom warns of them', () => {
    const file = open(prefab('pen', [prefabChild('post')]));
    change(file, 'post', { kind: 'rename', name: 'Pole' });
    change(file, 'Pole', { kind: 'addComponent', component: 'physics' });
    change(file, 'Pole', { kind: 'removeComponent', component: 'physics' });
    change(file, 'Pole', { kind: 'rename', name: '' });
    assert.deepEqual(savedValue(file), JSON.parse(JSON.stringify(prefab('pen', [prefabChild('post')]))));
    add(file);
    const { children, metadata } = savedValue(file);
    assert.deepEqual([Object.keys(children[1]), metadata], [Object.keys(children[0]), undefined]);
  });
});

suite('the project around a world', () => {
  test('is at the nearest project file, or else where the usual layout puts it', async () => {
    const rootWith = async (files, folder = '/game') =>
      (await findProject({ ...assetsOf(files), folder: async () => folder })).root;
    assert.equal(await rootWith({ '../editor.project.json': {}, '../../editor.project.json': {} }), '../');
    assert.equal(await rootWith({ '../../../editor.project.json': '{ broken' }), '../../../');
    assert.equal(await rootWith({}, '/game/assets/worlds'), '../../');
    assert.equal(await rootWith({}, 'C:\\game\\assets\\prefabs'), '../../');
    assert.equal(await rootWith({ '../../assets/prefabs/a.prefab.json': {} }, '/game/acts/one'), '');
    assert.equal(await rootWith({}), '');
  });

  test('has its prefabs found by the id inside each file, past any that are broken', async () => {
    const assets = assetsOf({
      '../editor.project.json': { prefabsDir: 'parts' },
      '../parts/a.prefab.json': '{ broken',
      '../parts/b.prefab.json': prefab('pen', []),
    });
    const prefabs = await readPrefabs(assets, await findProject(assets));
    assert.deepEqual(prefabs.get('pen'), prefab('pen', []));
  });
});
