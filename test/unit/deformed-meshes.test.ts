import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as THREE from 'three';
import { Highlights } from '../../webview/review/highlights';
import { sample } from '../support/places';
import { group, matrix, mesh, scene } from '../support/scenes';
import { add, assertNear, assetsOf, open, transform } from './documents';
import { build } from './pictures';

const floats = (itemSize, array) => ({ itemSize, type: 'Float32Array', array });
const position = floats(3, [0, 0, 0, 1, 0, 0, 0, 1, 0]);
const onBone = (index) => ({
  skinIndex: floats(4, Array(3).fill([index, 0, 0, 0]).flat()),
  skinWeight: floats(4, Array(3).fill([1, 0, 0, 0]).flat()),
});
const triangle = (data) => [{ uuid: 'cube', type: 'BufferGeometry', data }];

/** The triangle follows a bone that has risen by 2, in a rig that stands 5 to the right. */
function rigged(attributes = onBone(0)) {
  const skin = mesh('Skin', [0, 0, 0], { type: 'SkinnedMesh', skeleton: 'bones', bindMatrix: matrix() });
  const bone = group('Bone', [], { type: 'Bone', matrix: matrix([0, 2, 0]) });
  return scene([group('Rig', [skin, bone], { matrix: matrix([5, 0, 0]) })], {
    geometries: triangle({ attributes: { position, ...attributes } }),
    skeletons: [{ uuid: 'bones', bones: ['id-Bone'], boneInverses: [matrix()] }],
  });
}

function assertCornerAt(object, [x, y]) {
  const ray = new THREE.Raycaster(new THREE.Vector3(x + 0.2, y + 0.2, 9), new THREE.Vector3(0, 0, -1));
  assertNear(new THREE.Box3().setFromObject(object).min.toArray(), [x, y, 0]);
  assert.equal(ray.intersectObject(object, false).length, 1);
}

/** What a review lays over a mesh: its shell and its edges. */
function assertHighlightedAt(object, [x, y]) {
  const highlights = new Highlights();
  highlights.show([{ tone: 'added', isFaint: false, finish: 'solid', parts: [object] }], undefined);
  assertNear(new THREE.Box3().setFromObject(highlights).min.toArray(), [x, y, 0]);
  for (const { geometry } of highlights.children) assert.deepEqual(geometry.morphAttributes, {});
}

suite('a deformed mesh', () => {
  test('is measured and picked where its bones put it, through every edit', async () => {
    const [file, picture] = [open(rigged()), await build(rigged())];
    assertCornerAt(picture.object('Skin'), [5, 2]);
    assertHighlightedAt(picture.object('Skin'), [5, 2]);
    picture.follow(add(file).edit);
    assertCornerAt(picture.object('Skin'), [5, 2]);
    for (const [name, place, corner] of [
      ['Bone', [0, 7, 0], [5, 7]],
      ['Rig', [-3, 0, 0], [-3, 7]],
      ['Skin', [40, 0, 0], [-3, 7]],
    ]) {
      picture.follow(transform(file, name, { position: place }));
      assertCornerAt(picture.object('Skin'), corner);
    }
    const [skeleton] = file.format.entries('skeletons');
    picture.follow(file.document.edit('Rebind', (draft) => draft.set(skeleton, ['boneInverses', 0, 13], -1)));
    assertCornerAt(picture.object('Skin'), [-3, 6]);
  });

  test('is a plain mesh when its weights are missing or name no bone', async () => {
    for (const attributes of [{}, onBone(3)]) assertCornerAt((await build(rigged(attributes))).object('Skin'), [5, 0]);
  });

  test('takes its morph influences, and none for a target that the list leaves out', async () => {
    const shift = (x) => floats(3, [x, 0, 0, x, 0, 0, x, 0, 0]);
    const geometries = triangle({
      attributes: { position },
      morphAttributes: { position: [shift(4), shift(9)] },
      morphTargetsRelative: true,
    });
    const face = (
      await build(scene([mesh('Face', [0, 0, 0], { morphTargetInfluences: [0.5] })], { geometries }))
    ).object('Face');
    assert.deepEqual(face.morphTargetInfluences, [0.5, 0]);
    assertHighlightedAt(face, [2, 0]);
    const ray = new THREE.Raycaster(new THREE.Vector3(2.2, 0.2, 9), new THREE.Vector3(0, 0, -1));
    assert.equal(ray.intersectObject(face).length, 1);
  });

  test('in a linked model is measured and picked where that stands', async function () {
    const assets = assetsOf({ 'fox.glb': fs.readFileSync(sample(this, 'packs/assets/Fox.glb')) });
    const fox = group('Fox', [], {
      matrix: matrix([10, 0, 0], [0, 0, 0], [0.01, 0.01, 0.01]),
      threeppAsset: { path: 'fox.glb' },
    });
    const [skin] = (await build(scene([fox]), { assets })).meshes('Fox');
    const bounds = new THREE.Box3().setFromObject(skin);
    assertNear([bounds.getCenter(new THREE.Vector3()).x, bounds.max.z - bounds.min.z], [10, 1.55], 0.01);
    assert.ok(
      new THREE.Raycaster(new THREE.Vector3(10, 5, 0), new THREE.Vector3(0, -1, 0)).intersectObject(skin).length,
    );
  });
});
