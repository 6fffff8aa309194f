import assert from 'node:assert/strict';
import fs from 'node:fs';
import { isRecordingName } from '../../core/runtime/context/rows';
import { sensorsOf } from '../../features/sensor/runtime';
import { body, joint, wideFloor } from '../support/bodies';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { brick, urdf, joint as urdfJoint } from '../support/robots';
import { group, matrix, mesh, python, scene } from '../support/scenes';
import { until } from '../support/until';
import { assertNear, scripted } from './playing';
import { rigOf, sceneWithRobot, slab } from './robot-rig';
import { assertExit, folderWith, linesOf } from './shell';
import { simulate } from './simulating';

const QUIET_IMU = 'type=imu;rate=0;gyrodensity=0;gyrowalk=0;acceldensity=0;accelwalk=0';
const mount = (name, sensor, pose = matrix(), children = []) =>
  group(name, children, { matrix: pose, userData: { sensor } });

/** Its inside is 8 × 3 × 6 m, round the point (0, 100, 0). */
const ROOM = [0, 1, 2].flatMap((axis) =>
  [-1, 1].map((side) => {
    const [place, size] = [
      [0, 100, 0],
      [10, 10, 10],
    ];
    place[axis] += side * ([4, 1.5, 3][axis] + 0.5);
    return mesh(`Wall ${axis} ${side}`, undefined, { matrix: matrix(place, [0, 0, 0], size.with(axis, 1)) });
  }),
);

const PROBE = python`
  class Probe:
      def start(self, obj):
          editor.start_coroutine(self.run())

      def run(self):
          at = lambda step: editor.until(lambda: editor.time.steps >= step)
          first, second = (editor.imu_from_object(find("Below")) for _ in range(2))
          lidar, eye = editor.lidar_from_object(find("Lidar")), editor.depth_from_object(find("Eye"))
          hinge, foot = editor.encoder_from_object(find("Hinge")), editor.contact_from_object(find("Foot"))
          report("none", editor.imu_from_object(find("Foot")), editor.imu_from_object(find("Stray")), editor.encoders_from_object(None))
          report("unknown joint", raised(lambda: editor.encoder_from_object(find("Hinge"), "elbow")))
          yield at(5)
          report("airborne", foot.latest().touching)
          first.read_new()
          yield at(60)
          report("cursors", first.latest().time, len(first.read_new()), len(first.read_new()), len(second.read_new()) > 55)
          report("fresh", len(editor.imu_from_object(find("Below")).read_new()), first.object.name)
          report("spinning", first.latest().angular_velocity, first.latest().acceleration)
          report("ticks", hinge.latest().position / 0.05, [round(s.time * 60) for s in hinge.read_new()][:4])
          report("landed", foot.latest().touching)

          scan = lidar.latest()
          reach = [(min(scan.points[i::3]), max(scan.points[i::3])) for i in range(3)]
          report("room", scan.width, scan.height, len(scan.ranges), reach, scan.position, scan is lidar.latest())
          report("new scans", len(lidar.read_new()), len(lidar.read_new()))
          before = eye.latest()
          screen = threepp.Mesh(threepp.BoxGeometry(1, 1, 1), threepp.MeshBasicMaterial())
          screen.position.set(0, 100, -2)
          editor.scene().add(screen)
          yield at(62)
          report("spawned", before.ranges[40], eye.latest().ranges[40])
          screen.visible = False
          editor.joint_from_object(find("Hinge")).release()
          yield at(330)
          report("hidden", eye.latest().ranges[40])
          report("behind", len(first.read_new()), hinge.latest().velocity)
`;

