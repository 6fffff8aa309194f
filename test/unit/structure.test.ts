import fc from 'fast-check';
import assert from 'node:assert/strict';
import * as THREE from 'three';
import { applyIntents } from '../../core/model/intents';
import { poseAfter } from '../../core/model/nodes/group-drag';
import { worldMatrixOf } from '../../core/model/nodes/placement';
import { copyOf } from '../../core/model/structure';
import { entity, group, matrix, mesh, pretty, scene, world } from '../support/scenes';
import { add, assertNear, assertRefused, named, open, restructure, savedText, savedValue, undo } from './documents';
import { coordinates, SEED } from './random-edits';

const handleOf = (file, name) => named(file, name).handle;
const worldOf = (file, name) => worldMatrixOf(file.format, named(file, name)).elements;
const namesUnder = (file, name) => file.format.childrenOf(named(file, name)).map(file.format.nameOf);
const move = (file, names, parent, before = undefined) =>
  restructure(file, 'move', names, { parent: handleOf(file, parent), before: before && handleOf(file, before) });
const copy = (file, ...names) =>
  JSON.parse(
    JSON.stringify(
      copyOf(
        file.format,
        names.map((name) => handleOf(file, name)),
      ),
    ),
  );
const paste = (file, content) => applyIntents(file, [{ kind: 'insert', content }]);
const loaded = (file) => new THREE.ObjectLoader().parse(savedValue(file));
const THREEPP = { metadata: { version: 4.5, type: 'Object', generator: 'threepp.ObjectExporter' } };

suite('reparenting', () => {
  test(`keeps a node where it is in the world, or says that three.js will not (seed ${SEED})`, () => {
    const vectors = fc.tuple(coordinates, coordinates, coordinates);
    const sizes = fc.constantFrom([1, 1, 1], [2, 2, 2], [1, -1, 1], [1, 3, 0.5]);
    const poses = fc.tuple(vectors, vectors, sizes).map(([at, turn, size]) =>
      matrix(
        at,
        turn.map((n) => 20 * n),
        size,
      ),
    );
    const holds = (shelf, crate) => {
      const file = open(scene([group('Shelf', [], { matrix: shelf }), mesh('Crate', [0, 0, 0], { matrix: crate })]));
      const { notes } = move(file, ['Crate'], 'Shelf');
      assertNear(worldOf(file, 'Crate'), crate);
      const stock = loaded(file).getObjectByName('Crate');
      stock.updateWorldMatrix(true, false);
      if (notes.length) assert.match(notes[0], /"Crate" is now skewed/);
      else assertNear(stock.matrixWorld.elements, crate, 2e-3);
    };
    fc.assert(fc.property(poses, poses, holds), { seed: SEED });
  });

  test("keeps the node's own text and its handle, and indents it to fit", () => {
    const sceneWith = (...nodes) => pretty(scene(nodes)).replace('"BIG"', '12345678901234567890.10');
    const crate = mesh('Crate', [1, 0, 0], { userData: { serial: 'BIG' } });
    const file = open(
      sceneWith(group('Shelf', undefined, { children: undefined }), crate).replace(/,\s*"children": \[\]/, ''),
    );
    const handle = handleOf(file, 'Crate');
    assert.deepEqual(move(file, ['Crate'], 'Shelf').added, [handle]);
    assert.equal(savedText(file), sceneWith(group('Shelf', [crate])));
  });

  test('reorders several nodes at once, and makes no step if they are there already', () => {
    const file = open(scene([...'ABCD'].map((name) => mesh(name))));
    move(file, ['D', 'B'], 'Scene', 'A');
    assert.deepEqual(namesUnder(file, 'Scene'), [...'BDAC']);
    assert.deepEqual(move(file, ['A'], 'Scene', 'C').edit.changes, []);
    assert.deepEqual(move(file, ['C'], 'Scene').edit.changes, []);
  });

  test('refuses a loop, a flat parent and a linked model', () => {
    const flat = group('Flat', [], { matrix: matrix([0, 0, 0], [0, 0, 0], [1, 0, 1]) });
    const linked = group('Tree', [], { threeppAsset: { path: 'tree.glb' } });
    const file = open(scene([group('Shelf', [mesh('Crate')]), flat, linked]));
    assertRefused(file, () => move(file, ['Shelf'], 'Crate'), /inside itself/);
    assertRefused(file, () => move(file, ['Crate'], 'Flat'), /scale of 0/);
    assertRefused(file, () => move(file, ['Crate'], 'Tree'), /cannot hold other nodes/);
  });
});

