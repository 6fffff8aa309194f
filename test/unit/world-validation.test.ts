import fc from 'fast-check';
import assert from 'node:assert/strict';
import { applyIntents } from '../../core/model/intents';
import { problemsIn } from '../../core/model/world-format/repair';
import { entity, pretty, world } from '../support/scenes';
import {
  assertRefused,
  assetsOf,
  change,
  check,
  open,
  prefab,
  prefabChild,
  savedText,
  savedValue,
  undo,
} from './documents';
import { build } from './pictures';
import { gestureRuns, ODD_FILES, perform } from './random-edits';

const SEED = 5;
const { terrain, lights, water, rivers } = ODD_FILES.world;
const layers = [{ id: 'grass', textureRef: '', weights: [0, 0, 0, 0], tileScale: 1 }];
const VALID = {
  world: world([entity('A'), entity('B')], {
    terrain: { ...terrain, layers },
    lights: [lights[0], { ...lights[0], id: 'm' }],
    water,
    rivers,
  }),
  prefab: { ...prefab('pen', [prefabChild('id-A'), prefabChild('b')]), bounds: world([]).bounds },
};

const ENTITY_RULES = [
  ['1', null],
  ['1.id', ''],
  ['1.id', 'id-A'],
  ['1.modelRef', ''],
  ['1.prefabRef', 'fence', '1.modelRef'],
  ['1.transform', undefined, '1'],
  ['1.transform.position', [1, 2]],
  ['1.transform.rotation', 'north'],
  ['1.transform.scale.1', '2'],
];
const under = (key, rules) => rules.map(([path, value, at = path]) => [`${key}.${path}`, value, `${key}.${at}`]);

/** The place to damage, the value to put there, and the place of the problem if that is another. */
const RULES = {
  world: [
    ['name', ''],
    ['id', 7],
    ['bounds.min', [0, 0]],
    ['bounds.max', null],
    ['environment', undefined, ''],
    ...['entities', 'lights', 'water', 'rivers'].map((key) => [key, 'none']),
    ...under('entities', ENTITY_RULES),
    ...under('lights.1', [
      ['id', ''],
      ['id', 'l'],
      ['kind', 'spot'],
      ['position', []],
      ['color', [1, 1, 1, 1]],
      ['intensity', '2'],
      ['range', null],
    ]),
    ...under('terrain', [
      ['width', 0],
      ['depth', -2],
      ['cellSize', 0],
      ['heights', [1]],
      ['heights', 0],
      ['origin', [0]],
      ['layers.0.weights', []],
    ]),
  ],
  prefab: [['id', ''], ['id', undefined, ''], ['name', 7], ['children', 'none'], ...under('children', ENTITY_RULES)],
};

function withValue(file, path, value) {
  const [copy, steps] = [JSON.parse(JSON.stringify(file)), path.split('.')];
  steps.slice(0, -1).reduce((holder, step) => holder[step], copy)[steps.at(-1)] = value;
  return copy;
}

const lineOf = (file, path) =>
  path
    ? pretty(withValue(file, path, '@'))
        .split('"@"')[0]
        .split('\n').length
    : 1;
const errorsOf = async (file) => (await check(file)).filter(({ severity }) => severity === 'error');

