import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Vector3 } from 'three';
import { deriveAgain } from '../../core/model/derive/derive';
import { gripOf, radiusThrough } from '../../features/conveyor/model/corners';
import { Layout } from '../../features/conveyor/model/layout';
import { partsOf } from '../../features/conveyor/model/parts';
import { Path } from '../../features/conveyor/model/path';
import { cornerAt, planOf } from '../../features/conveyor/model/settings';
import { conveyor, wall } from '../support/conveyors';
import { sample } from '../support/places';
import { matrix, scene } from '../support/scenes';
import { assertOneStep, boundsOf, perform, sceneWith, setField } from './content';
import { assertNear, assertRefused, check, named, open, remove, restructure, savedValue, transform } from './documents';

const SEED = 20;
const pathOf = (waypoints, smooth = true) =>
  new Path({
    smooth,
    samples: 12,
    waypoints: waypoints.map(([x, y, z, radius = 0]) => ({ at: [x, y, z], radius, deck: 'flat' })),
  });
const layoutOf = (file, name = 'Conveyor') => new Layout(planOf(file.format, named(file, name)));
const partNames = (file) => file.format.childrenOf(named(file, 'Conveyor Parts')).map(file.format.nameOf);
const countOf = (file, name) => partNames(file).filter((each) => each.startsWith(name)).length;
const addWall = (file) => perform(file, { kind: 'addWall', node: named(file, 'Conveyor').handle });
const problemsOf = async (...nodes) => (await check(open(scene(nodes)))).map(({ message }) => message).join('\n');

/** Three meters along X, and then a quarter turn to the right. */
function bent() {
  const file = sceneWith('conveyor');
  transform(file, 'Waypoint 2', { position: [1.5, null, null] });
  transform(file, 'Waypoint 3', { position: [null, null, 3] });
  setField(file, 'Waypoint 2', 'conveyorWp.radius', 1);
  return file;
}

