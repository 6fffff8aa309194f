import assert from 'node:assert/strict';
import { entity, floor, group, matrix, mesh, python, scene, world } from '../support/scenes';
import { assertNear, play, scripted, withHelpers } from './playing';
import { assertExit } from './shell';

const SURVEYOR = python`
  class Surveyor:
      def stop(self):
          editor.scene().traverse(lambda o: report(o.name, o.get_world_position(), o.get_world_scale(), o.position))
`;
const SHAPES = { box: ['cube', 0.5], sphere: ['ball', 0.4], capsule: ['pill', 0.75] };
const DYNAMIC = 'body=dynamic;restitution=0';
const REST = 0.005;

const body = (name, geometry, physics, ...pose) =>
  mesh(name, undefined, { geometry, matrix: matrix(...pose), userData: { physics } });
const wideFloor = () => ({ ...floor(), matrix: matrix([0, -0.5, 0], [0, 0, 0], [20, 1, 20]) });

/** Plays for four seconds, and tells where each node ended. */
async function survey(nodes, geometries = []) {
  const document = scene([wideFloor(), ...nodes, scripted('Surveyor', SURVEYOR)]);
  document.geometries.push(...geometries);
  const result = await play(document, ['--seconds=4']);
  assertExit(result, 0);
  return { ...result, heightOf: (name) => result.reports[name][0][1] };
}

/** Gives each node a place of its own on the floor. */
const spread = (nodes) =>
  nodes.map((node, i) => ({ ...node, matrix: node.matrix.with(12, (i % 8) * 10).with(14, Math.floor(i / 8) * 10) }));

suite('play: bodies at rest', () => {
  let run;
  suiteSetup(async () => {
    const pedestals = ['static', 'kinematic'].flatMap((kind, row) =>
      Object.entries(SHAPES).flatMap(([shape, [geometry, half]], column) => {
        const [x, z] = [-10 - 10 * column, -10 - 10 * row];
        return [
          body(`${kind} ${shape}`, geometry, `body=${kind};restitution=0`, [x, 2, z]),
          body(`on ${kind} ${shape}`, 'ball', DYNAMIC, [x, 2 + half + 0.5, z]),
        ];
      }),
    );
    const dropped = spread([
      ...Object.entries(SHAPES).flatMap(([shape, [geometry]]) => [
        body(`dynamic ${shape}`, geometry, DYNAMIC, [0, 1, 0]),
        body(`scaled ${shape}`, geometry, DYNAMIC, [0, 2, 0], [0, 0, 0], [2, 2, 2]),
      ]),
      body('Lying capsule', 'pill', DYNAMIC, [0, 1, 0], [0, 0, 90]),
      body('Plank', 'cube', DYNAMIC, [0, 2, 0], [0, 0, 90], [0.4, 3, 2]),
      body('Mirrored', 'cube', DYNAMIC, [0, 2, 0], [0, 0, 0], [-1, 2, 1]),
      body('Ball as box', 'ball', `${DYNAMIC};shape=box`, [0, 2, 0], [0, 0, 0], [3, 1, 3]),
      body('Slab as sphere', 'cube', `${DYNAMIC};shape=sphere`, [0, 2, 0], [0, 0, 0], [3, 1, 1]),
      group('Empty', [], { matrix: matrix([0, 2, 0]), userData: { physics: DYNAMIC } }),
      group('Table', [mesh('Leg 1', [-1, -1, 0]), mesh('Leg 2', [1, -1, 0]), mesh('Top')], {
        matrix: matrix([0, 3, 0]),
        userData: { physics: DYNAMIC },
      }),
      group('Doubler', [body('In doubler', 'cube', DYNAMIC, [0, 1, 0])], {
        matrix: matrix([0, 3, 0], [0, 30, 0], [2, 2, 2]),
      }),
      group('Tipped', [body('In tipped', 'ball', DYNAMIC, [1, 0, 0])], { matrix: matrix([0, 3, 0], [0, 0, 90]) }),
      {
        ...body('Carrier', 'cube', DYNAMIC, [0, 2, 0]),
        children: [body('Rider', 'ball', DYNAMIC, [3, 2, 0]), mesh('Flag', [0, 2, 0])],
      },
      group('Gate', [
        body('Trigger', 'cube', 'body=static;trigger=1', [0, 1, 0]),
        body('Through', 'ball', DYNAMIC, [0, 3, 0]),
      ]),
      mesh('No physics', [0, 5, 0]),
    ]);
    run = await survey([...pedestals, ...dropped]);
  });

  for (const [shape, [, half]] of Object.entries(SHAPES)) {
    test(`a dynamic ${shape} rests on the floor, at twice the height when twice the size`, () => {
      assertNear([run.heightOf(`dynamic ${shape}`), run.heightOf(`scaled ${shape}`)], [half, 2 * half], REST);
    });
    for (const kind of ['static', 'kinematic']) {
      test(`a ${kind} ${shape} stays in the air and carries a ball`, () => {
        assert.equal(run.heightOf(`${kind} ${shape}`), 2);
        assertNear(run.heightOf(`on ${kind} ${shape}`), 2 + half + 0.4, REST);
      });
    }
  }

  test('a collider turns, stretches and mirrors with its node', () => {
    assertNear(['Lying capsule', 'Plank', 'Mirrored'].map(run.heightOf), [0.25, 0.2, 1], REST);
    assertNear([run.reports.Plank[1], run.reports.Mirrored[1]], [0.4, 3, 2, -1, 2, 1]);
  });

  test('a chosen shape is fitted round the geometry, or round a unit cube where there is none', () => {
    assertNear(['Ball as box', 'Slab as sphere', 'Empty'].map(run.heightOf), [0.4, 1.5, 0.5], REST);
  });

  test('a group collides as the meshes in it, and takes them along', () => {
    assertNear(['Table', 'Leg 1'].map(run.heightOf), [1.5, 0.5], REST);
  });

  test('a body under a scaled or turned parent falls straight down, and its position stays relative', () => {
    const [[, height], scale, [, localHeight]] = run.reports['In doubler'];
    assertNear([height, scale, localHeight], [1, 2, 2, 2, -1], REST);
    assertNear([run.heightOf('In tipped'), run.reports['In tipped'][2]], [0.4, -2.6, 0, 0], REST);
  });

  test('a body inside another falls by itself, and a plain child rides along', () => {
    assertNear(['Carrier', 'Rider', 'Flag'].map(run.heightOf), [0.5, 0.4, 2.5], REST);
  });

  test('a trigger lets a body through, and a node without physics stays', () => {
    assertNear(['Through', 'No physics'].map(run.heightOf), [0.4, 5], REST);
  });
});

