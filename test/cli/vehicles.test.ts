import assert from 'node:assert/strict';
import { Matrix4, Vector3 } from 'three';
import { presentFile } from '../../core/model/formats/open';
import { nodesUnder } from '../../core/model/nodes/format';
import { body, joint, wideFloor } from '../support/bodies';
import { car, garage } from '../support/cars';
import { group, matrix, python } from '../support/scenes';
import { localPlayer } from './play-in-process';
import { assertNear, scripted } from './playing';
import { setupOf, simulate } from './simulating';

const DRIVER = python`
  class Driver:
      def start(self, obj):
          self.cars = {node.name: editor.vehicle_from_object(node) for node in editor.scene().children}
          self.cars = {name: car for name, car in self.cars.items() if car}
          plain = self.cars["Plain"]
          report("handles", editor.vehicle_from_object(find("Plain RL")).object.name, editor.vehicle_from_object(obj),
                 raised(lambda: plain.set_steer(math.nan)), body_of("Plain FR").mass)
          editor.start_coroutine(self.run())
      def run(self):
          yield editor.wait(1)
          for name, car in self.cars.items():
              report(name + " at rest", find(name).position, find(name + " FL").position, car.wheels_grounded)
              car.reverse = name.startswith("Backing")
              car.set_throttle(7 if name == "Ice" else 0.0001 if name == "Toy" else 0.5)
          self.cars["Turning"].set_steer(0.3)
      def stop(self):
          for name, car in self.cars.items():
              report(name, {"speed": car.speed, "at": find(name).position, "spin": car.wheel_spin_rates,
                            "forward": V(0, 0, 1).apply_quaternion(car.rotation), "reverse": car.reverse,
                            "hub": find(name + " FL").position, "axle": V(0, -1, 0).apply_quaternion(find(name + " FL").quaternion)})
          report("trailer", find("Trailer").position.z)
`;

