import assert from 'node:assert/strict';
import { Euler, Quaternion, Vector3 } from 'three';
import { entity, group, matrix, mesh, python, world } from '../support/scenes';
import { assertNear, play, scripted, withHelpers } from './playing';
import { assertExit } from './shell';

const ANGLES = [0.3, -0.7, 1.1];
const ORDERS = ['XYZ', 'YZX', 'ZXY', 'XZY', 'YXZ', 'ZYX'];
const turned = (order = 'XYZ') => new Quaternion().setFromEuler(new Euler(...ANGLES, order));

const MOVER = python`
  class Mover:
      def start(self, obj):
          arm, hand, toy = find("Arm"), find("Hand"), find("Toy")
          report("authored", arm.position, arm.rotation, arm.scale)
          report("world", hand.get_world_position(), hand.get_world_scale(), hand.get_world_quaternion())
          arm.position.y += 10
          report("moved parent", hand.get_world_position())

          live, given = toy.position, V(1, 2, 3)
          toy.position = given
          given.x = 99
          toy.position += V(1, 1, 1)
          report("live", live, toy.get_world_position())

          for order in threepp.RotationOrder:
              toy.rotation.order = order
              toy.rotation.set(${ANGLES.join()})
              quaternion = threepp.Quaternion().set_from_euler(toy.rotation)
              drawn = toy.get_world_quaternion()
              toy.quaternion = threepp.Quaternion()
              toy.quaternion = quaternion
              report(order.name, quaternion, drawn, toy.rotation)

          walker = find("Walker")
          walker.rotate_y(math.pi / 2)
          walker.translate_z(2)
          walker.visible = False
          report("walker", walker.position, walker.rotation)
          report("tree", hand.parent is arm, arm.children == [hand], editor.scene().parent, find("Nobody"), hand.uuid, walker.visible)
          report("user data", [hand.get_user_data(key) for key in ("note", "count", "absent")])
          report("mistakes", [raised(action) for action in (
              lambda: setattr(toy, "position", (1, 2, 3)),
              lambda: setattr(toy.position, "x", "far"),
              lambda: setattr(toy, "postion", V()),
          )])

          a, b = V(1, 2, 3), V(-2, 0.5, 4)
          report("maths", a + b, a - b, a * 2, a.clone().cross(b), a.dot(b), a.clone().normalize(), a.clone().lerp(b, 0.25), V().normalize())
          report("turns", a.clone().apply_quaternion(quaternion), threepp.Quaternion().slerp(quaternion, 0.3))

      def update(self, dt):
          if editor.time.steps == 30:
              self.ballast = bytearray(100_000_000)
          find("Runner").position.x += dt
          find("Lost").position.x = math.nan

      def stop(self):
          report("end", find("Runner").get_world_position(), find("Lost").get_world_position())
`;

suite('play: transforms', () => {
  let run, seen;
  suiteSetup(async () => {
    const hand = mesh('Hand', [1, 0, 0], { userData: { note: 'é', count: 3 } });
    const arm = group('Arm', [hand], { matrix: matrix([1, 2, 3], [0, 120, 0], [2, 2, 2]) });
    const others = ['Toy', 'Walker', 'Runner'].map((name) => mesh(name));
    run = await play([arm, ...others, mesh('Lost', [4, 5, 6]), scripted('Mover', MOVER)], ['--seconds=1']);
    assertExit(run, 0);
    seen = run.reports;
  });

  test('a script reads the position, angles and scale that the inspector shows', () => {
    assertNear(seen.authored, [1, 2, 3, 0, (2 * Math.PI) / 3, 0, 2, 2, 2]);
  });

  test("world values include the parent's, even one moved a line earlier", () => {
    const z = 3 - Math.sqrt(3);
    assertNear(seen.world, [0, 2, z, 2, 2, 2, 0, Math.sqrt(3) / 2, 0, 0.5]);
    assertNear(seen['moved parent'], [0, 12, z]);
  });

  test("position is the object's own vector, and assigning one copies it in", () => {
    assertNear(seen.live, [2, 3, 4, 2, 3, 4]);
  });

  for (const order of ORDERS) {
    test(`rotation and quaternion follow each other as in three.js, in the order ${order}`, () => {
      assertNear(seen[order], [turned(order).toArray(), turned(order).toArray(), ANGLES]);
    });
  }

  test("rotate and translate work along the object's own axes", () => {
    assertNear(seen.walker, [2, 0, 0, 0, Math.PI / 2, 0]);
  });

  test('a node is always the same Python object, with its id and its entries', () => {
    assert.deepEqual(seen.tree, [true, true, null, null, 'id-Hand', false]);
    assert.deepEqual(seen['user data'], ['é', 3, null]);
  });

  test('a tuple, a word or a misspelt attribute raises', () => {
    assert.deepEqual(seen.mistakes, ['TypeError', 'TypeError', 'AttributeError']);
  });

  test('vector and quaternion maths agree with three.js', () => {
    const [a, b] = [() => new Vector3(1, 2, 3), new Vector3(-2, 0.5, 4)];
    const expected = [a().add(b), a().sub(b), a().multiplyScalar(2), a().cross(b), [a().dot(b)], a().normalize()];
    assertNear(
      seen.maths,
      [...expected, a().lerp(b, 0.25), [0, 0, 0]].map((parts) => [...parts]),
    );
    const turn = turned(ORDERS.at(-1));
    assertNear(seen.turns, [...a().applyQuaternion(turn), ...new Quaternion().slerp(turn, 0.3)]);
  });

  test("moves add up over frames, even after Python's memory has grown", () => assertNear(seen.end[0], [1, 0, 0]));

  test('a position that is not a number is refused, with one warning', () => {
    assert.deepEqual(seen.end[1], [4, 5, 6]);
    assert.equal(run.about('Lost').length, 1);
    assert.match(run.about('Lost')[0], /warning: .*not finite/);
  });

  test("in a world, rotation is in the world's own order", async () => {
    const source = python`
      class Reader:
          def start(self, obj):
              report("turn", obj.rotation.order.name, obj.rotation, obj.quaternion, obj.get_world_quaternion())
    `;
    const transform = { position: [0, 0, 0], rotation: ANGLES, scale: [1, 1, 1] };
    const crate = entity('Crate', undefined, { transform, userData: { scriptSource: withHelpers(source) } });
    const [order, ...numbers] = (await play(world([crate]), ['--frames=1'])).reports.turn;
    assert.equal(order, 'ZYX');
    assertNear(numbers, [ANGLES, turned(order).toArray(), turned(order).toArray()]);
  });
});
