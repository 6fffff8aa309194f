// Each figure is judged by a formula. test/bench/mujoco.bench.ts compares with MuJoCo.
import assert from 'node:assert/strict';
import { Quaternion, Vector3 } from 'three';
import { brick, cart, joint, limit, link, massive, shape, urdf } from '../support/robots';
import { assertNear } from './playing';
import { G, ground, rig, rigOf, sceneWithRobot, slab, SLACK } from './robot-rig';

const WORLD = '<link name="world"/>';
const peak = (values) => Math.max(...values.map(Math.abs));
const assertWithin = (actual, expected, share) => assertNear(actual, expected, Math.abs(expected) * share);

/** A uniform rod that hangs from a hinge about Y. */
const rod = (mass, length, more = '', type = 'revolute') =>
  urdf(
    WORLD,
    brick('rod', mass, [0.02, 0.02, length], `0 0 ${-length / 2}`),
    joint('hinge', type, 'world', 'rod', { at: '0 0 3', axis: '0 1 0', more }),
  );

/** From the times at which it passes zero on its way down. */
function periodOf(angles) {
  const times = angles.flatMap((angle, i) =>
    angle > 0 && angles[i + 1] <= 0 ? (i + angle / (angle - angles[i + 1])) / 60 : [],
  );
  return (times.at(-1) - times[0]) / (times.length - 1);
}

suite("A robot's masses", () => {
  for (const [mass, reach] of [
    [0.02, 0.1],
    [1, 0.9],
    [400, 2.5],
  ]) {
    test(`make ${mass} kg at ${reach} m swing with its period and keep its height, wherever its collider is`, async () => {
      const own = 0.1 * mass * reach ** 2;
      const bob = massive('bob', mass, [own, own, own], `0 0 ${-reach}`, shape('<sphere radius="0.01"/>'));
      const text = urdf(WORLD, bob, joint('hinge', 'continuous', 'world', 'bob', { at: '0 0 3', axis: '0 1 0' }));
      const { run, joint: named } = await rig(text, { settings: SLACK, pose: { hinge: 0.1 } });
      const angles = run(12, () => named('hinge').position());
      assertWithin(periodOf(angles), 2 * Math.PI * Math.sqrt((1.1 * reach) / G), 0.003);
      assertWithin(peak(angles.slice(-240)), 0.1, 0.02);
    });
  }

  test('include the products of inertia, in the frame of <inertial>', async () => {
    // About (1, 1, 0) the moment is (xx + yy) / 2 + xy. A quarter turn of the frame changes the sign of xy.
    for (const [rpy, moment] of [
      ['0 0 0', 0.35],
      ['0 0 1.57079633', 0.15],
    ]) {
      const body = massive('top', 1, [0.2, 0.3, 0.4, 0.1], '0 0 0', '', rpy);
      const text = urdf(WORLD, body, joint('axle', 'continuous', 'world', 'top', { axis: '1 1 0' }));
      const { run, robot, joint: named } = await rig(text, { settings: 'stiffness=2;damping=0' });
      robot.setTargets([0.1]);
      assertWithin(periodOf(run(8, () => named('axle').position() - 0.1)), 2 * Math.PI * Math.sqrt(moment / 2), 0.005);
    }
  });

  test('follow the colliders where <inertial> has only a mass, a tire included', async () => {
    const disc = link('disc', { shape: '<cylinder radius="0.4" length="0.02"/>', at: '0 0 0', mass: 5 });
    const {
      run,
      robot,
      joint: named,
    } = await rig(urdf(WORLD, disc, joint('axle', 'continuous', 'world', 'disc')), {
      settings: 'stiffness=2;damping=0',
    });
    robot.setTargets([0.1]);
    assertWithin(
      periodOf(run(9, () => named('axle').position() - 0.1)),
      2 * Math.PI * Math.sqrt((5 * 0.4 ** 2) / 2 / 2),
      0.02,
    );
  });

  test('topple a cartpole at the rate of its linear model, and keep its momentum', async () => {
    const [cartMass, poleMass, half] = [1, 0.1, 0.5];
    const text = urdf(
      WORLD,
      brick('cart', cartMass, [0.2, 0.1, 0.1]),
      brick('pole', poleMass, [0.01, 0.01, 2 * half], `0 0 ${half}`),
      joint('rail', 'prismatic', 'world', 'cart', { at: '0 0 2', axis: '1 0 0', more: limit(-5, 5) }),
      joint('pivot', 'continuous', 'cart', 'pole', { at: '0 0 0', axis: '0 1 0' }),
    );
    const { run, joint: named } = await rig(text, { settings: SLACK, pose: { pivot: 0.01 } });
    run(0.6);
    const rate = Math.sqrt(G / (half * (4 / 3 - poleMass / (cartMass + poleMass))));
    const angle = named('pivot').position();
    assertWithin(angle, 0.01 * Math.cosh(0.6 * rate), 0.015);
    assertWithin(named('rail').position(), (-poleMass * half * (angle - 0.01)) / (cartMass + poleMass), 0.01);
  });
});

