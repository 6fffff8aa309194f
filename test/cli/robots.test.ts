import assert from 'node:assert/strict';
import fs from 'node:fs';
import { modelToDocument } from '../../core/io/import/import-model';
import { applyIntents } from '../../core/model/intents';
import { longTest } from '../support/long';
import { sample } from '../support/places';
import { ARM, ARM_PARTS, CORNER_STL, GRIPPER, joint, link, urdf, xacro } from '../support/robots';
import { group, scene } from '../support/scenes';
import { assetsOf, change, named, open, savedValue, transform } from '../unit/documents';
import { assertNear, play, scripted } from './playing';
import { assertExit, folderWith } from './shell';

const FLOOR = { userData: { physics: 'body=static;friction=1' }, position: [0, -0.5, 0], scale: [400, 1, 400] };
const STEPS = `
def at(step):
    return editor.until(lambda: editor.time.steps >= step)

def robot(name):
    return editor.articulation_from_object(find(name))
`;
const probe = (body) =>
  scripted(
    'Probe',
    `${STEPS}\nclass Probe:\n    def start(self, obj):\n        editor.start_coroutine(self.run())\n\n    def run(self):${body}`,
  );

async function addRobot(file, name, text, position, articulation) {
  const services = { assets: assetsOf({ 'arm.urdf': text }), warn() {}, progress() {} };
  const content = await modelToDocument('arm.urdf', services);
  applyIntents(file, [{ kind: 'insert', content: { ...content, object: { ...content.object, name } } }]);
  transform(file, name, { position });
  if (articulation) change(file, name, { kind: 'entry', key: 'articulation', value: articulation });
}

function addBox(file, name, { userData, ...parts }) {
  applyIntents(file, [{ kind: 'add', addable: 'box', at: [0, 0, 0] }]);
  change(file, 'Box', { kind: 'rename', name });
  transform(file, name, parts);
  change(file, name, { kind: 'entry', key: 'physics', value: userData.physics });
}

