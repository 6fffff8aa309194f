// A world's instance is judged by a fresh reading of the saved file, and by the same edit of the same parts unpacked.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { invert } from '../../core/document/edit';
import { UserError } from '../../core/errors';
import { presentFile } from '../../core/model/formats/open';
import { nodeRefsIn } from '../../core/model/node-refs';
import { findNode, pathLabelOf } from '../../core/model/nodes/find-node';
import { nodesUnder } from '../../core/model/nodes/format';
import { newEntity } from '../../core/model/world-format/entities';
import { Library } from '../../core/model/world-format/library';
import { problemsIn } from '../../core/model/world-format/repair';
import { expandFile } from '../../core/prefabs/expand';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { instanceDiagnostics } from '../../core/prefabs/lost-overrides';
import { overridesToApply } from '../../core/prefabs/prefab-intents';
import { prefabFrom } from '../../features/world/model/make-prefab';
import { gate, gateAt } from '../support/gates';
import { entity, world } from '../support/scenes';
import { merged } from './comparing';
import { assertNear, assetsOf, instanceOf, open, prefab, prefabChild, savedText, savedValue } from './documents';
import { build } from './pictures';
import { SEED } from './random-edits';

const pathOf = (id) => `prefabs/${id}.prefab.json`;
const HEAVY = { 'prefabOverride/id-Leaf': 'Leaf', 'prefabOverride/id-Leaf/userData/physics/mass': '7' };
const wall = () =>
  prefab('wall', [gateAt('Inner', [1, 0, 0], HEAVY), prefabChild('hedge', [0, 0, 2], instanceOf('hedge'))]);

async function opened(value, ...others) {
  const prefabs = [gate(), wall(), prefab('hedge', [prefabChild('bush')]), ...others];
  const files = {
    'editor.project.json': { prefabsDir: 'prefabs' },
    ...Object.fromEntries(prefabs.map((each) => [pathOf(each.id), each])),
  };
  const assets = assetsOf(files);
  const [file, library] = [await ExpandedFile.open(open(value), assets), new Library(assets)];
  await library.read();
  const node = (path) => findNode(file.format, path);
  const change = (path, intent) =>
    file.edit([{ node: node(path).handle, nodes: [node(path).handle], ...intent }], library);
  const reread = async () => file.useSources(await file.sources.refreshed(file.links, assets));
  return { file, files, assets, library, node, change, reread };
}

const yard = () =>
  world([
    gateAt('West', [-9, 0, 0]),
    entity('Keep', [5, 0, 0], { ...instanceOf('wall'), tint: [1, 0, 0, 1], tags: ['stone'] }),
    entity('Frame', [0, 0, 9], { userData: { physics: 'body=static' } }),
    entity('Hedge', [0, 0, 4], instanceOf('hedge')),
  ]);
const setMass = (value) => ({ kind: 'field', component: 'physics', field: 'mass', value });
const massOf = ({ value }) => /mass=(\d+)/.exec(value.userData.physics)[1];
const jointsOf = ({ format }) =>
  nodeRefsIn(format)
    .map((ref) => [ref.node, ref.target].map((handle) => pathLabelOf(format, format.tree.find(handle))).join(' → '))
    .sort();

