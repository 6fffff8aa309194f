// Each shortcut for large scenes, against the plain way.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Matrix4, Mesh, Ray, Raycaster, ShaderLib, TorusKnotGeometry, Vector3 } from 'three';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { invert, patchesOf } from '../../core/document/edit';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { countUsers } from '../../core/model/properties/entries';
import { LeanMesh } from '../../core/scene/objects/lean-objects';
import { isShown } from '../../viewer/objects';
import { firstHit } from '../../viewer/picking';
import { RenderScene } from '../../viewer/render-scene';
import { ScriptChanges } from '../../viewer/script-changes';
import { castAtMesh } from '../../viewer/triangle-runs';
import { openRows } from '../../webview/panels/hierarchy/open-rows';
import { largeScene } from '../support/large-scene';
import { mesh, scene } from '../support/scenes';
import { assetsOf, named, open } from './documents';
import { SEED } from './random-edits';

const text = JSON.stringify(largeScene(700));

const INTENTS = [
  (node) => ({ kind: 'transform', node, change: { position: [null, 3, null] } }),
  (node) => ({ kind: 'transform', node, change: { scale: [-1, null, null] } }),
  (node) => ({ kind: 'flag', node, flag: 'visible', value: false }),
  (node) => ({ kind: 'duplicate', nodes: [node] }),
  (node) => ({ kind: 'delete', nodes: [node] }),
  (node) => ({ kind: 'group', nodes: [node] }),
];
const steps = fc.array(fc.tuple(fc.constantFrom(...INTENTS), fc.nat()), { minLength: 4, maxLength: 4 });

/** Calls `check` at the start, after each of some random edits, and after each undo. `prepare` gives it its subject. */
function holdsThroughEdits(prepare, check) {
  const property = fc.property(steps, (chosen) => {
    const [file, view] = [open(text), open(text).format];
    const subject = prepare(view);
    const show = (edit) => {
      for (const patch of patchesOf(edit)) {
        const effect = view.tree.apply(patch);
        subject.apply?.(effect);
      }
      check(subject, view);
    };
    check(subject, view);
    const edits = chosen.map(([intentFor, lot]) => {
      const nodes = nodesUnder(file.format).slice(1);
      // Squared, to favour the groups near the top.
      const { edit } = applyIntents(file, [intentFor(nodes[Math.floor(((lot % 97) / 97) ** 2 * nodes.length)].handle)]);
      show(edit);
      return edit;
    });
    for (const edit of edits.reverse()) show(invert(edit));
  });
  fc.assert(property, { seed: SEED, numRuns: 4 });
}

const drawingOf = (format) => new RenderScene(format, { assets: assetsOf(), warn() {} }, () => {});

const describe = (geometry, { elements }, color, roughness) =>
  `${geometry.id} ${Float32Array.from(elements.slice(12, 15))} ${Float32Array.of(...color, roughness)}`;
const describeMesh = ({ geometry, matrixWorld, material }) =>
  describe(geometry, matrixWorld, material.color, material.roughness);

/** What a renderer would draw, with each instance's surface read as its shader reads it. */
function drawn(drawing) {
  const [meshes, calls] = [[], []];
  const visit = (object) => {
    if (!object.isMesh || !object.layers.isEnabled(0)) return;
    calls.push(object);
    if (!object.isInstancedMesh) return meshes.push(describeMesh(object));
    const shader = { ...ShaderLib.standard, uniforms: {} };
    object.material.onBeforeCompile(shader);
    for (let i = 0; i < object.count; i++) {
      const at = object.instanceColor && 8 * (object.instanceColor.getZ(i) - 1) * 2 ** 23;
      const { color, roughness } = object.material;
      const tint = shader.uniforms.palette?.value.image.data.slice(at, at + 4) ?? [...color, roughness];
      meshes.push(describe(object.geometry, object.getMatrixAt(i, new Matrix4()), tint.slice(0, 3), tint[3]));
    }
  };
  drawing.whileRendering(() => drawing.graph.scene.traverseVisible(visit));
  return { meshes: meshes.sort(), calls: calls.length };
}

