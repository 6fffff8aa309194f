import assert from 'node:assert/strict';
import { applyIntents } from '../../core/model/intents';
import { holdsJson } from '../../core/model/nodes/nested-entries';
import { Scatter } from '../../core/model/scatter';
import { placeholderRgb } from '../../core/model/world-format/placeholders';
import { jsonEntryIntent, jsonEntryText } from '../../features/script/model/json-entries';
import { matchingRows } from '../../kit/editor/controls/rows';
import { entity, pretty, world } from '../support/scenes';
import { add, assertRefused, named, open, remove, restructure, savedText, savedValue, undo } from './documents';

const set = (file, name, field, value) =>
  applyIntents(file, [{ kind: 'entityField', nodes: [named(file, name).handle], field, value }]).edit;
const tag = (file, name, word, isOn) => restructure(file, 'tag', [name], { tag: word, isOn }).edit;
const metadata = (file, key, value) => applyIntents(file, [{ kind: 'metadata', key, value }]).edit;

suite('editing entities', () => {
  test("changes the tint, tags, model, id and the world's own settings, and undoes to the same bytes", () => {
    const value = world([entity('Crate', [0, 0, 0], { tags: ['a, b', 'old'] })], { metadata: { old: 'x' } });
    const file = open(value);
    const edits = [
      set(file, 'Crate', 'tinted', true),
      set(file, 'Crate', 'opacity', 0.5),
      set(file, 'Crate', 'tint', '#ff0033'),
      set(file, 'Crate', 'red', 1.12),
      tag(file, 'Crate', 'new', true),
      tag(file, 'Crate', 'new', true),
      tag(file, 'Crate', 'old', false),
      set(file, 'Crate', 'prefabRef', 'pen'),
      set(file, 'Crate', 'modelRef', 'assets\\models\\oak.glb'),
      set(file, 'Crate', 'id', 'oak'),
      set(file, 'Yard', 'maxY', 40),
      metadata(file, 'music', 'calm'),
      metadata(file, 'old', undefined),
    ];
    const crate = { id: 'oak', modelRef: 'assets/models/oak.glb', tint: [1.12, 0, 0.2, 0.5], tags: ['a, b', 'new'] };
    const bounds = { min: value.bounds.min, max: [10, 40, 10] };
    assert.equal(
      savedText(file),
      pretty(world([entity('Crate', [0, 0, 0], crate)], { bounds, metadata: { music: 'calm' } })),
    );
    for (const edit of edits.reverse()) undo(file, edit);
    assert.equal(savedText(file), pretty(value));
  });

  test('refuses what Bloom would', () => {
    const file = open(world([entity('Crate'), entity('Barrel')]));
    assertRefused(file, () => set(file, 'Crate', 'id', 'id-Barrel'), /"Barrel" has the id "id-Barrel" already/);
    assertRefused(file, () => set(file, 'Yard', 'id', ' '), /cannot be empty/);
    assertRefused(file, () => set(file, 'Crate', 'modelRef', ''), /needs a model or a prefab/);
  });

  test('gives a duplicate its userData, and an id and a name that nothing has', () => {
    const userData = { kind: 'spawner', waves: '[{"n": 1.0}]' };
    const file = open(world([entity('Box', [0, 0, 0], { userData }), entity('Rock', [0, 0, 0], { id: 'ent_0002' })]));
    restructure(file, 'duplicate', ['Box']);
    set(file, 'Rock', 'id', 'ent_0003');
    add(file);
    undo(file, add(file).edit);
    remove(file, 'Box 2');
    add(file);
    add(file);
    const { entities } = savedValue(file);
    assert.deepEqual(
      entities.map(({ name }) => name),
      ['Box', 'Rock', 'Box 3', 'Box 2', 'Box 4'],
    );
    assert.equal(new Set(entities.map(({ id }) => id)).size, 5);
    restructure(file, 'duplicate', ['Box']);
    assert.deepEqual(savedValue(file).entities[1].userData, userData);
  });

  test('shows JSON in a string spread out, and stores it as it was laid out, with its numbers as spelled', () => {
    const userData = { tight: '[{"n":1.0,"s":"a, b: c"}]', loose: '{"n": [1, 2]}', tall: '[\n\t1\n]' };
    const file = open(world([entity('Crate', [0, 0, 0], { userData })], { metadata: { plan: '[1]' } }));
    const retype = (name, key, edit) => {
      const at = [file.format, named(file, name), key];
      return applyIntents(file, [jsonEntryIntent(...at, edit(jsonEntryText(...at)))]).edit;
    };
    assert.equal(jsonEntryText(file.format, file.format.root, 'plan'), '[\n  1\n]\n');
    for (const key of Object.keys(userData)) {
      assert.deepEqual(retype('Crate', key, String).changes, []);
      retype('Crate', key, (text) => text.replace('1', '7'));
      assert.equal(savedValue(file).entities[0].userData[key], userData[key].replace('1', '7'));
    }
    retype('Yard', 'plan', (text) => text.replace('1', '1, 2'));
    assert.deepEqual(savedValue(file).metadata, { plan: '[1,2]' });
    assertRefused(file, () => retype('Yard', 'plan', () => '[\n1,\n}'), /Line [23] is not valid JSON/);
    assert.deepEqual(['{}', '7', '[1,', 'door.lua'].map(holdsJson), [true, false, false, false]);
  });

  test('are filtered by name, tag and kind', () => {
    const { format } = open(
      world([
        entity('Door'),
        entity('Gate', [0, 0, 0], { tags: ['Door'] }),
        entity('Hatch', [0, 0, 0], { userData: { kind: 'trapdoor' }, modelRef: null, prefabRef: 'hatch' }),
      ]),
    );
    const found = (filter) =>
      matchingRows(format, filter)
        .slice(1, Infinity)
        .map(({ node }) => format.nameOf(node))
        .join();
    assert.deepEqual(['door', 'tag:door', 'Kind: door', 'kind:prefab', 'tag'].map(found), [
      'Door,Gate,Hatch',
      'Gate',
      'Hatch',
      'Hatch',
      '',
    ]);
  });

  test('are scattered inside the brush, apart from each other and from what was there', () => {
    let seed = 1;
    const spots = [[0, 0]];
    const scatter = new Scatter(2, spots, () => (seed = (seed * 16807) % 2147483647) / 2147483647);
    for (let pass = 0; pass < 3; pass++) scatter.sow([0, 0], 10, (spot) => spot[0] < 5 && spots.push(spot) > 0);
    assert.ok(spots.length > 25 && spots.every(([x, z]) => x < 5 && Math.hypot(x, z) <= 10));
    for (const a of spots) for (const b of spots) assert.ok(a === b || Math.hypot(a[0] - b[0], a[1] - b[1]) >= 2);
  });

  test("colors placeholders by Bloom's whole table", () => {
    const table = {
      'static_mesh building': '208,178,140',
      'static_mesh terrain': '110,162,92',
      'static_mesh other': '172,172,172',
      collider_box: '150,150,158',
      point_light: '255,216,96',
      enemy_spawner: '230,84,84',
      weapon_pickup: '84,180,255',
      wave_config: '200,105,230',
    };
    for (const [words, rgb] of Object.entries(table)) {
      const [kind, ...tags] = words.split(' ');
      assert.equal(placeholderRgb({ userData: { kind }, tags }, { [kind]: 'not a color' }).join(), rgb);
    }
  });
});
