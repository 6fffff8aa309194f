import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Ray, Vector3 } from 'three';
import { starterFile } from '../../core/model/formats/starters';
import { applyIntents } from '../../core/model/intents';
import { readRiver, riverSamples } from '../../core/model/world-format/river';
import { heightAt, readTerrain } from '../../core/model/world-format/terrain';
import { newRiver } from '../../features/landscape/model/new-items';
import { pondUnder } from '../../features/landscape/model/pond';
import { fittedCourse } from '../../features/landscape/model/river-course';
import { add, assertNear, named, open, saved, savedValue, undo } from './documents';
import { landscape, terrain } from './landscapes';

const ground = (heightOf, rest = {}) => ({ ...terrain(61, 61, heightOf), ...rest });
/** A paraboloid that reaches 0 at its radius. */
const bowl = (x, z, [atX, atZ], radius, depth) =>
  depth * Math.min(0, ((x - atX) ** 2 + (z - atZ) ** 2) / radius ** 2 - 1);
const dragged = (value, [x, z], side) => pondUnder(readTerrain(value), { surface: [x, 9, z], size: [side, 2, side] });

function assertSidesAreBuried(value, { surface: [x, level, z], size: [width, , depth] }) {
  for (let share = -0.5; share <= 0.5; share += 0.02)
    for (const [dx, dz] of [-0.5, 0.5].flatMap((end) => [
      [share, end],
      [end, share],
    ]))
      assert.ok(heightAt(readTerrain(value), x + dx * width, z + dz * depth) >= level - 0.001);
}

suite('Water over a hollow', () => {
  const pit = ground((x, z) => bowl(x, z, [30, 30], 8, 3), { origin: [0, 2, 0] });

  test('fills it to 5 cm below its rim, whether the drag is smaller, larger or off center', () => {
    for (const [middle, side] of [
      [[30, 30], 3],
      [[30, 30], 40],
      [[35, 26], 14],
    ])
      assert.deepEqual(dragged(pit, middle, side), { surface: [30, 1.95, 30], size: [16, 3, 16] });
  });

  test('fills it from the Add menu too', () => {
    const file = open(landscape(pit));
    add(file, 'water', [31, -0.9, 29]);
    assertNear([savedValue(file).water[0].surfaceHeight], [1.95]);
  });

  test('stops at the lowest notch in the rim, and floods no plain inside a ring of hills', () => {
    const notched = ground((x, z) => Math.min(bowl(x, z, [30, 30], 8, 3), z === 30 && x > 30 ? -1 : 0));
    assertNear([dragged(notched, [30, 30], 20).surface[1]], [-1.05]);
    const ringed = ground((x, z) => bowl(x, z, [30, 30], 5, 2) + Math.max(0, Math.hypot(x - 30, z - 30) - 22));
    assertNear([dragged(ringed, [30, 30], 12).surface[1]], [-0.05]);
    assert.equal(dragged(ringed, [42, 30], 6), undefined);
  });

  test('never shows a side of its box, on any hillside', () => {
    const slope = fc.double({ min: -0.25, max: 0.25, noNaN: true });
    const isBuried = (slopeX, slopeZ, radius) => {
      const value = ground((x, z) => slopeX * x + slopeZ * z + 0.1 * Math.sin(x * z) + bowl(x, z, [30, 30], radius, 4));
      const pond = dragged(value, [30, 30], 2 * radius);
      assertSidesAreBuried(value, pond);
      assert.ok(pond.surface[1] > heightAt(readTerrain(value), 30, 30) + 0.5);
    };
    fc.assert(fc.property(slope, slope, fc.integer({ min: 5, max: 9 }), isBuried), { seed: 1, numRuns: 30 });
  });

  test('is not looked for on a plain, a slope or a hill, or beside the terrain', () => {
    for (const heightOf of [() => 0, (x) => x / 3, (x, z) => -bowl(x, z, [30, 30], 8, 3)])
      assert.equal(dragged(ground(heightOf), [30, 30], 20), undefined);
    assert.equal(dragged(pit, [300, -300], 20), undefined);
  });
});

