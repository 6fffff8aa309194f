import assert from 'node:assert/strict';
import { entity, mesh, scene, world } from '../support/scenes';
import { linesBetween, merged, mergedCleanly, reverted } from './comparing';
import { LONG_NUMBERS, raw, withRawNumbers } from './raw-numbers';

const [A, B, C] = [1, 2, 3].map((n) => `0000000${n}-aaaa-4bbb-8ccc-dddddddddddd`);
const yard = (rest, x = 0) => withRawNumbers(scene([mesh('Crate', [x, 0, 0], rest)]));
const field = (rest, x = 0) => withRawNumbers(world([entity('Crate', [x, 0, 0], rest)]));

/** A change from the first to the second shows, merges and reverts, and one to the third conflicts with it. */
function assertCounts(fileOf, [base, changed, other]) {
  assert.equal(linesBetween(fileOf(base), fileOf(changed)).length, 1);
  assert.equal(String(mergedCleanly(fileOf(base), fileOf(base, 1), fileOf(changed)).bytes), fileOf(changed, 1));
  assert.equal(String(reverted(fileOf(base), fileOf(changed), ([change]) => change).bytes), fileOf(base));
  assert.equal(merged(fileOf(base), fileOf(other), fileOf(changed)).conflicts.length, 1);
}

suite('The user’s own data, in a diff and a merge,', () => {
  for (const key of ['target', 'uuid', 'name']) {
    test(`counts under the key ${key}, however deep`, () => {
      const shapes = [
        (id) => ({ userData: { [key]: id } }),
        (id) => ({ userData: { a: [{ [key]: id }, 1] } }),
        (id) => ({ vendor: { [key]: id } }),
      ];
      for (const shape of shapes) for (const fileOf of [yard, field]) assertCounts(fileOf, [A, B, C].map(shape));
    });
  }

  test('counts in a world’s metadata, under keys like a scene’s or a counter’s', () => {
    const fileOf = (metadata, x = 0) => withRawNumbers(world([entity('Crate', [x, 0, 0])], { metadata }));
    for (const key of ['version', 'generator', 'nextQuestId'])
      assertCounts(
        fileOf,
        ['1', '2', '3'].map((text) => ({ [key]: text })),
      );
  });

  test('counts as a camera view only on the root', () => {
    assertCounts(
      yard,
      ['a', 'b', 'c'].map((editorView) => ({ userData: { editorView } })),
    );
  });

  test('counts where it only looks like settings, or differs by less than a float', () => {
    const runs = [
      ['YQ==', 'Yg==', 'Yw=='],
      ['v=1.1;', 'v=1.10;', 'v=1.100;'],
      [1700000000, 1700000000.001, 1700000000.002],
      [1700000000.123456, 1700000000.123457, 1700000000.123458],
    ];
    for (const run of runs)
      assertCounts(
        yard,
        run.map((value) => ({ userData: { value } })),
      );
    assertCounts(
      yard,
      ['1.1', '1.10', '1.100'].map((text) => ({ userData: { scriptFields: `version=${text}` } })),
    );
    const speed = (value) => yard({ userData: { value } });
    assert.deepEqual(linesBetween(speed(0.26), speed(Math.fround(0.26))), []);
  });

  test('counts where it changes just as an id does', () => {
    const fileOf = (id, kind) =>
      world([entity('Door', [0, 0, 0], { id }), entity('Sign', [1, 0, 0], { userData: { kind } })]);
    const [base, changed] = [fileOf('door', 'door'), fileOf('gate', 'gate')];
    assert.equal(linesBetween(base, changed).length, 2);
    assert.deepEqual(mergedCleanly(base, base, changed).value, changed);
  });

  test('is not merged by index in a list whose items may have moved', () => {
    const stops = (...list) => yard({ userData: { stops: list.map(([x, wait]) => ({ x, wait })) } });
    assert.equal(merged(stops([1, 0], [2, 0]), stops([2, 0], [1, 0]), stops([1, 5], [2, 0])).conflicts.length, 1);
  });

  test('counts to the last digit of a number that a double cannot hold', () => {
    const runs = [
      ['76561198000000001', '76561198000000002', '76561198000000003'],
      ['76561198000000001', '76561198000000000', '76561198000000003'],
      ['76561198000000000', '76561198000000001', '76561198000000003'],
      ['0.10000000000000000001', '0.10000000000000000002', '0.1'],
      ['1e400', '2e400', '3e400'],
    ];
    const shapes = [
      (n) => ({ userData: { n: raw(n) } }),
      (n) => ({ userData: { position: [...Array(20).fill(0), raw(n)] } }),
      (n) => ({ userData: { json: `{"id": ${n}, "speed": 1.0}` } }),
      (n) => ({ vendor: raw(n) }),
    ];
    for (const run of runs) for (const shape of shapes) assertCounts(yard, run.map(shape));
    assert.deepEqual(linesBetween(...runs[0].slice(0, 2).map((n) => yard(shapes[0](n)))), [
      'Crate: userData.n 76561198000000001 → 76561198000000002',
    ]);
    assert.deepEqual(linesBetween(...['1e400', '10E399'].map((n) => yard(shapes[0](n)))), []);
  });

  test('keeps every digit in a node that a merge adds or a revert brings back', () => {
    const data = { userData: { ids: LONG_NUMBERS.map(raw) }, vendor: raw(LONG_NUMBERS[0]) };
    const [bare, whole] = [[], [mesh('Jar', [0, 0, 0], data)]].map((more) =>
      withRawNumbers(scene([mesh('Crate'), ...more])),
    );
    assert.equal(String(mergedCleanly(bare, bare, whole).bytes), whole);
    assert.equal(String(reverted(whole, bare, ([change]) => change).bytes), whole);
  });

  test('keeps the spelling of numbers in JSON that both sides changed inside a string', () => {
    const waves = (a, b) => field({ userData: { waves: `{"id":76561198000000001,"speed":1.0,"a":${a},"b":${b}}` } });
    assert.equal(String(mergedCleanly(waves(0, 0), waves(1, 0), waves(0, 1)).bytes), waves(1, 1));
  });

  test('does not take a setting that C has printed with 17 digits for a change', () => {
    assert.deepEqual(linesBetween(yard({ renderOrder: 0.1 }), yard({ renderOrder: raw('0.10000000000000001') })), []);
  });
});
