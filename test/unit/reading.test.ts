import assert from 'node:assert/strict';
import { parseFile } from '../../core/document/parse';
import { UnreadableError } from '../../core/document/unreadable';
import { problemOf } from '../../core/model/check/problem';
import { kindByName } from '../../core/model/formats/open';
import { entity, group, mesh, pretty, scene, world } from '../support/scenes';
import { open, prefab, prefabChild } from './documents';
import { ENCODINGS } from './formatting';

function faultOf(content) {
  try {
    open(content);
  } catch (error) {
    assert.ok(error instanceof UnreadableError, error.stack);
    return error;
  }
  assert.fail('The file opened');
}

const BROKEN = [
  ['a missing comma', '{\n  "a": 1\n  "b": 2\n}', 3, 3, /comma is missing/],
  ['a trailing comma', '{\n  "a": [1, 2,\n  ]\n}', 2, 13, /no comma after the last/],
  ['a comment', '{\n  // note\n  "a": 1\n}', 2, 3, /no comments/],
  ['NaN', '{\n  "a": NaN\n}', 2, 8, /finite/],
  ['single quotes', "{\n  'a': 1\n}", 2, 3, /double quotes/],
  ['a Windows path', '{\n  "a": "C:\\models"\n}', 2, 8, /backslash/],
  ['a string left open', '{\n  "a": "b\n}', 2, 8, /closing quote/],
  ['its end cut off', '{\n  "a": [1,\n', 2, 11, /ends too early/],
  ['text after its end', '{}\n{}', 2, 1, /follows the end/],
  ['merge conflict markers', '{\r\n<<<<<<< HEAD\r\n"a": 1\r\n=======\r\n', 2, 1, /merge conflict/],
  ['a Markdown fence around it', '```json\n{}\n```\n', 1, 1, /Markdown/],
  ['a non-breaking space', '{\n\u00a0"a": 1}', 2, 1, /U\+00A0/],
];

suite('a file that cannot be read', () => {
  for (const [what, text, line, column, message] of BROKEN) {
    test(`gives the line, the column and the cause of ${what}`, () => {
      const fault = faultOf(text);
      assert.equal(fault.kind, 'broken');
      assert.deepEqual(problemOf(fault).range.start, { line, column });
      assert.match(fault.message, message);
    });
  }

  test('gives the same place in every encoding, with the text around it', () => {
    for (const { encode } of Object.values(ENCODINGS)) {
      const { position, excerpt } = faultOf(encode('{\r\n\t"é🦊": 1 2\r\n}'));
      assert.deepEqual([position, excerpt], [{ line: 2, column: 11 }, ['"é🦊": 1 ', '2']]);
    }
  });

  test('is reported wherever it was cut off', () => {
    const text = JSON.stringify(scene([mesh('Café')]));
    for (let end = 1; end < text.length; end += 7) assert.equal(faultOf(text.slice(0, end)).position.line, 1);
  });

  test('is called empty when it holds only white space', () => {
    for (const text of ['', ' \r\n', '\ufeff']) assert.equal(faultOf(text).kind, 'empty');
  });

  test('calls two Git LFS pointers that git has merged as text a conflict, which pulling cannot mend', () => {
    const text = 'version https://git-lfs.github.com/spec/v1\n<<<<<<< HEAD\nsize 1\n=======\nsize 2\n>>>>>>> other\n';
    assert.throws(() => parseFile(Buffer.from(text)), /merge conflict markers/);
  });

  test('says how to get the real file behind a Git LFS pointer', () => {
    assert.match(faultOf('version https://git-lfs.github.com/spec/v1\noid sha256:0\n').message, /git lfs pull/);
  });

  test('names the encoding when that is what is wrong', () => {
    const cutUtf16 = ENCODINGS['UTF-16 LE'].encode('{}').subarray(0, 5);
    const utf32 = Buffer.from([0xff, 0xfe, 0, 0, 0x7b, 0, 0, 0, 0x7d, 0, 0, 0]);
    for (const bytes of [cutUtf16, utf32]) assert.match(faultOf(bytes).message, /encoding/);
  });

  test('says so when its nodes are nested too deep to edit', () => {
    let node = mesh('Core');
    for (let i = 0; i < 600; i++) node = { type: 'Group', children: [node] };
    assert.match(faultOf(JSON.stringify(scene([node]))).message, /nested more than/);
  });
});

suite('telling formats apart', () => {
  test("another program's scene.json gets one plain sentence", () => {
    const others = [
      { scenes: [{ nodes: [0] }], asset: { version: '2.0' } },
      { object: { name: 'door' } },
      { object: {}, metadata: { type: { toString: 1 } } },
      { entities: [{ components: {} }] },
      { schemaVersion: 1, entities: [{ components: {} }] },
      { id: 'root', children: [{ text: 'Leaf' }] },
      { id: 'root', children: [] },
      [],
      'null',
      '42',
    ];
    for (const content of others) {
      const { kind, message } = faultOf(content);
      assert.deepEqual([kind, message], ['foreign', 'This file is not a three.js scene or a Bloom world.']);
    }
  });

  test('the content decides, even when optional keys are missing', () => {
    const kinds = [
      [{ object: group('Bare') }, 'scene'],
      [{ metadata: { type: 'Object' }, object: {} }, 'scene'],
      [world([]), 'world'],
      [world([], { environment: undefined }), 'world'],
      [{ entities: [entity('Crate')] }, 'world'],
      [prefab('pen', []), 'prefab'],
      [{ id: 'pen', name: 'Pen', children: [] }, 'prefab'],
      [{ id: 'pen', children: [prefabChild('post')] }, 'prefab'],
    ];
    for (const [value, kind] of kinds) assert.equal(open(value).format.kind, kind, pretty(value));
  });

  test('the name decides for a file with no content yet', () => {
    const names = ['scene.json', 'a.World.JSON', 'a.prefab.json', 'world.json'];
    assert.deepEqual(names.map(kindByName), ['scene', 'world', 'prefab', 'scene']);
  });
});
