import assert from 'node:assert/strict';
import { Box3, Vector3 } from 'three';
import { presentFile } from '../../core/model/formats/open';
import { nodesUnder } from '../../core/model/nodes/format';
import { SceneChanger } from '../../core/runtime/changes/scene-changer';
import { SceneGraph } from '../../core/scene/scene-graph';
import { body, DYNAMIC, joint, sceneWith, wideFloor } from '../support/bodies';
import { entity, group, matrix, mesh, python, world } from '../support/scenes';
import { localPlayer } from './play-in-process';
import { assertNear, scripted, withHelpers } from './playing';
import { setupOf, simulate } from './simulating';

const SURVEYOR = python`
  class Surveyor:
      def stop(self):
          def read(node):
              soft = editor.soft_body_from_object(node)
              report(node.name, {"at": node.get_world_position(), **(soft and {
                  "center": soft.center, "min": soft.bounds_min, "max": soft.bounds_max, "count": soft.vertex_count} or {})})
          editor.scene().traverse(read)
`;
const GEOMETRIES = [
  { uuid: 'ring', type: 'TorusGeometry', radius: 0.5, tube: 0.2 },
  { uuid: 'cone', type: 'ConeGeometry', radius: 0.5, height: 1 },
  { uuid: 'card', type: 'PlaneGeometry', width: 4, height: 4 },
  { uuid: 'pipe', type: 'CylinderGeometry', openEnded: true },
];
const soft = (name, at, settings = '', rest = {}) => body(name, at, `body=soft;voxel=3;${settings}`, rest);
const sized = (at, scale, degrees = [0, 0, 0]) => ({ matrix: matrix(at, degrees, scale) });
const belt = (name, settings, points) =>
  group(
    name,
    points.map((at, i) => group(`${name} ${i}`, [], { type: 'Object3D', matrix: matrix(at) })),
    { userData: { conveyor: settings } },
  );