suite("A robot's joints", () => {
  test('lose speed to damping as a damped oscillator does', async () => {
    const { run, joint: named } = await rig(rod(2, 1, `${limit(-3, 3)}<dynamics damping="0.3"/>`), {
      settings: SLACK,
      pose: { hinge: 0.1 },
    });
    const angles = run(6, () => named('hinge').position());
    const at = angles.findLastIndex((angle, i) => angle > angles[i - 1] && angle > angles[i + 1]);
    assertWithin(angles[at], 0.1 * Math.exp((-0.3 / (2 * (2 / 3))) * ((at + 1) / 60)), 0.02);
  });

  test('hold against less than their friction, and past it feel that constant force', async () => {
    for (const [mass, fallen] of [
      [0.5, 0],
      [2, (G - 6 / 2) / 2],
    ]) {
      const more = `${limit(-9, 9)}<dynamics friction="6"/>`;
      const text = urdf(
        WORLD,
        brick('weight', mass, [0.1, 0.1, 0.1]),
        joint('slide', 'prismatic', 'world', 'weight', { more }),
      );
      const { run, joint: named } = await rig(text, { settings: SLACK });
      run(1);
      assertNear(-named('slide').position(), fallen, 0.0001 + 0.01 * fallen);
    }
  });

  for (const mass of [0.05, 1, 30]) {
    test(`stall at their effort limit and keep to their speed limit, under ${mass} kg`, async () => {
      const effort = 2 * mass;
      const {
        run,
        robot,
        joint: named,
      } = await rig(rod(mass, 1, `${limit(-3, 3, effort, 1)}<dynamics damping="${0.5 * mass}"/>`), {
        settings: 'stiffness=5000',
      });
      robot.setTargets([1.5]);
      const rows = run(12, () => [
        named('hinge').velocity(),
        named('hinge').effort() + 0.5 * mass * named('hinge').velocity(),
      ]);
      assertNear(named('hinge').position(), Math.asin(effort / ((mass * G) / 2)), 0.003);
      assert.ok(peak(rows.map(([speed]) => speed)) < 1.001);
      assertWithin(peak(rows.map(([, torque]) => torque)), effort, 0.015);
    });
  }

  test("report the effort that Newton's law needs while they accelerate", async () => {
    const { run, robot, joint: named, physics } = await rig(rod(3, 1, limit(-3, 3, 1000, 100)));
    const [hinge, h, inertia] = [named('hinge'), physics.engine.substeps.length, 3 * (1 / 3 + 0.02 ** 2 / 12)];
    let [angle, speed] = [0, 0];
    physics.engine.substeps.before.push(() => ([angle, speed] = [hinge.position(), hinge.velocity()]));
    const rows = run(1, (time) => {
      robot.setTargets([Math.sin(10 * time)]);
      return [hinge.effort(), (inertia * (hinge.velocity() - speed)) / h + 1.5 * G * Math.sin(angle)];
    });
    assert.ok(peak(rows.map(([effort]) => effort)) > 40);
    for (const [effort, needed] of rows) assertNear(effort, needed, 0.01);
  });

  test('have no range if they are continuous, whatever <limit> says', async () => {
    const { run, robot, joint: named } = await rig(rod(1, 0.1, limit(-1, 1), 'continuous'));
    robot.setTargets([7]);
    run(3);
    assertNear(named('hinge').position(), 7, 0.01);
  });

  for (const [stiffness, load] of [
    [500, 12],
    [5000, 80],
  ]) {
    test(`are as stiff as they are set to be, ${stiffness} N·m/rad, in legs that stand on the ground`, async () => {
      const legs = ['0.2 0.15', '0.2 -0.15', '-0.2 0.15', '-0.2 -0.15'].flatMap((at, i) => [
        brick(`thigh ${i}`, 0.8, [0.03, 0.03, 0.2], '0 0 -0.1'),
        massive(`shin ${i}`, 0.15, [5e-4, 5e-4, 1e-5], '0 0 -0.1', shape('<sphere radius="0.02"/>', '0 0 -0.2')),
        joint(`hip ${i}`, 'continuous', 'trunk', `thigh ${i}`, { at: `${at} 0`, rpy: '0 0.7 0', axis: '0 1 0' }),
        joint(`knee ${i}`, 'continuous', `thigh ${i}`, `shin ${i}`, { at: '0 0 -0.2', rpy: '0 -1.4 0', axis: '0 1 0' }),
      ]);
      const settings = `fixedbase=0;stiffness=${stiffness};damping=${stiffness / 10}`;
      const {
        run,
        joint: named,
        positionOf,
        runtime,
      } = await rig(urdf(brick('trunk', load, [0.4, 0.2, 0.1]), ...legs), { settings, props: [ground()] });
      assertNear(positionOf('trunk').y, 0.4 * Math.cos(0.7) + 0.02, 0.0005);
      run(4);
      assertWithin(-named('knee 0').effort() / named('knee 0').position(), stiffness, 0.01);
      assert.equal(runtime.stats().bodies, 1 + 9);
    });
  }
});

