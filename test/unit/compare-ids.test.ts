import assert from 'node:assert/strict';
import { applyIntents } from '../../core/model/intents';
import { entity, mesh, scene, world } from '../support/scenes';
import {
  assertSame,
  edited,
  FIELD,
  linesBetween,
  merged,
  mergedCleanly,
  nodeIn,
  resolved,
  rewritten,
} from './comparing';
import { add, check, prefab, prefabChild, restructure } from './documents';

const BASE = world([entity('Floor', [0, 0, 0], { id: 'ent_0001' })], { metadata: { nextEntityId: '2' } });
const named = (value, name) => value.entities.find((one) => one.name === name);
const tagsIn = ({ entities }) => entities.flatMap(({ name, tags }) => tags.map((tag) => `${name} ${tag}`));
const tagging = (name, tag) => (value) => named(value, name).tags.push(tag);
const without = (name) => (value) => value.entities.splice(value.entities.indexOf(named(value, name)), 1);

/** As Bloom's editor adds one. */
const adding = (name, x) => (value) => {
  const n = Number(value.metadata.nextEntityId);
  value.entities.push(entity(name, [x, 0, 0], { id: `ent_000${n}` }));
  value.metadata.nextEntityId = String(n + 1);
};

suite('An id that two branches gave out', () => {
  const [tower, chest] = [rewritten(BASE, adding('Tower', 1)), rewritten(BASE, adding('Chest', 2))];
  const both = () => mergedCleanly(BASE, tower, chest).bytes;
  const tagged = rewritten(chest, tagging('Chest', 'loot'));

  test('never arises from our own additions', () => {
    const furnish = (file) => {
      for (const addable of ['box', 'light', 'water', 'river']) add(file, addable);
      restructure(file, 'duplicate', ['Floor']);
    };
    const sides = [edited(BASE, furnish), edited(BASE, furnish)];
    const { value, notes } = mergedCleanly(BASE, ...sides);
    assert.deepEqual(
      [value.entities, value.lights, value.water, value.rivers].map(({ length }) => length),
      [5, 2, 2, 2],
    );
    assert.deepEqual([notes, value.metadata], [[], BASE.metadata]);
  });

  test('is followed by that branch’s next commits, whichever side the merged file is', () => {
    assert.deepEqual(linesBetween(tower, both()), ['Chest: added']);
    assert.deepEqual(tagsIn(mergedCleanly(chest, tagged, both()).value), ['Chest loot']);
    const second = mergedCleanly(chest, both(), tagged).bytes;
    const last = rewritten(tagged, (value) => (named(value, 'Floor').userData.opens = 'ent_0002'));
    const { value } = mergedCleanly(tagged, second, last);
    assert.deepEqual(tagsIn(value), ['Chest loot']);
    assert.deepEqual(
      [named(value, 'Floor').userData.opens, named(value, 'Tower').id],
      [named(value, 'Chest').id, 'ent_0002'],
    );
  });

  test('is followed though the entity has since been renamed and moved', () => {
    const changed = rewritten(both(), (value) => {
      named(value, 'Chest').transform.position = [1, 0, 0];
      named(value, 'Chest').name = 'Coffer';
    });
    assert.deepEqual(tagsIn(mergedCleanly(chest, changed, tagged).value), ['Coffer loot']);
  });

  test('stays with the entity that kept it, for a third branch', () => {
    const third = rewritten(tower, tagging('Tower', 'tall'));
    assert.deepEqual(tagsIn(mergedCleanly(tower, both(), third).value), ['Tower tall']);
  });

  test('is a conflict where the entity has since been deleted', () => {
    const sides = [chest, rewritten(both(), without('Chest')), tagged];
    assert.deepEqual(merged(...sides).lines, ['Chest: deleted on one side and changed on the other']);
    assert.deepEqual(tagsIn(merged(...sides).value), []);
    assert.deepEqual(tagsIn(resolved(...sides, 'theirs').value), ['Chest loot']);
  });

  test('does not bring the entity twice after a squash merge', () => {
    assertSame(both(), mergedCleanly(BASE, both(), chest).bytes);
  });

  test('is followed after a merge that gave the counter’s next number', () => {
    const counted = rewritten(tower, adding('Chest', 2));
    assert.deepEqual(tagsIn(mergedCleanly(chest, counted, tagged).value), ['Chest loot']);

    const sides = [chest, rewritten(tower, adding('Chest', 9)), tagged];
    const [{ ours, theirs }] = merged(...sides).conflicts;
    assert.deepEqual([ours.text, theirs.text], ['it is now Chest (ent_0003)', 'it is now Tower (ent_0002)']);
    assert.deepEqual(tagsIn(resolved(...sides, 'ours').value), ['Chest loot']);
    assert.deepEqual(tagsIn(resolved(...sides, 'theirs').value), ['Tower loot']);
  });

  test('is a conflict when an edit is cherry-picked without the commit that added its entity', () => {
    const sides = [chest, tower, tagged];
    const { conflicts, bytes } = merged(...sides);
    const [{ ours, theirs }] = conflicts;
    assert.deepEqual(
      [ours.text, theirs.text],
      ['it is gone, and Tower is something else', 'it is now Tower (ent_0002)'],
    );
    assertSame(tower, bytes);
    assertSame(tower, resolved(...sides, 'ours').bytes);
    assert.deepEqual(tagsIn(resolved(...sides, 'theirs').value), ['Tower loot']);
  });

  test('is a conflict in a cherry-pick though both have one name, where our counter is behind', () => {
    const base = rewritten(chest, adding('Well', 5));
    const ours = rewritten(BASE, adding('Chest', 1));
    const { conflicts, bytes } = merged(base, ours, rewritten(base, tagging('Chest', 'loot')));
    assert.match(conflicts[0].text, /^the id ent_0002 may have passed/);
    assertSame(ours, bytes);
  });

  test('is a conflict after a merge that gave the next number, though both had one name', () => {
    const counted = rewritten(rewritten(BASE, adding('Chest', 1)), adding('Coffer', 2));
    assert.deepEqual(tagsIn(resolved(chest, counted, tagged, 'ours').value), ['Coffer loot']);
  });

  test('is no reason for a conflict where an entity was renamed or moved, or both by the commit that comes in', () => {
    const becoming = (name, x) =>
      rewritten(chest, (value) => (value.entities[1] = entity(name, [x, 0, 0], { id: 'ent_0002' })));
    assert.deepEqual(tagsIn(mergedCleanly(chest, becoming('Coffer', 2), tagged).value), ['Coffer loot']);
    assert.deepEqual(tagsIn(mergedCleanly(chest, becoming('Chest', 7), tagged).value), ['Chest loot']);
    assert.deepEqual(tagsIn(mergedCleanly(chest, tagged, becoming('Coffer', 7)).value), ['Coffer loot']);
    const elsewhere = rewritten(chest, tagging('Floor', 'wet'));
    assert.deepEqual(tagsIn(mergedCleanly(chest, becoming('Coffer', 7), elsewhere).value), ['Floor wet']);
  });

  test('is no reason for a conflict where an entity with a random id was renamed and moved', () => {
    const holding = (name, x, tags = []) => world([entity(name, [x, 0, 0], { id: 'ent_k3x9a2bq', tags })]);
    const { value } = mergedCleanly(holding('Chest', 2), holding('Coffer', 7), holding('Chest', 2, ['loot']));
    assert.deepEqual(tagsIn(value), ['Coffer loot']);
  });

  test('is followed in a prefab, and in a scene whose uuids a program counts out', () => {
    const pen = (...children) =>
      prefab(
        'pen',
        children.map(([x, tags = []]) => prefabChild('ent_0001', [x, 0, 0], { tags })),
      );
    const joined = mergedCleanly(pen(), pen([1]), pen([2])).bytes;
    const { children } = mergedCleanly(pen([2]), joined, pen([2, ['loot']])).value;
    assert.deepEqual(
      children.map(({ transform, tags }) => [transform.position[0], tags]),
      [
        [1, []],
        [2, ['loot']],
      ],
    );

    const yard = (name, rest = {}) => scene([mesh('Floor'), mesh(name, [0, 0, 0], { uuid: 'node-2', ...rest })]);
    const whole = mergedCleanly(scene([mesh('Floor')]), yard('Tower'), yard('Chest')).bytes;
    const { value } = mergedCleanly(yard('Chest'), whole, yard('Chest', { visible: false }));
    assert.deepEqual([nodeIn(value, 'Tower').visible, nodeIn(value, 'Chest').visible], [undefined, false]);
  });
});

