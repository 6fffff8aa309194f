import assert from 'node:assert/strict';
import { Box3, ObjectLoader, Vector3 } from 'three';
import { modelToDocument } from '../../core/io/import/import-model';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { worldMatrixOf } from '../../core/model/nodes/placement';
import { posedMatrix, valueUnder } from '../../features/robot/model/kinematics';
import { tableByNames } from '../../features/robot/model/new-table';
import { readDescription } from '../../features/robot/model/read-description';
import { reimportIntent } from '../../features/robot/model/reimport';
import { RobotFiles } from '../../features/robot/model/urdf/robot-files';
import { ARM, ARM_PARTS, CORNER_STL, GRIPPER, joint, limit, link, urdf } from '../support/robots';
import { scene } from '../support/scenes';
import { imported } from './converting';
import {
  add,
  assertNear,
  assertRefused,
  assetsOf,
  change,
  check,
  named,
  open,
  remove,
  restructure,
  savedText,
  savedValue,
  transform,
  undo,
} from './documents';
import { COLLADA } from './model-files';

const contentOf = (text, options = {}, files = {}) =>
  modelToDocument('arm.urdf', { assets: assetsOf({ 'arm.urdf': text, ...files }), warn() {}, progress() {} }, options);

async function sceneWith(text = ARM, options = {}) {
  const file = open(scene([]));
  applyIntents(file, [{ kind: 'insert', content: await contentOf(text, options) }]);
  transform(file, 'Arm', { position: [0, 0, 0] });
  return file;
}

const placeOf = (file, name) => worldMatrixOf(file.format, named(file, name)).elements.slice(12, 15);
const pose = (file, values, name = 'Arm') => change(file, name, { kind: 'pose', values });
const namesIn = ({ format }) => nodesUnder(format).map((node) => format.nameOf(node));
const messagesOf = async (file) => (await check(file, assetsOf({ 'arm.urdf': ARM }))).map(({ message }) => message);

async function reimport(file, text, files = {}) {
  return applyIntents(file, [await reimportIntent(named(file, 'Arm').handle, await contentOf(text, {}, files))]);
}

/** As an older threepp saved it: the posed nodes and the reference, with shapes that have no names. */
async function referenceOnly() {
  const file = await sceneWith();
  pose(file, { shoulder: 0.5 });
  const value = savedValue(file);
  delete value.object.children[0].threeppRobot;
  return open(JSON.stringify(value).replace(/"name":"\w+ (visual|collision)[\w ]*",/g, ''));
}