suite("a scanner on a robot's link", () => {
  /** The link stands 1 m up, 3 m before a wall along X. An optical frame has the turn that ROS gives it. */
  async function scanning(name, sensor, rpy = '0 0 0') {
    const text = urdf(
      brick('base', 1, [0.1, 0.1, 0.1], '0 0 0.05'),
      `<link name="${name}"/>`,
      urdfJoint('mount', 'fixed', 'base', name, { at: '0 0 1', rpy }),
    );
    const file = await sceneWithRobot(text, { props: [slab('Wall', [3.5, 1, 0], [1, 4, 40], 'body=static')] });
    const visit = (node) =>
      node.name === name ? (node.userData = { sensor: `${sensor};rangestddev=0` }) : node.children?.forEach(visit);
    visit(file.object);
    const made = await rigOf(file);
    return { ...made, sensor: sensorsOf(made.runtime.play)[0] };
  }
  const spanOf = ({ points }, axis) => {
    const along = points.filter((_, i) => i % 3 === axis).sort();
    return [along[0], along.at(-1)];
  };

  test('sweeps level, round the Z of ROS, with X in the middle of its sweep', async () => {
    const { run, sensor } = await scanning('base_scan', 'type=lidar');
    run(1 / 60);
    const { ranges } = sensor.scan;
    assertNear(ranges[16 * 900 + 8], 3 / Math.cos(Math.PI / 180), 0.001);
    assertNear(spanOf(sensor.scan, 2), [-20, 20], 0.5);
  });

  for (const [name, rpy] of [
    ['camera_link', '0 0 0'],
    ['camera_optical_frame', '-1.5707963 0 -1.5707963'],
  ]) {
    test(`looks ahead and upright from ${name}`, async () => {
      const { run, sensor } = await scanning(name, 'type=depth;fov=20;width=20;height=10', rpy);
      run(1 / 60);
      const half = 0.9 * 3 * Math.tan(Math.PI / 18);
      assertNear([...spanOf(sensor.scan, 0), ...spanOf(sensor.scan, 1)], [3, 3, 1 - half, 1 + half], 0.001);
      // An image starts at its bottom left.
      assertNear([...sensor.scan.points.slice(0, 3)], [3, 1 - half, (-half * 19) / 9], 0.001);
    });
  }

  test('scans at its rate whatever the frame rate, and says so if it cannot', async () => {
    const timesAt = async (dt) => {
      const { runtime, sensor } = await scanning('eye', 'type=depth;width=8;height=8;rate=50');
      for (let i = 0; i < Math.round(1 / dt); i++) runtime.frame(dt);
      return sensor.since(0).map(([time]) => time);
    };
    const times = await timesAt(1 / 15);
    assert.deepEqual([times.length, await timesAt(1 / 120)], [50, times]);
    assert.match((await scanning('eye', 'type=depth;rate=90')).said.join(), /rate is 90 Hz, but it samples at 60 Hz/);
  });
});