suite('An id that a person chose', () => {
  const giving = (name, id) => (value) => (named(value, name).id = id);
  const idsIn = ({ entities }) => entities.map(({ name, id }) => `${name} ${id.replace(/_m\w{8}$/, '…')}`);

  test('is a conflict when it is given to two things, and the result passes check either way', async () => {
    const added = rewritten(BASE, (value) => value.entities.push(entity('Door', [1, 0, 0], { id: 'door' })));
    const sides = [BASE, added, rewritten(BASE, giving('Floor', 'door'))];
    assert.deepEqual(merged(...sides).lines, ['Floor: the id door was given to two things']);
    for (const [side, ids] of Object.entries({
      ours: ['Floor door…', 'Door door'],
      theirs: ['Floor door', 'Door door…'],
    })) {
      const { value, file } = resolved(...sides, side);
      assert.deepEqual([idsIn(value), await check(file)], [ids, []]);
    }
  });

  test('is a conflict when it is changed two ways', () => {
    const sides = [BASE, rewritten(BASE, giving('Floor', 'deck')), rewritten(BASE, giving('Floor', 'ground'))];
    assert.deepEqual(merged(...sides).lines, ['Floor: id changed two ways']);
    assert.deepEqual(idsIn(resolved(...sides, 'theirs').value), ['Floor ground']);
  });

  test('takes the other side’s edits along, also when two entities swap theirs', () => {
    const base = world([entity('Door', [0, 0, 0], { id: 'a' }), entity('Gate', [1, 0, 0], { id: 'b' })]);
    const swapped = rewritten(base, (value) => [giving('Door', 'b')(value), giving('Gate', 'a')(value)]);
    const { value } = mergedCleanly(base, swapped, rewritten(base, tagging('Door', 'red')));
    assert.deepEqual([idsIn(value), tagsIn(value)], [['Door b', 'Gate a'], ['Door red']]);
  });

  test('is asked about when the other side begins to use the old one', () => {
    const base = rewritten(BASE, giving('Floor', 'door'));
    const lever = entity('Lever', [1, 0, 0], { userData: { opens: 'door' } });
    const sides = [
      base,
      rewritten(base, giving('Floor', 'gate')),
      rewritten(base, (value) => value.entities.push(lever)),
    ];
    assert.deepEqual(merged(...sides).lines, ['Lever: userData.opens is "door", an id that Floor no longer has']);
    const opens = (side) => named(resolved(...sides, side).value, 'Lever').userData.opens;
    assert.deepEqual([opens('ours'), opens('theirs')], ['gate', 'door']);
  });
});

suite('A terrain layer', () => {
  const withLayer = (textureRef, cell) => (file) => {
    const node = file.format.tree.recordsAt(file.format.root, 'terrain')[0];
    applyIntents(file, [{ kind: 'addLayer', node: node.handle, textureRef }]);
    file.document.edit('', (draft) => draft.set(node, ['layers', 2, 'weights', cell], 1));
  };

  test('gets an id of its own, and is one layer when both sides add it', () => {
    const sides = [0, 1].map((cell) => edited(FIELD, withLayer('old/grass.png', cell)));
    const { layers } = mergedCleanly(FIELD, ...sides).value.terrain;
    assert.deepEqual(
      [layers.map(({ id }) => id), layers[2].weights.slice(0, 3)],
      [
        ['grass', 'rock', 'grass_2'],
        [1, 1, 0],
      ],
    );
  });

  test('does not get the paint of another that had its place', () => {
    const reversed = rewritten(FIELD, ({ terrain }) => terrain.layers.reverse());
    const painted = rewritten(FIELD, ({ terrain }) => (terrain.layers[0].weights[0] = 1));
    assert.equal(merged(FIELD, reversed, painted).conflicts.length, 1);
  });
});
