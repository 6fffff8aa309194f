import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Matrix4, Vector3 } from 'three';
import { deriveAgain } from '../../core/model/derive/derive';
import { body, DYNAMIC, wideFloor } from '../support/bodies';
import { conveyor, wall } from '../support/conveyors';
import { sample } from '../support/places';
import { matrix, python, scene } from '../support/scenes';
import { named, open, savedValue } from '../unit/documents';
import { localPlayer } from './play-in-process';
import { assertNear, scripted } from './playing';
import { setupOf, simulate } from './simulating';

const crate = (name, at, physics = DYNAMIC) =>
  body(name, undefined, physics, { matrix: matrix(at, undefined, [0.3, 0.3, 0.3]) });
const along = (z, first = undefined) => [
  [0, 1, z, first],
  [9, 1, z],
];
const corner = (z, radius) => [
  [0, 1, z],
  [2, 1, z, radius],
  [2, 1, z + 5],
];

const PROBE = python`
  class Probe:
      def start(self, obj):
          editor.start_coroutine(self.run())

      def run(self):
          belt = editor.conveyor_from_object(find("Driven 2"))
          report("handle", belt.object.name, belt.speed, belt.length, belt.point_at(2), belt.direction_at(2), belt.distance_of(V(8, 5, 70.2)))
          report("refused", editor.conveyor_from_object(find("Floor")), raised(lambda: setattr(belt, "speed", math.nan)))
          report("ray", editor.raycast(V(5, 3, 0), V(0, -1, 0)).object.name)
          yield editor.wait(2)
          report("asleep", body_of("On Driven").position.x)
          belt.speed = 1
          yield editor.wait(3)
          report("travelled", belt.travelled)
          for node in editor.scene().children:
              if node.name.startswith("On "):
                  report(node.name[3:], body_of(node.name).position, body_of(node.name).velocity)
          report("heading", V(1, 0, 0).apply_quaternion(find("On Bend").quaternion))
          report("entered", editor.script_from_object(find("Gate")).entered)
`;
const GATE = python`
  class Gate:
      def start(self, obj):
          self.entered = []

      def on_trigger_enter(self, other):
          self.entered.append(other.name)
`;