const shownMeshes = ({ parts }) => [...parts].filter((part) => part.isMesh && isShown(part));
const assertDrawsAll = (drawing) =>
  assert.deepEqual(drawn(drawing).meshes, shownMeshes(drawing).map(describeMesh).sort());

suite('large scenes', () => {
  test('200 materials that differ in color and finish take one draw call for each geometry', () => {
    assert.equal(drawn(drawingOf(open(text).format)).calls, 50);
  });

  test(`every shown mesh is drawn once, in its place and its color, through edits (seed ${SEED})`, () => {
    holdsThroughEdits(drawingOf, assertDrawsAll);
  });

  test(`a pick finds what three.js's Raycaster finds, through edits (seed ${SEED})`, () => {
    holdsThroughEdits(drawingOf, (drawing) => {
      const meshes = shownMeshes(drawing);
      for (const target of meshes.filter((_, i) => i % 60 === 0)) {
        const caster = new Raycaster(new Vector3(40, 6, 30));
        caster.ray.lookAt(new Vector3(0.2, 0.1, 0).applyMatrix4(target.matrixWorld));
        caster.layers.enableAll();
        const [expected] = caster.intersectObjects(meshes, false);
        assert.equal(firstHit(drawing, caster.ray)?.node, drawing.graph.nodeOf(expected?.object));
      }
    });
  });

  test("a script's changes to one material show on its meshes alone, and Stop takes them back", () => {
    const file = open(
      scene(['A', 'B', 'C', 'D'].map((name, i) => mesh(name, [i, 0, 0], i > 1 && { material: 'slate' }))),
    );
    const drawing = drawingOf(file.format);
    const [first, played] = [drawn(drawing), new ScriptChanges(drawing)];
    played.apply([
      { op: 'node', id: 1, handle: named(file, 'A').handle },
      { op: 'member', id: 2, owner: 1, key: 'material' },
      { op: 'set', id: 2, key: 'roughness', value: 0.25 },
    ]);
    assertDrawsAll(drawing);
    assert.deepEqual([first.calls, drawn(drawing).calls], [1, 1]);
    played.apply([{ op: 'set', id: 2, key: 'envMapIntensity', value: 3 }]);
    assertDrawsAll(drawing);
    assert.deepEqual(drawing.instancer.group.children.map(({ material }) => material.envMapIntensity).sort(), [1, 3]);
    played.undo();
    assert.deepEqual(drawn(drawing).meshes, first.meshes);
  });

  test("the palette's places are all there in three.js's shader", () => {
    const drawing = drawingOf(open(scene([mesh('A'), mesh('B')])).format);
    const shader = { ...ShaderLib.physical, uniforms: {} };
    drawing.whileRendering(() => drawing.instancer.group.children[0].material.onBeforeCompile(shader));
    assert.match(shader.vertexShader, /#define instanceColor tint/);
    assert.match(shader.fragmentShader, /= vGlow\.rgb[^]*#define roughness[^]*#define metalness/);
  });

  test('a lean mesh has all that a mesh has, and shares none of it', () => {
    const real = Object.assign(new Mesh(), { matrixAutoUpdate: false });
    const [lean, other] = ['a', 'b'].map((uuid) => new LeanMesh(uuid, real.geometry, real.material));
    const plain = (value) => JSON.stringify(value);
    for (const key of Object.getOwnPropertyNames(real).filter((each) => !/^(id|uuid)$/.test(each)))
      assert.equal(plain(lean[key]), plain(real[key]), key);
    lean.rotation.y = 1;
    other.userData = { kind: 'door' };
    assert.deepEqual([lean.quaternion.y, other.quaternion.y, lean.userData], [Math.sin(0.5), 0, {}]);
    assert.deepEqual([other.clone() instanceof Mesh, other.clone().userData], [true, { kind: 'door' }]);
  });

  test(`a ray meets a dense mesh where three.js says (seed ${SEED})`, () => {
    const knot = new Mesh(new TorusKnotGeometry(1, 0.4, 200, 16));
    knot.matrixWorld.makeScale(2, 1, 3).setPosition(1, 2, 3);
    seededRandom(SEED);
    const somewhere = (reach) => new Vector3(...[1, 2, 3].map((middle) => middle + reach * (seededRandom() - 0.5)));
    let count = 0;
    for (let i = 0; i < 40; i++) {
      if (i === 20) knot.geometry.rotateX(1);
      const caster = Object.assign(new Raycaster(), { ray: new Ray(somewhere(20)).lookAt(somewhere(3)) });
      const [found, expected] = [[], []];
      castAtMesh(knot, caster, found);
      knot.raycast(caster, expected);
      assert.deepEqual(...[found, expected].map((hits) => hits.map(({ faceIndex }) => faceIndex)));
      count += found.length;
    }
    assert.ok(count > 20);
  });

  test(`the hierarchy's rows are those of a walk of the open branches, through edits (seed ${SEED})`, () => {
    let turn = 0;
    holdsThroughEdits(
      (format) => format,
      (format) => {
        const nodes = nodesUnder(format);
        const isOpen = ({ handle }) => handle === format.root.handle || (handle + (turn >> 1)) % 11 > 0;
        const walk = (node, depth, place, siblings) => {
          const children = format.childrenOf(node);
          const row = { node, depth, isExpanded: children.length ? isOpen(node) : undefined, place, siblings };
          const inside = isOpen(node) ? children.map((child, i) => walk(child, depth + 1, i + 1, children.length)) : [];
          return [row, ...inside.flat()];
        };
        const [rows, expected] = [
          openRows(format, new Set(nodes.filter(isOpen).map(({ handle }) => handle))),
          walk(format.root, 0, 1, 1),
        ];
        const plain = (list) => list.map(({ node, ...rest }) => JSON.stringify([node.handle, rest]));
        assert.equal(rows.length, expected.length);
        for (const start of [0, 1, 37, expected.length - 3, expected.length + 5].filter((each) => each >= 0))
          assert.deepEqual(plain(rows.slice(start, start + 40)), plain(expected.slice(start, start + 40)));
        const indices = new Map(expected.map(({ node }, i) => [node, i]));
        for (const node of nodes) assert.equal(rows.indexOf(node), indices.get(node) ?? -1);
        turn++;
      },
    );
  });

  test(`the count of a material's users follows edits (seed ${SEED})`, () => {
    holdsThroughEdits(
      (format) => format,
      (format) => {
        const uses = nodesUnder(format).map(({ value }) => value.material);
        for (const { uuid } of format.holder.value.materials)
          assert.equal(countUsers(format, 'material').get(uuid) ?? 0, uses.filter((used) => used === uuid).length);
      },
    );
  });
});

suite('Large scenes: bytes that are joined in steps', () => {
  const heavy = `\uFEFF${JSON.stringify(scene([mesh('Crate', [0, 0, 0], { userData: { pad: 'é'.repeat(3e6) } })]))}`;
  const rename = (file, from, name) => applyIntents(file, [{ kind: 'rename', node: named(file, from).handle, name }]);

  test('the thread does other work meanwhile, and an edit made then is not lost', async () => {
    const file = open(heavy);
    rename(file, 'Crate', 'Box');
    await file.document.prepareBytes();
    assert.ok(Buffer.from(heavy.replace('"name":"Crate"', '"name":"Box"')).equals(file.document.bytes()));
    assert.deepEqual(file.document.utf8(), file.document.bytes().subarray(3));

    rename(file, 'Box', 'Chest');
    setTimeout(() => rename(file, 'Chest', 'Barrel'));
    await file.document.prepareBytes();
    assert.ok(Buffer.from(heavy.replace('"name":"Crate"', '"name":"Barrel"')).equals(file.document.bytes()));
  });
});