suite('A new river', () => {
  const GROUNDS = {
    'flat ground': ground(() => 0),
    hills: ground((x, z) => 3 * Math.sin(x / 5) * Math.cos(z / 7), { origin: [0, 4, 0] }),
    'a steep hillside': ground((x, z) => z),
    'a grid that is coarser than it is wide': ground((x, z) => Math.sin(x) + z / 3, { cellSize: 5 }),
  };

  /** How far the water lies above the ground along its middle, by three.js's own ray test on Bloom's triangles. */
  function depthsOf(file) {
    const {
      terrain: { width, cellSize, origin, heights },
      rivers,
    } = savedValue(file);
    const vertex = (x, z) =>
      new Vector3(x * cellSize, heights[z * width + x], z * cellSize).add(new Vector3(...origin));
    const centres = riverSamples(readRiver(rivers[0])).map(({ centre }) => centre);
    const places = centres
      .slice(1)
      .flatMap((to, i) => [0.1, 0.4, 0.7].map((share) => centres[i].clone().lerp(to, share)));
    return places.map((place) => {
      const [x, z] = [place.x, place.z].map((value) => Math.floor(value / cellSize));
      const down = new Ray(place.clone().setY(999), new Vector3(0, -1, 0));
      const hitOn = (third) => down.intersectTriangle(vertex(x, z), vertex(x + 1, z + 1), third, false, new Vector3());
      return place.y - (hitOn(vertex(x + 1, z)) ?? hitOn(vertex(x, z + 1))).y;
    });
  }

  for (const [name, value] of Object.entries(GROUNDS)) {
    const before = readTerrain(value);
    const clicked = [
      [8, 20],
      [30.5, 27],
      [52, 22],
    ].map(([x, z]) => [x, heightAt(before, x, z), z]);

    test(`shows all along its bed on ${name}, spares the land around, and is one undo step`, () => {
      const file = open(landscape(value));
      const [bytes, course] = [saved(file), fittedCourse(before, clicked, 2, true)];
      const { edit } = applyIntents(file, [{ kind: 'addRiverInBed', content: newRiver(course, 2) }]);
      assert.ok(Math.min(...depthsOf(file)) > 0.05);
      assert.ok(course.every(([x, y, z]) => y < heightAt(before, x, z) && y > heightAt(before, x, z) - 1.6));
      const after = readTerrain(savedValue(file).terrain);
      for (const z of [10, 38]) assert.equal(heightAt(after, 30, z), heightAt(before, 30, z));
      undo(file, edit);
      assert.ok(saved(file).equals(bytes));
    });

    test(`shows without a bed on ${name}, also from the Add menu`, () => {
      const [drawn, added] = [open(landscape(value)), open(landscape(value))];
      applyIntents(drawn, [{ kind: 'insert', content: newRiver(fittedCourse(before, clicked, 2, false), 2) }]);
      add(added, 'river', clicked[1]);
      for (const file of [drawn, added]) assert.ok(Math.min(...depthsOf(file)) > 0.05);
    });
  }

  test('keeps the points that were clicked, and gets no others on flat ground', () => {
    const clicked = [
      [8, 0, 20],
      [50, 0, 27],
    ];
    assert.deepEqual(fittedCourse(readTerrain(GROUNDS['flat ground']), clicked, 2, true), [
      [8, -0.15, 20],
      [50, -0.15, 27],
    ]);
  });
});

test("A terrain takes the place of a new world's Floor, unless the user has changed that", () => {
  const [fresh, changed] = [0, 1].map(() => open(starterFile('world', 'a.world.json')));
  applyIntents(changed, [
    { kind: 'transform', node: named(changed, 'Floor').handle, change: { position: [1, null, null] } },
  ]);
  for (const file of [fresh, changed]) add(file, 'terrain');
  assert.deepEqual(
    [fresh, changed].map((file) => savedValue(file).entities.length),
    [0, 1],
  );
});
