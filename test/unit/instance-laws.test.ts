// An instance is judged by the same scene unpacked, which is edited by the ordinary path, and by a fresh reading of the file.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { invert } from '../../core/document/edit';
import { presentFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { TABLES } from '../../core/model/scene-format/shared-tables';
import { expandFile } from '../../core/prefabs/expand';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { cell, instance } from '../support/instances';
import { group, matrix, mesh, scene, sun } from '../support/scenes';
import { assetsOf, open, savedText, savedValue } from './documents';
import { gestureRuns, ODD_FILES, perform, SEED } from './random-edits';

const house = scene([
  mesh('Wäll', [0, 1, 0], { matrix: matrix([0, 1, 0], [0, 30, 0], [2, 1, 1]) }),
  instance('Porch', 'cell.scene.json', [3, 0, 0], { 'id-Crate': { name: 'Rig/Crate', '/material/color': 255 } }),
]);
const files = { 'parts/cell.scene.json': cell(), 'parts/house.scene.json': house };
const town = (metadata) =>
  scene(
    [
      sun(),
      group('Street', [instance('West', 'parts/cell.scene.json', [-4, 0, 0]), mesh('Bench', [0, 0, 2])]),
      instance('Home', 'parts/house.scene.json', [5, 0, 1]),
    ],
    metadata && { metadata },
  );

/** What a scene holds, whatever its uuids, its marks and its sharing of entries. */
function contentOf(file) {
  const entries = new Map(TABLES.flatMap((table) => (file[table] ?? []).map((entry) => [entry.uuid, entry])));
  const plain = (value, key = '') => {
    if (typeof value === 'number') return Math.abs(value) < 1e9 ? Math.round(value * 2e3) / 2e3 + 0 : value;
    if (typeof value === 'string' && entries.has(value)) return plain(entries.get(value));
    if (Array.isArray(value)) return value.map((item) => plain(item));
    if (key === 'physics' && typeof value === 'string') return value.split(';').sort().join(';');
    if (typeof value !== 'object' || !value) return value;
    const members = Object.entries(value).filter(([name, member]) => {
      const isEmpty = ['children', 'userData'].includes(name) && !Object.keys(member ?? {}).length;
      return !/^(uuid$|prefab)/.test(name) && member !== undefined && !isEmpty;
    });
    return Object.fromEntries(members.map(([name, member]) => [name, plain(member, name)]));
  };
  return plain(file.object);
}

function assertClose(actual, expected, path = '') {
  if (typeof actual === 'number' && typeof expected === 'number')
    return assert.ok(
      Math.abs(actual - expected) <= 2e-3 * Math.max(1, Math.abs(expected)),
      `${path}: ${actual}, ${expected}`,
    );
  if (typeof actual !== 'object' || typeof expected !== 'object' || !actual || !expected)
    return assert.deepEqual(actual, expected, `${path}: ${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
  for (const key of new Set([...Object.keys(actual), ...Object.keys(expected)]))
    assertClose(
      Object.getOwnPropertyDescriptor(actual, key)?.value,
      Object.getOwnPropertyDescriptor(expected, key)?.value,
      `${path}/${key}`,
    );
}

const runs = (property, numRuns = 60) => fc.assert(fc.asyncProperty(gestureRuns, property), { seed: SEED, numRuns });
const edit = (file, intents) => file.edit(intents);

suite(`laws of prefab instances (seed ${SEED})`, () => {
  // A new tree takes a random seed, which must be the same on both sides.
  const { random } = Math;
  suiteSetup(() => void (Math.random = () => 0.5));
  suiteTeardown(() => void (Math.random = random));

  for (const [name, metadata] of [['three.js'], ['threepp', ODD_FILES['threepp scene'].metadata]]) {
    test(`a ${name} level, its page and its saved file agree after any edits, and undo restores every byte`, () =>
      runs(async (gestures) => {
        const assets = assetsOf(files);
        const file = await ExpandedFile.open(open(town(metadata)), assets);
        const { tree } = file.format;
        const page = presentFile(structuredClone(tree.root.value), tree.handles());
        const states = [];
        const assertAgree = async (patches) => {
          for (const patch of structuredClone(patches)) page.tree.apply(patch);
          assert.deepEqual(page.tree.root.value, tree.root.value);
          assert.deepEqual(page.tree.handles(), tree.handles());
          assert.deepEqual(JSON.parse(Buffer.from(file.content().utf8)), JSON.parse(JSON.stringify(tree.root.value)));
          const fresh = await expandFile(savedValue(file.stored), assets);
          assert.deepEqual(contentOf(tree.root.value), contentOf(fresh));
          const ids = nodesUnder(file.format).map(({ value }) => value.uuid);
          assert.deepEqual(
            ids,
            nodesUnder(presentFile(fresh)).map(({ value }) => value.uuid),
          );
          assert.equal(new Set(ids).size, ids.length);
          assert.doesNotMatch(savedText(file.stored), /"prefab(Part|Instance|Overrides|Entry)"/);
        };
        for (const gesture of gestures) {
          const before = { text: savedText(file.stored), handles: nodesUnder(file.format).map(({ handle }) => handle) };
          let patches = [];
          const done = perform(file, gesture, (_, intents) => {
            const outcome = edit(file, intents);
            patches = outcome.patches;
            return outcome;
          });
          if (done) states.push({ ...before, edit: done });
          else assert.equal(savedText(file.stored), before.text);
          await assertAgree(patches);
        }
        for (const { text, handles, edit } of states.reverse()) {
          await assertAgree(file.apply(invert(edit)));
          assert.equal(savedText(file.stored), text);
          assert.deepEqual(
            nodesUnder(file.format).map(({ handle }) => handle),
            handles,
          );
        }
      }, 30));
  }

  test('an edit does to an instance what it does to the same nodes unpacked', () =>
    runs(async (gestures) => {
      const assets = assetsOf(files);
      const file = await ExpandedFile.open(open(town()), assets);
      // A shared material changes in one instance only, so each node has its own here.
      const steps = gestures.flat().filter(({ kind }) => kind !== 'makeUnique');
      for (const step of steps) {
        const text = JSON.stringify(file.format.tree.root.value, (key, value) =>
          /^prefab/.test(key) ? undefined : value,
        );
        const unpacked = open(text, file.format.tree.handles());
        for (const hint of file.format.tree.hintPatches()) unpacked.format.tree.apply(hint);
        const isAboutEntry = step.kind === 'property' || step.kind === 'image';
        const unique = (intents) =>
          isAboutEntry &&
          intents[0].kind !== 'makeUnique' &&
          /material|geometry/.test(intents[0].propertyGroup) &&
          !intents[0].texture
            ? [{ ...intents[0], kind: 'makeUnique' }, ...intents]
            : intents;
        let isShared = false;
        const done = perform(
          file,
          [step],
          (_, intents) => ((isShared = Boolean(intents[0].texture)), edit(file, unique(intents))),
        );
        if (!done || isShared || step.kind === 'override') continue;
        assert.ok(perform(unpacked, [step], (_, intents) => applyIntents(unpacked, unique(intents))));
        assertClose(contentOf(file.format.tree.root.value), contentOf(savedValue(unpacked)));
      }
    }));

  test("an instance elsewhere in a file changes nothing about how the file's own nodes are saved", () =>
    runs(async (gestures) => {
      const content = structuredClone(ODD_FILES.scene);
      content.object.children.push(instance('Empty', 'empty.scene.json'));
      const [plain, file] = [
        open(content),
        await ExpandedFile.open(open(content), assetsOf({ 'empty.scene.json': scene([]) })),
      ];
      const withoutIds = (text) => text.replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, 'id');
      for (const gesture of gestures) {
        const [before, expected] = [savedText(plain), perform(plain, gesture)];
        const done = perform(file, gesture, edit);
        // An edit of the instance itself may be refused on one side alone, since only one side expands it.
        if (Boolean(done) !== Boolean(expected))
          return assert.ok(done ? savedText(plain) === before : /"Empty/.test(before));
        const [ours, theirs] = [savedValue(file.stored), savedValue(plain)];
        assert.deepEqual(contentOf(ours), contentOf(theirs));
        const linesOf = (text) =>
          withoutIds(text)
            .split('\n')
            .map((line) => line.replace(/,$/, ''))
            .sort();
        assert.deepEqual(linesOf(savedText(file.stored)), linesOf(savedText(plain)));
      }
    }));
});