suite('Conveyors', () => {
  test('a new one has a belt and a frame that stands on the ground, and one undo follows each change', () => {
    const file = sceneWith('conveyor');
    assert.deepEqual(partNames(file), [
      'Belt',
      'Rail L',
      'Rail R',
      'Leg 1',
      'Leg 2',
      'Leg 3',
      'Leg 4',
      'Drum 1',
      'Drum 2',
    ]);
    const { min, max } = boundsOf(file, 'Belt');
    assertNear([...min, ...max], [-1.5, 0.75, -0.3, 1.5, 0.75, 0.3]);
    assertNear([boundsOf(file, 'Conveyor').min.y], [0]);
    setField(file, 'Conveyor', 'conveyor.cleatSpacing', 0.5);
    assertOneStep(file, () => setField(file, 'Waypoint', 'conveyorWp.seg', 'rollers'));
    assertOneStep(file, () => setField(file, 'Waypoint 2', 'conveyorWp.seg', 'cleats'));
    assert.deepEqual(
      ['Roller', 'Cleat', 'Drum'].map((name) => countOf(file, name)),
      [14, 3, 1],
    );
    assertNear([boundsOf(file, 'Belt').min.x, boundsOf(file, 'Roller 3').max.y], [0, 0.75]);
    assert.equal(savedValue(file).geometries.length, 5, 'Rollers, drums, legs and cleats share two geometries');
    assertOneStep(file, () => remove(file, 'Waypoint'));
    assertOneStep(file, () => setField(file, 'Conveyor', 'conveyor.separator', true));
    assert.deepEqual(partNames(file), ['Wall']);
    assertNear([boundsOf(file, 'Wall').max.y], [1.25]);
    assert.equal(savedValue(file).textures, undefined);
    assert.deepEqual(deriveAgain(file, [named(file, 'Conveyor')]).changes, []);
  });

  test('the speed rebuilds nothing, a plain waypoint has no entry, and a duplicate is its own', () => {
    const file = bent();
    assert.equal(setField(file, 'Conveyor', 'conveyor.speed', 2).changes.length, 1);
    assert.deepEqual(named(file, 'Waypoint 2').value.userData, { conveyorWp: 'radius=1;seg=flat' });
    const before = boundsOf(file, 'Conveyor');
    restructure(file, 'duplicate', ['Conveyor']);
    setField(file, 'Conveyor 2', 'conveyor.width', 2);
    assert.deepEqual(boundsOf(file, 'Conveyor'), before);
    setField(file, 'Waypoint 2', 'conveyorWp.radius', 0);
    assert.equal(file.format.entryOf(named(file, 'Waypoint 2'), 'conveyorWp'), undefined);
  });

  test('parts that a longer conveyor adds have the material of those that were there', () => {
    const file = sceneWith('conveyor');
    setField(file, 'Waypoint', 'conveyorWp.seg', 'rollers');
    const [{ materials }, count] = [savedValue(file), countOf(file, 'Roller')];
    transform(file, 'Waypoint', { position: [-5, null, null] });
    assert.ok(countOf(file, 'Roller') > count);
    assert.deepEqual(savedValue(file).materials, materials);
  });

  test('a fillet is a circle, is held to what fits, and shares a straight with its neighbor', () => {
    const arc = pathOf([
      [0, 1, 0],
      [3, 1, 0, 1.5],
      [3, 1, 7],
    ]).spans.filter(({ bend }) => bend);
    assert.equal(arc.length, 12);
    for (const { to } of arc) assertNear([to.at.distanceTo(new Vector3(1.5, 1, 1.5))], [1.5]);
    const radiiOf = (path) => [...new Set(path.spans.flatMap(({ bend }) => bend ?? []))].map(({ radius }) => radius);
    assertNear(
      radiiOf(
        pathOf([
          [0, 0, 0],
          [2, 0, 0, 9],
          [2, 0, 7],
        ]),
      ),
      [1.9],
    );
    assertNear(
      radiiOf(
        pathOf([
          [0, 0, 0],
          [9, 0, 0, 5],
          [9, 0, 2, 5],
          [0, 0, 2],
        ]),
      ),
      [0.95, 0.95],
    );
    assert.deepEqual(
      radiiOf(
        pathOf(
          [
            [0, 0, 0, 1],
            [2, 0, 0, 1],
            [4, 0, 0.01, 1],
            [0, 0, 0],
          ],
          false,
        ),
      ),
      [],
    );
  });

  test(`rounded corners never kink, wherever the waypoints are (seed ${SEED})`, () => {
    const leg = fc.tuple(
      fc.integer({ min: 5, max: 170 }),
      fc.boolean(),
      fc.integer({ min: 1, max: 50 }),
      fc.integer({ min: 2, max: 99 }),
    );
    const law = fc.property(fc.array(leg, { minLength: 2, maxLength: 6 }), (legs) => {
      let [x, z, heading] = [0, 0, 0];
      const waypoints = legs.map(([degrees, isLeft, length, radius]) => {
        heading += ((isLeft ? degrees : -degrees) * Math.PI) / 180;
        return [(x += length * Math.cos(heading)), 0, (z += length * Math.sin(heading)), radius / 10];
      });
      const chords = pathOf([[0, 0, 0], ...waypoints]).spans.map(({ from, to }) => to.at.clone().sub(from.at));
      for (let i = 1; i < chords.length; i++) assert.ok(chords[i].angleTo(chords[i - 1]) < Math.PI / 24 + 1e-6);
    });
    fc.assert(law, { seed: SEED });
  });

  test(`no arrangement of points gives a NaN (seed ${SEED})`, () => {
    const at = fc.tuple(...Array(3).fill(fc.constantFrom(0, 0, 1, -1, 1e-4, 3, 1e30)));
    const waypoint = fc.record({
      at,
      radius: fc.constantFrom(0, 0, 1e-9, 1),
      deck: fc.constantFrom('flat', 'rollers', 'cleats'),
    });
    const plain = { ...layoutOf(sceneWith('conveyor')).plan, rollerRadius: 0.3, samples: 3 };
    const plan = fc.record({
      waypoints: fc.array(waypoint, { maxLength: 5 }),
      walls: fc.array(fc.record({ height: fc.constant(1), points: fc.array(at, { maxLength: 3 }) }), { maxLength: 1 }),
      smooth: fc.boolean(),
    });
    const law = fc.property(plan, (own) => {
      for (const { name, matrix, surface } of partsOf(new Layout({ ...plain, ...own })))
        assert.ok([...matrix, ...surface.position, ...surface.normal].every(Number.isFinite), name);
    });
    fc.assert(law, { seed: SEED, numRuns: 100 });
  });

  test('the radius handle lies on the arc, and is pinned at a sharp corner and at the widest', () => {
    const file = bent();
    const corner = cornerAt(file.format, named(file, 'Waypoint 2'));
    assertNear([gripOf(corner, 0).distanceTo(corner.center)], [1]);
    const radii = [gripOf(corner, 0), new Vector3(5, 0, -5), new Vector3(-9, 0, 9)].map((to) =>
      radiusThrough(corner, to),
    );
    assertNear(radii, [1, 0, 2.85], 0.011);
    assert.equal(cornerAt(file.format, named(file, 'Waypoint 3')), undefined);
  });

  test('Add Wall tiles the outer edge and then the inner, and a wall is no waypoint', () => {
    const file = bent();
    const { length } = layoutOf(file).path;
    assertOneStep(file, () => addWall(file).edit);
    for (let i = 0; i < 7; i++) addWall(file);
    const { walls, path } = layoutOf(file);
    const starts = walls.map(({ stations }) => path.locate(stations[0].at));
    assertNear(
      starts.map(({ offset }) => offset),
      [...Array(4).fill(-0.32), ...Array(4).fill(0.32)],
      0.01,
    );
    assertNear(
      starts.slice(0, 5).map(({ distance }) => distance),
      [0, 1.3, 2.6, 3.9, 0],
      0.05,
    );
    assert.equal(path.length, length);
    assertRefused(file, () => addWall(file), /Both edges of "Conveyor" have walls/);
    assertOneStep(
      file,
      () => perform(file, { kind: 'insertPoint', node: named(file, 'Wall').handle, side: 'after' }).edit,
    );
    assertOneStep(file, () => setField(file, 'Wall', 'conveyorWall.height', 1));
  });

  test('a wall hugs a bend, rides a slope, and stays on the edge wherever its points are', () => {
    const walls = [
      wall('Guide', [
        [0, 9, -4],
        [7, 0, 3],
      ]),
    ];
    const file = open(
      scene([
        conveyor(
          'Line',
          'width=1',
          [
            [0, 1, 0],
            [3, 1, 0, 'radius=2'],
            [3, 2, 3],
          ],
          walls,
        ),
      ]),
    );
    const { walls: built, path } = layoutOf(file, 'Line');
    assert.equal(built[0].stations.length, 15);
    for (const { at } of built[0].stations) {
      const { distance, offset } = path.locate(at);
      assertNear([offset, at.y], [-0.52, path.placeAt(distance).at.y], 0.01);
    }
  });

  test('what cannot work as written is a Problem that says what to do', async () => {
    const line = [
      [0, 1, 0],
      [3, 1, 0],
    ];
    assert.equal(await problemsOf(conveyor('Fine', '', line, [wall('Guide', line)])), '');
    const cases = [
      [conveyor('A', 'width=1', [line[0], line[0]]), /needs two waypoints in different places/],
      [conveyor('A', 'width=1', [line[0], ...line]), /in the same place, and count as one/],
      [conveyor('A', 'width=-3', line), /conveyor.width is "-3".* counts as 0.05/],
      [conveyor('A', '', [[0, 0, 0, 'seg=ice'], line[1]]), /conveyorWp.seg is "ice"/],
      [conveyor('A', '', [...line, [1e9, 0, 0]]), /more than 100 km away/],
      [
        conveyor('A', '', [
          [0, 0, 0, 'seg=rollers'],
          [900, 0, 0],
        ]),
        /held to 1000 rollers/,
      ],
      [
        conveyor('A', '', [
          [0, 0, 0, 'seg=cleats'],
          [900, 0, 0],
        ]),
        /held to 500 cleats/,
      ],
      [conveyor('A', 'speed=20', [[0, 0, 0, 'seg=rollers'], line[1]]), /rollers reach only 9.0 m\/s/],
      [conveyor('A', '', line, [], { matrix: matrix(undefined, undefined, [1, 0, 1]) }), /scale of 0/],
      [conveyor('A', '', line, [], { userData: { physics: 'body=static' } }), /Physics of "A" is passed over/],
      [conveyor('A', '', line, [wall('Guide', [line[0]])]), /"Guide".*needs two points/],
      [wall('Guide', line), /"Guide".*Drag it into one/],
    ];
    for (const [node, message] of cases) assert.match(await problemsOf(node), message);
  });

  test("threepp's parts are adopted, and keep their uuids when they are built again", function () {
    const bytes = fs.readFileSync(sample(this, 'scenes/timber-yard.json'));
    const file = open(bytes);
    const [uuid, before] = [named(file, 'Belt').value.uuid, boundsOf(file, 'Conveyor')];
    assert.equal(setField(file, 'Conveyor', 'conveyor.reverse', true).changes.length, 1);
    assertOneStep(file, () => setField(file, 'Conveyor', 'conveyor.samples', 8));
    const after = boundsOf(file, 'Conveyor');
    assert.equal(named(file, 'Belt').value.uuid, uuid);
    assertNear([...after.min, ...after.max], [...before.min, ...before.max], 0.04);
  });
});