suite('conveyors in Play', () => {
  let run;
  suiteSetup(async () => {
    const gate = scripted('Gate', GATE, { physics: 'body=static;trigger=1' });
    const plough = wall('Plough', [
      [1, 1, 29.5],
      [3, 1, 30.2],
    ]);
    const mirrored = { matrix: matrix([0, 0, 50], undefined, [2, 1, -2]) };
    run = await simulate(
      [
        ...[wideFloor(), scripted('Probe', PROBE), body('Gate', [3, 1, 0], undefined, { userData: gate.userData })],
        ...[conveyor('Straight', 'speed=1', along(0)), crate('On Straight', [0.5, 1.15, 0])],
        ...[conveyor('Bend', 'speed=1', corner(10, 'radius=1')), crate('On Bend', [0.5, 1.15, 10])],
        ...[conveyor('Rollers', 'speed=1;reverse=1', along(20, 'seg=rollers')), crate('On Rollers', [8.5, 1.15, 20])],
        ...[conveyor('Diverter', 'speed=1;width=1.4', along(30), [plough]), crate('On Diverter', [0.5, 1.15, 29.8])],
        conveyor('Lift', 'speed=1;cleatSpacing=1', [
          [0, 1, 40, 'seg=cleats'],
          [6, 5, 40],
        ]),
        crate('On Lift', [0.7, 1.75, 40], 'body=dynamic;friction=0;restitution=0'),
        ...[
          conveyor(
            'Mirrored',
            'speed=1',
            [
              [0, 1, 0],
              [1, 1, 0, 'radius=0.5'],
              [1, 1, 3],
            ],
            [],
            mirrored,
          ),
          crate('On Mirrored', [0.5, 1.15, 50]),
        ],
        ...[conveyor('Smooth', 'speed=1', corner(60)), crate('On Smooth', [0.4, 1.15, 59.88])],
        ...[conveyor('Driven', 'speed=0;reverse=1', along(70)), crate('On Driven', [8, 1.15, 70])],
        conveyor('Stub', 'width=1', [[0, 1, 80]]),
        conveyor('Far', 'width=1', along(0), [], { matrix: matrix([1e12, 0, 0]) }),
      ],
      310,
    );
  });

  test('belts, bends and rollers carry cargo at their speed, and a bend turns it', () => {
    assert.deepEqual(run.errors, []);
    assertNear(run.reports.Straight, [5.45, 1.15, 0, 1, 0, 0], 0.05);
    assertNear(run.reports.Bend, [2, 1.15, 13.88, 0, 0, 1], 0.08);
    assertNear(run.reports.heading, [0, 0, 1], 0.1);
    assertNear(run.reports.Rollers, [3.55, 1.15, 20, -1, 0, 0], 0.1);
    assertNear(run.reports.Mirrored, [2, 1.15, 46.12, 0, 0, -1], 0.08);
    assertNear([run.reports.Smooth[0][1], Math.hypot(...run.reports.Smooth[1])], [1.15, 1], 0.05);
  });

  test('a wall steers cargo into its lane, and cleats lift what would slide back', () => {
    const [[x, , z], velocity] = run.reports.Diverter;
    assert.ok(x > 4.5 && z > 30.3, `It is at ${x}, ${z}`);
    assertNear(velocity, [1, 0, 0], 0.02);
    assertNear(run.reports.Lift[1], [0.83, 0.555, 0], 0.05);
  });

  test('a script measures a belt, and starts it under cargo that has gone to sleep', () => {
    const { handle, refused, asleep, travelled, Driven } = run.reports;
    assert.deepEqual([handle[0], ...refused], ['Driven', null, 'ValueError']);
    assertNear(handle.slice(1), [0, 9, [7, 1, 70], [-1, 0, 0], 1]);
    assertNear([asleep, travelled, Driven], [8, 3, [5.06, 1.15, 70], [-1, 0, 0]], 0.05);
  });

  test('a ray names the conveyor, and a trigger over it hears only of cargo', () => {
    assert.deepEqual([run.reports.ray, run.reports.entered], ['Straight', ['On Straight']]);
  });

  test('one that cannot run gets one line, and the rest play', () => {
    assert.match(run.about('Stub').join('\n'), /^"Stub": A conveyor needs two waypoints[^\n]*$/);
    assert.deepEqual(run.about('Far'), ['"Far": It is too large or too far away to simulate.']);
  });

  test('the belt, rollers, drums and cleats are shown moving as far as the cargo', async () => {
    const file = open(
      scene([
        conveyor('Line', 'speed=0.1;smooth=0', [
          [0, 1, 0, 'seg=rollers'],
          [1, 1, 0, 'seg=cleats'],
          [4, 1, 0],
        ]),
      ]),
    );
    deriveAgain(file, [named(file, 'Line')]);
    const [played, { player }] = [open(savedValue(file)), localPlayer()];
    await player.start({ ...setupOf(savedValue(played)), handles: played.format.tree.handles() });
    const { changes } = await player.tick({ dt: 1 / 60, frames: 31, keys: [], wantsChanges: true });
    await player.stop();
    const motionOf = (name, point) => {
      const node = named(played, name);
      const now = new Matrix4().fromArray(changes.matrices, 16 * changes.moved.indexOf(node.handle));
      return new Vector3(...point)
        .applyMatrix4(new Matrix4().fromArray(node.value.matrix).invert())
        .applyMatrix4(now)
        .toArray();
    };
    assertNear(changes.operations.at(-1).distance, 0.05);
    assertNear(motionOf('Cleat 2', [1.9, 1, 0]), [1.95, 1, 0]);
    assertNear(motionOf('Roller 1', [0.05375, 1, 0]), [0.05375 + 0.05 * Math.sin(1), 0.95 + 0.05 * Math.cos(1), 0]);
    assertNear(motionOf('Drum 1', [4, 0.998, 0])[0], 4 + 0.078 * Math.sin(0.05 / 0.078));
  });

  test("threepp's timber yard plays for 60 s with its blade turning and nothing flying off", async function () {
    const yard = JSON.parse(fs.readFileSync(sample(this, 'scenes/timber-yard.json'), 'utf8'));
    // The sample has no scripts, so this one opens the gate half way through.
    const watch = python`
      class Watch:
          def start(self, obj):
              self.logs = [body_of(each.name) for each in editor.scene().children if each.name[:4] == "Log " and each.name != "Log Rack"]
              self.fastest = self.widest = 0
              editor.start_coroutine(self.run())

          def update(self, dt):
              if editor.time.steps % 10:
                  return
              self.fastest = max(self.fastest, *(log.velocity.length() for log in self.logs))
              self.widest = max(self.widest, *(abs(log.position.z) for log in self.logs))

          def run(self):
              yield editor.wait(30)
              report("held", max(log.position.x for log in self.logs), body_of("Saw Blade").angular_velocity.length())
              editor.joint_from_object(find("Gate Hinge")).set_drive_target(-1.5)
              yield editor.wait(29.9)
              report("end", min(log.position.x for log in self.logs), body_of("Saw Blade").angular_velocity.length(), self.fastest, self.widest)
    `;
    yard.object.children.push(scripted('Watch', watch));
    const { reports, errors } = await simulate(yard, 3600);
    assert.deepEqual(errors, []);
    const [hindmost, spin, fastest, widest] = reports.end;
    assertNear([reports.held, spin], [-7.55, 10, 10], 0.2);
    assert.ok(hindmost > -1.5 && fastest < 6 && widest < 1.5, JSON.stringify(reports));
  });
});

