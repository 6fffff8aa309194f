import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Box3, Matrix4, Quaternion, Ray, Vector3 } from 'three';
import { OBB } from 'three/addons/math/OBB.js';
import { footingAt } from '../../kit/editor/tools/footing';
import { restingPose, restingPoseOn } from '../../kit/editor/tools/resting';
import { firstHit, trianglesIn } from '../../viewer/picking';
import { RenderScene } from '../../viewer/render-scene';
import { fromRoot } from '../support/places';
import { entity, world } from '../support/scenes';
import { assertNear, assetsOf, open } from './documents';

const slab = (name, position, halfExtents) => entity(name, position, { userData: { halfExtents } });

async function viewOf(value) {
  const drawing = new RenderScene(open(value).format, { assets: assetsOf(), warn() {} }, () => {});
  await drawing.graph.settled();
  return {
    cast: (ray, skips) => firstHit(drawing, ray, skips),
    trianglesIn: (...query) => trianglesIn(drawing, ...query),
  };
}

/** The heights for a pointer above each [x, z], on a grid of 1 m. */
async function snappedHeights(value, ...places) {
  const view = await viewOf(value);
  return places.map(([x, z]) => {
    const hit = view.cast(new Ray(new Vector3(x, 9, z), new Vector3(0, -1, 0)));
    return footingAt(view, hit, new Vector3(Math.round(x), hit.point.y, Math.round(z)), 1);
  });
}

suite('a snapped point', () => {
  const room = world([
    slab('Ground', [0, -0.5, 0], '9, 0.5, 9'),
    slab('Tile', [0, 0.03, 0], '2, 0.03, 2'),
    slab('Low wall', [5, 0.4, 0], '0.15, 0.4, 2'),
    slab('Shelf', [-5.4, 3, 0], '0.2, 0.1, 2'),
  ]);

  test("is as high on a floor's edge from either side, and on top within it", async () =>
    assertNear(await snappedHeights(room, [1, 1.9], [1, 2.1], [1, 1.2]), [0, 0, 0.06]));

  test('neither climbs a wall beside the pointer nor falls far', async () =>
    assertNear(await snappedHeights(room, [5.3, 0], [-5.4, 0]), [0, 3.1]));

  test('follows a slope up and down', async () => {
    const terrain = { width: 2, depth: 2, cellSize: 8, origin: [0, 0, 0], heights: [0, 4, 0, 4] };
    assertNear(await snappedHeights(world([], { terrain }), [3.6, 2], [4.4, 2]), [2, 2], 0.02);
  });
});

