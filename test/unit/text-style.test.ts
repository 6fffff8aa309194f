import assert from 'node:assert/strict';
import { entity, matrix, mesh, pretty, scene, world } from '../support/scenes';
import { add, change, open, saved, savedText, savedValue, transform, undo, remove } from './documents';
import { decode, ENCODINGS } from './formatting';

const inlineNumbers = (text) => text.replace(/\[\n[-\d\s.,]+\]/g, (list) => `[${JSON.parse(list).join(', ')}]`);

const WRITERS = {
  'two spaces': pretty,
  'three spaces and no final newline': (value) => JSON.stringify(value, null, 3),
  'tabs and CRLF': (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n'),
  'one long line': (value) => JSON.stringify(value),
  'one line with spaces': (value) => pretty(value).replace(/,\n */g, ', ').replace(/\n */g, ''),
  'numbers on one line': (value) => inlineNumbers(pretty(value)),
  'an indented first line': (value) => JSON.stringify(value, null, 2).replace(/^/gm, '  '),
};

const threeppScene = (children) =>
  scene(children, { metadata: { type: 'Object', generator: 'threepp.ObjectExporter' } });
const setEntry = (file, key, value) => change(file, 'Crate', { kind: 'entry', key, value });

suite('new text', () => {
  for (const [layout, write] of Object.entries(WRITERS)) {
    test(`in a file with ${layout} is what that file's writer would have written`, () => {
      for (const value of [scene([mesh('Crate')]), world([entity('Crate')])]) {
        const file = open(write(value));
        const steps = [
          () => add(file),
          () => change(file, 'Crate', { kind: 'addComponent', component: 'physics' }),
          () => setEntry(file, 'loot', { coins: [1, 2], owner: {} }),
          () => remove(file, 'Crate'),
          () => remove(file, 'Box'),
          () => add(file),
        ];
        for (const step of steps) {
          step();
          assert.equal(savedText(file), write(savedValue(file)));
        }
      }
    });
  }

  for (const [encoding, { encode }] of Object.entries(ENCODINGS)) {
    test(`in a ${encoding} file has that encoding`, () => {
      const text = pretty(scene([mesh('Crate')]));
      const file = open(encode(text));
      change(file, 'Crate', { kind: 'rename', name: 'Kästchen 🦊' });
      assert.deepEqual(saved(file), encode(text.replace('"Crate"', '"Kästchen 🦊"')));
      assert.match(decode(saved(file), encoding), /Kästchen 🦊/);
    });
  }

  test('in a Windows-1252 file is Windows-1252, with escapes for what that cannot hold', () => {
    const text = pretty(scene([mesh('Caf\xe9 \x80'), mesh('Crate')]));
    const file = open(Buffer.from(text, 'latin1'));
    const edit = change(file, 'Café €', { kind: 'rename', name: 'Thé €漢' });
    assert.equal(saved(file).toString('latin1'), text.replace('"Caf\xe9 \x80"', '"Th\xe9 \x80\\u6f22"'));
    undo(file, edit);
    assert.equal(saved(file).toString('latin1'), text);
  });

  test('escapes accents only in a file that does', () => {
    const renamedBeside = (spelling) => {
      const file = open(pretty(scene([mesh('Other'), mesh('Crate')])).replace('"Other"', spelling));
      change(file, 'Crate', { kind: 'rename', name: 'Thé' });
      return /"Th.*"/.exec(savedText(file))[0];
    };
    assert.equal(renamedBeside('"Caf\\u00e9"'), '"Th\\u00e9"');
    assert.equal(renamedBeside('"Café"'), '"Thé"');
    assert.equal(renamedBeside('"C:\\\\users"'), '"Thé"');
  });

  test('keeps the fraction of a number that was spelled 1.0', () => {
    const text = JSON.stringify(world([entity('Crate', [7, 8, 9])])).replace('[7,8,9]', '[7.0,8e0,9.50]');
    const file = open(text);
    transform(file, 'Crate', { position: [2, 8, 9.5] });
    assert.equal(savedText(file), text.replace('[7.0,', '[2.0,'));
  });

  test('puts a new key where three.js and threepp would', () => {
    const file = open(scene([mesh('Crate', [0, 0, 0], { userData: { a: 1, z: 2 } })]));
    change(file, 'Crate', { kind: 'flag', flag: 'castShadow', value: true });
    setEntry(file, 'm', 3);
    const [crate] = savedValue(file).object.children;
    assert.deepEqual(Object.keys(crate).slice(0, 5), ['uuid', 'type', 'name', 'castShadow', 'layers']);
    assert.deepEqual(Object.keys(crate.userData), ['a', 'm', 'z']);
  });

  test('in a threepp scene spells reals as 32-bit floats, and counts as whole numbers', () => {
    const file = open(JSON.stringify(threeppScene([mesh('Crate')])));
    transform(file, 'Crate', { position: [0.26, 2, 2 ** -24] });
    add(file);
    assert.ok(savedText(file).includes(',0.25999999046325684,2.0,5.960464477539063e-08,1]'));
    assert.ok(savedText(file).includes('"depth":1.0,"widthSegments":1,'));
    assert.ok(savedText(file).includes('"color":13421772,'));
  });

  test("in a threepp scene keeps every digit of the user's own numbers", () => {
    const file = open(JSON.stringify(threeppScene([mesh('Crate')])));
    setEntry(file, 'serial', 123_456_789);
    setEntry(file, 'width', 0.1);
    setEntry(file, 'serial', 123_456_790);
    setEntry(file, 'zone', { matrix: [0.1] });
    assert.ok(savedText(file).includes('"userData":{"serial":123456790,"width":0.1,"zone":{"matrix":[0.1]}}'));
  });

  test('is not written when the value is already as asked', () => {
    const crate = mesh('Crate', [0, 0, 0], {
      matrix: matrix([1, 2, 3], [10, 20, 30], [1, 2, 3]),
      userData: { physics: 'mass=2.50', loot: { coins: 1 } },
    });
    const file = open(scene([crate]));
    const current = file.format.transformOf(file.format.childrenOf(file.format.root)[0]);
    const edits = [
      transform(file, 'Crate', current),
      change(file, 'Crate', { kind: 'rename', name: 'Crate' }),
      change(file, 'Crate', { kind: 'flag', flag: 'visible', value: true }),
      change(file, 'Crate', { kind: 'field', component: 'physics', field: 'mass', value: 2.5 }),
      change(file, 'Crate', { kind: 'removeComponent', component: 'script' }),
      setEntry(file, 'absent', undefined),
      setEntry(file, 'loot', { coins: 1 }),
    ];
    assert.deepEqual(
      edits.flatMap((edit) => edit.changes),
      [],
    );
  });
});