suite('robots from the command line', () => {
  test('import, set and --replace keep a robot in step with its xacro', async () => {
    const folder = folderWith({
      'my robots/arm.urdf.xacro': xacro(
        '<xacro:arg name="size"/>',
        ...ARM_PARTS,
        link('camera', { shape: '<mesh filename="package://kit/a.stl" scale="$(arg size)"/>' }),
        joint('mount', 'fixed', 'tool', 'camera'),
      ),
      '.elsewhere/src/kit/package.xml': '<package><name>kit</name></package>',
      '.elsewhere/src/kit/a.stl': CORNER_STL,
      'scenes/cell.json': scene([group('Table')]),
    });
    const importing = (...flags) =>
      folder.run('import', 'my robots/arm.urdf.xacro', '-o', 'scenes/cell.json', ...flags);
    const refused = await importing();
    assertExit(refused, 1);
    assert.match(refused.stderr, /arm.urdf.xacro was not imported. Line 11: It needs a value for the argument "size"/);
    assertExit(await importing('--arg', 'size'), 2);

    assert.match((await importing('--upright', '--arg', 'size:=2')).stderr, /a.stl was not found. Looked for/);
    assertExit(
      await folder.run('set', 'scenes/cell.json', 'Arm', 'joints.shoulder=90', 'articulation.fixedbase=false'),
      0,
    );
    const beyond = await folder.run('set', 'scenes/cell.json', 'Arm', 'joints.reach=1');
    assert.match(beyond.stderr, /joints.reach takes meters from 0 to 0.3/);
    assert.deepEqual(await importing('--replace=Arm', '--package-path=.elsewhere'), {
      code: 0,
      stdout: '',
      stderr: '',
    });
    const file = open(folder.bytes('scenes/cell.json'));
    const { articulation, ...entries } = named(file, 'Arm').value.userData;
    assert.equal(
      articulation,
      'fixedbase=0;stiffness=500;damping=50;maxforce=1000000;selfcollision=0;iterations=12;density=1000',
    );
    assert.deepEqual(entries, {
      jointValues: '1.570796,0',
      urdf: '../my robots/arm.urdf.xacro',
      'xacroArg:size': '2',
      xacroArgs: 'size',
    });
    assert.deepEqual(named(file, 'camera visual').value.userData, undefined);
    assertNear(file.format.transformOf(named(file, 'Arm')).rotation, [-Math.PI / 2, 0, 0]);
  });

  test('articulations hold, carry, grip, fall and spin as their numbers say', async () => {
    const file = open(
      scene([
        probe(`
        arm, hand, wheel = robot("Arm"), robot("Hand"), robot("Wheel")
        report("handles", arm.joint_names, robot("tool").object.name, robot("Still") is None, raised(lambda: arm.set_drive_targets([1])), raised(lambda: arm.set_drive_target("flange", 1)), raised(lambda: arm.set_drive_target(0, math.nan)))
        hand.set_drive_target("grip", -0.2)
        wheel.set_drive_gains("axle", stiffness=0)
        wheel.set_drive_velocity(0, 5)
        robot("Braked").set_drive_velocity(0, 5)
        robot("Big").set_drive_target("reach", 0.2)
        yield at(120)
        report("sag", arm.joint_positions[0], arm.joint_efforts[0])
        report("grip", hand.joint_positions)
        report("wheel", wheel.joint_velocities[0], wheel.joint_positions[0] > 9)
        report("fallen", robot("Loose").root_position.y, find("Loose").position.y, robot("Loose").root_velocity.length())
        report("big", find("Big").get_object_by_name("tool").get_world_position(), robot("Big").joint_positions[1])
        report("ray", editor.raycast(V(0.75, 9, 0), V(0, -1, 0)).object.name)
        crane = robot("Crane")
        crane.set_drive_target(0, 1)
        weld = editor.create_joint(robot("Big").link("tool"), find("Cargo"), V(0, 0, 0))
        find("Big").position.y += 1
        yield at(240)
        tool = crane.link("hook").position
        report("carried", tool.y > 2.7, find("Prop").position.distance_to(tool))
        report("moved", robot("Big").root_position.y, find("Cargo").position.y > 1)
`),
      ]),
    );
    addBox(file, 'Floor', FLOOR);
    await addRobot(file, 'Arm', ARM, [0, 2, 0], 'stiffness=500');
    await addRobot(file, 'Still', ARM, [0, 2, 2]);
    await addRobot(file, 'Loose', ARM, [0, 1, 4], 'fixedbase=0');
    await addRobot(file, 'Hand', GRIPPER, [0, 2, 6], 'stiffness=500');
    addBox(file, 'Stop', { userData: { physics: 'body=static' }, position: [0.25, 2, 5.88], scale: [0.1, 0.1, 0.04] });
    const spindle = urdf(link('a'), link('b', { at: '0 0 0' }), joint('axle', 'continuous', 'a', 'b'));
    await addRobot(file, 'Wheel', spindle, [0, 2, 8], 'stiffness=500');
    await addRobot(file, 'Braked', spindle, [0, 2, -2], 'stiffness=500');
    await addRobot(file, 'Big', ARM, [0, 2, 10], 'stiffness=1000000;damping=10000');
    transform(file, 'Big', { scale: [2, 2, 2] });
    addBox(file, 'Cargo', { userData: { physics: 'mass=0.1' }, position: [3.4, 0.5, 10] });
    await addRobot(file, 'Crane', ARM.replaceAll('tool', 'hook'), [0, 2, 12], 'stiffness=5000;damping=500');
    addBox(file, 'Prop', { userData: { physics: 'mass=1' }, position: [1.5, 1.7, 12], scale: [0.1, 0.1, 0.1] });
    const weld = group('Weld', [], { userData: { joint: 'type=fixed', jointBody: 'hook' } });
    applyIntents(file, [
      { kind: 'insert', content: scene([weld]), parent: named(file, 'Prop').handle, at: [1.5, 1.7, 12] },
    ]);
    await addRobot(file, 'Squashed', ARM, [0, 2, 14], 'fixedbase=1');
    transform(file, 'Squashed', { scale: [1, 2, 1] });

    const result = await play(savedValue(file), ['--frames=242']);
    assertExit(result, 0);
    const { handles, sag, grip, wheel, fallen, big, ray, carried, moved } = result.reports;
    assert.deepEqual(handles, [['shoulder', 'reach'], 'Arm', true, 'RuntimeError', 'RuntimeError', 'ValueError']);
    const torque = 9.81 * (2 * 0.25 + 0.75 + 1);
    assertNear(sag[0], -torque / 500, 0.002);
    assertNear(sag[1], torque, 0.3);
    // The right finger is blocked, and holds the left one back.
    assertNear(grip, [-0.05, 0.05], 0.005);
    assertNear(wheel[0], 5, 0.05);
    assert.equal(wheel[1], true);
    assertNear(fallen, [0.05, 0.05, 0], 0.01);
    assertNear(big.flat(), [3.4, 2, 10, 0.2], 0.01);
    assert.equal(ray, 'Arm');
    assert.equal(carried[0], true);
    assertNear(carried[1], 0.3, 0.01);
    assert.deepEqual(moved, [3, true]);
    assert.match(result.stderr, /^[^\n]*"Squashed": Its scale is uneven.*\n.*"Braked": "axle" was given a speed.*\n$/);
  });

  test('scripts pose robots and load more, and a bare reference is enough to play', async () => {
    const bare = (name, link) =>
      group(name, [], { userData: { urdf: link, jointValues: '0.5,0.1', articulation: 'stiffness=1000000' } });
    const inline = urdf(link('a', { shape: '<mesh filename="corner.stl"/>', at: '0 0 0' }));
    const file = open(
      scene([
        bare('Bare', 'arm.urdf'),
        bare('Lost', 'gone.urdf'),
        probe(`
        arm = find("Arm")
        shoulder = arm.get_object_by_name("shoulder")
        arm.set_joint_value(0, 90, deg=True)
        arm.set_joint_value(1, 5)
        place = lambda matrix: matrix.elements()[12:15]
        report("posed", arm.joint_values(deg=True), shoulder.rotation.z, arm.get_object_by_name("tool").get_world_position(), place(arm.get_end_effector_transform()))
        report("reach", place(arm.compute_end_effector_transform([0, 1])), place(arm.compute_end_effector_transform([0, 1], enforce_limits=False)), arm.get_joint_range(0).max)
        info = arm.get_articulated_joint_info()[1]
        report("info", type(arm).__name__, arm.num_dof, info.name, info.type.name, info.child, raised(lambda: arm.get_joint_value(2)))
        arm.show_colliders(True)
        report("shown", arm.get_object_by_name("base collision").visible)

        loader = threepp.URDFLoader()
        loader.set_args({"mesh": "corner"})
        made = loader.load("kit/urdf/made.xacro")
        editor.scene().add(made)
        made.set_joint_values([math.pi / 2])
        report("made", threepp.Box3().set_from_object(made.get_object_by_name("b visual")).max(), loader.diagnostics)
        loader.set_args({})
        parsed = loader.parse("kit", '''${inline}''')
        report("parsed", threepp.Box3().set_from_object(parsed).max(), loader.diagnostics)
        report("failed", raised(lambda: loader.parse(".", "<robot>\\n<link></robot>")), loader.last_error[:6], raised(lambda: loader.load("nope.urdf")))
        report("latin", raised(lambda: loader.load("latin.urdf")), loader.last_error)
        yield at(30)
        report("bare", robot("Bare").joint_positions, find("Bare").get_object_by_name("upper").get_world_position())
`),
      ]),
    );
    await addRobot(file, 'Arm', ARM, [0, 2, 0]);
    const result = await play(savedValue(file), ['--frames=32'], {
      'arm.urdf': ARM,
      'kit/corner.stl': CORNER_STL,
      'kit/urdf/made.xacro': xacro(
        '<xacro:include filename="base.xacro"/>',
        link('b', { shape: '<mesh filename="package://kit/$(arg mesh).stl"/>', at: '0 0 0' }),
        joint('j', 'continuous', 'a', 'b'),
      ),
      'kit/urdf/base.xacro': xacro(link('a')),
      'latin.urdf': Buffer.from(xacro(link('à')), 'latin1'),
    });
    assertExit(result, 0);
    const { posed, reach, info, shown, made, parsed, failed, bare: played } = result.reports;
    assertNear(posed, [90, 0.3, Math.PI / 2, 0.5, 3.3, 0, 0.5, 3.3, 0]);
    assertNear(reach, [1.8, 2, 0, 2.5, 2, 0, 2]);
    assert.deepEqual([...info, shown], ['Robot', 2, 'reach', 'Prismatic', 'fore', 'IndexError', true]);
    assertNear([made, parsed], [0.5, 1, 1, 1, 1, 1]);
    assert.deepEqual(failed, ['RuntimeError', 'Line 2', 'RuntimeError']);
    assert.deepEqual(result.reports.latin, ['RuntimeError', 'latin.urdf: It is not UTF-8 text. Save it as UTF-8.']);
    assertNear(played, [0.5, 0.1, 0.5, 0, 0], 0.002);
    assert.match(result.about('Lost').join(), /gone.urdf was not found. Its joints cannot move/);
  });

  longTest('robots by other authors import, pose, reopen and simulate', async function () {
    const robots = {
      'urdf_tutorial/urdf/06-flexible.urdf': ['visual', 'head_swivel', 8],
      'urdf_tutorial/urdf/07-physics.urdf': ['physics', 'head_swivel', 8],
      'urdf_tutorial/urdf/08-macroed.urdf.xacro': ['macroed', 'head_swivel', 8],
      'T12.URDF': ['T12', 'HY1', 36],
    };
    const names = JSON.stringify(Object.values(robots).map((_, i) => `Robot ${i}`));
    const file = open(
      scene([
        probe(`
        yield at(180)
        for name in ${names}:
            art = robot(name)
            turned = dict(zip(art.joint_names, art.joint_positions))
            up = V(0, 0, 1).apply_quaternion(art.root_rotation).y
            report(name, art.num_dof, turned.get("head_swivel", turned.get("HY1")), up, art.root_velocity.length(), art.root_position.y)
`),
      ]),
    );
    addBox(file, 'Floor', FLOOR);
    for (const [i, [path, [name, moved]]] of Object.entries(robots).entries()) {
      const folder = folderWith();
      const result = await folder.run('import', sample(this, `packs/assets/${path}`), '--upright', '-o', 'scene.json');
      assertExit(result, 0);
      assert.equal(/stands in/.test(result.stderr), name === 'T12');
      applyIntents(file, [
        {
          kind: 'insert',
          content: JSON.parse(fs.readFileSync(folder.at('scene.json'), 'utf8')),
          at: [20 * i, 0, 0],
        },
      ]);
      change(file, name, { kind: 'pose', values: { [moved]: 0.25 } });
      change(file, name, {
        kind: 'entry',
        key: 'articulation',
        value: `fixedbase=0;stiffness=${name === 'T12' ? 1e6 : 500}`,
      });
      change(file, name, { kind: 'rename', name: `Robot ${i}` });
    }
    const result = await play(savedValue(file), ['--frames=182']);
    assertExit(result, 0);
    Object.values(robots).forEach(([, , count], i) => {
      const [dof, turned, up, speed, height] = result.reports[`Robot ${i}`];
      assertNear([dof, turned, up, speed], [count, 0.25, 1, 0], 0.03);
      assert.ok(height > -0.6 && height < 1, `${height}`);
    });
  });
});
