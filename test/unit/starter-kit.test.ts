import { decode } from 'jpeg-js';
import assert from 'node:assert/strict';
import { Box3, Group, Raycaster, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { factsOf } from '../../features/packs/model/model-facts';
import { starterFile, starterManifest } from '../support/packs';

/** Each piece is [id, position, yaw in degrees], as stock three.js loads it. Level 0 is the model itself. */
async function assembled(level, ...pieces) {
  const group = new Group();
  for (const [id, position, yaw = 0] of pieces) {
    const { lods } = starterManifest().items.find((item) => item.id === id);
    const bytes = starterFile(`assets/${id}/${lods?.[level - 1]?.file ?? `${id}.glb`}`);
    const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '');
    scene.position.fromArray(position);
    scene.rotation.y = (yaw * Math.PI) / 180;
    group.add(scene);
  }
  group.updateMatrixWorld(true);
  return group;
}

const range = (from, to, step) => Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);
/** Within 3 cm of a joint, and never exactly on it, where a ray could slip between two triangles. */
const across = (joint) => range(joint - 0.0301, joint + 0.03, 0.004);

/** Asserts that a ray along `direction` through each point meets a surface no farther than `reach` behind it. */
function assertClosed(group, points, direction, reach, name) {
  const along = new Vector3(...direction).normalize();
  const isOpen = (point) =>
    !new Raycaster(new Vector3(...point).addScaledVector(along, -2), along, 0, 2 + reach).intersectObject(group).length;
  assert.deepEqual(points.filter(isOpen).slice(0, 3), [], name);
}

const upright = (xs, ys) => xs.flatMap((x) => ys.map((y) => [x, y, 0]));

suite("The starter pack's pieces on their grid", () => {
  const WALLS = ['wall', 'window-wall', 'doorway-wall'];
  const HEIGHTS = [0.005, 0.2, 0.401, 1.1, 2.0, 2.795, 2.805, 2.97];

  for (const level of [0, 1]) {
    test(`leave no slit between walls in a row or in storeys, at level ${level}`, async () => {
      for (const id of WALLS) {
        const row = await assembled(level, ['wall', [-1, 0, 0]], [id, [1, 0, 0], 180]);
        assertClosed(row, upright(across(0), HEIGHTS), [0, 0, 1], 0, id);
        const storeys = await assembled(level, [id, [0, 0, 0]], ['wall', [0, 3, 0]]);
        const joints = upright([-0.99, -0.8, -0.4, 0.001, 0.8, 0.99], [...across(2.8), ...across(3)]);
        assertClosed(storeys, joints, [0, 0, 1], 0, id);
      }
    });

    test(`close a corner on the outside too, at level ${level}`, async () => {
      for (const [id, heights, thickness] of [
        ...WALLS.map((wall) => [wall, HEIGHTS, 0.15]),
        ['fence', [0.3, 0.75], 0.06],
      ]) {
        for (const yaw of [90, 270]) {
          const corner = await assembled(level, [id, [1, 0, 0]], [id, [0, 0, 1], yaw]);
          const outerEdge = heights.map((y) => [-thickness, y, -thickness]);
          assertClosed(corner, outerEdge, [1, 0, 1], 0, id);
          assertClosed(corner, upright(across(0), heights), [1, 0, 1], 0.1, id);
        }
      }
    });

    test(`leave none between floors, between flights of steps or round a door's frame, at level ${level}`, async () => {
      const floors = await assembled(level, ['stone-floor', [-1, 0, 0]], ['plank-floor', [1, 0, 0], 90]);
      const seam = across(0).flatMap((x) => range(-0.99, 0.99, 0.33).map((z) => [x, 0.03, z]));
      assertClosed(floors, seam, [0, -1, 0], 0, 'floors');
      const steps = await assembled(level, ['steps', [-1, 0, 0]], ['steps', [1, 0, 0]]);
      assertClosed(steps, upright([...across(0), 0.7, 1.3], range(0.011, 0.97, 0.045)), [0, 0, -1], 1, 'steps');
      const door = await assembled(level, ['doorway-wall', [0, 0, 0]], ['door', [0, 0, 0]]);
      const frame = [
        ...upright([...across(-0.69), ...across(0.69)], [0.2, 0.4, 2.3]),
        ...upright([0, 0.6], across(2.4)),
      ];
      assertClosed(door, frame, [0, 0, 1], 0, 'door');
    });
  }

  test('keep the level files that the walls of 0.1.0 refer to, which have no piers', () => {
    for (const id of WALLS) assert.equal(factsOf(starterFile(`assets/${id}/${id}.lod1.glb`)).box[3], 1);
  });

  test('have their corners covered by the pillar', async () => {
    const [pillar, wall] = [await assembled(0, ['pillar', [1, 0, 0]]), await assembled(0, ['wall', [0, 0, 0]])];
    assert.ok(new Box3().setFromObject(pillar).max.x > new Box3().setFromObject(wall).max.x);
  });
});

test("The starter pack's grounds are small, and differ no more across their edges than within", () => {
  const grounds = starterManifest().items.filter(({ tags }) => tags.includes('ground'));
  assert.deepEqual(
    grounds.map(({ id }) => id),
    ['grass', 'dirt', 'rock', 'sand', 'snow'],
  );
  for (const { id, file, size } of grounds) {
    const { width, data } = decode(starterFile(file));
    for (const greenAt of [
      (line, i) => data[4 * (i * width + line) + 1],
      (line, i) => data[4 * (line * width + i) + 1],
    ]) {
      const stepBefore = (line) =>
        range(0, width - 1, 1).reduce(
          (sum, i) => sum + Math.abs(greenAt(line, i) - greenAt((line || width) - 1, i)),
          0,
        );
      assert.ok(stepBefore(0) < 1.1 * Math.max(...range(8, width - 1, 8).map(stepBefore)), id);
    }
    assert.ok(size < 150_000, id);
  }
});