suite('soft bodies', () => {
  let run, seen;
  suiteSetup(async () => {
    const slide = joint(
      'Slide',
      'type=prismatic;damping=1e5;velocity=0.5;limited=1;lower=-0.4;upper=0.4',
      '',
      matrix([0, 0, 0], [0, 0, 90]),
    );
    const nodes = [
      wideFloor(),
      soft('Rubber', [0, 1.5, 0]),
      soft('Jelly', [4, 0.51, 0], 'young=1e4;mass=200;poisson=0.3'),
      soft('Cushion', [8, 0.51, 0], 'young=2e3;mass=5'),
      body('Load', undefined, `${DYNAMIC};mass=10`, sized([8, 1.4, 0], [0.6, 0.6, 0.6])),
      soft('Hammer', [12.3, 1.7, 0], 'mass=3', { geometry: 'ball' }),
      body('Nail', [11.9, 0.4, 0], DYNAMIC, { geometry: 'ball' }),
      body('Sheet', undefined, 'body=static', { geometry: 'card', ...sized([20, 1, 0], [0.5, 0.5, 1], [-90, 0, 0]) }),
      soft('Ring', undefined, '', { geometry: 'ring', ...sized([20, 1.5, 0], [1, 1, 1], [90, 0, 0]) }),
      body('Gate', [24, 0.5, 0], 'body=static;trigger=1'),
      group('Shelf', [soft('Cone', [0, 1, 0], '', { geometry: 'cone' })], sized([24, 0, 0], [-1, 2, 1])),
      soft('Pressed', [28, 0.51, 0], 'young=1e4'),
      body('Press', undefined, DYNAMIC, { ...sized([28, 1.3, 0], [2, 0.2, 2]), children: [slide] }),
      group('Pair', [mesh('Left', [-0.5, 0, 0]), mesh('Right', [0.5, 0, 0])], {
        matrix: matrix([34, 1, 0]),
        userData: { physics: 'body=soft;voxel=4' },
      }),
      belt('Belt', 'width=1;speed=0.6', [
        [0, 1, 10],
        [9, 1, 10],
      ]),
      soft('Parcel', undefined, '', sized([1, 1.21, 10], [0.4, 0.4, 0.4])),
      soft('Steel', [56, 1, 0], 'young=1e30;mass=0.001'),
      soft('Mud', [60, 0.51, 0], 'young=1e3;mass=2000'),
      soft('Pipe', [40, 2, 0], '', { geometry: 'pipe' }),
      soft('Flat', undefined, '', sized([44, 2, 0], [1, 0, 1])),
      soft('Mote', undefined, '', sized([48, 2, 0], [0.001, 0.001, 0.001])),
      group('Empty', [], { matrix: matrix([52, 2, 0]), userData: { physics: 'body=soft' } }),
      scripted('Surveyor', SURVEYOR),
    ];
    run = await simulate(sceneWith(nodes, GEOMETRIES), 150);
    seen = run.reports;
    assert.deepEqual(run.errors, []);
  });

  test('rubber lands and keeps its shape, and its node goes with it', () => {
    const { min, max, center, at, count } = seen.Rubber;
    assertNear([min, max, center, at], [-0.5, 0, -0.5, 0.5, 1, 0.5, 0, 0.5, 0, 0, 0.5, 0], 0.03);
    assert.ok(count > 24);
  });

  test('jelly sags by about what its stiffness says', () => {
    const sag = (200 * 9.81) / (2 * 1e4);
    assertNear(1 - (seen.Jelly.max[1] - seen.Jelly.min[1]), sag, 0.4 * sag);
  });

  test('it carries a rigid body and is dented by it, and shoves another', () => {
    assertNear(seen.Load.at, [8, 1.25, 0], 0.03);
    assert.ok(seen.Nail.at[0] < 11.7 && seen.Hammer.center[0] > 12.3);
  });

  test('it rests on triangles, falls through a trigger, and may be mirrored or made of several meshes', () => {
    assertNear(
      [seen.Ring.min[1], seen.Cone.min[1], seen.Cone.max[1], seen.Pair.min, seen.Pair.max],
      [1, 0, 2, 33, 0, -0.5, 35, 1, 0.5],
      0.04,
    );
  });

  test('a driven joint squeezes it', () => {
    assertNear([seen.Press.at[1], seen.Pressed.max[1]], [0.9, 0.8], 0.04);
  });

  test('it rides a belt at its speed', () => assertNear(seen.Parcel.center, [1 + 0.6 * 2.5, 1.2, 10], 0.06));

  test('a stiffness that could not be stepped is brought within reach', () => {
    assertNear([seen.Steel.center, seen.Mud.min[1]], [56, 0.5, 0, 0], 0.05);
    assert.match(run.about('Mud').join(), /too soft to bear its own weight, so it plays with 1962\d Pa/);
  });

  test('one that cannot be filled stays where it is, with one line that says why', () => {
    for (const [name, reason] of Object.entries({
      Pipe: /an opening/,
      Flat: /is flat/,
      Mote: /1 cm/,
      Empty: /needs a mesh/,
    })) {
      assert.equal(seen[name].at[1], 2);
      assert.equal(run.about(name).length, 1);
      assert.match(run.about(name)[0], reason);
    }
  });

  test("a view's copy of its mesh is squashed, one that shares the geometry is not, and Stop gives it back", async () => {
    const file = sceneWith([wideFloor(), soft('Jelly', [0, 0.51, 0], 'young=1e4;mass=400'), mesh('Twin', [3, 0, 0])]);
    const [setup, { player }] = [setupOf(file), localPlayer()];
    const graph = new SceneGraph(presentFile(structuredClone(file), setup.handles), { warn: assert.fail });
    const [, , jelly, twin] = nodesUnder(graph.format).map(({ handle }) => graph.objectOf(handle));
    const heightOf = (object) => new Box3().setFromObject(object).getSize(new Vector3()).y;
    const view = new SceneChanger(graph);
    await player.start(setup);
    const { changes } = await player.tick({ dt: 1 / 60, frames: 45, keys: [], wantsChanges: true });
    await player.stop();
    for (const operation of structuredClone(changes.operations)) view.apply(operation);
    assertNear([heightOf(jelly), heightOf(twin)], [0.83, 1], 0.08);
    const { position, normal, uv } = jelly.geometry.attributes;
    assert.deepEqual([normal.count, uv.count], [position.count, position.count]);
    view.undo();
    assert.equal(jelly.geometry, twin.geometry);
    assert.equal(heightOf(jelly), 1);
  });

  test("a world's entity can be soft", async () => {
    const entities = [
      entity('Slab', [0, 0, 0], { userData: { physics: 'body=static', scriptSource: withHelpers(SURVEYOR) } }),
      entity('Jelly', [0, 2, 0], { userData: { physics: 'body=soft;voxel=2' } }),
    ];
    const { reports } = await simulate(world(entities), 90);
    assertNear(reports.Jelly.at, [0, 1, 0], 0.05);
  });
});
