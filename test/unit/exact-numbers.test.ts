import fc from 'fast-check';
import assert from 'node:assert/strict';
import { intentsFor } from '../../cli/assignments';
import { exactValueAt, parseJson, stringifyExact, withExactNumbers } from '../../core/document/exact-numbers';
import { typeOfEntries } from '../../core/model/components/user-data';
import { applyIntents } from '../../core/model/intents';
import { copyOf } from '../../core/model/structure';
import { entity, group, mesh, scene, world } from '../support/scenes';
import { assetsOf, change, named, open, restructure, savedText, undo } from './documents';
import { SEED } from './random-edits';
import { LONG_NUMBERS, raw, withRawNumbers } from './raw-numbers';

const countOf = (file, text) => savedText(file).split(text).length - 1;

suite('A number that a double cannot hold', () => {
  test(`is read and written by its text, wherever it stands (seed ${SEED})`, () => {
    const leaves = fc.oneof(
      fc.constantFrom(...LONG_NUMBERS).map(raw),
      fc.bigInt().map((n) => raw(String(n))),
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.constantFrom('id 76561198000000001', '{"position": [1e400]}', '"userData"', '\\'),
    );
    const keys = fc.constantFrom('a', 'position', 'array', 'userData', '__proto__', '1');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 3 }, leaves, fc.array(tie('value')), fc.dictionary(keys, tie('value'))),
    }));
    const keepsText = (userData, extra) => {
      const text = withRawNumbers({ matrix: [0.1 + 0.2], userData, extra }, 0);
      assert.equal(stringifyExact(withExactNumbers(parseJson(text))), text);
      assert.deepEqual(parseJson(text), JSON.parse(text));
    };
    fc.assert(fc.property(value, leaves, keepsText), { seed: SEED, numRuns: 500 });
  });

  for (const text of LONG_NUMBERS) {
    const data = { userData: { owner: raw(text), stats: { position: [1, raw(text)] } }, vendor: raw(text) };
    const materials = [{ uuid: 'clay', type: 'MeshStandardMaterial', ...data }];
    const yard = () =>
      open(withRawNumbers(scene([mesh('Crate', [1, 0, 0], data), mesh('Jar'), group('Cart')], { materials })));

    test(`${text} survives duplicate, reparent, Make Unique, the clipboard, and undo`, () => {
      const file = yard();
      undo(file, change(file, 'Crate', { kind: 'entry', key: 'owner', value: 1 }));
      restructure(file, 'move', ['Crate'], { parent: named(file, 'Cart').handle });
      restructure(file, 'duplicate', ['Crate']);
      assert.equal(countOf(file, text), 9);
      restructure(file, 'makeUnique', ['Jar'], { propertyGroup: 'material' });
      assert.equal(countOf(file, text), 12);

      const clipboard = stringifyExact(copyOf(file.format, [named(file, 'Crate').handle]));
      const other = open(scene([]));
      applyIntents(other, [{ kind: 'insert', content: withExactNumbers(parseJson(clipboard)) }]);
      assert.equal(countOf(other, text), 6);

      const field = open(withRawNumbers(world([entity('Barn', [0, 0, 0], data)])));
      restructure(field, 'duplicate', ['Barn']);
      assert.equal(countOf(field, text), 6);
      assert.equal(named(field, 'Barn 2').value.userData.owner, text);
    });

    test(`${text} is shown whole in the inspector, and survives an edit beside it`, () => {
      const file = yard();
      const shown = (key) => {
        const value = exactValueAt(named(file, 'Crate').value, ['userData', key]);
        return [typeOfEntries([value]), typeOfEntries([value]).toField(value)];
      };
      assert.equal(shown('owner')[1], text);
      const [type, stats] = shown('stats');
      if (text === '1e400') return assert.throws(() => type.fromField(stats), /must be JSON/);
      change(file, 'Crate', { kind: 'entry', key: 'stats', value: type.fromField(stats.replace('[1,', '[1,2,')) });
      assert.equal(shown('stats')[1], `{"position":[1,2,${text}]}`);
    });
  }

  test('can be set to its neighbor, though both are one double', async () => {
    const file = open(
      withRawNumbers(scene([mesh('Crate', [0, 0, 0], { userData: { owner: raw('76561198000000001') } })])),
    );
    for (const typed of ['76561198000000002', '76561198000000000', '0.12345678901234567890123']) {
      const target = { format: file.format, node: named(file, 'Crate'), assets: assetsOf() };
      applyIntents(file, await intentsFor({ key: 'userData.owner', typed, ...target }));
      assert.ok(savedText(file).includes(`"owner": ${typed}\n`), typed);
    }
  });

  test('keeps its place in a list that grows and shrinks', () => {
    const file = open(withRawNumbers(scene([mesh('Crate', [0, 0, 0], { ids: [1, raw('1e400'), raw('2e400')] })])));
    const node = named(file, 'Crate');
    const ids = () => stringifyExact(exactValueAt(node.value, ['ids']));
    file.document.edit('', (draft) => draft.insertItem(node, ['ids'], 1, 5));
    assert.equal(ids(), '[1,5,1e400,2e400]');
    file.document.edit('', (draft) => draft.remove(node, ['ids', 2]));
    assert.equal(ids(), '[1,5,2e400]');
  });
});