suite('robots', () => {
  test('an import has the joint table that threepp reads, and hidden colliders', async () => {
    const file = await sceneWith();
    const { threeppRobot, userData, type } = named(file, 'Arm').value;
    const idOf = (name) => named(file, name).value.uuid;
    assert.deepEqual([type, userData], ['Object3D', { jointValues: '0,0', urdf: 'arm.urdf' }]);
    assert.deepEqual(threeppRobot.links, ['base', 'upper', 'fore', 'tool'].map(idOf));
    assert.equal(threeppRobot.endEffector, 'tool');
    assert.deepEqual(threeppRobot.joints[0], {
      ...{
        node: idOf('shoulder'),
        name: 'shoulder',
        type: 'revolute',
        axis: [0, 0, 1],
        parent: 'base',
        child: 'upper',
      },
      ...{ limit: [-2, 2], rest: [0.5, 0, 0, 0, 0, 0, 1], value: 0, effort: 1000, velocity: 10 },
    });
    assert.equal('value' in threeppRobot.joints[2], false);
    const { visible, userData: tag } = named(file, 'tool collision').value;
    assert.deepEqual([visible, tag], [false, { collider: true }]);
    assert.deepEqual(await messagesOf(file), []);

    const tool = new ObjectLoader().parse(savedValue(file)).getObjectByName('tool visual');
    tool.geometry.scale(1, 3, 1);
    assertNear(new Box3().setFromObject(tool).getSize(new Vector3()).toArray(), [0.1, 0.1, 0.3]);
  });

  test('an import stands on the ground, whichever way is up, and one that is above it stays there', async () => {
    const heightOf = async (at, isUpright) =>
      (await contentOf(urdf(link('wheel', { shape: '<box size="1 0.4 0.2"/>', at })), { isUpright })).object.matrix[13];
    assert.deepEqual(
      [await heightOf('0 0 -1', true), await heightOf('0 0 -1', false), await heightOf('0 0 1', true)],
      [1.1, 0.2, 0],
    );
  });

  test('a pose keeps to the limits, and Home and undo restore every byte', async () => {
    const file = await sceneWith(ARM, { isUpright: true });
    const before = savedText(file);
    const edit = pose(file, { shoulder: Math.PI / 2, reach: 9 });
    assertNear(placeOf(file, 'tool'), [0.5, 0, -1.3]);
    assert.equal(named(file, 'Arm').value.userData.jointValues, '1.570796,0.3');
    undo(file, edit);
    assert.equal(savedText(file), before);
    pose(file, { shoulder: 1 });
    assert.equal(pose(file, 'home').label, 'Home Arm');
    assert.equal(savedText(file), before);
    assertRefused(file, () => pose(file, { flange: 1 }), /no joint "flange" that moves/);
  });

  test("a joint's value is read back from its node, within its limits", () => {
    const rule = { type: 'revolute', axis: [0, 0.6, -0.8], rest: [1, 2, 3, 0.5, 0.5, -0.5, 0.5] };
    const cases = [
      [rule, -3],
      [{ ...rule, limit: [0, 6] }, 5],
      [{ ...rule, type: 'prismatic' }, -7],
    ];
    for (const [each, value] of cases) assertNear([valueUnder(each, posedMatrix(each, value))], [value]);
  });

  test('a mimic joint follows its leader', async () => {
    const file = await sceneWith(GRIPPER);
    pose(file, { grip: -0.15, follow: 0 });
    assertNear([placeOf(file, 'left')[2], placeOf(file, 'right')[2]], [0.05, -0.05]);
  });

  test('a duplicate poses alone, and a joint that was renamed and moved by hand stays so', async () => {
    const file = await sceneWith();
    transform(file, 'shoulder', { position: [1, 0, 0] });
    change(file, 'shoulder', { kind: 'rename', name: 'Shoulder' });
    restructure(file, 'duplicate', ['Arm']);
    pose(file, { shoulder: Math.PI / 2 }, 'Arm 2');
    assertNear(placeOf(file, 'tool'), [2, 0, 0]);
    remove(file, 'Arm');
    assertNear(placeOf(file, 'tool'), [1, 1, 0]);
  });

  test('Show Colliders is stored only while it is on', async () => {
    const file = await sceneWith();
    const before = savedText(file);
    change(file, 'Arm', { kind: 'showColliders', isShown: true });
    assert.equal(named(file, 'Arm').value.userData.showColliders, true);
    assert.equal(named(file, 'fore collision').value.visible, undefined);
    change(file, 'Arm', { kind: 'showColliders', isShown: false });
    assert.equal(savedText(file), before);
  });

  test('a file with only the urdf reference gets its table with its first pose', async () => {
    const file = await referenceOnly();
    const description = await readDescription('arm.urdf', {}, new RobotFiles(assetsOf({ 'arm.urdf': ARM })));
    const table = tableByNames(file.format, named(file, 'Arm'), description);
    change(file, 'Arm', { kind: 'pose', values: { reach: 0.25 }, table });
    assertNear(placeOf(file, 'tool'), [0.5 + 1.25 * Math.cos(0.5), 1.25 * Math.sin(0.5), 0]);
    assert.equal(named(file, 'Arm').value.threeppRobot.joints[1].value, 0.25);
  });

  test('meshes of each format arrive scaled, and with the axes that their files have', async () => {
    const mesh = (name) =>
      link(name, { shape: `<mesh filename="package://kit/meshes/${name}" scale="2 2 2"/>`, at: '0 0 0' });
    const names = ['a.STL', 'b.obj', 'y.dae', 'z.dae'];
    const painted = (text) => text.replaceAll('</visual>', '<material name="red"/></visual>');
    const upAxis = (axis) => COLLADA.replace(/<up_axis>\w+/, `<up_axis>${axis}`);
    assert.notEqual(upAxis('Y_UP'), upAxis('Z_UP'));
    const { content, warnings } = await imported({
      'kit/urdf/arm.urdf': urdf(
        '<material name="red"><color rgba="1 0 0 0.5"/></material>',
        ...names.map(mesh).map(painted),
        ...names.slice(1).map((name) => joint(`to ${name}`, 'fixed', names[0], name, { at: '0 0 0' })),
      ),
      'kit/meshes/a.stl': CORNER_STL,
      'kit/meshes/b.obj': 'v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n',
      'kit/meshes/y.dae': upAxis('Y_UP'),
      'kit/meshes/z.dae': upAxis('Z_UP'),
    });
    assert.doesNotMatch(warnings.join(), /stands in/);
    const robot = new ObjectLoader().parse({ ...content, images: [], textures: [] });
    robot.updateMatrixWorld();
    const cornerOf = (name) => new Box3().setFromObject(robot.getObjectByName(`${name} visual`)).max.toArray();
    assertNear([...cornerOf('a.STL'), ...cornerOf('b.obj')], [2, 2, 2, 2, 4, 6]);
    assertNear(cornerOf('z.dae'), cornerOf('y.dae'));
    const { color, opacity } = robot.getObjectByName('a.STL visual').material;
    assert.deepEqual([color.getHex(), opacity], [0xff0000, 0.5]);
  });

  test('a missing mesh is a box and a Problem that says where we looked, until it is re-imported', async () => {
    const text = urdf(link('base', { shape: '<mesh filename="package://kit/meshes/base.stl"/>' }));
    const file = await sceneWith(text);
    const [message, ...others] = await messagesOf(file);
    assert.match(
      message,
      /^"base visual": package:\/\/kit\/meshes\/base.stl was not found. Looked for: a package "kit".*; meshes\/base.stl; /,
    );
    assert.deepEqual(others, []);
    await reimport(file, text, { 'meshes/base.stl': CORNER_STL });
    assert.deepEqual(await messagesOf(file), []);
    assert.deepEqual(
      savedValue(file).geometries.map(({ type }) => type),
      [...scene([]).geometries.map(({ type }) => type), 'BufferGeometry'],
    );
  });

  suite('re-import', () => {
    async function authored() {
      const file = await sceneWith(ARM, { isUpright: true });
      pose(file, { shoulder: 1.5, reach: 0.1 });
      for (const name of ['upper', 'tool']) change(file, name, { kind: 'entry', key: 'note', value: name });
      change(file, 'fore', { kind: 'rename', name: 'Forearm' });
      add(file);
      restructure(file, 'move', ['Box'], { parent: named(file, 'Forearm').handle });
      return file;
    }

    test('of an unchanged file changes nothing', async () => {
      const file = await authored();
      const before = savedText(file);
      const { edit } = await reimport(file, ARM);
      assert.equal(savedText(file), before);
      assert.equal(edit.changes.length, 0);
    });

    test('follows the file, keeps what was authored, and is one undo', async () => {
      const file = await authored();
      const [before, uuid] = [savedText(file), named(file, 'Forearm').value.uuid];
      const { edit, notes } = await reimport(
        file,
        urdf(
          ...ARM_PARTS.slice(0, 2),
          link('wrist'),
          link('fore', { shape: '<sphere radius="0.2"/>' }),
          joint('twist', 'continuous', 'upper', 'wrist'),
          joint('shoulder', 'revolute', 'base', 'upper', { more: limit(-1, 1) }),
          joint('reach', 'prismatic', 'wrist', 'fore', { axis: '1 0 0', more: limit(0, 0.3) }),
        ),
      );
      assert.equal(named(file, 'Arm').value.userData.jointValues, '0,1,0.1');
      assertNear(placeOf(file, 'Forearm'), [0.5 + 1.1 * Math.cos(1), 0, -1.1 * Math.sin(1)]);
      assert.equal(named(file, 'Forearm').value.uuid, uuid);
      assert.equal(file.format.parentOf(named(file, 'Box')), named(file, 'Forearm'));
      assert.deepEqual(
        ['upper', 'tool'].map((name) => named(file, name).value.userData.note),
        ['upper', 'tool'],
      );
      assert.deepEqual(notes, [
        `The robot's file no longer has "tool". It stays as an empty node, with what you put on it.`,
      ]);
      assert.ok(!savedValue(file).geometries.some(({ type }) => type === 'CylinderGeometry'));
      assert.deepEqual(await messagesOf(file), []);
      const turn = pose(file, { twist: 1 });
      assert.notEqual(named(file, 'twist').value.matrix[0], 1);
      undo(file, turn);
      undo(file, edit);
      assert.equal(savedText(file), before);
    });

    test('restores a joint that was deleted, which is a Problem until then', async () => {
      const file = await sceneWith();
      const names = namesIn(file);
      remove(file, 'reach');
      assert.match((await messagesOf(file)).join(), /lost the node of the joint "reach", "flange"/);
      await reimport(file, ARM);
      assert.deepEqual(namesIn(file), names);
    });

    test("replaces the shapes of a file that has only the reference, and keeps its pose and its user's nodes", async () => {
      const file = await referenceOnly();
      add(file);
      restructure(file, 'move', ['Box'], { parent: named(file, 'tool').handle });
      await reimport(file, ARM);
      assert.deepEqual(namesIn(file).sort(), [...namesIn(await sceneWith()), 'Box'].sort());
      assert.equal(named(file, 'Arm').value.threeppRobot.joints[0].value, 0.5);
    });
  });
});
