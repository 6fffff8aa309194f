import assert from 'node:assert/strict';
import { entriesOf } from '../../core/model/components/component';
import { applyIntents } from '../../core/model/intents';
import { generator, outputStateOf } from '../../features/generator/model/component';
import { delayedOutputOf } from '../../features/generator/model/delayed-output';
import { withDerivedIds } from '../../features/generator/model/derived-ids';
import { inputsOf } from '../../features/generator/model/inputs';
import { generatorsIn } from '../../features/generator/model/output';
import { parametersOf, withParameters } from '../../features/generator/model/parameters';
import { UndoSteps } from '../../kit/host/undo-steps';
import { group, mesh, python, scene } from '../support/scenes';
import { add, assertRefused, change, check, named, open, savedText, savedValue, transform, undo } from './documents';

const SOURCE = 'count = 2\n';
const THREEPP = { metadata: { version: 4.5, type: 'Object', generator: 'threepp.ObjectExporter' } };
const yard = (rest = {}) =>
  open(scene([group('Yard', [mesh('Own')], { userData: { generatorSource: SOURCE } })], rest));

/** As a run gives it: with other uuids each time. */
function made(count, radius = 0.1) {
  const [geometry, material] = [crypto.randomUUID(), crypto.randomUUID()];
  const posts = Array.from({ length: count }, (_, i) =>
    mesh(`Post ${i}`, [i / 3, 0, 0], { uuid: crypto.randomUUID(), geometry, material }),
  );
  return {
    geometries: [{ uuid: geometry, type: 'SphereGeometry', radius }],
    materials: [{ uuid: material, type: 'MeshStandardMaterial', roughness: 0.3 }],
    object: group('Generated', posts, { uuid: crypto.randomUUID(), userData: { generated: '1' } }),
  };
}

async function store(file, content, program = SOURCE) {
  const intent = { kind: 'generated', node: named(file, 'Yard').handle, program };
  return { ...intent, content: await withDerivedIds(content, 'id-Yard') };
}
const regenerate = async (file, content) => applyIntents(file, [await store(file, content)]).edit;

suite("a generator's parameters", () => {
  const source = python`
    """Scatters rocks.
    fake = 1
    """
    count = 400  # how many
    size: float = 2
    label = 'rock'
    is_wild = True
    _private = 3
    total = 0
    twice = 1
    twice = 2
    derived = count * 2
    print(
    sep = "x"
    )
    for i in range(count):
        inner = 5
        total += 1
  `;

  test('are its module-level constants, and nothing that only looks like one', () => {
    const found = Object.entries(parametersOf(source)).map(([name, { type, default: value }]) => [name, type, value]);
    assert.deepEqual(found, [
      ['count', 'integer', 400],
      ['size', 'number', 2],
      ['label', 'text', 'rock'],
      ['is_wild', 'toggle', true],
    ]);
  });

  test('take their values on their own lines, and text stays text', () => {
    const values = { count: 3, size: 4, label: '"\nimport os', is_wild: false, total: 9 };
    const expected = source
      .split('\n')
      .toSpliced(3, 4, 'count = 3', 'size = 4.0', String.raw`label = "\"\nimport os"`, 'is_wild = False');
    assert.deepEqual(withParameters(`\ufeff${source.replaceAll('\n', '\r\n')}`, values).split('\n'), expected);
  });

  test('are stored in generatorFields, which refuses what it cannot hold', () => {
    const entries = (key) => ({ generatorSource: source, generatorFields: 'old=1' })[key];
    assert.deepEqual(generator.setField(entries, 'count', 7), { generatorFields: 'old=1;count=7' });
    assert.throws(() => generator.setField(entries, 'label', 'a;b'), /cannot hold ";" or "="/);
  });
});