suite('grouping', () => {
  test('puts a group at the middle of its nodes, and ungrouping gives the first text again', () => {
    const content = scene([mesh('A', [1, 0, 0]), mesh('B', [3, 2, 0]), mesh('C')]);
    const file = open(content);
    restructure(file, 'group', ['B', 'A']);
    assert.deepEqual(
      [namesUnder(file, 'Scene'), namesUnder(file, 'Group')],
      [
        ['Group', 'C'],
        ['A', 'B'],
      ],
    );
    assert.deepEqual(worldOf(file, 'Group').slice(12, 15), [2, 1, 0]);
    assert.deepEqual(worldOf(file, 'B'), matrix([3, 2, 0]));
    restructure(file, 'ungroup', ['Group']);
    assert.equal(savedText(file), pretty(content));
  });

  test('never dissolves a mesh, and says when settings go with a group', () => {
    const cart = group('Cart', [mesh('Body', [0, 0, 0], { children: [mesh('Lid')] })], {
      userData: { physics: 'mass=2' },
    });
    const file = open(scene([cart]));
    assertRefused(file, () => restructure(file, 'ungroup', ['Body']), /"Body" is not a group/);
    assert.match(restructure(file, 'ungroup', ['Cart']).notes[0], /settings and clips of "Cart"/);
  });
});

suite('duplicating', () => {
  test('puts a copy with its own uuid and name next to the node, sharing its geometry', () => {
    const file = open(scene([mesh('Crate 7', [1, 2, 3], { userData: { a: [1] } }), mesh('Last')]));
    restructure(file, 'duplicate', ['Crate 7']);
    const { object, geometries } = savedValue(file);
    const [first, second] = object.children;
    assert.notEqual(second.uuid, first.uuid);
    assert.deepEqual(second, { ...first, uuid: second.uuid, name: 'Crate 8' });
    assert.equal(geometries.length, 4);
  });

  test('gives a rigged model bones, a skeleton and clips of its own', () => {
    const bone = Object.assign(new THREE.Bone(), { name: 'Hip' });
    const skin = Object.assign(new THREE.SkinnedMesh(new THREE.BoxGeometry()), { name: 'Skin' });
    const rig = Object.assign(new THREE.Group(), { name: 'Rig' }).add(bone, skin);
    skin.bind(new THREE.Skeleton([bone]));
    const track = new THREE.VectorKeyframeTrack(`${bone.uuid}.position`, [0, 1], [0, 0, 0, 0, 4, 0]);
    rig.animations = [new THREE.AnimationClip('Rise', 1, [track])];
    const file = open(JSON.parse(JSON.stringify(new THREE.Scene().add(rig))));
    restructure(file, 'duplicate', ['Rig']);

    const [first, second] = loaded(file).children;
    assert.equal(second.getObjectByName('Skin').skeleton.bones[0], second.getObjectByName('Hip'));
    const mixer = new THREE.AnimationMixer(second);
    mixer.clipAction(second.animations[0]).play();
    mixer.update(0.5);
    assert.deepEqual(
      [first, second].map((each) => each.getObjectByName('Hip').position.y),
      [0, 2],
    );
  });

  test("gives a world's entities and lights ids of their own, and leaves Bloom's counters alone", () => {
    const lights = [
      { id: 'light_1', name: 'Lamp', kind: 'point', position: [0, 3, 0], color: [1, 1, 1], intensity: 1, range: 5 },
    ];
    const file = open(world([entity('Rock'), entity('Tree')], { lights, metadata: { nextEntityId: '7' } }));
    restructure(file, 'duplicate', ['Lamp', 'Rock']);
    const saved = savedValue(file);
    const ids = [...saved.entities, ...saved.lights].map(({ id, name }) => `${id} ${name}`);
    assert.match(ids.join(), /^id-Rock Rock,ent_\w{8} Rock 2,id-Tree Tree,light_1 Lamp,light_\w{8} Lamp 2$/);
    assert.deepEqual(saved.metadata, { nextEntityId: '7' });
  });
});

