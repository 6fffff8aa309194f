import assert from 'node:assert/strict';
import { Box3, LatheGeometry, SphereGeometry, Vector3 } from 'three';
import { presentFile } from '../../core/model/formats/open';
import { nodesUnder } from '../../core/model/nodes/format';
import { soupOf } from '../../core/runtime/physics/parts';
import { body, DYNAMIC, MUG, sceneWith, wideFloor } from '../support/bodies';
import { group, matrix, mesh, python, scene } from '../support/scenes';
import { localPlayer, RUNTIME } from './play-in-process';
import { assertNear, scripted } from './playing';
import { setupOf, simulate } from './simulating';

const GEOMETRIES = [
  MUG,
  { uuid: 'marble', type: 'SphereGeometry', radius: 0.2 },
  { uuid: 'card', type: 'PlaneGeometry', width: 1, height: 1 },
];
const SURVEYOR = python`
  class Surveyor:
      def start(self, obj):
          body_of("Rocket").velocity = V(1e14, 0, 0)
          find("Lift").position.x = 1e12
      def stop(self):
          editor.scene().traverse(lambda o: report(o.name, o.get_world_position()))
`;
const TICK = { dt: 1 / 60, frames: 1, keys: [], wantsChanges: true };

/** The names of the runtime files that `work` makes a player fetch. */
async function filesFetchedBy(work) {
  const [names, { runtimeFile }] = [[], RUNTIME];
  RUNTIME.runtimeFile = (name) => (names.push(name), runtimeFile(name));
  await work().finally(() => Object.assign(RUNTIME, { runtimeFile }));
  return names;
}

suite('physics: colliders', () => {
  let run;
  const heightOf = (name) => run.reports[name][1];
  const mug = (name, x, physics, scale = [1, 1, 1]) => [
    body(name, undefined, physics, { geometry: 'mug', matrix: matrix([x, 0.02, 0], [0, 0, 0], scale) }),
    body(`In ${name}`, [x, 2.6, 0], DYNAMIC, { geometry: 'marble' }),
  ];
  const odd = (name, x, scale, geometry = 'cube') =>
    body(name, undefined, DYNAMIC, { geometry, matrix: matrix([x, 1, 0], [-90, 0, 0], scale) });

  suiteSetup(async () => {
    const nodes = [
      wideFloor(),
      ...mug('Mug', 0, `${DYNAMIC};shape=pieces;mass=20`),
      ...mug('Twin', 5, `${DYNAMIC};shape=pieces;mass=20`, [2, 2, 2]),
      ...mug('Hull', 10, `${DYNAMIC};shape=convex;mass=20`),
      ...mug('Fixture', 15, 'body=static;shape=convex'),
      ...mug('Zone', 20, 'body=static;trigger=1'),
      ...mug('Mesh zone', 25, 'body=static;shape=trimesh;trigger=1'),
      group(
        'Model',
        [
          mesh('Egg', undefined, { geometry: 'ball', matrix: matrix([0, 0, 0], [0, 0, 0], [3, 1, 3]) }),
          mesh('Hat', [0, 0.8, 0]),
        ],
        {
          matrix: matrix([30, 1, 0]),
          userData: { physics: DYNAMIC },
        },
      ),
      odd('Speck', 35, [1, 1, 0]),
      odd('Reflection', 40, [-1, 1, 1]),
      odd('Card', 45, [1, 1, 1], 'card'),
      body('Rocket', [50, 3, 0]),
      body('Lift', [55, 3, 0], 'body=kinematic'),
      scripted('Surveyor', SURVEYOR),
    ];
    run = await simulate(sceneWith(nodes, GEOMETRIES), 150);
    assert.deepEqual(run.errors, []);
  });

  test('a mug of convex pieces holds a ball, at any scale, where its hull has a lid', () => {
    assertNear(['In Mug', 'In Twin', 'In Hull'].map(heightOf), [0.35, 0.5, 1.2], 0.12);
    assertNear([run.reports['In Mug'][0], heightOf('Mug')], [0, 0], 0.35);
  });

  test('a mesh is split once, into no more than its most hulls', () => {
    const [, count] = /split into (\d+) convex pieces in/.exec(run.about('Mug').join());
    assert.ok(count > 4 && count <= 16, count);
    assert.deepEqual(run.about('Twin'), []);
  });

  test('what is static is exact, and the meshes of a compound keep their stretch', () => {
    assertNear(heightOf('In Fixture'), 0.32, 0.01);
    assertNear(heightOf('Model'), 0.4, 0.1);
  });

  test('each odd body gets one line that names it, and still plays', () => {
    const reasons = {
      Zone: /trigger needs an inside/,
      'Mesh zone': /trigger needs an inside/,
      Speck: /scale of 0/,
      Reflection: /mirrored scale/,
      Card: /flat, so it has no hull/,
      Rocket: /too far away/,
      Lift: /too far away/,
    };
    for (const [name, reason] of Object.entries(reasons)) {
      assert.equal(run.about(name).length, 1, name);
      assert.match(run.about(name)[0], reason);
    }
    assertNear(['In Zone', 'Speck', 'Reflection', 'Card', 'Rocket'].map(heightOf), [0.2, 0, 0.5, 0, 3], 0.02);
  });

  test('the next run is given the pieces, and a scene with none fetches no Rapier', async () => {
    const { player, log } = localPlayer();
    await player.start(setupOf(sceneWith(mug('Mug', 0, 'shape=pieces'), GEOMETRIES)));
    await player.stop();
    assert.deepEqual(log, []);
    assert.deepEqual(await filesFetchedBy(() => simulate([body('Box', [0, 0, 0])], 1)), ['physx-js-webidl.wasm']);
  });

  test('the outline of a hull has the vertices that PhysX kept, and that of pieces has the hollow', async () => {
    const { player } = localPlayer();
    const cornersOf = async (geometry, splitting = undefined) => {
      const ends = await player.work({ kind: 'outline', soup: soupOf(geometry), splitting });
      const texts = Array.from({ length: ends.length / 3 }, (_, i) => ends.slice(3 * i, 3 * i + 3).join());
      return [...new Set(texts)].map((text) => new Vector3(...text.split(',').map(Number)));
    };
    const ball = await cornersOf(new SphereGeometry(1, 64, 32));
    assert.ok(ball.length > 40 && ball.length <= 64, `${ball.length} corners`);
    assert.ok(ball.every((corner) => Math.abs(corner.length() - 1) < 0.2));
    const pieces = await cornersOf(new LatheGeometry(MUG.points, 24), { hulls: 16, voxels: 100_000, hullverts: 64 });
    assert.ok(pieces.some(({ x, y, z }) => y > 0.9 && Math.hypot(x, z) < 0.53));
    player.end('The test is over.');
  });

  test('the debug overlay has the edges of colliders, only while it is on', async () => {
    const { player } = localPlayer();
    await player.start(setupOf(scene([body('Box', [5, 0, 0], 'body=static')])));
    const { physicsLines } = (await player.tick({ ...TICK, showsPhysics: true })).changes;
    const ends = Array.from({ length: physicsLines.length / 6 }, (_, i) =>
      new Vector3().fromArray(physicsLines, 6 * i),
    );
    const { min, max } = new Box3().setFromPoints(ends);
    assertNear([ends.length, ...min, ...max], [24, 4.5, -0.5, -0.5, 5.5, 0.5, 0.5]);
    assert.ok(physicsLines.slice(3, 6).some((channel) => channel > 0.2));
    assert.equal((await player.tick(TICK)).changes.physicsLines.length, 0);
    await player.stop();
  });
});

