import fc from 'fast-check';
import assert from 'node:assert/strict';
import * as THREE from 'three';
import { modelToDocument } from '../../core/io/import/import-model';
import { contextOf } from '../../core/model/components/context';
import { Pen } from '../../core/model/components/pen';
import { applyIntents } from '../../core/model/intents';
import { isRecordingName } from '../../core/runtime/context/rows';
import { sensor, sensorSettingsOf } from '../../features/sensor/model/component';
import { lineOf, stemOf } from '../../features/sensor/model/csv';
import { Noise } from '../../features/sensor/model/noise';
import { depthPattern, lidarPattern } from '../../features/sensor/model/patterns';
import { Scanner } from '../../features/sensor/model/scanner';
import { surfacesOf } from '../../features/sensor/model/surfaces';
import { body, joint } from '../support/bodies';
import { ARM } from '../support/robots';
import { group, matrix, scene } from '../support/scenes';
import { assertNear, assetsOf, change, named, open } from './documents';

const EXACT = { near: 0.1, far: 30, rangestddev: 0, rangepermetre: 0, rangebias: 0 };
const RADIANS = Math.PI / 180;

function scan(pattern, objects, ranging = {}, position = new THREE.Vector3(), turn = new THREE.Quaternion()) {
  const surfaces = surfacesOf(new THREE.Scene().add(...objects));
  return new Scanner(pattern, { ...EXACT, ...ranging }, new Noise(1, 'range')).scan(surfaces, position, turn);
}

const meshOf = (geometry, side = THREE.FrontSide) => new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side }));
const room = (...size) => meshOf(new THREE.BoxGeometry(...size, 3, 3, 3), THREE.BackSide);
const wallAt = (z) => meshOf(new THREE.PlaneGeometry(100, 100).translate(0, 0, z));
const middleOf = (...objects) => scan(depthPattern(1, 1, 1), objects).ranges[0];

