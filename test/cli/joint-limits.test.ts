// How hard a joint's drive may push, and how far a hinge may turn.
import assert from 'node:assert/strict';
import { body, DYNAMIC, joint } from '../support/bodies';
import { matrix, python, scene } from '../support/scenes';
import { assertNear, scripted } from './playing';
import { assertExit, folderWith } from './shell';
import { simulate } from './simulating';

const UPRIGHT = matrix([0, 0, 0], [0, 0, 90]);
const READER = python`
  class Reader:
      def stop(self):
          def read(node):
              if joint := editor.joint_from_object(node):
                  report(node.name, joint.position, joint.velocity)
          editor.scene().traverse(read)
`;

suite("physics: a joint's most force", () => {
  const lift = (maxforce) =>
    scene([
      body('Load', [0, 0, 0], 'mass=5', {
        children: [joint('Lift', `type=prismatic;stiffness=1e6;damping=1e5;maxforce=${maxforce}`, '', UPRIGHT)],
      }),
      scripted('Reader', READER),
    ]);
  const speedAfterASecond = async (file) => (await simulate(file, 60)).reports.Lift[1];

  test('set takes newtons: a load that outweighs them gains (mg - F) / m in a second', async () => {
    const { run, json } = folderWith({ 'scene.json': lift(1000) });
    assertExit(await run('set', 'scene.json', 'Lift', 'joint.maxforce=40'), 0);
    assertNear(await speedAfterASecond(json('scene.json')), 9.81 - 40 / 5, 0.01);
  });

  test('a stored 1 is 60 N as in threepp, which holds 5 kg, and a diff says so', async () => {
    assertNear(await speedAfterASecond(lift(1)), 0, 0.01);
    const { run, text } = folderWith({ 'old.json': lift(1), 'new.json': lift(1) });
    assertExit(await run('set', 'new.json', 'Lift', 'joint.maxforce=60'), 0);
    assert.equal(text('new.json'), text('old.json'));
    assertExit(await run('set', 'new.json', 'Lift', 'joint.maxforce=100'), 0);
    assert.match((await run('diff', 'old.json', 'new.json')).stdout, /most force 60 → 100\b/);
  });
});

suite('physics: a hinge of more than a half turn', () => {
  // A positive velocity makes a hinge's position fall.
  const CASES = {
    'stops at an upper limit of 3.5': ['lower=0;upper=3.5;damping=5;velocity=-4', 3.5],
    'stops at the other end of that range': ['lower=0;upper=3.5;damping=5;velocity=4', 0],
    'stops at a lower limit of -5': ['lower=-5;upper=1;damping=5;velocity=4', -5],
    'stops at exactly 180°': ['lower=-3.141593;upper=3.141593;damping=5;velocity=-30', Math.PI],
    'stops after three turns': ['lower=-1;upper=20;damping=5;velocity=-30', 20],
    'is driven the long way to a target': ['lower=0;upper=10;stiffness=50;damping=10;target=8', 8],
    'counts from a start beyond a half turn': ['lower=0;upper=9;damping=5', 7, { jointStart: 'rx=7' }],
  };
  let reports;
  suiteSetup(async () => {
    const wheels = Object.entries(CASES).map(([name, [settings, , userData]], i) =>
      body(`Wheel ${i}`, [3 * i, 0, 0], DYNAMIC, {
        children: [joint(name, `type=revolute;limited=1;${settings}`, '', UPRIGHT, userData)],
      }),
    );
    ({ reports } = await simulate([...wheels, scripted('Reader', READER)], 240));
  });
  for (const [name, [, angle]] of Object.entries(CASES)) test(name, () => assertNear(reports[name], [angle, 0], 0.03));
});