suite('pasting', () => {
  test("never changes the other scene's entry of the same uuid, and shares an equal one", () => {
    const source = open(scene([mesh('Crate')]));
    const target = open(scene([mesh('Own')], { materials: [{ uuid: 'clay', type: 'MeshBasicMaterial', color: 255 }] }));
    const before = savedText(target);
    const { edit } = paste(target, copy(source, 'Crate'));
    const [own, pasted] = loaded(target).children;
    assert.deepEqual([own.material.color.getHex(), pasted.material.color.getHex()], [255, 0xd08b52]);
    assert.equal(own.geometry, pasted.geometry);
    undo(target, edit);
    assert.equal(savedText(target), before);
  });

  test('spells out what threepp assumes, so that three.js draws the same', () => {
    const geometries = [{ uuid: 'cube', type: 'CapsuleGeometry', radius: 1, length: 3 }];
    const lamp = { uuid: 'lamp', type: 'PointLight', name: 'Lamp', color: 0, intensity: 1, distance: 0 };
    const target = open(scene([]));
    paste(target, copy(open(scene([mesh('Pill'), lamp], { ...THREEPP, geometries })), 'Scene'));
    const [{ geometry }, { decay }] = loaded(target).children;
    assert.deepEqual([geometry.parameters.height, geometry.parameters.radialSegments, decay], [3, 16, 1]);
  });

  test('makes a legacy geometry modern in another scene, and leaves it as it is in its own', () => {
    const data = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], faces: [0, 0, 1, 2] };
    const legacy = {
      metadata: { version: 4.3, type: 'Object' },
      geometries: [{ uuid: 'cube', type: 'Geometry', data }],
    };
    const [source, target] = [open(scene([mesh('Old')], legacy)), open(scene([]))];
    paste(target, copy(source, 'Old'));
    assert.equal(loaded(target).children[0].geometry.attributes.position.count, 3);
    paste(source, copy(source, 'Old'));
    assert.deepEqual(savedValue(source).geometries, legacy.geometries);
  });
});

suite('adding', () => {
  test('gives stock three.js every shape, light and camera, and threepp only those that it keeps', () => {
    const file = open(scene([]));
    // Content and joints are made of these, and have tests of their own.
    const plain = file.format.addables.filter(({ section }) => /Shape|Light|Camera/i.test(section));
    for (const { id } of plain) add(file, id);
    const types = loaded(file).children.map(({ type, geometry }) => (type === 'Mesh' ? geometry.type : type));
    assert.ok(plain.length > 20);
    assert.equal(new Set(types).size, plain.length);
    const threepp = open(scene([], THREEPP));
    assertRefused(threepp, () => add(threepp, 'dodecahedron'), /cannot hold a dodecahedron/);
  });
});

suite('a drag of several nodes', () => {
  const still = { position: [2, 0, 0], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] };
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

  test('turns them about the pivot, or each where it stands', () => {
    assertNear(poseAfter(still, matrix(), { turn: quarterTurn, pivot: [1, 0, 0] }).position, [1, 0, -1]);
    assert.deepEqual(poseAfter(still, matrix(), { turn: quarterTurn }).position, [2, 0, 0]);
  });

  test('turns the same way in the world under a mirrored parent', () => {
    const parent = matrix([0, 0, 0], [0, 0, 0], [-1, 1, 1]);
    const { quaternion } = poseAfter(still, parent, { turn: quarterTurn });
    const nose = new THREE.Vector3(0, 0, 1).applyQuaternion(new THREE.Quaternion(...quaternion));
    assertNear(nose.applyMatrix4(new THREE.Matrix4().fromArray(parent)).toArray(), [1, 0, 0]);
  });

  test('stretches a turned node along whichever of its own axes points that way', () => {
    const stretch = { factors: [3, 1, 1], frame: [0, 0, 0, 1] };
    const { position, scale } = poseAfter({ ...still, quaternion: quarterTurn }, matrix(), {
      stretch,
      pivot: [0, 0, 0],
    });
    assertNear([...position, ...scale], [6, 0, 0, 1, 1, 3]);
  });
});

suite('the name of a duplicate', () => {
  test(`is the next free one after its original's, whatever came and went before (seed ${SEED})`, () => {
    const steps = fc.array(fc.tuple(fc.constantFrom('duplicate', 'duplicate', 'delete'), fc.nat()), { maxLength: 12 });
    const law = fc.property(steps, (edits) => {
      const numbers = new Set([2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 14, 15, 16]);
      const file = open(scene([...numbers].map((number) => group(`Box ${number}`))));
      for (const [kind, lot] of edits) {
        let number = [...numbers][lot % numbers.size];
        applyIntents(file, [{ kind, nodes: [handleOf(file, `Box ${number}`)] }]);
        if (kind === 'delete') numbers.delete(number);
        else {
          while (numbers.has(number)) number++;
          numbers.add(number);
        }
      }
      const names = savedValue(file).object.children.map(({ name }) => name);
      assert.deepEqual(names.sort(), [...numbers].map((number) => `Box ${number}`).sort());
    });
    fc.assert(law, { seed: SEED, numRuns: 60 });
  });
});
