import assert from 'node:assert/strict';
import fs from 'node:fs';
import { MathUtils } from 'three';
import { body, DYNAMIC, joint, wideFloor } from '../support/bodies';
import { longTest } from '../support/long';
import { sample } from '../support/places';
import { matrix, python } from '../support/scenes';
import { assertNear, scripted } from './playing';
import { simulate } from './simulating';

const UPRIGHT = matrix([0, 0, 0], [0, 0, 90]);
const READER = python`
  class Reader:
      def stop(self):
          def read(node):
              joint = editor.joint_from_object(node)
              report(node.name, abs(joint.position) if joint else node.get_world_position())
          editor.scene().traverse(read)
`;
const COUNTER = python`
  class Counter:
      def stop(self):
          report("logs", editor.script_from_object(find("Bay Trigger")).count)
`;

suite('physics: drives', () => {
  let reports;
  suiteSetup(async () => {
    const driven = (name, x, settings, pose = undefined) =>
      body(`${name} body`, [x, 5, 0], 'body=dynamic', { children: [joint(name, settings, '', pose)] });
    const press = joint('Ram', 'type=prismatic;stiffness=500;damping=50;target=1', '', UPRIGHT);
    const stiffPress = joint('Stiff ram', 'type=prismatic;stiffness=100000;damping=10000;target=1', '', UPRIGHT);
    const nodes = [
      wideFloor(),
      driven('Feed', 0, 'type=prismatic;damping=1000;velocity=0.02'),
      driven('Turntable', 10, 'type=revolute;damping=1000;velocity=0.05', UPRIGHT),
      driven('Closer', 20, 'type=prismatic;stiffness=100;damping=500;target=0.3'),
      body('Billet', [30, 0.5, 0], DYNAMIC),
      body('Die', [30, 1.5, 0], DYNAMIC, { children: [press] }),
      body('Heavy billet', [40, 0.5, 0], `${DYNAMIC};mass=10`),
      body('Heavy die', [40, 1.5, 0], `${DYNAMIC};mass=10`, { children: [stiffPress] }),
      scripted('Reader', READER),
    ];
    ({ reports } = await simulate(nodes, 600));
  });

  test('a slow drive does not fall asleep on its way', () => {
    assertNear([reports.Feed, reports.Turntable], [0.02 * 10, 0.05 * 10], 0.002);
    assertNear([reports.Closer], [0.3 * (1 - Math.exp((-100 / 500) * 10))], 0.002);
  });

  test('a drive does not sink into what it presses on', () => {
    assertNear([reports.Billet[1], reports.Die[1]], [0.5, 1.5], 0.003);
    assertNear([reports['Heavy billet'][1], reports['Heavy die'][1]], [0.5, 1.5], 0.003);
  });

  longTest("threepp's Timber Yard delivers all eight logs, however they are shifted by 0.1 mm", async function () {
    this.timeout(600_000);
    const text = fs.readFileSync(sample(this, 'scenes/timber-yard-scripted.json'), 'utf8');
    MathUtils.seededRandom(1);
    const shift = (node) => {
      if (/^Log \d( Offcut)?$/.test(node.name))
        for (const axis of [12, 13, 14]) node.matrix[axis] += 2e-4 * (MathUtils.seededRandom() - 0.5);
      node.children?.forEach(shift);
    };
    const delivered = [];
    for (let run = 0; run < 16; run++) {
      const yard = JSON.parse(text);
      shift(yard.object);
      yard.object.children.push(scripted('Counter', COUNTER));
      delivered.push((await simulate(yard, 55 * 60)).reports.logs);
    }
    // The native player's rate.
    assert.ok(delivered.filter((logs) => logs === 8).length >= 15, delivered.join(' '));
  });
});