suite("a world's prefab instances", () => {
  test('bring parts with names and userData, and are drawn as Bloom would draw them', async () => {
    const { file, node, assets } = await opened(yard());
    assert.deepEqual([massOf(node('West/Leaf')), massOf(node('Keep/Inner/Leaf'))], ['5', '7']);
    assert.deepEqual(
      [node('West/Leaf').value.userData.script, node('Keep/Inner/Step').value.tags],
      ['scripts/gate.py', ['stone']],
    );
    assert.deepEqual(file.format.childrenOf(node('Hedge')), []);
    assert.deepEqual(jointsOf(file), ['Keep/Inner/Leaf → Keep/Inner/Frame', 'West/Leaf → West/Frame']);
    const [stored, expanded] = await Promise.all(
      [yard(), file.format.root.value].map(async (value) => {
        const looks = [];
        (await build(value, { assets })).graph.scene.traverse(
          (part) => part.isMesh && looks.push(...part.matrixWorld.elements, ...part.material.color),
        );
        return looks;
      }),
    );
    assert.equal(expanded.length, 9 * 19);
    assertNear(expanded, stored);
  });

  test('keep an override through a rename in the prefab, and list one whose part is gone', async () => {
    const { file, files, node, change, reread } = await opened(yard());
    change('West/Leaf', setMass(9));
    change('West/Leaf', { kind: 'entry', key: 'note', value: 'null' });
    change('West/Leaf', { kind: 'removeComponent', component: 'script' });
    const [leaf, { handle }] = [files[pathOf('gate')].children[1], node('West/Leaf')];
    Object.assign(leaf, { name: 'Door', userData: { ...leaf.userData, physics: 'body=dynamic;mass=1;friction=0.1' } });
    await reread();
    assert.deepEqual(
      [node('West/Door').handle, node('West/Door').value.userData],
      [handle, { physics: 'body=dynamic;mass=9;friction=0.1', joint: 'type=fixed', jointBody: 'Frame', note: 'null' }],
    );

    Object.assign(leaf, { id: 'other', name: 'Leaf' });
    await reread();
    assert.match(
      instanceDiagnostics(file.format, node('West'))[0].message,
      /"West" overrides "Leaf", which prefabs.gate\.prefab\.json no longer has/,
    );
    change('West/Step', { kind: 'rename', name: 'Sill' });
    change('West', { kind: 'mendOverrides', how: 'reattach' });
    assert.deepEqual([massOf(node('West/Leaf')), instanceDiagnostics(file.format, node('West'))], ['9', []]);
    change('West', { kind: 'revertOverrides' });
    assert.deepEqual(savedValue(file.stored), yard());
  });

  test('give their overrides to the prefab', async () => {
    const { file, node, change } = await opened(yard());
    change('Keep/Inner/Leaf', setMass(9));
    change('Keep/Inner', { kind: 'rename', name: 'Postern' });
    const { path, overrides } = overridesToApply(file.stored.format, file.format, node('Keep'));
    const source = await opened(wall());
    source.file.edit([{ kind: 'applyOverrides', overrides }]);
    const [{ name, userData }] = savedValue(source.file.stored).children;
    assert.deepEqual(
      [path, name, userData],
      [pathOf('wall'), 'Postern', { ...HEAVY, 'prefabOverride/id-Leaf/userData/physics/mass': '9' }],
    );
  });

  test('keep overrides and joints when they are unpacked, and made into a prefab again', async () => {
    const { file, files, assets, library, node, change } = await opened(yard());
    change('Keep/Inner/Leaf', { kind: 'field', component: 'physics', field: 'friction', value: 0.25 });
    change('Keep', { kind: 'unpack' });
    assert.equal(node('Inner/Leaf').value.userData.physics, 'body=dynamic;mass=7;friction=0.25');
    assert.match(change('Inner', { kind: 'unpack' }).notes[0], /The name "Frame" was taken/);
    assert.deepEqual(jointsOf(file), ['Leaf → Frame 2', 'West/Leaf → West/Frame']);

    const nodes = [node('Frame 2')];
    files[pathOf('post')] = prefabFrom(file, nodes, 'Post', library).prefab;
    const instance = { ...newEntity({ prefabRef: 'post' }), name: 'Post' };
    await file.editPrepared([{ kind: 'pack', nodes: [nodes[0].handle], instance }], assets, library);
    assert.deepEqual(jointsOf(file), ['Leaf → Post/Frame 2', 'West/Leaf → West/Frame']);
  });

  test('merge by field, and conflict where one side takes away what the other changes', () => {
    const [mass, key] = ['prefabOverride/id-Leaf/userData/physics/mass', 'prefabOverride/id-Leaf/userData/physics'];
    const having = (entries) =>
      world([gateAt('West', [0, 0, 0], entries && { 'prefabOverride/id-Leaf': 'Leaf', ...entries })]);
    const linesOf = (theirs) => merged(having(), having({ [mass]: '9' }), having(theirs)).lines;
    assert.deepEqual(linesOf({ [`${key}/friction`]: '1' }), []);
    assert.deepEqual(linesOf({ [mass]: '7' }), ['West › Leaf › Physics: mass changed two ways']);
    assert.equal(linesOf({ [key]: 'null' }).length, 1);
  });

  test('keep their overrides while a nested prefab is missing', async () => {
    const { file, files, node, change, reread } = await opened(yard());
    change('Keep/Inner/Leaf', setMass(9));
    delete files[pathOf('gate')];
    await reread();
    assert.deepEqual(instanceDiagnostics(file.format, node('Keep')), []);
    assert.throws(() => change('Keep', { kind: 'unpack' }), /may be for .*gate\.prefab\.json, which is missing/);
    change('Keep/Inner', { kind: 'rename', name: 'Postern' });
    files[pathOf('gate')] = gate();
    await reread();
    assert.equal(massOf(node('Keep/Postern/Leaf')), '9');
  });

  test('refuse a cycle by its files, and parts past the limit', async () => {
    const ring = prefab('ring', [entity('Link', [0, 0, 0], instanceOf('ring'))]);
    const many = (id, used) =>
      prefab(
        id,
        Array.from({ length: 70 }, (_, i) => entity(`Part ${i}`, [0, 0, 0], instanceOf(used))),
      );
    const { assets } = await opened(yard(), ring, many('row', 'hedge'), many('field', 'row'), many('land', 'field'));
    const using = (id, length = 1) =>
      expandFile(world(Array.from({ length }, (_, i) => entity(`${i}`, [0, 0, 0], instanceOf(id)))), assets);
    await assert.rejects(using('ring'), /contains itself: prefabs.ring\.prefab\.json → prefabs.ring\.prefab\.json/);
    await assert.rejects(using('land'), /land\.prefab\.json makes more than 10000 parts/);
    await assert.rejects(using('field', 60), /more than 500,000 parts/);
  });

  test(`agree with their page and their saved file after any edits, which undo to the first bytes (seed ${SEED})`, async () => {
    const EDITS = [
      (n) => setMass(n + 1),
      (n) => ({ kind: 'rename', name: ['Frame', 'Leaf', 'A/B'][n % 3] }),
      (n) => ({
        kind: 'entry',
        key: ['a/~b', 'physics'][n % 2],
        value: [undefined, 'null', '\\null', 'x=1', ''][n % 5],
      }),
      (n) => ({ kind: n % 2 ? 'addComponent' : 'removeComponent', component: ['physics', 'joint', 'script'][n % 3] }),
      (n) => ({ kind: 'transform', change: { position: [n, 0, 0] } }),
      (n) => ({ kind: 'tag', tag: 'a', isOn: n % 2 === 0 }),
      (n) => ({ kind: 'entityField', field: ['prefabRef', 'id'][n % 2], value: ['gate', 'wall', 'hedge'][n % 3] }),
      () => ({ kind: 'move', parent: 0 }),
      ...['duplicate', 'delete', 'unpack', 'revertOverrides'].map((kind) => () => ({ kind })),
    ];
    const plain = (value) => JSON.parse(JSON.stringify(value));
    const steps = fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.nat(99), fc.nat(29)), { minLength: 8 });
    const law = fc.asyncProperty(fc.constantFrom(yard, wall), steps, async (start, run) => {
      const { file, assets, library } = await opened(start());
      const { tree } = file.format;
      const page = presentFile(structuredClone(tree.root.value), tree.handles());
      const assertAgree = async (patches) => {
        for (const patch of structuredClone(patches)) page.tree.apply(patch);
        assert.deepEqual([page.tree.root.value, page.tree.handles()], [tree.root.value, tree.handles()]);
        assert.deepEqual(plain(tree.root.value), plain(await expandFile(savedValue(file.stored), assets)));
        assert.doesNotMatch(savedText(file.stored), /"prefab(Parts?|Instance|Overrides)"/);
        assert.deepEqual(problemsIn(file.stored.format), []);
      };
      const history = [];
      for (const [make, pick, n] of run) {
        const [nodes, text] = [nodesUnder(file.format).slice(1), savedText(file.stored)];
        if (!nodes.length) break;
        const { handle, value } = nodes[pick % nodes.length];
        const [intent, alone] = [
          make(n),
          open(world([{ ...entity('Any'), name: value.name, userData: value.userData ?? {} }])),
        ];
        let outcome;
        try {
          outcome = file.edit(
            [
              {
                ...intent,
                ...(/^(dup|del|unp|move|tag|entityF)/.test(intent.kind) ? { nodes: [handle] } : { node: handle }),
              },
            ],
            library,
          );
        } catch (error) {
          assert.ok(error instanceof UserError && savedText(file.stored) === text, error.stack);
        }
        await assertAgree(outcome?.patches ?? []);
        if (!outcome) continue;
        history.push({ text, edit: outcome.edit });
        if (!value.prefabPart || !/entry|field|Component/.test(intent.kind)) continue;
        new ExpandedFile(alone).edit([{ ...intent, node: 1 }]);
        const settingsOf = ({ userData }) =>
          Object.entries(userData)
            .map(([key, text]) => [key, text.split(';').sort()])
            .sort();
        assert.deepEqual(settingsOf(tree.find(handle).value), settingsOf(savedValue(alone).entities[0]));
      }
      for (const { text, edit } of history.reverse()) {
        await assertAgree(file.apply(invert(edit)));
        assert.equal(savedText(file.stored), text);
      }
    });
    await fc.assert(law, { seed: SEED, numRuns: 60 });
  });
});
