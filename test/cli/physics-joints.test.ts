import assert from 'node:assert/strict';
import { body, DYNAMIC, joint } from '../support/bodies';
import { group, matrix, python } from '../support/scenes';
import { assertNear, scripted, withHelpers } from './playing';
import { simulate } from './simulating';

const UPRIGHT = matrix([0, 0, 0], [0, 0, 90]);
const READER = python`
  class Reader:
      def start(self, obj):
          editor.joint_from_object(find("Belt")).set_drive_velocity(0.5)
          report("exact node", editor.joint_from_object(find("Door")))
      def stop(self):
          def read(node):
              joint = editor.joint_from_object(node)
              report(node.name, joint and [joint.position, joint.velocity, joint.reaction_force.y] or node.get_world_position())
          editor.scene().traverse(read)
`;
const MOURNER = withHelpers(python`
  class Mourner:
      def start(self, obj):
          self.joint, self.breaks = editor.joint_from_object(obj), []
          report("whole", self.joint.broken, self.joint.break_torque)
      def on_break(self):
          self.breaks.append(self.joint.break_torque.length())
      def stop(self):
          report("breaks", self.breaks, self.joint.break_torque.length(), self.joint.reaction_torque.length())
`);

suite('physics: joints', () => {
  let run;
  const hung = (name, x, child, physics = DYNAMIC) => body(name, [x, 0, 0], physics, { children: [child] });
  suiteSetup(async () => {
    const fromSide = matrix([-2, 0, 0]);
    const nodes = [
      hung('Door', 0, joint('Hinge', 'type=revolute;stiffness=500;damping=50;target=0.5', '', UPRIGHT)),
      hung('Drawer', 10, joint('Rail', 'type=prismatic;limited=1;lower=-1;upper=0.7', '', UPRIGHT)),
      hung('Cart', 20, joint('Belt', 'type=prismatic;damping=100')),
      hung('Lamp', 32, joint('Socket', 'type=spherical;limited=1;coney=0.3;conez=0.5', '', fromSide)),
      hung('Bungee', 40, joint('Cord', 'type=distance;lower=0;upper=1;stiffness=50;damping=10')),
      hung('Sign', 52, joint('Bracket', 'type=fixed;breaktorque=10', '', fromSide, { scriptSource: MOURNER })),
      body('Post', [60, 0, 0], 'body=static', { uuid: 'first post' }),
      body('Post', [70, 2, 0], 'body=dynamic;mass=4', { children: [joint('Base', 'type=fixed')] }),
      hung('Flag', 70, joint('Clip', 'type=fixed', 'Post#2')),
      body('Rod', [80, -2, 0], 'body=static'),
      hung('Ring', 80, joint('Loose', 'type=prismatic', 'Rod', UPRIGHT)),
      body('Pole', [90, -2, 0], 'body=static'),
      hung('Bead', 90, joint('Snug', 'type=prismatic;collide=1', 'Pole', UPRIGHT)),
      hung('Orphan', 100, joint('Lost', 'type=fixed', 'Nobody')),
      joint('Adrift', 'type=fixed'),
      group('Decor'),
      hung('Hopeful', 110, joint('Airy', 'type=fixed', 'Decor')),
      hung('Wall', 120, joint('Idle', 'type=fixed'), 'body=static'),
      hung('Narcissus', 130, joint('Mirror', 'type=fixed', 'Narcissus')),
      hung('Sash', 140, joint('Backward', 'type=prismatic;limited=1;lower=0.4;upper=-1', '', UPRIGHT)),
      hung(
        'Wild',
        150,
        joint('Absurd', 'type=revolute;limited=1;lower=-99;upper=1e39;stiffness=1e38;damping=-1;velocity=1e30'),
      ),
      scripted('Reader', READER),
    ];
    run = await simulate(nodes, 240);
    assert.deepEqual(run.errors, []);
  });

  test('a drive reaches its target, or its velocity', () => {
    assertNear([run.reports.Hinge[0], run.reports.Belt[1], run.reports.Cart[0]], [0.5, 0.5, 18], 0.01);
    assert.equal(run.reports['exact node'], null);
  });

  test('a slider stops at its limit, and a ball joint at its cone', () => {
    assertNear([run.reports.Rail[0], run.reports.Drawer[1]], [0.7, -0.7], 0.01);
    assertNear(run.reports.Lamp[1], -2 * Math.sin(0.5), 0.03);
  });

  test('a tether with a spring stretches by the weight over the stiffness', () => {
    assertNear(run.reports.Cord.slice(0, 2), [1 + 9.81 / 50, 0], 0.03);
  });

  test('a joint breaks once, keeps the load that broke it, and then carries nothing', () => {
    assert.deepEqual(run.reports.whole, [false, [0, 0, 0]]);
    assertNear(run.reports.breaks, [19.62, 19.62, 0], 0.5);
    assert.ok(run.reports.Sign[1] < -10);
    assert.match(run.about('Bracket').join('\n'), /^The joint "Bracket" broke at 9\.\d N and 19\.\d N·m\.$/);
  });

  test('Post#2 is the second Post, which then carries both weights', () => {
    assertNear([run.reports.Clip[2], run.reports.Base[2]], [9.81, 5 * 9.81], 0.3);
  });

  test('joined bodies collide only if asked', () => {
    assert.ok(run.reports.Ring[1] < -10);
    assertNear(run.reports.Bead[1], -1, 0.01);
  });

  test('a joint that cannot be made gets one line with the reason, and the rest plays', () => {
    const reasons = {
      Lost: /left out. Body B is "Nobody", but no node has that name/,
      Adrift: /left out. It is inside no rigid body/,
      Airy: /left out. Body B, "Decor", is not a rigid body/,
      Idle: /left out. Neither of its sides can move/,
      Mirror: /left out. Both of its sides are "Narcissus"/,
      Backward: /lower limit is above its upper one/,
      Absurd: /joint.damping is "-1"/,
    };
    for (const [name, reason] of Object.entries(reasons)) {
      assert.equal(run.about(name).length, 1, name);
      assert.match(run.about(name)[0], reason);
    }
    assert.ok(run.reports.Orphan[1] < -10);
    assertNear([run.reports.Backward[0], run.reports.Wild], [0.4, 150, 0, 0], 0.01);
  });
});