suite('A placed model', () => {
  const SOLIDS = [
    ['Ground', [0, -0.5, 0], [9, 0.5, 9]],
    ['West wall', [-3.1, 1.5, 0], [0.1, 1.5, 3.2]],
    ['North wall', [0, 1.5, -3.1], [3.2, 1.5, 0.1]],
    ['Pole', [1, 1.5, -1], [0.02, 1.5, 0.02]],
  ];
  const room = world(SOLIDS.map(([name, position, half]) => slab(name, position, half.join(', '))));
  const boxOf = (min, max) => new Box3(new Vector3(...min), new Vector3(...max));
  const CRATE = boxOf([-0.5, 0, -0.4], [0.5, 1, 0.4]);
  const EYE = new Vector3(2.5, 4, 2.5);
  let view;
  suiteSetup(async () => (view = await viewOf(room)));

  const poseOf = (position, yaw = 0, scale = 1) => ({
    position,
    quaternion: [0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)],
    scale: [scale, scale, scale],
  });
  function placed(toward, { bounds = CRATE, yaw = 0, scale = 1, step = 0 } = {}) {
    const hit = view.cast(new Ray(EYE, new Vector3(...toward).sub(EYE).normalize()));
    return restingPose(view, bounds, poseOf(hit.point.toArray(), yaw, scale), { hit, step });
  }
  const endsAt = (toward, options, expected) => assertNear(placed(toward, options).position, expected, 0.003);

  test('stays where it was put in the open, and stands on its underside unless that is only roots', () => {
    endsAt([-1, 0, 1], {}, [-1, 0, 1]);
    endsAt([-1, 0, 1], { bounds: boxOf([-1, -1, -1], [1, 1, 1]), scale: 0.5 }, [-1, 0.5, 1]);
    endsAt([-1, 0, 1], { bounds: boxOf([-1, -0.3, -1], [1, 5, 1]) }, [-1, 0, 1]);
  });

  test('rests against the wall that was hit, however it is turned, and not in the floor', () => {
    endsAt([-3, 1, 0], {}, [-2.5, 1, 0]);
    endsAt([-3, 1, 0], { yaw: Math.PI / 2 }, [-2.6, 1, 0]);
    endsAt([-3, 0.2, 0], { bounds: boxOf([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]) }, [-2.5, 0.5, 0]);
  });

  test('moves out of a wall or a corner that it was put beside, by no more than it must', () => {
    endsAt([-2.95, 0, 0], {}, [-2.5, 0, 0]);
    endsAt([-2.9, 0, -2.95], {}, [-2.5, 0, -2.6]);
  });

  test('takes the first grid point before a wall when it is snapped, however it is turned', () => {
    endsAt([-3, 1, 0.2], { step: 1 }, [-2, 0, 0]);
    endsAt([-2.7, 0, 0], { step: 0.3 }, [-2.4, 0, 0]);
    endsAt([-2.7, 0, -2.7], { step: 0.3, yaw: Math.PI / 2 }, [-2.4, 0, -2.4]);
    endsAt([-2.7, 0, 0], { step: 0.3, yaw: Math.PI / 4 }, [-2.1, 0, 0]);
  });

  test('leaves a wall when it is snapped, be it a lamp post, a tree, a bed or a car', () => {
    const sized = (x, y, z) => ({ step: 0.5, bounds: boxOf([-x / 2, 0, -z / 2], [x / 2, y, z / 2]) });
    endsAt([-2.9, 0, 1], sized(0.4, 2.55, 0.4), [-2.4, 0, 1]);
    endsAt([-2.9, 0, 1], sized(2.3, 6, 2.3), [-1.4, 0, 1]);
    endsAt([-2.9, 0, 1], sized(1.6, 0.6, 2.1), [-1.9, 0, 1]);
    endsAt([-2.9, 0, 2], sized(1.8, 1.4, 4.3), [-1.9, 0, 2]);
  });

  test('is neither hidden in a thick wall nor put behind a thin one by snapping', async () => {
    for (const [x, halfThickness] of [
      [0, 0.3],
      [0.25, 0.02],
    ]) {
      const walled = await viewOf(
        world([slab('Ground', [0, -0.5, 0], '9, 0.5, 9'), slab('Wall', [x, 1.5, 0], `${halfThickness}, 1.5, 5`)]),
      );
      const hit = walled.cast(new Ray(new Vector3(0.4, 9, 0), new Vector3(0, -1, 0)));
      const vase = boxOf([-0.1, 0, -0.1], [0.1, 0.5, 0.1]);
      assertNear(restingPose(walled, vase, poseOf([0, 0, 0]), { hit, step: 1 }).position, [1, 0, 0]);
    }
  });

  test('of the starter pack stays on the line of a wall if it is tagged as part of the kit, and else leaves it', async () => {
    const { items } = JSON.parse(fs.readFileSync(fromRoot('media/starter-pack/manifest.json'), 'utf8'));
    const jambs = [-1.68, 1.68].map((x) => slab('Jamb', [x + 10, 1.5, 0], '1, 1.5, 0.15'));
    const lintel = slab('Lintel', [10, 2.7, 0], '0.68, 0.3, 0.15');
    const walled = await viewOf(world([slab('Wall', [0, 1.5, 0], '5, 1.5, 0.15'), ...jambs, lintel]));
    for (const { name, box, tags } of items.filter((item) => item.box)) {
      const at = [name === 'Door' ? 10 : 0, 0, 0];
      const { position } = restingPose(walled, boxOf(box.slice(0, 3), box.slice(3)), poseOf(at), {
        step: 1,
        pointer: new Vector3(at[0], 0, 0.3),
      });
      assert.equal(position.join() === at.join(), tags.includes('kit'), name);
    }
  });

  test('keeps its grid point if it is as tall as what it meets', async () => {
    const low = await viewOf(world([slab('Low wall', [0, 0.5, 0], '0.5, 0.5, 0.1')]));
    assertNear(restingPose(low, CRATE, poseOf([0.5, 0, 0]), { step: 0.5 }).position, [0.5, 0, 0]);
  });

  test("is inside nothing and on the pointer's side of each wall, by three.js's own oriented boxes", () => {
    const within = (min, max) => fc.double({ min, max, noNaN: true });
    const isClear = (toward, yaw, scale) => {
      const { position, quaternion } = placed(toward, { yaw, scale });
      const own = new OBB(
        new Vector3(0, scale / 2, 0),
        CRATE.getSize(new Vector3())
          .multiplyScalar(scale / 2)
          .subScalar(0.003),
      );
      own.center.add(new Vector3(...position));
      own.rotation.setFromMatrix4(new Matrix4().makeRotationFromQuaternion(new Quaternion(...quaternion)));
      for (const [name, middle, half] of SOLIDS)
        assert.ok(!own.intersectsOBB(new OBB(new Vector3(...middle), new Vector3(...half))), name);
      assert.ok(position[0] > -3 && position[2] > -3);
    };
    const toward = fc.oneof(
      fc.tuple(within(-2.99, 1.5), fc.constant(0), within(-2.99, 0)),
      fc.tuple(fc.constant(-3), within(0, 2.5), within(-2.99, 2)),
    );
    fc.assert(fc.property(toward, within(0, 6.3), within(0.2, 1.8), isClear), { seed: 1, numRuns: 300 });
  });

  test('is not scattered where it would reach into a wall', () => {
    const fits = (x) => restingPoseOn(view, CRATE, poseOf([x, 0, 0])) !== undefined;
    assert.deepEqual([-2.6, -2.4].map(fits), [false, true]);
  });
});