suite('physics: poses for the view', () => {
  test('a body that no script has read is shown exactly like one that a script holds, and is current when read', async () => {
    const watcher = python`
      class Watcher:
          def start(self, obj):
              self.held = find("Held")
          def update(self, dt):
              if editor.time.steps == 20:
                  print(find("Late").position.y == self.held.position.y)
                  find("Tray").position.y = 1
    `;
    const tumbling = (name, x) =>
      body(name, undefined, DYNAMIC, { matrix: matrix([x, 2, 0], [20, 0, 30], [1, 2, -1]) });
    const twins = ['Held', 'Unread', 'Late'].map((name, i) => tumbling(name, 8 * i));
    const file = scene([wideFloor(), ...twins, group('Tray', [tumbling('Carried', 24)]), scripted('Watcher', watcher)]);
    const format = presentFile(file);
    const names = new Map(nodesUnder(format).map((node) => [node.handle, format.nameOf(node)]));
    const { player, log } = localPlayer();
    await player.start(setupOf(file));
    const shown = {};
    let moved;
    for (let frame = 0; frame < 500; frame++) {
      const { changes } = await player.tick({ ...TICK, dt: 0.013 });
      moved = changes.moved.map((handle) => names.get(handle));
      moved.forEach((name, i) => (shown[name] = [...changes.matrices.slice(16 * i, 16 * i + 16)]));
      if (frame < 2 || frame > 60) continue;
      for (const [i, name] of ['Unread', 'Late'].entries())
        assertNear(shown[name], shown.Held.with(12, shown.Held[12] + 8 * (i + 1)), 0.002);
    }
    await player.stop();
    assertNear([shown.Unread[13], shown.Carried[13]], [shown.Held[13], shown.Held[13] - 1], 0.002);
    assert.deepEqual(moved, ['Carried']);
    assert.deepEqual([...new Set(log.filter(({ level }) => level === 'stdout').map(({ text }) => text))], ['True\n']);
  });
});
