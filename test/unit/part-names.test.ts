import assert from 'node:assert/strict';
import { applyIntents } from '../../core/model/intents';
import { world } from '../support/scenes';
import { linesBetween } from './comparing';
import { add, instanceOf, named, open, prefab, prefabChild, remove, saved, savedValue, transform } from './documents';

const OAK = { modelRef: 'assets/models/oak.glb' };
const grove = () =>
  prefab('grove', [
    prefabChild('ent_0001', undefined, OAK),
    prefabChild('ent_k3x9a2bq', undefined, OAK),
    prefabChild('ent_0002_m3bb2cc42'),
    prefabChild('ent_0004', undefined, instanceOf('fence')),
    prefabChild('gate', undefined, OAK),
  ]);
const namesIn = ({ format }) => format.childrenOf(format.root).map((node) => format.nameOf(node));

suite("A prefab's parts", () => {
  test('go by their model or prefab, or by an id that a person chose, through every edit', () => {
    const file = open(grove());
    assert.deepEqual(namesIn(file), ['oak', 'oak 2', 'Box', 'fence', 'gate']);
    const set = (name, field, value) =>
      applyIntents(file, [{ kind: 'entityField', nodes: [named(file, name).handle], field, value }]);
    set('Box', 'modelRef', 'assets/models/elm.glb');
    set('fence', 'id', 'north');
    assert.equal(remove(file, 'oak').label, 'Delete oak');
    assert.deepEqual(namesIn(file), ['oak', 'elm', 'north', 'gate']);
  });

  test('have those names in undo steps and in a diff, and none is stored', () => {
    const file = open(grove());
    assert.equal(transform(file, 'oak 2', { position: [2, null, null] }).label, 'Move oak 2');
    assert.deepEqual(linesBetween(grove(), saved(file)), ['oak 2: moved 2 m along X']);
  });
});

suite('Water and rivers', () => {
  test('go by their kind and place unless their id can be read, and a new number is no change', () => {
    const file = open(world([]));
    for (const kind of ['water', 'water', 'water', 'river']) add(file, kind);
    assert.deepEqual(namesIn(file), ['Water', 'Water 2', 'Water 3', 'River']);
    const before = savedValue(file);
    remove(file, 'Water');
    assert.deepEqual(linesBetween(before, saved(file)), ['Water: removed']);
    [before.water[0].id, before.water[1].id] = ['moat', 'water_1'];
    assert.deepEqual(namesIn(open(before)), ['moat', 'water_1', 'Water 3', 'River']);
  });
});