suite('sensor noise', () => {
  test("each stream starts with threepp's numbers", () => {
    const firstOf = (noise) => [noise.normal(), noise.normal()];
    const drawn = ['gyro', 'accelerometer', 'range'].flatMap((stream) => firstOf(new Noise(1, stream)));
    assertNear(drawn, [0.898677, -0.332732, 1.095761, 0.2401, -1.301871, 0.642826]);
  });

  test('the 32-bit arithmetic agrees with BigInt for any seed', () => {
    const word = (value) => BigInt.asUintN(64, value);
    const splitMix = (state) => () => {
      let z = (state = word(state + 0x9e3779b97f4a7c15n));
      z = word((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
      z = word((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
      return z ^ (z >> 31n);
    };
    const agrees = (seed) => {
      const [noise, next] = [new Noise(seed, 'gyro'), splitMix(splitMix(BigInt(seed))())];
      const uniform = () => Number(next() >> 11n) / 2 ** 53;
      for (let i = 0; i < 50; i++) {
        const [radius, angle] = [Math.sqrt(-2 * Math.log(1 - uniform())), 2 * Math.PI * uniform()];
        assert.deepEqual([noise.normal(), noise.normal()], [radius * Math.cos(angle), radius * Math.sin(angle)]);
      }
    };
    fc.assert(fc.property(fc.maxSafeInteger(), agrees), { seed: 8 });
  });
});

suite('a scan', () => {
  const SPINNING = {
    vlp16: [16, -15, 15, 0.2, 28_800],
    hdl32e: [32, -30.67, 10.67, 0.1, 115_200],
    os1_64: [64, -22.5, 22.5, 0.35, 65_856],
    os0_128: [128, -45, 45, 0.35, 131_712],
  };
  for (const [beams, [rings, lowest, highest, step, rays]] of Object.entries(SPINNING)) {
    test(`by ${beams} measures a room of 8 × 3 × 6 m with every ray`, () => {
      const origin = [1, -0.5, 2];
      const { ranges, points } = scan(lidarPattern(beams, 16), [room(8, 3, 6)], {}, new THREE.Vector3(...origin));
      assert.deepEqual([ranges.length, points.length], [rays, 3 * rays]);
      let worst = 0;
      for (let ray = 0; ray < rays; ray++) {
        const a = (Math.floor(ray / rings) * step - 180) * RADIANS;
        const e = (lowest + ((ray % rings) * (highest - lowest)) / (rings - 1)) * RADIANS;
        const direction = [Math.cos(e) * Math.sin(a), Math.sin(e), -Math.cos(e) * Math.cos(a)];
        const range = Math.min(...direction.map((d, i) => ([4, 1.5, 3][i] - Math.sign(d) * origin[i]) / Math.abs(d)));
        const misses = direction.map((d, i) => Math.abs(points[3 * ray + i] - origin[i] - d * range));
        worst = Math.max(worst, Math.abs(ranges[ray] - range), ...misses);
      }
      assert.ok(worst < 1e-5, `off by ${worst} m`);
    });
  }

  test('by a dense lidar has a point for each pixel of six faces, none lost where triangles meet', () => {
    const { points } = scan(lidarPattern('dense', 21), [room(2, 2, 2)]);
    const faces = Array.from({ length: points.length / 3 }, (_, i) =>
      [...points.subarray(3 * i, 3 * i + 3)].map((part) => Math.trunc(part * 1.001) + 0).join(),
    );
    assert.equal(faces.length, 6 * 21 * 21);
    assert.deepEqual([...new Set(faces)], ['1,0,0', '-1,0,0', '0,1,0', '0,-1,0', '0,0,1', '0,0,-1']);
  });

  test('by a depth sensor starts at the bottom left, through the centres of the pixels', () => {
    const { points, ranges } = scan(depthPattern(90, 4, 2), [wallAt(-2)]);
    assertNear([...points.subarray(0, 6), ...points.subarray(-3)], [-3, -1, -2, -1, -1, -2, 3, 1, -2]);
    assertNear([ranges[0]], [Math.hypot(3, 1, 2)]);
  });

  test("agrees with three.js's Raycaster among any meshes, from any pose", () => {
    const within = (most) => fc.noBias(fc.integer({ min: -1e6, max: 1e6 })).map((n) => (most * n) / 1e6);
    const triple = (most) => fc.tuple(within(most), within(most), within(most));
    const shapes = [new THREE.BoxGeometry(), new THREE.TorusGeometry(1, 0.3, 4, 6), new THREE.PlaneGeometry(5, 5)];
    const things = fc.array(
      fc
        .tuple(fc.constantFrom(...shapes), fc.nat(2), triple(3), triple(180), triple(3))
        .map(([shape, side, ...pose]) => {
          const mesh = Object.assign(meshOf(shape, side), { matrixAutoUpdate: false });
          mesh.matrix.fromArray(matrix(...pose));
          return mesh;
        }),
      { minLength: 2, maxLength: 5 },
    );
    const patterns = fc.constantFrom(lidarPattern('os0_128', 0), lidarPattern('dense', 16), depthPattern(120, 24, 16));
    let hits = 0;
    const agrees = (pattern, meshes, at, angles) => {
      const [origin, turn] = [
        new THREE.Vector3(...at),
        new THREE.Quaternion().setFromEuler(new THREE.Euler(...angles)),
      ];
      const { ranges } = scan(pattern, meshes, { near: 0.5, far: 5 }, origin, turn);
      const perFan = ranges.length / pattern.fans.length;
      for (let ray = 0; ray < ranges.length; ray += Math.ceil(ranges.length / 250)) {
        const [fan, i] = [pattern.fans[Math.floor(ray / perFan)], ray % perFan];
        const [inner, outer] = [i % pattern.width, Math.floor(i / pattern.width)];
        const [column, row] = fan.isImage ? [inner, outer] : [outer, inner];
        const direction = new THREE.Vector3(fan.xs[column], fan.ys[row], fan.zs[column]).normalize();
        direction.applyQuaternion(new THREE.Quaternion(...fan.turn).premultiply(turn));
        const [hit] = new THREE.Raycaster(origin, direction, 0.5, 5).intersectObjects(meshes);
        if (hit) hits++;
        assertNear([Math.min(ranges[ray], 99)], [hit?.distance ?? 99], 1e-4);
      }
    };
    fc.assert(fc.property(patterns, things, triple(1), triple(3), agrees), { seed: 8, numRuns: 40 });
    assert.ok(hits > 1000, `only ${hits} hits`);
  });

  test('sees through what is nearer than Near, and both bounds count', () => {
    const rangeWith = (ranging) => scan(depthPattern(1, 1, 1), [wallAt(-1), wallAt(-4)], ranging).ranges[0];
    const bounds = [{ near: 1 }, { near: 1.01 }, { near: 2, far: 4 }, { near: 2, far: 3.99 }];
    assert.deepEqual(bounds.map(rangeWith), [1, 4, 4, Infinity]);
    assert.deepEqual([{ rangebias: 0.5 }, { rangebias: 0.5, far: 1.2 }].map(rangeWith), [1.5, Infinity]);
  });

  test('has the noise that was asked for', () => {
    const { ranges } = scan(depthPattern(1, 100, 100), [wallAt(-4)], { rangestddev: 0.03, rangepermetre: 0.01 });
    assertNear([ranges[0]], [4 - 1.301871 * 0.05], 1e-3);
    assertNear([Math.sqrt(ranges.reduce((sum, range) => sum + (range - 4) ** 2, 0) / 1e4)], [0.05], 2e-3);
  });

  test('meets what is drawn: instances, morphs, skins and reshaped meshes, and nothing hidden', () => {
    assert.equal(middleOf(Object.assign(new THREE.Group().add(wallAt(-1)), { visible: false }), wallAt(-2)), 2);

    const instanced = new THREE.InstancedMesh(wallAt(0).geometry, new THREE.MeshBasicMaterial(), 2);
    [-5, -3].forEach((z, i) => instanced.setMatrixAt(i, new THREE.Matrix4().makeTranslation(0, 0, z)));
    assert.equal(middleOf(instanced), 3);

    const wall = wallAt(-2);
    assert.equal(middleOf(wall), 2);
    wall.geometry.translate(0, 0, -1);
    assert.equal(middleOf(wall), 3);
    wall.geometry.morphAttributes.position = [wallAt(-5).geometry.getAttribute('position')];
    assert.equal(middleOf(Object.assign(wall, { morphTargetInfluences: [0.5] })), 4);

    const [skin, bone] = [new THREE.SkinnedMesh(wallAt(-2).geometry), new THREE.Bone()];
    skin.geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(16, 4));
    skin.geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array(16).fill(0.25), 4));
    skin.add(bone).bind(new THREE.Skeleton([bone]));
    bone.position.z = -4;
    assert.equal(middleOf(skin), 6);
  });
});

suite('the Sensor component', () => {
  const sensing = (name, settings, rest = {}) => group(name, [], { ...rest, userData: { sensor: settings } });
  const context = (file, name) => contextOf(file.format, named(file, name));
  const noteOn = (file, name) => sensor.diagnostics(context(file, name)).join();

  test("starts with threepp's own entry", () => {
    assert.equal(
      sensor.add(() => undefined).sensor,
      'type=imu;rate=50;seed=1;gyrodensity=0.005;gyrowalk=0.00004;acceldensity=0.06;accelwalk=0.004;near=0.1;far=30;rangestddev=0.02;rangepermetre=0;rangebias=0;fov=60;width=160;height=120;beams=vlp16;facesize=128;joint=;encoderres=0;contactthreshold=0',
    );
  });

  test('says why it has nothing to measure', () => {
    const weld = joint('Weld', 'type=fixed', undefined, matrix(), { sensor: 'type=encoder' });
    const file = open(
      scene([
        ...['imu', 'encoder', 'camera', 'lidar'].map((type) => sensing(type, `type=${type}`)),
        sensing('Blind', 'type=depth;near=3;far=2'),
        body('Gate', undefined, 'body=static;trigger=1', { children: [sensing('Touch', 'type=contact')] }),
        body('Crate', undefined, undefined, { children: [sensing('Mount', 'type=imu'), weld] }),
      ]),
    );
    const notes = { imu: /Add Physics/, encoder: /no joint/, camera: /renderer/, Blind: /Raise Far/, Touch: /trigger/ };
    for (const [name, note] of Object.entries({ ...notes, Weld: /fixed joint/, lidar: /^$/, Mount: /^$/ }))
      assert.match(noteOn(file, name), note);
  });

  test("on a robot it asks for Simulate and a joint, and offers the robot's joints", async () => {
    const file = open(scene([]));
    const services = { assets: assetsOf({ 'arm.urdf': ARM }), warn() {}, progress() {} };
    applyIntents(file, [{ kind: 'insert', content: await modelToDocument('arm.urdf', services), at: [0, 0, 0] }]);
    const noteWith = (value) => (change(file, 'tool', { kind: 'entry', key: 'sensor', value }), noteOn(file, 'tool'));
    const offered = () => Object.keys(sensor.fieldFor('joint', context(file, 'tool')).options);
    assert.match(noteWith('type=imu'), /"Arm" is not simulated/);
    change(file, 'Arm', { kind: 'entry', key: 'articulation', value: 'fixedbase=1' });
    assert.equal(noteWith('type=imu'), '');
    assert.match(noteWith('type=encoder'), /Joint field, pick one\.$/);
    assert.match(noteWith('type=encoder;joint=flange'), /"flange"\. Pick one of shoulder, reach/);
    assert.equal(noteWith('type=encoder;joint=*'), '');
    assert.deepEqual(offered(), ['', '*', 'shoulder', 'reach']);
    assert.match(noteWith('type=forcetorque;joint=*'), /single joint/);
    assert.deepEqual(offered(), ['', 'shoulder', 'reach']);

    const summaryWith = (value) => (noteWith(value), sensor.describe(context(file, 'tool')));
    assert.deepEqual(['type=lidar', 'type=depth'].map(summaryWith), ['Sweeps round its Z axis.', 'Looks along X.']);
    assert.match(noteWith('type=lidar;rate=200'), /rate is 200 Hz, but it samples at 60 Hz/);
  });

  test("takes a camera's lens, holds numbers to their ranges, and outlines what it sees", () => {
    const lens = { type: 'PerspectiveCamera', fov: 90, near: 1, far: 3 };
    const eye = context(open(scene([sensing('Eye', 'type=depth;width=99999;height=2048;rate=-1', lens)])), 'Eye');
    const { fov, width, rate } = sensorSettingsOf(eye);
    assert.deepEqual([fov, width, rate, sensor.fieldFor('far', eye)], [90, 2048, 0, undefined]);
    const pen = new Pen();
    sensor.overlay({ ...eye, object: new THREE.Object3D(), pixel: 0.01 }, pen);
    const corner = (range) => Array(3).fill(-range / Math.sqrt(3));
    assertNear(pen.ends.slice(0, 6), [...corner(1), ...corner(3)]);
  });
});

suite('a recording', () => {
  test('has nine significant digits', () => {
    assert.equal(lineOf([1 / 60, -0, 2, 123456.789012, 1e-12]), '0.0166666667,0,2,123456.789,1e-12\n');
  });

  test('names its files as threepp does, inside its folder and never two alike', () => {
    const taken = new Set();
    const stems = ['Arm élbow', '../Up', 'ARM ÉLBOW'].map((label) => stemOf(label, '0a1b2c3d-4e', taken));
    assert.deepEqual(stems, ['Arm___lbow_0a1b2c3d', '.._Up_0a1b2c3d', 'ARM___LBOW_0a1b2c3d_2']);
    const isSafe = (label, uuid) => isRecordingName(`${stemOf(label, uuid, new Set())}.csv`);
    fc.assert(fc.property(fc.string({ unit: 'binary' }), fc.string(), isSafe), { seed: 8 });
  });
});
