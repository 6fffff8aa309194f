import fc from 'fast-check';
import assert from 'node:assert/strict';
import * as three from 'three';
import { MAX_FILE_BYTES } from '../../core/document/limits';
import { newFile } from '../../core/model/formats/starters';
import { applyIntents } from '../../core/model/intents';
import { shapeVertices } from '../../core/model/scene-format/geometry-limits';
import { flatTerrain, HUGE_SPHERE, nestedScene } from '../support/oversized';
import { entity, group, matrix, mesh, pretty, scene, world } from '../support/scenes';
import { assertRefused, change, check, named, open, remove, restructure, saved, savedText, undo } from './documents';
import { ENCODINGS } from './formatting';
import { build } from './pictures';

const TOO_DEEP = /nested more than 600 deep/;
const TOO_LONG = /over 500 MB/;
const insert = (file, content, parent = undefined) => applyIntents(file, [{ kind: 'insert', content, parent }]);
const errorsOf = async (file) =>
  (await check(file)).filter(({ severity }) => severity === 'error').map(({ message }) => message);

suite('nothing that we write fails to open', () => {
  test('no edit nests nodes deeper than a file may, and one that just fits opens', () => {
    const file = open(JSON.stringify(nestedScene(600, [group('Pair', [mesh('Half')])])));
    const [tip, above] = [named(file, 'Tip').handle, named(file, 'Level 599').handle];
    assertRefusedQuickly(() => applyIntents(file, [{ kind: 'add', addable: 'box', at: [0, 0, 0], parent: tip }]));
    assertRefusedQuickly(() => restructure(file, 'group', ['Level 2']));
    assertRefusedQuickly(() => restructure(file, 'move', ['Pair'], { parent: above }));
    assertRefusedQuickly(() => insert(file, scene([group('Pasted', [mesh('Inner')])]), above));
    restructure(file, 'move', ['Half'], { parent: above });
    assert.equal(named(open(saved(file)), 'Half').depth, 600);

    function assertRefusedQuickly(act) {
      const before = savedText(file);
      assert.throws(act, TOO_DEEP);
      assert.ok(savedText(file) === before && JSON.stringify(file.format.tree.root.value) === before);
    }
  });

  test('a new file is no deeper than that either', () => {
    assert.equal(named(open(newFile(nestedScene(600))), 'Tip').depth, 600);
    assert.throws(() => newFile(nestedScene(601)), TOO_DEEP);
  });

  test('a document knows the size of its file after any edit and undo, in every encoding', () => {
    for (const [name, { encode }] of Object.entries(ENCODINGS)) {
      const file = open(encode(pretty(scene([mesh('Crate'), group('Kiste ä', [mesh('Lid')])]))));
      const checked = (result) => (assert.equal(file.document.size, saved(file).length, name), result);
      const steps = [
        () => change(file, 'Crate', { kind: 'entry', key: 'заметка', value: { text: '€ 😀', list: [1, 2] } }),
        () => restructure(file, 'move', ['Crate'], { parent: named(file, 'Lid').handle }).edit,
        () => change(file, 'Lid', { kind: 'rename', name: 'Крышка' }),
        () => remove(file, 'Kiste ä'),
      ];
      const edits = steps.map((step) => checked(step()));
      for (const edit of edits.reverse()) checked(undo(file, edit));
    }
  });

  test('an edit that would pass 500 MB is refused whole, and one that reaches it is made', () => {
    const file = open(scene([mesh('Crate'), mesh('Lid')]));
    // As if a large image were there.
    file.document.size = MAX_FILE_BYTES - 3;
    const rename = (from, name) => ({ kind: 'rename', node: named(file, from).handle, name });
    assertRefused(file, () => applyIntents(file, [rename('Crate', 'Crate 1'), rename('Lid', 'Lid 1')]), TOO_LONG);
    assertRefused(file, () => restructure(file, 'duplicate', ['Lid']), TOO_LONG);
    applyIntents(file, [rename('Crate', 'Crate 12')]);
    assert.equal(file.document.size, MAX_FILE_BYTES);
  });

  test('text that is too long for a string is refused before it is put together', () => {
    // Each of the lines would be indented by 120 kB.
    const file = open(JSON.stringify(scene([mesh('Crate')])).replace('{', `{\n${' '.repeat(60_000)}`));
    const value = Array.from({ length: 10_000 }, () => ({}));
    assertRefused(
      file,
      () => file.document.edit('', (draft) => draft.set(file.format.tree.root, ['metadata'], value)),
      TOO_LONG,
    );
  });

  test('the last entity stays in a damaged world that nothing else marks as one', () => {
    const file = open({ entities: [entity('Crate')] });
    assertRefused(file, () => remove(file, 'Crate'), /no longer be recognized as a world/);
  });

  test('vertices take one line in a file that gives each number its own, and a matrix follows the file', () => {
    const array = Array.from({ length: 18 }, (_, i) => i / 4);
    const data = { attributes: { position: { itemSize: 3, type: 'Float32Array', array } } };
    const file = open(pretty(scene([mesh('Crate')])));
    const geometries = [{ uuid: 'scan', type: 'BufferGeometry', data }];
    insert(file, scene([mesh('Scan', [0, 0, 0], { geometry: 'scan' })], { geometries }));
    assert.ok(savedText(file).includes(`"array": ${JSON.stringify(array)}`));
    assert.doesNotMatch(savedText(file), /"matrix": \[1/);
  });
});

suite('a shape that is too large to build', () => {
  const side = fc.integer({ min: 3, max: 20 });
  const outline = () =>
    new three.Shape().absarc(0, 0, 2, 0, Math.PI).lineTo(-2, -1).bezierCurveTo(-1, -2, 1, -2, 2, -1);
  const path = () => new three.CatmullRomCurve3([0, 1, 2].map((x) => new three.Vector3(x, x * x, 0)));
  const profile = (count) => Array.from({ length: count }, (_, y) => new three.Vector2(1, y));
  const SHAPES = {
    Box: (a, b, c) => [1, 1, 1, a, b, c],
    Sphere: (a, b) => [1, a, b],
    Plane: (a, b) => [1, 1, a, b],
    Ring: (a, b) => [1, 2, a, b],
    Torus: (a, b) => [1, 0.4, a, b],
    TorusKnot: (a, b) => [1, 0.4, a, b],
    Cylinder: (a, b, c) => [1, 1, 1, a, b, c % 2 === 0],
    Cone: (a, b) => [1, 1, a, b],
    Circle: (a) => [1, a],
    Capsule: (a, b, c) => [1, 1, a, b, c],
    Tetrahedron: (a) => [1, a],
    Octahedron: (a) => [1, a],
    Dodecahedron: (a) => [1, a],
    Icosahedron: (a) => [1, a],
    Polyhedron: (a) => [[1, 0, 0, 0, 1, 0, 0, 0, 1], [0, 1, 2], 1, a],
    Lathe: (a, b) => [profile(a), b],
    Tube: (a, b) => [path(), 20 * a, 1, b],
    Shape: (a) => [outline(), 4 * a],
    Extrude: (a, b, c) => [outline(), { curveSegments: 4 * a, steps: b, bevelSegments: c }],
  };

  test('the estimate is within a tenth of what three.js builds, for every kind (seed 15)', () => {
    for (const [kind, argumentsFor] of Object.entries(SHAPES)) {
      const agrees = (...sides) => {
        const geometry = new three[`${kind}Geometry`](...argumentsFor(...sides));
        const { geometries, shapes = [] } = new three.Mesh(geometry).toJSON();
        const estimate = shapeVertices(geometries[0], new Map(shapes.map((shape) => [shape.uuid, shape])));
        const { count } = geometry.attributes.position;
        assert.ok(Math.abs(estimate / count - 1) < 0.1, `${kind}: ${estimate} for ${count}`);
      };
      fc.assert(fc.property(side, side, side, agrees), { seed: 15, numRuns: 5 });
    }
  });

  test('is a Problem and a box, however it is spelled, until it has fewer segments', async () => {
    const spellings = [{}, { type: 'SphereBufferGeometry' }, { widthSegments: '32000', heightSegments: [16000] }];
    for (const spelling of spellings) {
      const content = scene([mesh('Globe')], { geometries: [{ ...HUGE_SPHERE, ...spelling }] });
      const file = open(content);
      assert.match((await errorsOf(file)).join(), /would have 512,048,001 vertices, and the limit is 6,000,000/);
      const { warnings, meshes, follow } = await build(content);
      assert.match(warnings.join(), /"Globe" is shown as a box.*512,048,001 vertices/);
      const [entry] = file.format.entries('geometries');
      follow(file.document.edit('', (draft) => draft.set(entry, ['widthSegments'], 3)));
      assert.equal(meshes('Globe')[0].geometry.attributes.position.count, 4 * 16001);
    }
  });

  test('many that are too large together are boxes, and the small ones beside them are drawn', async () => {
    const names = Array.from({ length: 20 }, (_, i) => `globe ${i}`);
    const globes = names.map((uuid) => ({ ...HUGE_SPHERE, uuid, widthSegments: 1999, heightSegments: 1999 }));
    const content = scene([mesh('Crate'), ...names.map((name) => mesh(name, [0, 0, 0], { geometry: name }))]);
    content.geometries.push(...globes);
    const errors = await errorsOf(open(content));
    assert.equal(errors.length, 20);
    assert.match(errors[0], /80,000,\d+ vertices in all, and the limit is 25,000,000/);
    const { warnings, object } = await build(content);
    assert.deepEqual([warnings.length, object('Crate').isMesh], [20, true]);
  });

  test('an attribute that three.js would read without end is a Problem and a box', async () => {
    for (const damage of [{ itemSize: 0 }, { array: 3e8 }, { array: { length: 3e8 } }]) {
      const position = { itemSize: 3, type: 'Float32Array', array: [0, 0, 0], ...damage };
      const geometries = [{ uuid: 'cube', type: 'BufferGeometry', data: { attributes: { position } } }];
      const content = scene([mesh('Scan')], { geometries });
      assert.match((await errorsOf(open(content))).join(), /not a list, or an item size below 1/);
      assert.match((await build(content)).warnings.join(), /"Scan" is shown as a box/);
    }
  });

  test('instances that are counted but not there are a Problem and a box', async () => {
    const instanceMatrix = { itemSize: 16, type: 'Float32Array', array: matrix() };
    const content = scene([mesh('Crowd', [0, 0, 0], { type: 'InstancedMesh', count: 6e7, instanceMatrix })]);
    const fault = /counts 60,000,000 instances, but has matrices for 1/;
    assert.match((await errorsOf(open(content))).join(), fault);
    assert.match((await build(content)).warnings.join(), fault);
  });

  test('drawing a shape that is extruded along a path leaves its entry as it was', async () => {
    const { geometries, shapes } = new three.Mesh(
      new three.ExtrudeGeometry(outline(), { extrudePath: path() }),
    ).toJSON();
    const content = JSON.parse(
      pretty(scene([mesh('Rail', [0, 0, 0], { geometry: geometries[0].uuid })], { geometries, shapes })),
    );
    assert.deepEqual((await build(content)).format.tree.root.value, content);
  });

  test('a terrain of 2050 a side is a Problem and a box, until it is resampled', async () => {
    assert.deepEqual(await errorsOf(open(world([], { terrain: flatTerrain(2049, 2) }))), []);
    const content = world([], { terrain: flatTerrain(2, 2050) });
    const file = open(content);
    const fault = /2 × 2050 vertices, and the limit is 2049 a side/;
    assert.match((await errorsOf(file)).join(), fault);
    assert.match((await build(content)).warnings.join(), fault);
    const [{ handle }] = file.format.tree.recordsAt(file.format.root, 'terrain');
    applyIntents(file, [{ kind: 'resizeTerrain', node: handle, size: { width: 2, depth: 2049 } }]);
    assert.deepEqual(await errorsOf(file), []);
  });
});
