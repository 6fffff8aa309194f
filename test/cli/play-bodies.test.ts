import assert from 'node:assert/strict';
import { floor, group, mesh, python } from '../support/scenes';
import { assertNear, play, scripted } from './playing';
import { assertExit } from './shell';

const G = 9.81;

const DRIVER = python`
  class Driver:
      def start(self, obj):
          self.peak = 0
          ground, ram = body_of("Floor"), body_of("Ram")
          report("lookups", editor.rigid_body_from_object(None), body_of("Driver"), body_of("Flag").object.name)
          report("kinds", [[b.is_static, b.is_kinematic, b.valid] for b in (ground, ram, body_of("Falling"))])
          body_of("Puck").velocity = V(3, 0, 0)
          body_of("Kicked").apply_impulse(V(0, 0, 8))
          body_of("Spun").angular_velocity = V(0, 2, 0)
          body_of("Twisted").apply_torque_impulse(V(0, 1, 0))
          body_of("Once").apply_force(V(60, 0, 0))
          body_of("Falling").velocity.y = 100
          before = body_of("Light").mass
          body_of("Light").mass = 0
          report("mass", before, body_of("Light").mass, ram.mass)
          report("refusals", [raised(action) for action in (
              lambda: ground.velocity,
              lambda: ground.apply_force(V()),
              lambda: body_of("Puck").set_kinematic_target(V()),
              lambda: body_of("Puck").apply_force((1, 0, 0)),
              lambda: body_of("Puck").apply_impulse(V(math.nan, 0, 0)),
              lambda: ram.set_kinematic_target(V(math.inf, 0, 0)),
          )])

      def fixed_update(self, dt):
          body_of("Hover").apply_force(V(0, 2 * 9.81, 0))
          body_of("Hover").apply_force(V(0, 2 * 9.81, 0))
          body_of("Wound").apply_torque(V(0, 1, 0))
          travel = min(editor.time.sim_time + dt, 2)
          body_of("Ram").set_kinematic_target(V(travel, 0.5, -3))
          find("Lift").position.y = 0.5 + travel / 2

      def update(self, dt):
          steps = editor.time.steps
          if steps == 30:
              report("falling", body_of("Falling").position, body_of("Falling").velocity, find("Falling").position)
              report("linear", [body_of(name).velocity for name in ("Kicked", "Once")])
              report("angular", [body_of(name).angular_velocity.y for name in ("Spun", "Twisted", "Wound")])
              report("turn", body_of("Spun").rotation, find("Spun").quaternion, find("Spun").rotation.y)
          if steps > 45:
              self.peak = max(self.peak, find("Bouncer").position.y)
          if steps == 200:
              find("Puck").position.y = 7

      def stop(self):
          report("end", {name: find(name).position for name in ("Hover", "Puck", "Ram", "Pushed", "Lift", "Cargo")})
          report("peak", self.peak)
          asleep = body_of("Puck").sleeping
          body_of("Puck").wake_up()
          report("sleep", asleep, body_of("Puck").sleeping, body_of("Falling").sleeping)
`;

suite('play: rigid_body_from_object', () => {
  const body = (name, position, physics = 'mass=1', rest = {}) =>
    mesh(name, position, { userData: { physics }, ...rest });
  let seen;
  suiteSetup(async () => {
    const aloft = ['Spun', 'Twisted', 'Wound', 'Once'].map((name, i) => body(name, [30 + 10 * i, 0, 0]));
    const result = await play(
      [
        floor('body=static;friction=0.6;restitution=0.6'),
        ...aloft,
        body('Falling', [20, 3, 0], 'mass=1', { children: [group('Flag')] }),
        body('Kicked', [20, 0, 10], 'mass=4'),
        body('Light', [20, 0, -10], 'mass=3'),
        body('Hover', [-20, 3, 0], 'mass=4'),
        body('Puck', [-4, 0.5, 0], 'friction=0.2;restitution=0'),
        body('Bouncer', [-4, 2.4, 4], 'restitution=1', { geometry: 'ball' }),
        body('Ram', [0, 0.5, -3], 'body=kinematic;mass=6'),
        body('Pushed', [1.5, 0.5, -3]),
        body('Lift', [3, 0.5, 3], 'body=kinematic'),
        body('Cargo', [3, 1.5, 3]),
        scripted('Driver', DRIVER),
      ],
      ['--seconds=4'],
    );
    assertExit(result, 0);
    seen = result.reports;
  });

  test('it finds the nearest body above a node, and None where there is none', () => {
    assert.deepEqual(seen.lookups, [null, null, 'Falling']);
    assert.deepEqual(seen.kinds, [
      [true, false, true],
      [false, true, true],
      [false, false, true],
    ]);
  });

  test('a body falls at 9.81 m/s² with its node, and writing to a copy of its velocity changes nothing', () => {
    const height = 3 - (G * (30 * 31)) / 2 / 60 ** 2;
    assertNear(seen.falling, [20, height, 0, 0, -G / 2, 0, 20, height, 0], 1e-3);
  });

  test('an impulse is divided by the mass, and a force lasts one step', () => {
    assertNear(seen.linear, [0, -G / 2, 2, 1, -G / 2, 0], 1e-3);
  });

  test('forces add up, so a body can hover', () => assertNear(seen.end.Hover, [-20, 3, 0], 1e-3));

  test("spin, torque and torque impulse follow a cube's inertia, and turn the node", () => {
    // A cube of 1 kg and 1 m has an inertia of 1/6. Angular damping takes 2.5% in half a second.
    assertNear(seen.angular, [2 * 0.975, 6 * 0.975, 3 * 0.987], 0.01);
    const [ofBody, ofNode, angle] = seen.turn;
    assertNear(ofNode, ofBody);
    assertNear(angle, 0.987, 0.01);
  });

  test('mass is as authored, and cannot be set below a gram', () => assertNear(seen.mass, [3, 0.001, 6], 1e-6));

  test('a sliding body stops where the mean of two frictions says, whatever is written to its node', () => {
    assertNear(seen.end.Puck, [-4 + 3 ** 2 / (2 * 0.4 * G), 0.5, 0], 0.05);
  });

  test('a ball bounces by the mean of two restitutions', () => assertNear(seen.peak, 0.4 + 2 * 0.8 ** 2, 0.1));

  test('a kinematic body goes to its target and pushes what is in the way', () => {
    assertNear(seen.end.Ram, [2, 0.5, -3]);
    assertNear(seen.end.Pushed, [3.1, 0.5, -3], 0.1);
  });

  test('a kinematic body follows its node and carries a load', () => {
    assertNear([seen.end.Lift, seen.end.Cargo], [3, 1.5, 3, 3, 2.5, 3], 0.01);
  });

  test('a body at rest sleeps until it is woken', () => assert.deepEqual(seen.sleep, [true, false, false]));

  test('the wrong kind of body, a tuple and a number that is not finite each raise', () => {
    const expected = ['RuntimeError', 'RuntimeError', 'RuntimeError', 'TypeError', 'ValueError', 'ValueError'];
    assert.deepEqual(seen.refusals, expected);
  });
});