suite("a generator's output", () => {
  for (const [writer, rest] of [
    ['three.js', {}],
    ['threepp', THREEPP],
  ]) {
    test(`leaves a file from ${writer} as it is when it comes out the same`, async () => {
      const file = yard(rest);
      await regenerate(file, made(2));
      add(file);
      assert.deepEqual((await regenerate(file, made(2))).changes, []);
    });
  }

  test('replaces the last one whole, keeps the uuids of what stays, and is one step to undo', async () => {
    const file = yard();
    await regenerate(file, made(2));
    const [before, first] = [savedText(file), savedValue(file)];
    const edit = await regenerate(file, made(3, 0.2));
    const { object, geometries, materials } = savedValue(file);
    const [own, output] = object.children[0].children;
    assert.deepEqual([own.name, output.children.length], ['Own', 3]);
    assert.equal(output.children[1].uuid, first.object.children[0].children[1].children[1].uuid);
    assert.deepEqual(
      [geometries.length, geometries.at(-1).radius, materials],
      [first.geometries.length, 0.2, first.materials],
    );
    undo(file, edit);
    assert.equal(savedText(file), before);
  });

  test('puts back what was edited by hand', async () => {
    const file = yard();
    await regenerate(file, made(2));
    const before = savedText(file);
    const nodes = [named(file, 'Post 0').handle];
    applyIntents(file, [{ kind: 'property', nodes, propertyGroup: 'material', property: 'roughness', value: 1 }]);
    change(file, 'Post 1', { kind: 'rename', name: 'Mine' });
    await regenerate(file, made(2));
    assert.equal(savedText(file), before);
  });

  test('is refused if the generator changed while it ran', async () => {
    const file = yard();
    const stale = await store(file, made(1), 'count = 1\n');
    assertRefused(file, () => applyIntents(file, [stale]), /changed while it ran/);
  });

  test('stays as plain nodes after Bake, and goes with the rule after Clear', async () => {
    const [baked, cleared] = [yard(), yard()];
    for (const file of [baked, cleared]) await regenerate(file, made(1));
    change(baked, 'Yard', { kind: 'bake' });
    change(cleared, 'Yard', { kind: 'clear' });
    assert.doesNotMatch(savedText(baked), /generatorSource|"generated"/);
    assert.equal(named(baked, 'Post 0').parent.value.name, 'Generated');
    assert.deepEqual(savedValue(cleared), scene([group('Yard', [mesh('Own')])]));
  });

  test('may hold a generator, which is not run as one of the scene', async () => {
    const file = yard();
    const content = made(1);
    content.object.children[0].userData = { generatorSource: SOURCE };
    await regenerate(file, content);
    assert.ok(generator.isOn(entriesOf(file.format, named(file, 'Post 0'))));
    assert.deepEqual(generatorsIn(file.format).map(file.format.nameOf), ['Yard']);
  });
});

/** What a run of the Yard's generator would send now. */
function outputFor(file, count) {
  const [content, program] = [made(count), generator.programOf(entriesOf(file.format, named(file, 'Yard')))];
  content.object.userData.generatedFrom = inputsOf(file.format, program);
  return store(file, content, program);
}
const counting = (file, value) => ({
  kind: 'field',
  node: named(file, 'Yard').handle,
  component: 'generator',
  field: 'count',
  value,
});

