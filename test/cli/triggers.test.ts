import assert from 'node:assert/strict';
import { body, joint } from '../support/bodies';
import { floor, mesh, python, scene } from '../support/scenes';
import { withHelpers } from './playing';
import { assertExit, folderWith } from './shell';

const ZONE = python`
  class Zone:
      def start(self, obj):
          self.obj = obj
      def on_trigger_enter(self, other):
          print(other.name, "entered at", self.obj.position.y)
`;

suite('physics: making a trigger', () => {
  test('a body that is made a trigger stays in place, and hears what falls through it', async () => {
    const zone = mesh('Zone', [0, 2, 0], { userData: { scriptSource: withHelpers(ZONE) } });
    const { run } = folderWith({ 'scene.json': scene([floor(), zone, body('Ball', [0, 5, 0])]) });
    assertExit(await run('set', 'scene.json', 'Zone', 'physics.mass=1', 'physics.trigger=true'), 0);
    const { stdout, stderr } = await run('play', 'scene.json', '--seconds=2');
    assert.deepEqual([stdout.split('\nepisode')[0], stderr], ['Ball entered at 2.0', '']);
  });

  test('a kinematic body stays kinematic, and a body that is given with the trigger is kept', async () => {
    const { run, json } = folderWith({ 'scene.json': scene([body('A', [0, 0, 0], 'body=kinematic'), mesh('B')]) });
    assertExit(await run('set', 'scene.json', 'A', 'physics.trigger=true'), 0);
    assertExit(await run('set', 'scene.json', 'B', 'physics.body=dynamic', 'physics.trigger=true'), 0);
    const kinds = json('scene.json').object.children.map(({ userData }) => userData.physics.split(';')[0]);
    assert.deepEqual(kinds, ['body=kinematic', 'body=dynamic']);
  });

  test('check and play warn of a dynamic trigger, unless a joint holds it', async () => {
    const nodes = [
      body('Loose', [0, 0, 0], 'trigger=1'),
      body('Hung', [2, 0, 0], 'trigger=1', { children: [joint('Hook', 'type=fixed')] }),
      body('Carried', [4, 0, 0], 'trigger=1'),
      body('Cart', [6, 0, 0], 'body=dynamic', { children: [joint('Weld', 'type=fixed', 'Carried')] }),
    ];
    const { run } = folderWith({ 'scene.json': scene(nodes) });
    for (const command of [['check'], ['play', '--frames=1']]) {
      const { stdout, stderr } = await run(...command, 'scene.json');
      assert.deepEqual((stdout + stderr).match(/(?<=warning: ).*?,/g), ['"Loose": It is a dynamic trigger,']);
    }
  });
});