suite('A robot among other bodies', () => {
  for (const [size, mass] of [
    [1, 0.9],
    [5, 45],
  ]) {
    test(`rolls and turns as far as its wheels say, at ${mass} kg`, async () => {
      const { text, radius, track } = cart(size, mass);
      const driven = async (left, right) => {
        const made = await rig(text, { settings: 'fixedbase=0;stiffness=0;damping=500', props: [ground(0.5)] });
        made.robot.setVelocity(made.joint('left'), left);
        made.robot.setVelocity(made.joint('right'), right);
        return made;
      };
      const straight = await driven(1, 1);
      straight.run(10);
      assertWithin(straight.positionOf('base').x, 10 * radius, 0.02);
      const turning = await driven(-1, 1);
      turning.run(5);
      const heading = new Vector3(1, 0, 0).transformDirection(turning.worldOf('base'));
      assertWithin(Math.atan2(-heading.z, heading.x), (10 * radius) / track, 0.04);
    });
  }

  for (const [mass, isHeld] of [
    [0.05, true],
    [1, true],
    [2.5, true],
    [6, false],
  ]) {
    test(`${isHeld ? 'holds' : 'drops'} ${mass} kg between fingers that press with 20 N`, async () => {
      const finger = (name, side, more = '') => [
        brick(name, 0.02, [0.03, 0.01, 0.03]),
        joint(name, 'prismatic', 'hand', name, {
          at: `0 ${side * 0.035} -0.06`,
          axis: `0 ${-side} 0`,
          more: limit(0, 0.03, 20, 0.1) + more,
        }),
      ];
      const text = urdf(
        WORLD,
        brick('hand', 0.5, [0.05, 0.12, 0.02]),
        joint('lift', 'prismatic', 'world', 'hand', { at: '0 0 0.08', more: limit(0, 1, 1000, 2) }),
        ...finger('left', 1),
        ...finger('right', -1, '<mimic joint="left"/>'),
      );
      const cube = slab('Cube', [0, 0.02, 0], [0.04, 0.04, 0.04], `body=dynamic;friction=1;mass=${mass}`);
      const {
        run,
        robot,
        positionOf,
        joint: named,
      } = await rig(text, {
        settings: 'stiffness=100000;damping=1000',
        props: [ground(), cube],
        entries: { physics: 'friction=1' },
      });
      robot.setTargets([0, 0.03, 0]);
      run(1);
      assertNear((named('left').effort() + named('right').effort()) / 2, 20, 0.2);
      const heights = run(11, (time) => {
        robot.setTargets([Math.min(0.15 * (time - 1), 0.2), 0.03, 0]);
        return positionOf('Cube').y;
      });
      assertNear(heights.at(-1), isHeld ? 0.22 : 0.02, 0.005);
      assertNear(heights.at(-1), heights[120], 0.0002);
    });
  }

  test('leaves forces, kinematic bodies and joint motors as they are without it', async () => {
    const motor = { userData: { joint: 'type=prismatic;stiffness=0;damping=1000;velocity=5;maxforce=0.1' } };
    const props = [
      slab('Hover', [5, 5, 0], [1, 1, 1], 'body=dynamic;mass=2'),
      slab('Pusher', [10, 5, 0], [1, 1, 1], 'body=kinematic'),
      slab('Rider', [10, 6, 0], [0.5, 1, 0.5], 'body=dynamic;friction=1'),
      {
        ...slab('Sled', [15, 5, 0], [1, 1, 1], 'body=dynamic;mass=3'),
        children: [{ uuid: 'motor', type: 'Group', name: 'Motor', ...motor }],
      },
    ];
    const { run, physics, actor, positionOf } = await rig(rod(1, 1), { props });
    const bodyOf = (name) => physics.bodyOf(actor(name));
    physics.beforeSimulate.push(() => bodyOf('Hover').drive('force', { x: 0, y: 2 * G, z: 0 }));
    run(1, (time) => bodyOf('Pusher').moveTo(new Vector3(10, 5, 0.5 * time), new Quaternion()));
    assertNear(positionOf('Hover').y, 5, 1e-4);
    assertNear(bodyOf('Rider').dynamic.getLinearVelocity().z, 0.5, 0.005);
    assertNear(new Vector3().copy(bodyOf('Sled').dynamic.getLinearVelocity()).length(), (0.1 * 60) / 3, 0.02);
  });

  test('does not hide a bounce that is over within one step', async () => {
    const ball = slab('Ball', [5, 1, 0], [0.2, 0.2, 0.2], 'body=dynamic;restitution=1');
    const floor = slab('Floor', [5, -0.5, 0], [4, 1, 4], 'body=static;restitution=1');
    const { run, physics, actor } = await rig(rod(1, 1), { props: [ball, floor] });
    const [{ dynamic }, phases] = [physics.bodyOf(actor('Ball')), []];
    physics.touches.onContact(dynamic, ({ phase }) => phases.push(phase));
    for (const height of [0.2, 0.3, 0.4, 0.5]) {
      dynamic.setGlobalPose(physics.engine.pose({ x: 5, y: height, z: 0 }));
      dynamic.setLinearVelocity(physics.engine.vector({ x: 0, y: -20, z: 0 }));
      run(0.2);
      assert.deepEqual(
        phases.splice(0).filter((phase) => phase !== 'stay'),
        ['enter', 'exit'],
      );
    }
  });
});