suite('sensors in Play', () => {
  let reports, about;
  suiteSetup(async () => {
    const motor = joint('Hinge', 'type=revolute;damping=1e5;velocity=2', undefined, matrix([0, 0, 0], [0, 0, 90]), {
      sensor: 'type=encoder;rate=20;encoderres=0.05',
    });
    const arm = mount('Tip', QUIET_IMU, matrix([1.5, 0, 0], [90, 0, 0]), [group('Below')]);
    const played = await simulate(
      [
        wideFloor(),
        ...ROOM,
        body('Table', [0, 3, 0], undefined, { children: [motor, arm] }),
        body('Foot', [5, 1, 0], undefined, { userData: { sensor: 'type=contact;rate=0' } }),
        mount('Stray', 'type=imu'),
        mount('Lidar', 'type=lidar;rate=2;rangestddev=0', matrix([1, 100.5, 1], [0, 30, 20], [5, 5, 5])),
        mount('Eye', 'type=depth;rate=0;rangestddev=0;width=9;height=9', matrix([0, 100, 0])),
        scripted('Probe', PROBE),
      ],
      330,
    );
    assert.deepEqual(played.errors, []);
    ({ reports, about } = played);
  });

  test('a lookup climbs to the nearest sensor of its kind, and one with nothing to measure says why', () => {
    assert.deepEqual(
      [reports.none, reports.fresh],
      [
        [null, null, []],
        [0, 'Tip'],
      ],
    );
    assert.equal(reports['unknown joint'], 'RuntimeError');
    assert.match(about('Stray').join(), /is left out\. It has no rigid body/);
  });

  test('each handle has its own cursor, and keeps the newest 256 samples', () => {
    assert.deepEqual(
      [reports.cursors, reports.behind],
      [
        [1, 55, 0, true],
        [256, 0],
      ],
    );
  });

  test('an IMU on a turntable feels the pull to the centre, in its own frame', () => {
    const [spin, acceleration] = reports.spinning;
    assertNear([spin[0], spin[1], Math.abs(spin[2]), acceleration], [0, 0, 2, -2 * 2 * 1.5, 0, -9.81], 0.05);
  });

  test('an encoder reads whole ticks at its rate, and a contact sensor feels a landing', () => {
    const [ticks, steps] = reports.ticks;
    assertNear([Math.abs(ticks)], [39], 1.001);
    assertNear([ticks], [Math.round(ticks)], 1e-9);
    assert.deepEqual(steps, [4, 7, 10, 13]);
    assert.deepEqual([reports.airborne, reports.landed], [false, true]);
  });

  test('a tilted and scaled lidar finds the six walls of a room', () => {
    assertNear(reports.room.slice(0, -1), [16, 1800, 28_800, [-4, 4, 98.5, 101.5, -3, 3], [1, 100.5, 1]]);
    assert.deepEqual([reports.room.at(-1), reports['new scans']], [true, [1, 0]]);
  });

  test('a depth sensor sees what a script adds and hides, and an old scan keeps its numbers', () => {
    assertNear([reports.spawned, reports.hidden], [3, 1.5, 3]);
  });
});

suite('a robot that a script loads', () => {
  test('Show Colliders does not change what a depth sensor measures', async () => {
    const box = (tag, size) => `<${tag}><geometry><box size="${size}"/></geometry></${tag}>`;
    const text = `<robot name="r"><link name="a">${box('visual', '1 1 1')}${box('collision', '2 2 2')}</link></robot>`;
    const source = python`
      class Loader:
          def start(self, obj):
              robot = threepp.URDFLoader().parse(".", '''${text}''')
              editor.scene().add(robot)
              robot.position.z = -5
              robot.show_colliders(True)

          def stop(self):
              report("nearest", min(editor.depth_from_object(find("Eye")).latest().ranges))
    `;
    const eye = group('Eye', [], { userData: { sensor: 'type=depth;rangestddev=0' } });
    const { reports } = await simulate([eye, scripted('Loader', source)], 2);
    assertNear(reports.nearest, [4.5], 0.01);
  });
});