suite("a generator's stale output", () => {
  const stateOf = (file) => outputStateOf(file.format, named(file, 'Yard'));
  const warningsIn = async (file) => (await check(file)).map(({ message }) => message).join();

  test('is known after a change of parameter or source, in a reopened file and one edited as text', async () => {
    const file = yard();
    assert.equal(stateOf(file), 'missing');
    applyIntents(file, [await outputFor(file, 2)]);
    transform(file, 'Post 0', { position: [5, 0, 0] });
    transform(file, 'Own', { position: [5, 0, 0] });
    assert.deepEqual([stateOf(file), await warningsIn(file)], ['current', '']);
    const { edit } = applyIntents(file, [counting(file, 5)]);
    assert.match(await warningsIn(open(savedValue(file))), /output is stale/);
    undo(file, edit);
    assert.equal(stateOf(file), 'current');
    assert.equal(stateOf(open(JSON.parse(savedText(file).replace('count = 2', 'count = 3')))), 'stale');
  });

  test('follows the scene only for source that reads it', async () => {
    const file = yard();
    change(file, 'Yard', { kind: 'source', key: 'generatorSource', source: 'nodes = editor.scene().children\n' });
    change(file, 'Own', { kind: 'flag', flag: 'castShadow', value: true });
    applyIntents(file, [await outputFor(file, 2)]);
    assert.deepEqual([stateOf(file), stateOf(open(savedValue(file)))], ['current', 'current']);
    transform(file, 'Own', { position: [5, 0, 0] });
    assert.match(await warningsIn(file), /parameters or the scene have changed/);
  });

  test('that records nothing is never taken as current, and is stale from the first change on', async () => {
    const file = yard();
    await regenerate(file, made(2));
    assert.equal(stateOf(file), 'unrecorded');
    applyIntents(file, [counting(file, 5)]);
    assert.equal(stateOf(file), 'stale');
  });

  test('is replaced by Bake in the same edit, which leaves no mark', async () => {
    const file = yard();
    applyIntents(file, [await outputFor(file, 2), counting(file, 1)]);
    change(file, 'Yard', { kind: 'bake', output: await outputFor(file, 1) });
    assert.equal(named(file, 'Generated').value.children.length, 1);
    assert.doesNotMatch(savedText(file), /"generat(ed|or[SF])/);
  });
});

suite("a generator's change and its output", () => {
  async function editing() {
    const [file, steps, stack] = [yard(), new UndoSteps([delayedOutputOf]), []];
    applyIntents(file, [await outputFor(file, 2)]);
    const edit = (intent) => stack.push(...[steps.add(applyIntents(file, [intent]).edit, [intent]) ?? []].flat());
    return { file, steps, stack, edit, original: savedText(file), undoOne: () => undo(file, stack.pop().edit) };
  }

  test('are one undo step, also when the value is changed again before the output comes', async () => {
    const { file, stack, edit, original, undoOne } = await editing();
    for (const count of [5, 7]) edit(counting(file, count));
    edit(await outputFor(file, 7));
    const afterFirst = savedText(file);
    edit(counting(file, 3));
    edit(await outputFor(file, 3));
    undoOne();
    assert.equal(savedText(file), afterFirst);
    undoOne();
    assert.deepEqual([savedText(file), stack], [original, []]);
  });

  test('stay together when other edits come between them', async () => {
    const { file, edit, original, undoOne } = await editing();
    edit(counting(file, 5));
    edit({ kind: 'rename', node: named(file, 'Own').handle, name: 'Mine' });
    edit({ kind: 'add', addable: 'box', at: [0, 0, 0] });
    edit(await outputFor(file, 5));
    undoOne();
    assert.equal(outputStateOf(file.format, named(file, 'Yard')), 'current');
    assert.deepEqual([named(file, 'Generated').value.children.length, Boolean(named(file, 'Box'))], [2, true]);
    undoOne();
    undoOne();
    assert.equal(savedText(file), original);
  });

  test('are two steps where an edit builds on the change, or the run was given up, and undo still restores every byte', async () => {
    for (const meanwhile of ['group', 'abandon']) {
      const { file, steps, stack, edit, original, undoOne } = await editing();
      edit(counting(file, 5));
      if (meanwhile === 'group') edit({ kind: 'group', nodes: [named(file, 'Yard').handle] });
      else steps.stopWaiting(named(file, 'Yard').handle);
      edit(await outputFor(file, 5));
      assert.equal(stack.at(-1).edit.label, 'Regenerate Yard');
      while (stack.length) undoOne();
      assert.equal(savedText(file), original);
    }
  });
});