suite('conveyors that a script moves', () => {
  const MOVER = python`
    class Mover:
        def start(self, obj):
            find("Turned").position.z, find("Turned").rotation.y = 20, -math.pi / 2
            find("Gone").remove_from_parent()
            find("Grown").scale.x = 2
        def fixed_update(self, dt):
            find("Lift").position.y += 0.5 * dt
        def stop(self):
            for name in ("Turned", "Lift", "Gone"):
                report(name, body_of(f"On {name}").position, body_of(f"On {name}").velocity)
            belt = editor.conveyor_from_object(find("Turned"))
            report("place", belt.point_at(2), belt.direction_at(2), editor.raycast(V(5, 3, 0), V(0, -1, 0)) is None)
  `;
  let run;
  suiteSetup(async () => {
    const nodes = [
      ...[conveyor('Turned', 'speed=1', along(0)), crate('On Turned', [0, 1.15, 20.5])],
      ...[conveyor('Lift', 'speed=1', along(40)), crate('On Lift', [0.5, 1.15, 40])],
      ...[conveyor('Gone', 'speed=0', along(50)), crate('On Gone', [0.5, 1.15, 50])],
      conveyor('Grown', 'speed=1', along(60)),
    ];
    run = await simulate([...nodes, scripted('Mover', MOVER)], 120);
    assert.deepEqual(run.errors, []);
  });

  test('one that is moved and turned carries cargo where it now stands, and not where it stood', () => {
    assertNear([run.reports.Turned[0][1], run.reports.Turned[1]], [1.15, 0, 0, 1], 0.01);
    assertNear(run.reports.place.slice(0, 2), [0, 1, 22, 0, 0, 1]);
    assert.equal(run.reports.place[2], true);
  });

  test('one that rises lifts its cargo as it carries it', () => {
    assertNear([run.reports.Lift[0][1], run.reports.Lift[1]], [1.15 + 0.5 * 2, 1, 0.5, 0], 0.02);
  });

  test('one that is removed drops its cargo, and one that is scaled gives a warning', () => {
    assert.ok(run.reports.Gone[0][1] < -10);
    assert.deepEqual(run.about('Grown'), ['The conveyor "Grown" was scaled, and its colliders keep their size.']);
  });
});
