import fc from 'fast-check';
import assert from 'node:assert/strict';
import { entriesOf } from '../../core/model/components/component';
import { previewIntents } from '../../core/model/intents';
import { tree } from '../../features/tree/model/component';
import { growTree } from '../../features/tree/model/grow';
import { settingsOf, SPECIES, TREE_FIELDS } from '../../features/tree/model/settings';
import { assertOneStep, boundsOf, sceneWith, setEntry, setField } from './content';
import { change, check, named, open, restructure, saved, savedValue, transform } from './documents';

const SMALL = 'seed=5;attractorCount=40';
const grown = (settings) => growTree({ seed: 1, ...settings }, false);

let sapling;

/** A tree that is quick to grow and to save. */
function smallTree() {
  if (!sapling) {
    const file = sceneWith('group');
    change(file, 'Group', { kind: 'rename', name: 'Tree' });
    setEntry(file, 'Tree', 'tree', SMALL);
    sapling = saved(file);
  }
  return open(sapling);
}

suite('Trees', () => {
  test('Add makes an oak of two ordinary meshes, with its keys as threepp writes them', async () => {
    const file = sceneWith('tree');
    const { object, materials } = savedValue(file);
    const [{ userData, children }] = object.children;
    assert.match(userData.tree, /^seed=\d+;trunkHeight=3.5;trunkRadius=0.18;crownShape=sphere;/);
    assert.match(userData.tree, /;barkColor=0.3,0.22,0.15;leafColor=0.24,0.44,0.13$/);
    assert.equal(userData.tree.split(';').length, 50);
    assert.equal(tree.valuesOf(entriesOf(file.format, named(file, 'Tree'))).species, 'oak');
    assert.deepEqual(
      children.map((child) => [child.type, child.userData.treeDerived]),
      [['Mesh', 'trunk'], ['Mesh', 'leaves']], // prettier-ignore
    );
    assert.deepEqual([materials[1].alphaTest, materials[1].side], [0.18, 2]);
    // Add draws a new seed each time.
    setField(file, 'Tree', 'tree.seed', 1);
    const { max } = boundsOf(file, 'Leaves');
    assert.ok(max.y > 8 && max.y < 11.5 && max.x > 3.5 && max.x < 6, max.toArray().join());
    assert.deepEqual(await check(file), []);
  });

  test('a species replaces all but the seed', () => {
    const entries = () => 'seed=-7;branchingMode=whorl;leafColor=1,0,0;mine=kept';
    const { tree: flat } = tree.setField(entries, 'species', 'birch');
    assert.deepEqual(tree.read(() => flat), { seed: -7, ...settingsOf('Birch') }); // prettier-ignore
    assert.match(flat, /mine=kept/);
    assert.match(tree.setField(entries, 'seed', 2 ** 32 - 1).tree, /^seed=-1;/);
  });

  test('the same seed gives the same tree, and another seed another', () => {
    const [file, twin] = [smallTree(), smallTree()];
    const first = saved(file);
    assertOneStep(file, () => setField(file, 'Tree', 'tree.seed', 6));
    setField(twin, 'Tree', 'tree.seed', 6);
    assert.ok(saved(file).equals(saved(twin)));
    setField(file, 'Tree', 'tree.seed', 5);
    assert.ok(saved(file).equals(first));
  });

  test('every parameter changes the tree', () => {
    const picture = (parts) =>
      parts.map(({ surface, maps }) => [surface.position, surface.uv, surface.color, maps.map.key]);
    const broadleaf = { ...settingsOf('Birch'), attractorCount: 30, maxIterations: 12, influenceDistance: 1 };
    const conifer = { ...settingsOf('Pine'), whorlSpacing: 4 };
    for (const [name, field] of Object.entries(TREE_FIELDS)) {
      const base = { seed: 1, ...(field.shown?.(broadleaf) === false ? conifer : broadleaf) };
      const was = base[name];
      const other =
        typeof was === 'number'
          ? (name === 'seed' || !was ? was + 1 : was / 3).toFixed(field.type === 'integer' ? 0 : 4)
          : (Object.keys(field.options ?? {}).find((option) => option !== was) ?? '#102030');
      const changed = grown({ ...base, [name]: typeof was === 'number' ? Number(other) : other });
      assert.throws(
        () => assert.deepEqual(picture(changed).join(), picture(grown(base)).join(), name),
        undefined,
        name,
      );
    }
  });

  test('like trees share their textures, and a recolored one gets its own', () => {
    const file = smallTree();
    restructure(file, 'duplicate', ['Tree']);
    const { textures, materials } = savedValue(file);
    setField(file, 'Tree 2', 'tree.seed', 9);
    assert.deepEqual([savedValue(file).textures, savedValue(file).geometries.length], [textures, 4]);
    assertOneStep(file, () => setField(file, 'Tree 2', 'tree.leafColor', '#cc5500'));
    assert.deepEqual(savedValue(file).materials.slice(0, 2), materials);
    assert.equal(savedValue(file).images.length, 4);
    setField(file, 'Tree 2', 'tree.leafColor', '#407326');
    assert.deepEqual(savedValue(file).textures, textures);
  });

  test("saved meshes are adopted, and a regrowth keeps the user's own texture", () => {
    const value = savedValue(smallTree());
    value.geometries[0].data.attributes.position.array[0] = 123;
    value.textures[0].name = 'my-bark.png';
    const file = open(value);
    transform(file, 'Tree', { position: [4, 0, 0] });
    assert.deepEqual(savedValue(file).geometries, value.geometries);
    setField(file, 'Tree', 'tree.barkColor', '#ffffff');
    assert.deepEqual(savedValue(file).materials, value.materials);
  });

  test('a dragged parameter outdates its tree, and a dragged position does not', () => {
    const file = smallTree();
    const node = named(file, 'Tree');
    const outdatedBy = (intent) => previewIntents(file.format, [{ node: node.handle, ...intent }]).outdated;
    assert.deepEqual(outdatedBy({ kind: 'field', component: 'tree', field: 'trunkHeight', value: 6 }), [node]);
    assert.deepEqual(outdatedBy({ kind: 'transform', change: { position: [1, 0, 0] } }), []);
  });

  test('absurd numbers in a file are held to their range, and check says so', async () => {
    const file = smallTree();
    setEntry(file, 'Tree', 'tree', `${SMALL};trunkHeight=1e30;segmentLength=0;crownRadiusX=-4;leafColor=1,2`);
    const messages = (await check(file)).map(({ message }) => message).join('\n');
    assert.match(messages, /trunkHeight is "1e30".*counts as 50\./);
    assert.match(messages, /segmentLength is "0".*counts as 0.05\./);
    assert.ok(boundsOf(file, 'Tree').max.y < 60);
  });

  test('no mix of extreme parameters gives a NaN or an endless tree (seed 20260817)', () => {
    const extremes = Object.entries(TREE_FIELDS).flatMap(([name, { options, min, max }]) => {
      const values = options ? Object.keys(options) : [min, max];
      return min === undefined && !options ? [] : [[name, fc.constantFrom(...values)]];
    });
    const changes = fc.record(Object.fromEntries(extremes), { requiredKeys: [] });
    const isSound = (species, changed) =>
      grown({ ...settingsOf(species), ...changed, attractorCount: Math.min(changed.attractorCount ?? 100, 400) }).every(
        ({ surface: { position, normal, uv, color } }) =>
          position.length < 2e6 && [position, normal, uv, color].every((values) => values.every(Number.isFinite)),
      );
    fc.assert(fc.property(fc.constantFrom(...Object.keys(SPECIES)), changes, isSound), { seed: 20260817, numRuns: 25 });
  });
});