suite('play: meshes and odd bodies', () => {
  let run;
  suiteSetup(async () => {
    const geometries = [
      { uuid: 'dense', type: 'SphereGeometry', radius: 0.5, widthSegments: 500, heightSegments: 500 },
      { uuid: 'drum', type: 'CylinderGeometry', radiusTop: 0.5, radiusBottom: 0.5, height: 0.8, radialSegments: 200 },
      { uuid: 'ring', type: 'TorusGeometry', radius: 2, tube: 0.5, radialSegments: 16, tubularSegments: 32 },
      { uuid: 'sheet', type: 'PlaneGeometry', width: 4, height: 4, widthSegments: 260, heightSegments: 260 },
      { uuid: 'card', type: 'PlaneGeometry', width: 1, height: 1 },
      { uuid: 'vast', type: 'BoxGeometry', width: 1e40, height: 1, depth: 1 },
    ];
    const under = (name, node) => group(`Site of ${name}`, [node, body(name, 'ball', DYNAMIC, [0, 3, 0])]);
    const flat = [-90, 0, 0];
    const nodes = [
      body('Dense', 'dense', `${DYNAMIC};shape=convex`, [0, 1, 0]),
      body('Drum', 'drum', DYNAMIC, [0, 1, 0]),
      under('In ring', body('Ring', 'ring', 'body=static', [0, 1, 0], flat)),
      under('On sheet', body('Sheet', 'sheet', 'body=static', [0, 2, 0], flat)),
      under('On mirror', body('Mirror', 'card', 'body=static', [0, 2, 0], flat, [-4, 4, 1])),
      body('Card', 'card', DYNAMIC, [0, 1, 0], flat),
      body('Speck', 'cube', DYNAMIC, [0, 1, 0], [0, 0, 0], [0, 0, 0]),
      body('Heavy', 'cube', `${DYNAMIC};mass=1e40`, [0, 1, 0]),
      body('Nonsense', 'cube', 'mass=-1;friction=-2;shape=blob', [0, 1, 0]),
      body('Vast', 'vast', DYNAMIC, [0, 9, 0]),
      body('Jelly', 'card', 'body=soft', [0, 9, 0]),
      body('Loose mesh', 'drum', `${DYNAMIC};shape=trimesh`, [0, 9, 0]),
    ];
    run = await survey(spread(nodes), geometries);
  });

  test('a mesh of a quarter of a million vertices becomes a hull of its size', () => {
    assertNear(run.heightOf('Dense'), 0.5, 0.04);
  });

  test('any other dynamic mesh collides as its hull', () => assertNear(run.heightOf('Drum'), 0.4, REST));

  test('a static mesh collides as its triangles: a hole stays open, and a large or mirrored sheet holds', () => {
    assertNear(['In ring', 'On sheet', 'On mirror'].map(run.heightOf), [0.4, 2.4, 2.4], REST);
  });

  test('a flat or vanishing body, or one with impossible settings, still lands', () => {
    assertNear(['Card', 'Speck', 'Heavy', 'Nonsense'].map(run.heightOf), [0, 0, 0.5, 0.5], 0.02);
  });

  test('a body that cannot be simulated stays where it is, and is named with the reason', () => {
    const reasons = { Vast: /too large/, Jelly: /soft body/, 'Loose mesh': /cannot be dynamic/ };
    for (const [name, reason] of Object.entries(reasons)) {
      assert.equal(run.heightOf(name), 9);
      assert.match(run.about(name).join(), reason);
    }
  });
});

suite('play: a world', () => {
  test('entities fall onto each other and onto terrain, and run scripts', async () => {
    const [width, depth] = [5, 5];
    const terrain = {
      width,
      depth,
      cellSize: 4,
      origin: [-8, 1, -8],
      heights: Array(width * depth).fill(0.5),
      layers: [],
    };
    const entities = [
      entity('Shelf', [4, 5, 0], { userData: { physics: 'body=static', halfExtents: '2,0.25,2' } }),
      entity('On shelf', [4, 7, 0], { userData: { physics: DYNAMIC } }),
      entity('On terrain', [-4, 3, 0], { userData: { physics: DYNAMIC, script: 'surveyor.py' } }),
    ];
    const result = await play(world(entities, { terrain }), ['--seconds=3'], { 'surveyor.py': withHelpers(SURVEYOR) });
    assertExit(result, 0);
    assertNear([result.reports['On shelf'][0], result.reports['On terrain'][0]], [4, 5.75, 0, -4, 2, 0], 0.02);
    assert.match(result.lines.at(-1), /1 script\(s\), 0 error\(s\), 3 bodies/);
  });
});
