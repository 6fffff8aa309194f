import assert from 'node:assert/strict';
import fs from 'node:fs';
import { invert } from '../../core/document/edit';
import { applyIntents } from '../../core/model/intents';
import { copyOf } from '../../core/model/structure';
import { upgradeLosses } from '../../core/model/world-format/versions';
import { sample } from '../support/places';
import { entity, pretty, world } from '../support/scenes';
import { add, assertRefused, check, named, open, restructure, savedText, savedValue, undo } from './documents';
import { build } from './pictures';
import { EXTENDED_YARD } from './samples';

const lamp = (userData = {}, rest = {}) =>
  entity('Lamp', [2, 3, 1], { userData: { kind: 'point_light', ...userData }, ...rest });
const old = (entities, schemaVersion = 1) => world(entities, { schemaVersion, lights: undefined });
const upgrade = (file) => applyIntents(file, [{ kind: 'upgrade' }]).edit;
const paste = (from, name, to) =>
  applyIntents(to, [{ kind: 'insert', content: copyOf(from.format, [named(from, name).handle]) }]);

suite('a world of version 1', () => {
  test('shows its light entities as lights, and a later version does not', async () => {
    const entities = [lamp({ color: '1, 0, 0', range: '8m' })];
    const picture = await build(old(entities));
    const light = picture.object('Lamp').getObjectByProperty('isPointLight', true);
    assert.deepEqual([light.color.getHex(), light.distance], [0xff0000, 8]);
    assert.equal(picture.format.typeOf(named(picture, 'Lamp')).role, 'light');
    assert.equal((await build(world(entities))).meshes('Lamp').length, 1);
  });

  test('stays version 1 when its lights are edited, duplicated and pasted', () => {
    const file = open(old([lamp({ note: 'porch' })]));
    const nodes = [named(file, 'Lamp').handle];
    applyIntents(file, [
      { kind: 'entityField', nodes, field: 'lightColor', value: '#ff0000' },
      { kind: 'entityField', nodes, field: 'range', value: 4.5 },
    ]);
    restructure(file, 'duplicate', ['Lamp']);
    const torch = {
      id: 't',
      name: 'Torch',
      kind: 'point',
      position: [1, 2, 3],
      color: [0, 1, 0],
      intensity: 2,
      range: 5,
    };
    paste(open(world([], { lights: [torch] })), 'Torch', file);

    const { schemaVersion, lights, entities } = savedValue(file);
    assert.deepEqual([schemaVersion, lights], [1, undefined]);
    assert.deepEqual(entities[1].userData, { kind: 'point_light', note: 'porch', color: '1, 0, 0', range: '4.5' });
    const latest = open(world([]));
    paste(file, 'Torch', latest);
    assert.deepEqual(savedValue(latest).lights, [{ ...torch, id: savedValue(latest).lights[0].id }]);
  });

  test('is upgraded as Bloom migrates it, in one edit that undoes to the same bytes and picture', async () => {
    for (const version of [1, null, 'one']) {
      const value = old([lamp({ color: '1, 0.5', intensity: '2.5 lux', range: 'far' }), entity('Crate')], version);
      const [file, picture] = [open(value), await build(value)];
      const edit = upgrade(file);
      const light = { kind: 'point', position: [2, 3, 1], color: [1, 1, 1], intensity: 2.5, range: 12 };
      const expected = world([entity('Crate')], { lights: [{ id: 'id-Lamp', name: 'Lamp', ...light }] });
      assert.equal(savedText(file), pretty(expected));
      assert.deepEqual(upgrade(file).changes, []);
      undo(file, edit);
      assert.equal(savedText(file), pretty(value));

      picture.follow(edit);
      picture.follow(invert(edit));
      assert.ok(picture.object('Lamp').getObjectByProperty('isPointLight', true));
    }
  });

  test('lists all that an upgrade would drop, and nothing else', () => {
    const transform = { position: [0, 0, 0], rotation: [0, 1, 0], scale: [2, 2, 2], pivot: 1 };
    const rest = { modelRef: 'lamp.glb', tags: ['outdoor'], tint: [1, 0, 0, 1], transform, locked: true };
    assert.deepEqual(upgradeLosses(open(old([lamp({ color: '1, 1, 0', range: '3' })])).format), []);
    assert.deepEqual(upgradeLosses(open(old([lamp({ color: 'warm', flicker: '2' }, rest)])).format), [
      'Lamp: the model lamp.glb, the tag "outdoor", its tint, its rotation, its scale, userData.color ("warm"), ' +
        'userData.flicker ("2"), locked, transform.pivot',
    ]);
  });

  test("upgrades the sample to what Bloom's own migration made of it", function () {
    const read = (name) => fs.readFileSync(sample(this, `worlds/demo/assets/worlds/${name}.world.json`));
    const file = open(read('yard_v1'));
    upgrade(file);
    assert.equal(JSON.stringify(savedValue(file)), JSON.stringify(JSON.parse(read('yard_v2'))));
  });
});

suite('what a later Bloom may write', () => {
  test('a newer version is drawn, refuses every edit, and is one problem', async () => {
    const value = world([entity('Crate', [0, 0, 0], { novelty: 1 })], { schemaVersion: 3 });
    const file = open(value);
    assertRefused(file, () => add(file), /version 3.*read-only/);
    assert.equal((await check(file)).length, 1);
    assert.equal((await build(value)).meshes('Crate').length, 1);
  });

  const unknownIn = async (file) =>
    (await check(file)).map(({ severity, message }) => `${severity} ${/^(\S+) is not part/.exec(message)?.[1]}`);

  test('unknown fields are listed by their paths at every level, and outlast edits', async () => {
    const terrain = { width: 1, depth: 1, cellSize: 1, origin: [0, 0, 0], heights: [0], layers: [{ wet: 1 }] };
    const crate = entity('Crate', [0, 0, 0], { constructor: 1, userData: { anything: 'goes' } });
    const file = open(world([crate], { terrain, water: [{ id: 'w', name: 'Lake' }], metadata: { any: 'key' } }));
    restructure(file, 'duplicate', ['Crate']);
    const paths = ['terrain.layers[0].wet', 'entities[0].constructor', 'entities[1].constructor', 'water[0].name'];
    assert.deepEqual(
      await unknownIn(file),
      paths.map((path) => `warning world.${path}`),
    );
    const fence = {
      schemaVersion: 2,
      id: 'f',
      name: '',
      children: [entity('Post', [0, 0, 0], { pivot: 'base' })],
    };
    assert.deepEqual(await unknownIn(open(fence)), ['warning prefab.children[0].pivot']);
  });

  test('the extended sample has four', async function () {
    const paths = ['environment.skybox', 'entities[0].transform.pivot', 'entities[0].locked', 'weather'];
    const file = open(fs.readFileSync(sample(this, EXTENDED_YARD)));
    assert.deepEqual(
      await unknownIn(file),
      paths.map((path) => `warning world.${path}`),
    );
  });
});
