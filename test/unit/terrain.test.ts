import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { PNG } from 'pngjs';
import { Color, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from 'three';
import { applyIntents } from '../../core/model/intents';
import { heightAt, readTerrain } from '../../core/model/world-format/terrain';
import { BRUSH_MODES, BrushStroke } from '../../features/landscape/model/brush';
import {
  decodeHeightmap,
  encodeHeightmap,
  heightsOf,
  parseHeightRange,
} from '../../features/landscape/model/heightmap';
import { sample } from '../support/places';
import { assertNear, assertRefused, assetsOf, open, savedValue } from './documents';
import { brush, grid, groundOf, hills, landscape, terrain } from './landscapes';
import { build } from './pictures';
import { MEADOW } from './samples';

const meshOf = (picture) => picture.graph.objectOf(groundOf(picture).handle);
const arraysOf = ({ geometry }) => Object.entries(geometry.attributes).map(([name, { array }]) => [name, array]);

/** The terrain as it is saved, after the pointer has been at each [x, z, seconds]. */
function afterStroke(ground, settings, ...path) {
  const file = open(landscape(ground));
  const stroke = new BrushStroke(groundOf(file), settings);
  for (const [x, z, seconds] of path) stroke.advance([x, z], seconds);
  const intent = stroke.intent();
  stroke.takeBack();
  applyIntents(file, [intent]);
  return savedValue(file).terrain;
}

suite('a terrain', () => {
  test("gives the heights that Bloom's engine gives on the sample meadow", function () {
    const meadow = readTerrain(JSON.parse(fs.readFileSync(sample(this, MEADOW), 'utf8')).terrain);
    const heights = [heightAt(meadow, 13, -8.2), heightAt(meadow, -13, 7), heightAt(meadow, 100, -9)];
    assertNear(heights, [4.137178, -1.182, 1.031]);
  });

  test('is bilinear between its vertices, on top of its origin, and level beyond its edge', () => {
    const ground = readTerrain({ ...terrain(2, 2, (x, z) => 4 * x * z), cellSize: 2, origin: [10, 1, 20] });
    assertNear([heightAt(ground, 11, 21), heightAt(ground, 99, 21), heightAt(ground, -99, 99)], [2, 3, 1]);
  });

  test("has Bloom's triangles, normals, UVs and coverage colors", async () => {
    const ground = {
      ...terrain(
        3,
        2,
        (x) => x * x,
        (x) => x / 2,
        (x) => (x === 1 ? 0.5 : 0),
      ),
      cellSize: 2,
    };
    const { index, attributes } = meshOf(await build(landscape(ground))).geometry;
    assert.deepEqual([...index.array.slice(0, 6)], [0, 3, 4, 0, 4, 1]);
    const normals = [new Vector3(-0.25, 1, 0), new Vector3(-1, 1, 0)].flatMap((each) => [...each.normalize()]);
    assertNear(attributes.normal.array.slice(0, 6), normals);
    assertNear(attributes.uv.array.slice(8), [0.5, 1, 1, 1]);
    const shown = (i) => new Color().fromBufferAttribute(attributes.color, i).convertLinearToSRGB().toArray();
    assertNear([0, 1, 2].flatMap(shown), [0.55, 0.6, 0.5, 0.5875, 0.64, 0.335, 0.36, 0.6, 0.24], 1e-4);
  });

  test('meets a ray where three.js finds its triangles (seed 5)', async () => {
    const mesh = meshOf(await build(landscape({ ...terrain(12, 9, hills), cellSize: 1.5, origin: [-8, 1, -6] })));
    const plain = Object.assign(new Mesh(mesh.geometry, new MeshBasicMaterial({ side: DoubleSide })), {
      matrixWorld: mesh.matrixWorld,
    });
    const point = (reach) => fc.tuple(...Array(3).fill(fc.integer({ min: -reach, max: reach }).map((n) => n / 97.3)));
    const meets = (from, to) => {
      const caster = new Raycaster(new Vector3(...from), new Vector3(...to).sub(new Vector3(...from)).normalize());
      fc.pre(caster.ray.direction.lengthSq() > 0);
      const [ours, theirs] = [mesh, plain].map((each) => caster.intersectObject(each)[0]);
      assertNear(
        ours ? [...ours.point, ...ours.face.normal] : [],
        theirs ? [...theirs.point, ...theirs.face.normal] : [],
        1e-4,
      );
    };
    fc.assert(fc.property(point(2000), point(600), meets), { seed: 5, numRuns: 400 });
    meets([0.3, 9, 0.4], [0.3, 0, 0.4]);
  });

  test('blends the textures that exist, by weight, and none in the coverage view', async () => {
    const value = landscape(
      terrain(
        2,
        2,
        hills,
        () => 0.25,
        (x) => x / 2,
      ),
    );
    const assets = assetsOf({ 'layer1.png': 'rock' });
    const { geometry, material } = meshOf(await build(value, { assets }));
    assert.deepEqual(
      [0, 1].map((i) => geometry.attributes.splat0.getX(i)),
      [0, 0.5],
    );
    const shader = { uniforms: {}, vertexShader: '', fragmentShader: '' };
    material.onBeforeCompile(shader);
    assert.deepEqual(
      shader.uniforms.splatMaps.value.map(({ image }) => image.content),
      ['rock'],
    );
    assert.ok(!meshOf(await build(value, { assets, showsCoverage: () => true })).geometry.attributes.splat0);
  });
});

suite('a brush', () => {
  const dab = (mode, ground, rest) => afterStroke(ground, brush(mode, rest), [5, 0, 0]);
  // Strength 0.5 for one frame, at the centre and two cells from it.
  const [centre, aside] = [0.5 / 60, (0.5 * (1 - 2 / 5)) / 60];

  test("does in one tick what Bloom's does in a frame at 60 a second", () => {
    const atCells = (values) => [5, 7, 10].map((x) => values[x]);
    assertNear(atCells(dab('raise', terrain(11, 2)).heights), [10 * centre, 10 * aside, 0]);
    assertNear(atCells(dab('lower', terrain(11, 2)).heights), [-10 * centre, -10 * aside, 0]);
    assertNear(atCells(dab('flatten', terrain(11, 2), { target: 3 }).heights), [15 * centre, 15 * aside, 0]);
    const spike = terrain(11, 2, (x, z) => Number(x === 5 && !z));
    assertNear([dab('smooth', spike, { radius: 1 }).heights[5]], [1 - 5 * centre]);
    const painted = dab(
      'paint',
      terrain(
        11,
        2,
        hills,
        () => 0,
        () => 1,
      ),
    ).layers;
    assert.deepEqual(
      painted.map(({ weights }) => atCells(weights)),
      [
        [0.033, 0.02, 0],
        [0.966, 0.98, 1],
      ],
    );
    const erased = dab(
      'erase',
      terrain(
        11,
        2,
        hills,
        () => 0.6,
        () => 0.4,
      ),
    ).layers;
    assert.deepEqual(
      erased.map(({ weights }) => weights[5]),
      [0.58, 0.4],
    );
  });

  test('leaves the same ground at 3, 24 and 144 frames a second', () => {
    for (const mode of Object.keys(BRUSH_MODES)) {
      const [first, ...others] = [3, 24, 144].map((rate) => {
        const path = Array.from({ length: rate + 1 }, (_, i) => [2 + (14 * i) / rate, 3 + (5 * i) / rate, i / rate]);
        const { heights, layers } = afterStroke(
          terrain(
            20,
            12,
            hills,
            () => 0.5,
            () => 0.5,
          ),
          brush(mode),
          ...path,
        );
        return [...heights, ...layers.flatMap(({ weights }) => weights)];
      });
      for (const other of others) assertNear(other, first, 2e-6);
    }
  });

  test('draws an unbroken line for a quick hand, and nothing while the pointer is off the ground', () => {
    const { heights } = afterStroke(terrain(60, 2), brush('raise', { radius: 1.5 }), [0, 0, 0], [59, 0, 1 / 60]);
    assert.ok(heights.slice(0, 60).every((height) => height > 0));
    const stroke = new BrushStroke(groundOf(open(landscape(terrain(60, 2)))), brush('raise', { radius: 1 }));
    [[0, 0], undefined, [59, 0]].forEach((place, second) => stroke.advance(place, second));
    assert.deepEqual(stroke.intent().grids[0].items, [0, 59]);
  });

  test('paints all the way to 1, with weights of three decimals that never sum to more', () => {
    const ground = terrain(
      11,
      2,
      hills,
      () => 0,
      () => 0.333,
      () => 0.667,
    );
    const { layers } = afterStroke(ground, brush('paint'), [5, 0, 0], [5, 0, 5]);
    assert.deepEqual(
      layers.map(({ weights }) => weights[5]),
      [1, 0, 0],
    );
    for (let i = 0; i < 22; i++) {
      const thousandths = layers.map(({ weights }) => Number(`${weights[i]}e3`));
      assert.ok(thousandths.every(Number.isInteger) && thousandths.reduce((a, b) => a + b) <= 1000, `${thousandths}`);
    }
  });

  test('keeps the mesh as a fresh build would make it, and can be taken back', async () => {
    const value = landscape(
      terrain(
        20,
        12,
        hills,
        () => 0.5,
        () => 0.25,
      ),
    );
    const assets = assetsOf({ 'layer0.png': 'grass' });
    for (const mode of ['raise', 'paint']) {
      const picture = await build(value, { assets });
      const [mesh, stroke] = [meshOf(picture), new BrushStroke(groundOf(picture), brush(mode))];
      for (const second of [0, 1])
        for (const effect of stroke.advance([19 * second, 2], second)) picture.graph.apply(effect);
      assert.ok(meshOf(picture) === mesh);
      assert.deepEqual(arraysOf(mesh), arraysOf(meshOf(await build(picture.format.root.value, { assets }))));
      stroke.takeBack();
      for (const effect of stroke.effects) picture.graph.apply(effect);
      assert.deepEqual(arraysOf(mesh), arraysOf(meshOf(await build(value, { assets }))));
    }
  });
});

suite('resizing a terrain', () => {
  const resize = (file, width, depth, keepsExtent = true) =>
    applyIntents(file, [{ kind: 'resizeTerrain', node: groundOf(file).handle, size: { width, depth }, keepsExtent }]);

  test('resamples its heights and weights, over the same ground or with the same cells', () => {
    for (const [keepsExtent, cellSize] of [
      [true, 0.5],
      [false, 1],
    ]) {
      const file = open(
        landscape(
          terrain(
            3,
            2,
            (x, z) => x + 10 * z,
            (x) => x / 2,
          ),
        ),
      );
      resize(file, 5, 3, keepsExtent);
      assert.deepEqual(savedValue(file).terrain, {
        ...terrain(
          5,
          3,
          (x, z) => x / 2 + 5 * z,
          (x) => x / 4,
        ),
        cellSize,
      });
    }
  });

  test('with Keep extent, every height and weight stays where it was, whichever side is changed', () => {
    // Planes, which bilinear sampling reproduces exactly.
    const [slope, fade] = [(x, z) => x / 4 - z / 2, (x, z) => (x + z) / 256];
    for (const [from, asked, expected] of [
      [
        [128, 128],
        [256, 128],
        [256, 256],
      ],
      [
        [128, 128],
        [128, 64],
        [64, 64],
      ],
      [
        [9, 5],
        [17, 5],
        [17, 9],
      ],
      [
        [10, 4],
        [15, 4],
        [15, 6],
      ],
      [
        [10, 4],
        [10, 3],
        [7, 3],
      ],
      [
        [4, 10],
        [4, 5],
        [3, 5],
      ],
    ]) {
      const file = open(landscape({ ...terrain(...from, slope, fade), cellSize: 2, origin: [-7, 1, 3] }));
      resize(file, ...asked);
      const { width, depth, cellSize, origin, heights, layers } = savedValue(file).terrain;
      assert.deepEqual([[width, depth], origin], [expected, [-7, 1, 3]]);
      const growths = [width, depth].map((side, i) => (side - 1) * cellSize - 2 * (from[i] - 1));
      assert.ok(Math.abs(Math.min(...growths)) < 1e-9 && Math.max(...growths) < cellSize, String(growths));
      const oldPlaces = heights.map((_, i) =>
        [i % width, Math.floor(i / width)].map((cells, axis) => Math.min((cells * cellSize) / 2, from[axis] - 1)),
      );
      assertNear(
        heights,
        oldPlaces.map((place) => slope(...place)),
        1e-5,
      );
      assertNear(
        layers[0].weights,
        oldPlaces.map((place) => fade(...place)),
        2e-3,
      );
    }
  });

  test('is followed by the picture without a warning', async () => {
    const value = landscape(terrain(3, 2, hills, () => 1));
    for (const size of [
      [5, 4],
      [2, 3],
    ]) {
      const [file, picture] = [open(value), await build(value)];
      picture.follow(resize(file, ...size).edit);
      assert.deepEqual(arraysOf(meshOf(picture)), arraysOf(meshOf(await build(savedValue(file)))));
      assert.deepEqual(picture.warnings, []);
    }
  });

  test('is refused beyond the limits, and until a damaged terrain has been repaired', () => {
    const file = open(landscape({ ...terrain(2, 2, hills, () => 1), width: 3, cellSize: 0, heights: [1, 0] }));
    assertRefused(file, () => resize(file, 4, 4), /Choose Repair/);
    applyIntents(file, [{ kind: 'repair' }]);
    const { heights, layers, cellSize } = savedValue(file).terrain;
    assert.deepEqual([heights, layers[0].weights, cellSize], [[1, 0, 0, 0, 0, 0], [1, 1, 1, 1, 0, 0], 1]);
    for (const width of [1, 2.5, 5000]) assertRefused(file, () => resize(file, width, 4), /from 2 to 2049/);
  });
});

suite('a heightmap', () => {
  test('is a 16-bit grey PNG, first row on top, that comes back at its own scale', () => {
    const ground = readTerrain(terrain(7, 5, hills));
    const bytes = encodeHeightmap(ground);
    const png = PNG.sync.read(Buffer.from(bytes), { skipRescale: true });
    const [lowest, highest] = [Math.min(...ground.heights), Math.max(...ground.heights)];
    assert.deepEqual([png.width, png.height, png.depth, png.colorType], [7, 5, 16, 0]);
    assertNear(
      grid(7, 5, (x, z) => lowest + (png.data[4 * (7 * z + x)] / 65535) * (highest - lowest)),
      ground.heights,
      1e-4,
    );
    const map = decodeHeightmap(bytes, 'a.png');
    assertNear(heightsOf(map, map.range, map), ground.heights, 1e-4);
  });

  test('may be an 8-bit color image of another size', () => {
    const data = Buffer.from([0, 255, 0, 255].flatMap((shade) => [shade, shade, shade, 255]));
    const map = decodeHeightmap(PNG.sync.write({ width: 2, height: 2, data }), 'a.png');
    assert.deepEqual(heightsOf(map, parseHeightRange('-2 to 6'), { width: 3, depth: 2 }), [-2, 2, 6, -2, 2, 6]);
    assert.deepEqual(['20', '1, 2', 'high', '', '1 2 3'].map(parseHeightRange), [
      [0, 20],
      [1, 2],
      undefined,
      undefined,
      undefined,
    ]);
  });

  test('that is damaged is refused by name', () => {
    const cut = encodeHeightmap(readTerrain(terrain(7, 5, hills))).slice(0, 60);
    assert.throws(() => decodeHeightmap(cut, 'a.png'), /a\.png is damaged/);
  });
});