suite('Planar and floating joints', () => {
  const hung = (type, axis) =>
    urdf(WORLD, brick('puck', 2, [0.2, 0.2, 0.2]), joint('free', type, 'world', 'puck', { at: '0 0 20', axis }));

  test('a floating link falls freely, with the links below it, and is what the robot reports as its root', async () => {
    const text = hung('floating').replace(
      '</robot>',
      `${brick('arm', 1, [0.5, 0.1, 0.1], '0.25 0 0')}${joint('elbow', 'continuous', 'puck', 'arm', { axis: '0 1 0' })}</robot>`,
    );
    const { run, positionOf, robot, actor } = await rig(text);
    run(1);
    assertNear([positionOf('puck').y, positionOf('arm').y], [20 - G / 2, 20 - G / 2], 0.03);
    assert.deepEqual([robot.joints.map(({ name }) => name), robot.baseNode], [['elbow'], actor('free')]);
  });

  test('a planar link slides down its plane, and never leaves it', async () => {
    const { run, positionOf } = await rig(hung('planar', '0.6 0 0.8'));
    run(1);
    const way = (0.6 * G) / 2;
    assertNear(positionOf('puck').toArray(), [0.8 * way, 20 - 0.6 * way, 0], 0.02);
  });

  test('a planar link goes where a script drives it', async () => {
    const { run, positionOf, worldOf, robot } = await rig(hung('planar', '0 0 1'));
    assert.deepEqual(
      robot.joints.map(({ name }) => name),
      ['free_x', 'free_y', 'free_angle'],
    );
    robot.setTargets([1, 2, Math.PI / 2]);
    run(3);
    assertNear(
      [...positionOf('puck'), ...new Vector3(1, 0, 0).transformDirection(worldOf('puck'))],
      [1, 20, -2, 0, 0, -1],
      0.001,
    );
  });
});

suite('A robot whose table is of version 1', () => {
  const text = rod(1, 1, `${limit(-0.1, 0.1, 2, 1)}<dynamics damping="0.5"/>`, 'continuous');

  /** As that version stored it. */
  async function older() {
    const file = await sceneWithRobot(text);
    const table = file.object.children.at(-1).threeppRobot;
    for (const key of ['effort', 'velocity', 'damping']) delete table.joints[0][key];
    Object.assign(table.joints[0], { limit: [-0.1, 0.1] });
    delete table.version;
    return file;
  }

  test('takes what it lacks from its URDF', async () => {
    const { run, robot, joint: named, said } = await rigOf(await older(), { 'arm.urdf': text });
    robot.setTargets([1.5]);
    run(12);
    assertNear(named('hinge').position(), Math.asin(2 / (G / 2)), 0.003);
    assert.deepEqual(said, []);
  });

  test('plays without its URDF, and says what it lacks', async () => {
    const { run, robot, joint: named, said } = await rigOf(await older());
    robot.setTargets([0.05]);
    run(2);
    assertNear(named('hinge').position(), 0.05, 0.001);
    assert.match(said.join(), /arm.urdf was not found. So its joints have no damping.*Re-import/);
  });
});
