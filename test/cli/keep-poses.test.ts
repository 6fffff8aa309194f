// Keep Poses, judged by playing what it wrote.
import assert from 'node:assert/strict';
import { Matrix4 } from 'three';
import { modelToDocument } from '../../core/io/import/import-model';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { worldMatrixOf } from '../../core/model/nodes/placement';
import { keptPoses } from '../../features/physics/model/kept-poses';
import { body, DYNAMIC, joint } from '../support/bodies';
import { ARM } from '../support/robots';
import { matrix, python, scene } from '../support/scenes';
import { assetsOf, change, named, open, savedText, savedValue, undo } from '../unit/documents';
import { assertNear, scripted } from './playing';
import { simulate } from './simulating';

const READER = python`
  class Reader:
      def start(self, obj):
          self.starts = {}
          def read(node):
              joint = editor.joint_from_object(node)
              if joint:
                  self.starts[node.name] = joint.position
          editor.scene().traverse(read)
      def stop(self):
          worlds, ends = {}, {}
          def read(node):
              node.update_matrix_world(True)
              worlds[node.uuid] = list(node.matrix_world.elements())
              joint = editor.joint_from_object(node)
              if joint:
                  ends[node.name] = joint.position
          editor.scene().traverse(read)
          report("all", {"worlds": worlds, "starts": self.starts, "ends": ends})
`;
const QUARTER = Math.PI / 2;
const hung = (name, x, child, rest = {}) => body(name, [x, 0, 0], DYNAMIC, { children: [child], ...rest });
const upright = (x = 0) => matrix([x, 0, 0], [0, 0, 90]);
const opening = (upper, velocity) =>
  `type=revolute;limited=1;lower=0;upper=${upper};damping=1000;velocity=${-velocity}`;

async function played(file, frames) {
  const { reports, errors } = await simulate(savedValue(file), frames);
  assert.deepEqual(errors, []);
  const { worlds, starts, ends } = reports.all;
  const worldOf = (node) => new Matrix4().fromArray(worlds[file.format.idOf(node)]);
  return { starts, ends, worldOf, placeOf: (name) => worldOf(named(file, name)).elements };
}

function keep(file, run, names) {
  const { intents, parted } = keptPoses(
    file.format,
    names.map((name) => named(file, name)),
    run.worldOf,
  );
  return { ...applyIntents(file, intents), parted: parted.map(({ value }) => value.name) };
}

suite('Keep Poses', () => {
  const BODIES = ['Door', 'Mirrored', 'Lever', 'Drawer', 'Lamp', 'Bob', 'Cart', 'Lid', 'Sign'];
  let file, original, midway, unbroken, kept, resumed;

  suiteSetup(async () => {
    file = open(
      scene([
        hung('Door', 0, joint('Hinge', opening(QUARTER, 1), '', upright(-0.5))),
        hung('Mirrored', 0, joint('Left hinge', opening(2.8, 4), '', upright(-0.5)), {
          matrix: matrix([10, 0, 0], [0, 0, 0], [-1, 1, 1]),
        }),
        hung('Lever', 30, joint('Spring', 'type=revolute;stiffness=100;damping=50;target=1', '', upright())),
        hung('Drawer', 40, joint('Rail', 'type=prismatic;limited=1;lower=-1;upper=2', '', upright())),
        hung(
          'Lamp',
          52,
          joint('Socket', 'type=spherical;limited=1;coney=0.5;conez=0.5;damping=20', '', matrix([-2, 0, 0])),
        ),
        hung('Bob', 60, joint('Cord', 'type=distance;lower=0;upper=2')),
        hung('Cart', 70, joint('Track', 'type=prismatic;stiffness=400;damping=200;target=2')),
        body('Lid', [70, 2, 0], DYNAMIC, { children: [joint('Lid hinge', opening(1, 1), 'Cart', upright())] }),
        hung('Sign', 82, joint('Bracket', 'type=fixed;breaktorque=10', '', matrix([-2, 0, 0]))),
        scripted('Reader', READER),
      ]),
    );
    original = savedText(file);
    [midway, unbroken] = [await played(file, 32), await played(file, 400)];
    // A hinge stands for its door.
    kept = keep(file, midway, ['Hinge', ...BODIES.slice(1)]);
    resumed = await played(file, 400);
  });

  test('a door that is kept half open still stops at 90°', () => {
    assertNear([midway.ends.Hinge, resumed.ends.Hinge], [0.53, QUARTER], 0.03);
    assertNear(resumed.placeOf('Door').slice(12, 15).map(Math.abs), [0.5, 0, 0.5], 0.02);
  });

  test('each type of joint starts where it was, and ends where it would have without the stop', () => {
    for (const name of Object.keys(midway.ends)) assertNear([resumed.starts[name]], [midway.ends[name]], 0.01);
    for (const name of BODIES.slice(0, -1)) {
      const [stored, end] = [worldMatrixOf(file.format, named(file, name)).elements, unbroken.placeOf(name)];
      assert.ok(
        stored.some((value, i) => Math.abs(value - end[i]) > 0.1),
        `${name} was still on its way`,
      );
      assertNear(resumed.placeOf(name), end, 0.03);
    }
  });

  test('a joint that broke is named, and one undo takes everything back', () => {
    assert.deepEqual(kept.parted, ['Bracket']);
    undo(file, keep(file, resumed, BODIES).edit);
    undo(file, kept.edit);
    assert.equal(savedText(file), original);
  });

  test("a robot's link stands for the robot, which gets its joint values", async () => {
    const arm = open(scene([scripted('Reader', READER)]));
    const content = await modelToDocument('arm.urdf', {
      assets: assetsOf({ 'arm.urdf': ARM }),
      warn() {},
      progress() {},
    });
    applyIntents(arm, [{ kind: 'insert', content }]);
    change(arm, 'Arm', { kind: 'entry', key: 'articulation', value: 'stiffness=0;damping=1' });
    const rests = () => named(arm, 'Arm').value.threeppRobot.joints.map(({ rest }) => [...rest]);
    const [before, run] = [rests(), await played(arm, 20)];
    keep(arm, run, ['tool']);
    assert.match(named(arm, 'Arm').value.userData.jointValues, /[1-9]/);
    assert.deepEqual(rests(), before);
    for (const node of nodesUnder(arm.format, named(arm, 'Arm')))
      assertNear(worldMatrixOf(arm.format, node).elements, run.worldOf(node).elements, 0.005);
  });
});