suite("Bloom's rules", () => {
  for (const [kind, rules] of Object.entries(RULES)) {
    for (const [path, value, place = path] of rules) {
      test(`a ${kind} whose ${path} is ${JSON.stringify(value)} opens, has an error at that line, and is repaired`, async () => {
        const damaged = withValue(VALID[kind], path, value);
        const file = open(damaged);
        assert.ok((await errorsOf(file)).some(({ range }) => range.start.line === lineOf(damaged, place)));
        assert.equal(problemsIn(file.format).length, 1);
        await build(damaged);

        const { edit } = applyIntents(file, [{ kind: 'repair' }]);
        assert.deepEqual([await errorsOf(file), problemsIn(file.format)], [[], []]);
        undo(file, edit);
        assert.equal(savedText(file), pretty(damaged));
      });
    }
  }

  test('a repair keeps all that can be read', () => {
    const transform = { position: { x: 1, y: '2', z: 3 }, rotation: [0.5], scale: [1, 1, 1], pivot: 'base' };
    const file = open(world([null, entity('A'), null, entity('A', [], { transform }), entity('A_2')]));
    applyIntents(file, [{ kind: 'repair' }]);
    const { entities } = savedValue(file);
    assert.deepEqual(
      entities.map(({ id }) => id),
      ['id-A', 'id-A_3', 'id-A_2'],
    );
    assert.deepEqual(entities[1].transform, { ...transform, position: [1, 2, 3], rotation: [0.5, 0, 0] });
  });

  test('a light of version 1 needs no model, since Bloom migrates before it validates', async () => {
    const lamp = entity('Lamp', [0, 0, 0], { modelRef: null, userData: { kind: 'point_light' } });
    const file = open(world([lamp], { schemaVersion: 1, lights: undefined }));
    assert.deepEqual([await check(file), problemsIn(file.format)], [[], []]);
    assertRefused(file, () => change(file, 'Lamp', { kind: 'entry', key: 'kind', value: 'door' }), /would refuse/);
  });

  test('what is pasted is completed, or refused if Bloom would refuse it', () => {
    const file = open(VALID.world);
    const paste = (content) => applyIntents(file, [{ kind: 'insert', content: { entities: [], ...content } }]);
    assertRefused(file, () => paste({ entities: [entity('X', [1, 2])] }), /transform.position is not 3 numbers/);
    assertRefused(file, () => paste({ entities: [entity('X', [0, 0, 0], { prefabRef: 'p' })] }), /as well as/);
    assertRefused(file, () => paste({ lights: [{ ...lights[0], kind: 'spot' }] }), /is not "point"/);
    const { transform } = entity('');
    paste({ entities: [{ transform, modelRef: 'm/oak.glb', userData: { age: 3 } }] });
    const { id } = savedValue(file).entities[2];
    const expected = entity('oak', [0, 0, 0], { id, modelRef: 'm/oak.glb', userData: { age: '3' } });
    assert.equal(JSON.stringify(savedValue(file).entities[2]), JSON.stringify(expected));
  });

  test(`no run of edits makes a valid file invalid (seed ${SEED})`, async () => {
    const old = withValue(withValue(VALID.world, 'schemaVersion', 1), 'entities.0.userData.kind', 'point_light');
    const starts = fc.constantFrom(VALID.world, VALID.prefab, withValue(old, 'lights', undefined));
    const staysValid = fc.asyncProperty(starts, gestureRuns, async (start, gestures) => {
      const file = open(start);
      for (const gesture of gestures) perform(file, gesture);
      assert.deepEqual([await errorsOf(file), problemsIn(open(savedValue(file)).format)], [[], []]);
    });
    await fc.assert(staysValid, { seed: SEED, numRuns: 100 });
  });

  test("a layer's missing texture is a warning at its line", async () => {
    const file = open(withValue(VALID.world, 'terrain.layers.0.textureRef', 'art/moss.png'));
    const [{ severity, message, range }] = (await check(file)).filter((problem) => problem.node === 'Terrain');
    assert.match(`${severity} ${message}`, /^warning "Terrain" uses art\/moss\.png, which was not found/);
    assert.match(savedText(file).split('\n')[range.start.line - 1], /textureRef/);
    const found = await check(file, assetsOf({ '../editor.project.json': {}, '../art/moss.png': '' }));
    assert.ok(found.every(({ node }) => node !== 'Terrain'));
  });

  test('a bad value in the project file is reported, and the rest of it holds', async () => {
    const messages = async (project) =>
      (await check(open(world([])), assetsOf({ 'editor.project.json': project }))).map(({ message }) => message);
    assert.match((await messages('{\n"name": }'))[0], /editor\.project\.json is ignored\. Line 2/);
    const [folder, color, ...others] = await messages({ modelsDir: 3, kindColors: { door: 'red', gate: '1, 2, 3' } });
    assert.match(`${folder} ${color} ${others.length}`, /^modelsDir in .* kindColors\.door in .* 0$/);
  });
});