suite('--record', () => {
  const files = {
    'scene.json': scene([
      wideFloor(),
      body('Crate é', [0, 0.5, 0], undefined, { userData: { sensor: 'type=imu;rate=30;seed=7' } }),
      body('Foot', [3, 0.5, 0], undefined, { userData: { sensor: 'type=contact;rate=0' } }),
      mount('Eye', 'type=depth;rate=10;width=8;height=8', matrix([9, 2, 0], [-90, 0, 0])),
    ]),
    taken: '',
  };
  const IMU = 'Crate____id-Crate.csv';
  const rowsOf = (text) => linesOf(text).map((line) => line.split(','));

  test("writes threepp's files, and --seed adds the episode's number to each seed", async () => {
    const folder = folderWith(files);
    const result = await folder.run('play', 'scene.json', '--frames=12', '--episodes=2', '--seed=4', '--record=a/b');
    assertExit(result, 0);
    assert.match(result.stdout, /^episode 1: .* 3 sensor\(s\), 20 row\(s\) recorded$/m);
    const names = [IMU, 'Eye_id-Eye.csv', 'Eye_id-Eye_cloud.csv', 'Foot_id-Foot.csv'];
    assert.deepEqual(
      fs.readdirSync(folder.at('a/b')).filter((name) => name[0] !== '.'),
      ['episode_000', 'episode_001'],
    );
    assert.deepEqual(fs.readdirSync(folder.at('a/b/episode_001')), names);
    const [imu, eye, cloud, foot] = names.map((name) => rowsOf(folder.text(`a/b/episode_001/${name}`)));
    assert.deepEqual(
      [imu, eye, cloud, foot].map((rows) => `${rows[0]} ${rows.length - 1}`),
      [
        't,gyro_x,gyro_y,gyro_z,accel_x,accel_y,accel_z 6',
        't,points,centroid_x,centroid_y,centroid_z,range_min,range_max 2',
        't,x,y,z,range 64',
        't,in_contact,force,fx,fy,fz,points 12',
      ],
    );
    assertNear(foot.at(-1).map(Number), [0.2, 1, 9.81, 0, 9.81, 0, 4], 0.05);
    assertNear(eye.at(-1).slice(0, 5).map(Number), [7 / 60, 64, 9, 0, 0], 0.02);
    assert.notEqual(folder.text(`a/b/episode_000/${IMU}`), folder.text(`a/b/episode_001/${IMU}`));

    assertExit(await folder.run('play', 'scene.json', '--frames=12', '--seed=5', '--record=alone'), 0);
    for (const name of names) assert.equal(folder.text(`alone/${name}`), folder.text(`a/b/episode_001/${name}`));
  });

  test('a folder that cannot be written fails before the first episode', async () => {
    const folder = folderWith(files);
    fs.mkdirSync(folder.at('locked'), { mode: 0o555 });
    const faults = { taken: /It is a file/, 'taken/runs': /is a file/ };
    if (process.platform !== 'win32') faults.locked = /read-only/;
    if (process.platform === 'linux') faults['/proc/runs'] = /Cannot record to/;
    for (const [place, reason] of Object.entries(faults)) {
      const result = await folder.run('play', 'scene.json', `--record=${place}`);
      assertExit(result, 1);
      assert.equal(result.stdout, '');
      assert.match(result.stderr, reason);
    }
  });

  test('Ctrl+C leaves whole lines', async () => {
    const folder = folderWith(files);
    const { child, ended } = folder.start(['play', 'scene.json', '--seconds=1000000', '--record=runs']);
    await until('some rows', () => fs.existsSync(folder.at('runs/Foot_id-Foot.csv'))).finally(() =>
      child.kill('SIGINT'),
    );
    await ended;
    for (const name of fs.readdirSync(folder.at('runs')).filter(isRecordingName)) {
      const text = folder.text(`runs/${name}`);
      assert.ok(text.endsWith('\n') && new Set(rowsOf(text).map((row) => row.length)).size === 1, name);
    }
  });
});

suite('the Pick and Place example', () => {
  const [project, file] = [fromRoot('media/examples/pick-and-place'), 'pick-and-place.scene.json'];

  test('passes as a gate, having found, weighed and placed the box by its sensors', async () => {
    const result = await folderWith().run('play', `${project}/${file}`, '--seed=3');
    assertExit(result, 0);
    assert.match(result.stdout, /It weighs 0\.25 kg\.\nThe box is on the pad, \d mm .*\n.* 11 sensor\(s\)/);
    assert.equal(result.stderr, '');
  });

  longTest('fails as a gate when the box is not on the pad in time', async () => {
    const folder = folderWith();
    fs.cpSync(project, folder.root, { recursive: true });
    fs.writeFileSync(folder.at('trial.py'), folder.text('trial.py').replace('deadline = 9.5', 'deadline = 0.4'));
    const result = await folder.run('play', file, '--seconds=0.5');
    assertExit(result, 1);
    assert.match(result.stderr, /the box is not on the pad/);
  });
});
