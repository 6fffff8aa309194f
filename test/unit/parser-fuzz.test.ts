import fc from 'fast-check';
import assert from 'node:assert/strict';
import { decodeFile } from '../../core/document/encoding';
import { UnreadableError } from '../../core/document/unreadable';
import { skipSpace, skipValue } from '../../core/document/scan';
import { accepts } from '../../core/model/components/fields';
import { splitFlat, withFlatValue } from '../../core/model/components/flat-string';
import { COMPONENTS } from '../../core/model/components/registry';
import { mesh, pretty, scene } from '../support/scenes';
import { check, open, saved } from './documents';
import { formatted, formattings } from './formatting';
import { PACKED } from './other-writers';
import { build } from './pictures';
import { SEED } from './random-edits';

const RUNS = Number(process.env.SCENEWRIGHT_RUNS ?? 100);
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: SEED, numRuns: RUNS });
const madeOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((all) => all.join(''));

suite(`our own parsers under random input (seed ${SEED})`, () => {
  test('the span scanner ends each value where JSON.parse does', () => {
    const awkward = madeOf('\\', '"', ']', '}', '[', ',', 'é', '\n', 'twenty plain letters');
    const values = fc.array(fc.oneof(awkward, fc.jsonValue(), fc.dictionary(awkward, awkward)), { maxLength: 4 });
    return holds(values, formattings, async (value, how) => {
      const { utf8, text } = decodeFile(formatted(value, how));
      const start = skipSpace(utf8, 0);
      assert.equal(skipSpace(utf8, skipValue(utf8, start)), utf8.length);
      const first = skipSpace(utf8, start + 1);
      const span = Buffer.from(utf8.subarray(first, skipValue(utf8, first))).toString();
      if (value.length) assert.deepEqual(JSON.parse(span), JSON.parse(text)[0]);
    });
  });

  test('damaged bytes are refused in words, or open and save unchanged', () => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.uint8Array({ maxLength: 2 })), { maxLength: 3 });
    return holds(formattings, damage, async (how, cuts) => {
      const whole = formatted(scene([mesh('Café')]), how);
      const bytes = cuts.reduce((all, [pick, length, added]) => {
        const at = pick % all.length;
        return Buffer.concat([all.subarray(0, at), added, all.subarray(at + length)]);
      }, whole);
      try {
        assert.deepEqual(saved(open(bytes)), bytes);
      } catch (error) {
        if (!(error instanceof UnreadableError)) throw error;
      }
    });
  });

  const VALUES = ['', '1', '-1', '0', '1e999', '1e30', 'NaN', '0x10', '.5', ' 2', '1,5', 'true', '__proto__', '=', 'é'];
  const flatOf = (names) =>
    fc
      .array(fc.tuple(fc.constantFrom(...names, '__proto__', 'toString', ''), fc.constantFrom(...VALUES)))
      .map((pairs) => pairs.map((pair) => pair.join('=')).join(';'));

  test('setting a key of a flat config keeps every other piece', () =>
    holds(madeOf('a', 'ab', '=', ';', ' ', '1'), async (flat) => {
      const others = (text) => text.split(';').filter((piece) => piece && !piece.startsWith('a='));
      const changed = withFlatValue(flat, 'a', '7');
      assert.deepEqual(others(changed), others(flat));
      assert.equal(new Map(splitFlat(changed)).get('a'), '7');
    }));

  test('any flat config gives values of the declared types, and a fault for one that is out of range', () => {
    const configs = COMPONENTS.all
      .filter(({ fields }) => fields)
      .map((component) => fc.tuple(fc.constant(component.key), flatOf(Object.keys(component.fields))));
    return holds(fc.oneof(...configs), async ([key, flat]) => {
      const component = COMPONENTS.all.find((each) => each.key === key);
      const entries = (name) => (name === key ? flat : undefined);
      const values = component.valuesOf(entries, component.fields);
      for (const [name, field] of Object.entries(component.fields)) {
        assert.equal(typeof values[name], typeof field.default, name);
        assert.ok(accepts(field, values[name]) || component.problems(entries).length, name);
      }
      await check(open(scene([mesh('Crate', [0, 0, 0], { userData: { [key]: flat } })])));
    });
  });

  test('a legacy geometry with any numbers is drawn finite, or as a box', () => {
    const number = fc.oneof(fc.nat(8), fc.nat(255), fc.constantFrom(-1, 0.5, 2 ** 31, 1e300, null, 'x'));
    const lists = ['faces', 'vertices', 'normals', 'colors'];
    const changes = fc.array(
      fc.tuple(fc.constantFrom(...lists), fc.nat(), fc.nat(2), fc.array(number, { maxLength: 3 })),
    );
    return holds(changes, async (splices) => {
      const data = structuredClone(PACKED);
      for (const [list, pick, length, added] of splices)
        data[list].splice(pick % (data[list].length + 1), length, ...added);
      const content = scene([mesh('Sail')], { geometries: [{ uuid: 'cube', type: 'Geometry', data }] });
      const { attributes } = (await build(pretty(content))).meshes('Sail')[0].geometry;
      for (const { array, count } of Object.values(attributes)) {
        assert.ok(array.every(Number.isFinite));
        assert.equal(count, attributes.position.count);
      }
    });
  });
});
