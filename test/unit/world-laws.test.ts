import fc from 'fast-check';
import assert from 'node:assert/strict';
import { UserError } from '../../core/errors';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { newEntity } from '../../core/model/world-format/entities';
import { ENTITY_FIELDS } from '../../core/model/world-format/entity-fields';
import { FIELD_TABLES } from '../../core/model/world-format/landscape-fields';
import { Library } from '../../core/model/world-format/library';
import { problemsIn } from '../../core/model/world-format/repair';
import { entity, world } from '../support/scenes';
import { assetsOf, instanceOf, open, prefab, prefabChild, saved, undo } from './documents';
import { formatted, formattings } from './formatting';
import { hills, terrain } from './landscapes';
import { ODD_FILES, SEED, valueFor } from './random-edits';

const oneOf = (items, n) => items[n % items.length];
const WORDS = ['', 'point_light', 'id-Crate', 'l', 'ent_0001', 'gate', 'pen', 'é"', '7'];
const { lights, water, rivers } = ODD_FILES.world;
const entities = [
  entity('Crate', [1, 2, 3], { tags: ['a'], tint: [1.12, 1, 1, 1], pivot: [0] }),
  entity('Gate', [0, 0, 2], instanceOf('gate')),
  entity('Lamp', [0, 3, 0], { userData: { kind: 'point_light', range: '8' } }),
];
const parts = { terrain: terrain(4, 3, hills, () => 0.5), water, rivers };
const STARTS = [
  world(entities, { ...parts, lights }),
  world(entities, { ...parts, schemaVersion: 1, lights: undefined, metadata: undefined }),
  ODD_FILES.prefab,
];
const GATE = prefab('gate', [prefabChild('left', [-1, 0, 0]), prefabChild('right', [1, 0, 0])]);

const anyValue = (field, n) => (field.type === 'text' ? oneOf(WORDS, n) : valueFor(field, n));

/** Each makes an intent from a node of a kind that it suits, and two numbers. */
const EDITS = {
  entityField: [
    '',
    (_, a, b) => oneOf(Object.entries(ENTITY_FIELDS), a).reduce((field, own) => ({ field, value: anyValue(own, b) })),
  ],
  tag: ['entity', (_, a, b) => ({ tag: oneOf(['a', 'é'], a), isOn: b % 2 === 0 })],
  entry: ['entity', (_, a, b) => ({ key: oneOf(['kind', 'range'], a), value: oneOf(WORDS, b) || undefined })],
  metadata: [
    '',
    (_, a, b) => ({ key: oneOf(['nextEntityId', 'nextLightId'], a), value: oneOf(WORDS, b) || undefined }),
  ],
  pack: ['entity', () => ({ instance: newEntity({ prefabRef: 'gate' }) })],
  unpack: ['entity'],
  upgrade: [''],
  duplicate: [''],
  delete: [''],
  add: ['', (_, a) => ({ addable: oneOf(['box', 'terrain', 'water', 'river', 'light'], a), at: [1, 0, 2] })],
  landscapeField: [
    '',
    (node, a, b) => {
      const { key, fields } =
        oneOf(
          Object.values(FIELD_TABLES).filter(({ kind }) => kind === node.kind),
          a,
        ) ?? FIELD_TABLES.light;
      const [field, own] = oneOf(Object.entries(fields), a >> 1);
      return { table: key, field, value: anyValue(own, b), item: b % 2 };
    },
  ],
  insertRiverPoint: ['river', (_, a) => ({ point: a % 4 })],
  removeRiverPoint: ['river', (_, a) => ({ point: a % 4 })],
  stroke: [
    'terrain',
    ({ value: size }, a, b) => ({ verb: 'Raise', size, grids: [{ items: [a % 4], values: [b / 8] }] }),
  ],
  resizeTerrain: ['terrain', (_, a, b) => ({ size: { width: 1 + (a % 5), depth: 1 + (b % 5) }, keepsExtent: a > b })],
  addLayer: ['terrain', () => ({ textureRef: 'sand.png' })],
  removeLayer: ['terrain', (_, a) => ({ layer: a % 2 })],
};

function intentFor({ format }, [kind, pick, a, b]) {
  const [suited, make] = EDITS[kind];
  const node =
    oneOf(
      nodesUnder(format).filter((each) => !suited || each.kind === suited),
      pick,
    ) ?? format.root;
  const address =
    kind === 'entry' || !/^(entityField|tag|pack|unpack|duplicate|delete)$/.test(kind)
      ? { node: node.handle }
      : { nodes: [node.handle] };
  return { kind, ...address, ...make?.(node, a, b) };
}

suite(`any run of a world's own edits (seed ${SEED})`, () => {
  test('keeps it valid and at its version until an upgrade, and undoes to the first bytes', async () => {
    const library = new Library(assetsOf({ '../editor.project.json': {}, '../assets/prefabs/gate.prefab.json': GATE }));
    await library.read(entities);
    const steps = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(999), fc.nat(999), fc.nat(999));
    const made = new Set();
    const law = fc.property(
      fc.constantFrom(...STARTS),
      formattings,
      fc.array(steps, { minLength: 10 }),
      (start, how, run) => {
        const file = open(formatted(start, how));
        const history = [];
        for (const step of run) {
          const [before, version] = [saved(file), file.format.root.value.schemaVersion];
          try {
            history.push({ before, edit: applyIntents(file, [intentFor(file, step)], library).edit });
          } catch (error) {
            assert.ok(error instanceof UserError && saved(file).equals(before), error.stack);
          }
          if (!saved(file).equals(before)) made.add(step[0]);
          if (step[0] !== 'upgrade') assert.equal(file.format.root.value.schemaVersion, version);
          assert.deepEqual(problemsIn(open(saved(file)).format), []);
        }
        for (const { before, edit } of history.toReversed()) {
          undo(file, edit);
          assert.ok(saved(file).equals(before), edit.label);
        }
      },
    );
    fc.assert(law, { seed: SEED, numRuns: 40 });
    assert.deepEqual([...made].sort(), Object.keys(EDITS).sort());
  });
});
