import assert from 'node:assert/strict';
import { StaleEditError } from '../../core/document/json-document';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { entity, group, mesh, scene, world } from '../support/scenes';
import { add, assertRefused, change, named, open, remove, savedText, savedValue, transform, undo } from './documents';

const KINDS = {
  scene: { make: scene, node: mesh, id: 'uuid', nodesIn: (value) => value.object.children },
  world: { make: world, node: entity, id: 'id', nodesIn: (value) => value.entities },
};
const STALE = /has changed since/;

for (const [kind, { make, node, id, nodesIn }] of Object.entries(KINDS)) {
  suite(`editing a ${kind}`, () => {
    const twoNodes = () => open(make([node('Crate'), node('Barrel')]));
    const positionOf = (file, name) => file.format.transformOf(named(file, name)).position;

    test('unknown keys and userData survive edits to their own node', () => {
      const unknown = { type: 'Emitter', vendor: { list: [null, {}] }, userData: { loot: { coins: [1] }, no: null } };
      const file = open(make([node('Crate', [0, 0, 0], unknown), node('Barrel')], { plugin: [1] }));
      transform(file, 'Crate', { position: [1, 2, 3], rotation: [1, 0, 0], scale: [2, 2, 2] });
      change(file, 'Crate', { kind: 'addComponent', component: 'physics' });
      change(file, 'Crate', { kind: 'removeComponent', component: 'physics' });
      change(file, 'Crate', { kind: 'rename', name: 'Chest' });
      remove(file, 'Barrel');
      const [{ type, vendor, userData }] = nodesIn(savedValue(file));
      assert.deepEqual({ type, vendor, userData }, unknown);
      assert.deepEqual(savedValue(file).plugin, [1]);
    });

    test('a number too long for JavaScript survives beside an edit', () => {
      const text = JSON.stringify(make([node('Crate', [0, 0, 0], { userData: { serial: 777 } })]));
      const file = open(text.replace('777', '12345678901234567890123'));
      change(file, 'Crate', { kind: 'entry', key: 'zone', value: 'a' });
      assert.ok(savedText(file).includes('{"serial":12345678901234567890123,"zone":"a"}'));
    });

    test('nodes with repeated or missing ids are reported, and each is edited alone', () => {
      const ids = ['same', 'same', undefined, undefined];
      const file = open(make(ids.map((value) => node('Twin', [0, 0, 0], { [id]: value }))));
      const twins = file.format.childrenOf(file.format.root);
      assert.deepEqual(
        file.format
          .diagnostics()
          .map(({ record, message }) => [twins.indexOf(record), /repeats|has no/.exec(message)[0]]),
        [1, 2, 3].map((i) => [i, i === 1 ? 'repeats' : 'has no']),
      );
      twins.forEach(({ handle }, i) => applyIntents(file, [{ kind: 'rename', node: handle, name: `Twin ${i}` }]));
      remove(file, 'Twin 0');
      assert.deepEqual(
        nodesIn(savedValue(file)).map((each) => [each.name, each[id]]),
        [1, 2, 3].map((i) => [`Twin ${i}`, ids[i]]),
      );
    });

    test('of a repeated key the last is edited, and removing it brings no older value back', () => {
      const text = JSON.stringify(make([node('Crate', [0, 0, 0], { userData: { a: '2', b: '3' } })]));
      const file = open(text.replace('"a":"2"', '"a":"1","a":"2"'));
      change(file, 'Crate', { kind: 'entry', key: 'a', value: '9' });
      assert.ok(savedText(file).includes('{"a":"1","a":"9","b":"3"}'));
      change(file, 'Crate', { kind: 'entry', key: 'a', value: undefined });
      assert.ok(savedText(file).includes('{"b":"3"}'));
    });

    test('a key called __proto__ is ordinary data', () => {
      const file = twoNodes();
      change(file, 'Crate', { kind: 'entry', key: '__proto__', value: 'x' });
      assert.equal(file.format.entryOf(named(file, 'Crate'), '__proto__'), 'x');
      assert.equal(file.format.entryOf(named(file, 'Crate'), 'constructor'), undefined);
      assert.match(savedText(file), /"__proto__": "x"/);
    });

    test('two views that each change one axis lose nothing', () => {
      const file = twoNodes();
      transform(file, 'Crate', { position: [4, null, null] });
      transform(file, 'Crate', { position: [null, null, 6] });
      assert.deepEqual(positionOf(file, 'Crate'), [4, 0, 6]);
    });

    test('an edit still reaches its node after an earlier sibling has gone', () => {
      const file = twoNodes();
      const { handle } = named(file, 'Barrel');
      remove(file, 'Crate');
      applyIntents(file, [{ kind: 'transform', node: handle, change: { position: [1, 2, 3] } }]);
      assert.deepEqual(positionOf(file, 'Barrel'), [1, 2, 3]);
    });

    test('an edit to a deleted node is refused, with everything else in the same gesture', () => {
      const file = twoNodes();
      const [crate, barrel] = [named(file, 'Crate').handle, named(file, 'Barrel').handle];
      remove(file, 'Barrel');
      const gesture = [
        { kind: 'add', addable: 'box', at: [0, 0, 0] },
        { kind: 'delete', nodes: [crate] },
        { kind: 'rename', node: barrel, name: 'Keg' },
      ];
      assertRefused(file, () => applyIntents(file, gesture), /has been deleted/);
      assert.equal(named(file, 'Crate').handle, crate);
    });

    test('an undo that no longer applies is refused and changes nothing', () => {
      const file = twoNodes();
      const first = transform(file, 'Crate', { position: [1, 2, 3] });
      transform(file, 'Crate', { position: [9, null, null] });
      assertRefused(file, () => undo(file, first), STALE);
      assert.throws(() => undo(file, first), StaleEditError);
    });

    test('undoing an addition is refused once the new node has been changed', () => {
      const file = twoNodes();
      const { edit } = add(file);
      change(file, 'Box', { kind: 'rename', name: 'Mine' });
      assertRefused(file, () => undo(file, edit), STALE);
    });

    test('an edit that is in the document already cannot be applied again', () => {
      const acts = [
        (file) => add(file).edit,
        (file) => remove(file, 'Crate'),
        (file) => change(file, 'Crate', { kind: 'addComponent', component: 'physics' }),
      ];
      for (const act of acts) {
        const file = twoNodes();
        const edit = act(file);
        assertRefused(file, () => file.document.apply(edit), STALE);
      }
    });

    test('undoing a deletion twice cannot make a second copy', () => {
      const file = open(make([node('Crate'), node('Barrel'), node('Keg')]));
      const edit = remove(file, 'Barrel');
      undo(file, edit);
      assertRefused(file, () => undo(file, edit), STALE);
    });

    test('redoing a deletion never takes an identical twin instead', () => {
      const file = open(make([node('Twin'), node('Twin'), node('Twin')]));
      const edit = remove(file, 'Twin');
      assertRefused(file, () => file.document.apply(edit), STALE);
    });

    test('an edit from before a reload lands on no node of the reloaded file', () => {
      const old = twoNodes();
      const edit = transform(old, 'Crate', { position: [1, 2, 3] });
      const reloaded = open(savedText(old), old.format.tree.firstFreeHandle);
      assertRefused(reloaded, () => undo(reloaded, edit), STALE);
    });

    test('a number that is not finite is refused', () => {
      const file = twoNodes();
      for (const bad of [NaN, Infinity]) {
        for (const part of ['position', 'rotation', 'scale']) {
          assertRefused(file, () => transform(file, 'Crate', { [part]: [2, bad, 2] }), /finite/);
        }
        assertRefused(file, () => add(file, 'box', [0, bad, 0]), /finite/);
        assertRefused(file, () => change(file, 'Crate', { kind: 'entry', key: 'a', value: [bad] }), /finite/);
      }
    });

    test('userData that is not an object is left as it is', () => {
      const file = open(make([node('Crate', [0, 0, 0], { userData: ['mine'] })]));
      const addPhysics = () => change(file, 'Crate', { kind: 'addComponent', component: 'physics' });
      assertRefused(file, addPhysics, /\[0\]\.userData is not a JSON object/);
    });

    test('a flag, a shape or a component that does not exist is refused', () => {
      const file = twoNodes();
      assertRefused(file, () => change(file, 'Crate', { kind: 'flag', flag: 'matrix', value: true }), /no "matrix"/);
      assertRefused(file, () => add(file, 'teapot'), /cannot hold a teapot/);
      assertRefused(file, () => change(file, 'Crate', { kind: 'addComponent', component: 'x' }), /no component/);
    });

    test('the root cannot be deleted or moved', () => {
      const file = twoNodes();
      const root = file.format.nameOf(file.format.root);
      assertRefused(file, () => remove(file, root), /cannot be deleted/);
      assertRefused(file, () => transform(file, root, { position: [1, 1, 1] }), /cannot be moved/);
    });

    test('added nodes get names and ids of their own, and rest on the ground', () => {
      const file = twoNodes();
      const added = [add(file, 'box', [1, 2, 3]), add(file)].map((outcome) => file.format.tree.find(outcome.added[0]));
      assert.deepEqual(added.map(file.format.nameOf, file.format), ['Box', 'Box 2']);
      assert.deepEqual(positionOf(file, 'Box'), [1, 2.5, 3]);
      assert.deepEqual(file.format.diagnostics(), []);
    });

    test('an undo step is named after what it did', () => {
      const file = twoNodes();
      const both = ['Crate', 'Barrel'].map((name) => ({ kind: 'delete', nodes: [named(file, name).handle] }));
      const edits = [
        transform(file, 'Crate', { position: [1, 0, 0] }),
        change(file, 'Crate', { kind: 'addComponent', component: 'physics' }),
        add(file).edit,
        applyIntents(file, both).edit,
      ];
      assert.deepEqual(
        edits.map(({ label }) => label),
        ['Move Crate', 'Add Physics to Crate', 'Add Box', '2 Changes'],
      );
    });
  });
}

suite('deleting a selection', () => {
  test('takes a group and its selected child together, in either order', () => {
    for (const names of ['Shelf Crate', 'Crate Shelf']) {
      const file = open(scene([group('Shelf', [mesh('Crate')]), mesh('Barrel')]));
      remove(file, ...names.split(' '));
      assert.deepEqual(nodesUnder(file.format).map(file.format.nameOf), ['Scene', 'Barrel']);
    }
  });
});
