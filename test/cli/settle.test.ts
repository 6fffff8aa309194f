import assert from 'node:assert/strict';
import { presentFile } from '../../core/model/formats/open';
import { labelOf, nodeFor, nodesUnder } from '../../core/model/nodes/format';
import { body, DYNAMIC, joint, wideFloor } from '../support/bodies';
import { entity, group, matrix, mesh, python, scene, world } from '../support/scenes';
import { localPlayer } from './play-in-process';
import { assertNear, scripted } from './playing';
import { setupOf, simulate } from './simulating';

/** The world position of each node that Settle gives a pose, by name. */
async function settled(file, names) {
  const format = presentFile(file);
  const nodes = nodesUnder(format).flatMap((node) => (names.includes(labelOf(format, node)) ? node.handle : []));
  const { player, log } = localPlayer();
  const poses = await player.work({ kind: 'settle', setup: setupOf(file), nodes });
  player.end('The test is over.');
  assert.ok(!log.some(({ level }) => level === 'stdout'), 'A script ran.');
  const places = {};
  for (const [node, world] of poses) places[labelOf(format, nodeFor(format, node))] = world.slice(12, 15);
  return places;
}

/** A hinge about Y, at a body's edge. */
const upright = (other) => joint('Hinge', 'type=revolute', other, matrix([-0.5, 0, 0], [0, 0, 90]));

suite('physics: Settle', () => {
  test('props with no Physics pile up on what is drawn, and not on triggers or what is hidden', async () => {
    const props = [
      mesh('Low', [0, 4, 0]),
      mesh('High', [0.2, 6, 0], { userData: { scriptSource: 'print("ran")' } }),
      mesh('Overlapping', [10, 0.2, 0], { geometry: 'ball' }),
      mesh('Through', [20, 5, 0]),
      group('Empty'),
    ];
    const fixtures = [
      mesh('Table', [0, 2, 0], { geometry: 'slab' }),
      mesh('Hidden', [20, 1, 0], { visible: false }),
      body('Zone', [20, 1, 0], 'body=static;trigger=1'),
      group('Zones', [mesh('Part', [20, 3, 0])], { userData: { physics: 'body=static;trigger=1' } }),
    ];
    const places = await settled(scene([...props, ...fixtures]), [...props.map(({ name }) => name), 'Zone']);
    assert.deepEqual(Object.keys(places), ['Low', 'High', 'Overlapping', 'Through']);
    assertNear(Object.values(places), [0, 3, 0, 0.2, 4, 0, 10, 0.2, 0, 20, 0.3, 0], 0.03);
  });

  test('bodies end where Play leaves them: on their hinges, through triggers and scenery, and on colliders', async () => {
    const nodes = [
      wideFloor(),
      group('Doorway', [
        body('Post', [-1, 2, 0], 'body=static'),
        body('Door', [0.1, 2, 0], DYNAMIC, { children: [upright('Post')] }),
      ]),
      body('Zone', [5, 1, 0], 'body=static;trigger=1'),
      mesh('Fern', [5, 2.5, 0]),
      body('Crate', [5, 5, 0]),
      body('Boxed ball', [10, 0.4, 0], 'body=static;shape=box', { geometry: 'ball' }),
      body('Lid', [10.3, 2, 0]),
      body('Tumbler', undefined, 'mass=3;restitution=0.6', { matrix: matrix([15, 3, 0], [30, 10, 20]) }),
    ];
    const moving = ['Door', 'Crate', 'Lid', 'Tumbler'];
    const places = await settled(
      scene(nodes),
      nodes.map(({ name }) => name).filter((name) => name !== 'Fern'),
    );
    const witness = python`
      class Witness:
          def stop(self):
              report("places", [find(name).get_world_position() for name in ${JSON.stringify(moving)}])
    `;
    const { reports } = await simulate([...nodes, scripted('Witness', witness)], 600);
    assert.deepEqual(Object.keys(places), moving);
    assertNear(Object.values(places), reports.places, 1e-3);
    assertNear([places.Door, places.Crate, places.Lid[1]], [0.1, 2, 0, 5, 0.5, 0, 1.3], 0.01);
  });

  test('a pendulum that would swing for minutes comes to hang below its pivot', async () => {
    const bob = body('Bob', [0, 5, 0], DYNAMIC, { children: [joint('Pivot', 'type=revolute', '', matrix([0, 0, 2]))] });
    assertNear((await settled(scene([bob]), ['Bob'])).Bob, [0, 3, 2], 0.05);
  });

  test('a body that is not selected holds still, and one with no floor in Play lands on what is drawn', async () => {
    const nodes = [body('Shelf', [0, 3, 0]), body('Top', [0, 5, 0]), mesh('Table', [5, 1, 0]), body('Box', [5, 4, 0])];
    assertNear(Object.values(await settled(scene(nodes), ['Top', 'Box'])), [0, 4, 0, 5, 2, 0], 0.01);
  });

  test("a world's entities stop a body, and its markers do not", async () => {
    const entities = [
      entity('Block', [0, 1, 0]),
      entity('Spawn', [0, 3, 0], { userData: { kind: 'player_spawn' } }),
      entity('Crate', [0, 5, 0], { userData: { physics: DYNAMIC } }),
    ];
    assertNear((await settled(world(entities), ['Crate'])).Crate, [0, 2, 0], 0.01);
  });
});