suite('vehicles', () => {
  let run;
  const at = (x, degrees = undefined, scale = undefined) => matrix([x, 0, 0], degrees, scale);
  suiteSetup(async () => {
    const turnedRound = { FR: 'RL', FL: 'RR', RR: 'FL', RL: 'FR' };
    const picks = Object.entries(turnedRound).map(([corner, other]) => [`vehicleWheel${corner}`, `Swapped ${other}`]);
    const nodes = [
      wideFloor(),
      car('Plain', 'drive=direct', at(0)),
      car('Sideways', 'drive=direct', matrix([0, 0, -50], [0, 90, 0])),
      car('Swapped', 'drive=direct', at(10), Object.fromEntries(picks)),
      car('Mirrored', 'drive=direct', at(20, undefined, [-1, 1, 1])),
      car('Backing', 'drive=direct', at(30)),
      car('Backing engine', 'drive=engine;driven=fwd', at(40)),
      car('Ice', 'driven=rwd;friction=0.1', at(50)),
      car('Toy', 'mass=2;travel=0.02;stiffness=1000;damping=15;throttle=1000', at(60, undefined, [0.1, 0.1, 0.1])),
      car('Towing', 'drive=direct', at(70)),
      body('Trailer', [70, 0.5, -4], 'body=dynamic;mass=100', { children: [joint('Hitch', 'type=fixed', 'Towing')] }),
      car('Gated', 'drive=direct', at(80)),
      body('Gate', undefined, 'body=static;trigger=1', { matrix: matrix([80, 0, 4], [0, 0, 0], [4, 0.6, 4]) }),
      car('Blocked', 'drive=direct', at(90)),
      body('Wall', undefined, 'body=static', { matrix: matrix([90, 2, 4], [0, 0, 0], [6, 4, 1]) }),
      car('Typed', 'auto=0;wheelradius=0.6;track=2.4', at(100)),
      car('Turning', 'drive=direct', at(120)),
      car('Feather', 'mass=1', at(-10)),
      car('Absurd', 'mass=-5;travel=0;stiffness=1e30;throttle=1e30;steer=9;auto=0;track=0', at(-150)),
      car('Lost', 'drive=direct', at(-20), { vehicleWheelRL: 'Spare' }),
      car('Flat', 'drive=direct', at(-30, undefined, [1, 0, 1])),
      car('Speck', 'drive=direct', at(-40, undefined, [1, 0.01, 1])),
      car('Far', 'drive=direct', at(1e9)),
      group('Yard', [car('Carried', 'drive=direct', at(-60))], { userData: { vehicle: 'drive=direct' } }),
      scripted('Driver', DRIVER),
    ];
    run = await simulate(garage(nodes), 180);
    assert.deepEqual(run.errors, []);
  });

  test('one rests as it was placed, and answers from any of its parts', () => {
    for (const [name, x] of Object.entries({ Plain: 0, Mirrored: 20, Toy: 60 })) {
      const [position, hub, grounded] = run.reports[`${name} at rest`];
      assertNear([position, hub], [x, 0, 0, 0.8, 0.4, 1.4], 0.01);
      assert.deepEqual(grounded, [true, true, true, true]);
    }
    assert.deepEqual(run.reports.handles, ['Plain', null, 'ValueError', 1500]);
  });

  test('it drives from its rear picks towards its front ones, however it is turned or mirrored', () => {
    const { Plain, Sideways, Swapped, Mirrored, Toy } = run.reports;
    const far = Plain.at[2];
    assert.ok(far > 7 && far < 10, `${far}`);
    assertNear([Sideways.at, Swapped.at, Mirrored.at], [far, 0, -50, 10, 0, -far, 20, 0, far], 0.2);
    assertNear([Sideways.forward, Swapped.forward], [1, 0, 0, 0, 0, -1], 0.03);
    assertNear(Plain.spin, Array(4).fill(Plain.speed / 0.4), 2);
    // Without losses, 4 × 0.1 N·m on wheels of 4 cm would take 2 kg to 10 m/s.
    assert.ok(Toy.speed > 5 && Toy.speed < 10);
  });

  test('both drives reverse, and only the driven wheels spin on ice', () => {
    for (const name of ['Backing', 'Backing engine'])
      assert.ok(run.reports[name].speed < -2 && run.reports[name].reverse);
    const [front, , rear] = run.reports.Ice.spin;
    assert.ok(rear > 10 * front && front > 0);
  });

  test('the front wheels show the steering, about their own hubs', () => {
    const { hub, axle, at } = run.reports.Turning;
    assertNear([hub[0], hub[2], axle], [0.8, 1.4, Math.cos(0.18), 0, -Math.sin(0.18)], 0.01);
    assert.ok(at[0] > 121);
  });

  test('typed geometry is used in place of the model', () => {
    const [position, hub] = run.reports['Typed at rest'];
    assertNear([hub[0], position[1] + hub[1]], [1.2, 0.6], 0.02);
  });

  test('it tows a jointed trailer, passes through a trigger, and is stopped by a wall', () => {
    const { Towing, trailer, Gated, Plain, Blocked } = run.reports;
    assert.ok(Towing.at[2] > 4);
    assertNear(trailer, Towing.at[2] - 4, 0.05);
    assertNear(Gated.at.slice(1), Plain.at.slice(1), 0.02);
    assertNear(Blocked.at[2], 3.5 - 2.1, 0.1);
  });

  test('each fault gives one line that names the vehicle, and the rest plays', () => {
    const faults = {
      Lost: /left out\. Rear left is "Spare"/,
      Flat: /left out\. It has a scale of 0/,
      Speck: /left out\. Its wheels are no more than 1 cm/,
      Far: /left out\. It is too far/,
      Carried: /left out\. It is inside "Yard"/,
      Feather: /too hard for 1 kg/,
      Absurd: /vehicle\.mass is "-5"/,
    };
    for (const [name, fault] of Object.entries(faults)) {
      const lines = run.about(name).filter((line) => line.startsWith('The vehicle'));
      assert.equal(lines.length, 1, name);
      assert.match(lines[0], fault);
    }
    assertNear(run.reports['Feather at rest'][0], [-10, 0, 0], 0.02);
    assert.deepEqual(run.about('Plain'), []);
  });

  for (const drive of ['direct', 'engine'])
    test(`with ${drive} drive, W goes, A turns without a roll, S brakes and then reverses, and Space holds`, async () => {
      const file = garage([wideFloor(), car('Car', `drive=${drive}`)]);
      const [setup, { player }] = [setupOf(file), localPlayer()];
      const { handle } = nodesUnder(presentFile(file, setup.handles))[2];
      await player.start(setup);
      const pose = new Matrix4();
      const advance = async (frames, keys) => {
        const { changes } = await player.tick({ dt: 1 / 60, frames, keys, wantsChanges: true });
        assert.ok(changes.readsKeys);
        if (changes.moved.includes(handle)) pose.fromArray(changes.matrices, 16 * changes.moved.indexOf(handle));
        return new Vector3().setFromMatrixPosition(pose);
      };
      const speedAfter = async (frames, ...keys) => {
        const [from, to] = [await advance(frames, keys), await advance(1, keys)];
        return 60 * to.sub(from).dot(new Vector3().setFromMatrixColumn(pose, 2));
      };
      assert.ok((await speedAfter(240, 'KeyW')) > 10);
      await advance(90, ['KeyW', 'KeyA']);
      const [up, forwardX] = [pose.elements[5], pose.elements[8]];
      assert.ok(up > 0.98 && forwardX > 0.15, `${up} ${forwardX}`);
      const before = await speedAfter(30);
      const braked = await speedAfter(20, 'KeyS');
      assert.ok(braked > 0 && braked < before - 3, `${before} ${braked}`);
      assert.ok((await speedAfter(180, 'KeyS')) < -2);
      assertNear(await speedAfter(240, 'Space'), 0, 0.05);
      await player.stop();
    });
});
