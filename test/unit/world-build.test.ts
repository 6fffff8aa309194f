import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Box3, PointLight, Raycaster, SRGBColorSpace, Vector3 } from 'three';
import { applyIntents } from '../../core/model/intents';
import { assetsBeside } from '../../core/node/disk-assets';
import { lightsBeyondBudget, MAX_LIGHTS } from '../../core/scene/world/light-budget';
import { sample } from '../support/places';
import { entity, matrix, world } from '../support/scenes';
import { assertNear, assetsOf, instanceOf, open, prefab, prefabChild } from './documents';
import { build, triangleGlb, triangleGltf } from './pictures';
import { ODD_FILES } from './random-edits';
import { MEADOW } from './samples';

/** The world lies one folder below the root of its project. */
function inProject(value, files = {}, settings = {}) {
  const fromWorld = Object.entries({ 'editor.project.json': settings, ...files });
  return build(value, { assets: assetsOf(Object.fromEntries(fromWorld.map(([name, data]) => [`../${name}`, data]))) });
}

const withPrefabs = (value, ...prefabs) =>
  inProject(value, Object.fromEntries(prefabs.map((each, i) => [`assets/prefabs/${i}.prefab.json`, each])));
const only = (keys, position = [0, 0, 0]) => world([entity('It', position, keys)]);
const rgbOf = ({ material }) =>
  Object.values(material.color.getRGB({}, SRGBColorSpace)).map((c) => Math.round(c * 255));

function boundsOf(object) {
  const { min, max } = new Box3().setFromObject(object, true);
  return [...min, ...max];
}

suite('entities of a world', () => {
  test('show their GLB from the project root, read once, and tinted each on its own', async () => {
    const model = { modelRef: 'm/a.glb' };
    const value = world([
      entity('Plain', [5, 0, 0], model),
      entity('Red', [0, 0, 0], { ...model, tint: [1, 0, 0, 1] }),
    ]);
    const picture = await inProject(value, { 'm/a.glb': triangleGlb() });
    const [[plain], [red]] = [picture.meshes('Plain'), picture.meshes('Red')];
    assertNear(boundsOf(plain), [5, 2, 0, 6, 3, 0]);
    assert.ok(plain.geometry === red.geometry);
    assert.deepEqual([...rgbOf(plain), ...rgbOf(red)], [255, 255, 255, 255, 0, 0]);
    assert.equal(picture.format.nameOf(picture.graph.nodeOf(red)), 'Red');
  });

  test("show a .gltf with the data beside it, and never fetch a model's links", async () => {
    const [local, remote] = [triangleGltf('my%20data.bin'), triangleGltf('https://example.invalid/a.bin')];
    const files = { 'm/a.gltf': local.model, 'm/my data.bin': local.vertices, 'm/b.gltf': remote.model };
    assertNear(boundsOf((await inProject(only({ modelRef: 'm/a.gltf' }), files)).object('It')), [0, 2, 0, 1, 3, 0]);
    assert.match((await inProject(only({ modelRef: 'm/b.gltf' }), files)).warnings[0], /is on the network/);
  });

  test('are a centred unit box when the model is missing or damaged', async () => {
    for (const files of [{}, { 'a.glb': 'not a model' }]) {
      const picture = await inProject(only({ modelRef: 'a.glb' }, [1, 2, 3]), files);
      assertNear(boundsOf(picture.object('It')), [0.5, 1.5, 2.5, 1.5, 2.5, 3.5]);
      assert.equal(picture.warnings.length, Object.keys(files).length);
      assert.deepEqual(rgbOf(picture.meshes('It')[0]), [255, 0, 255]);
    }
  });

  test('are not magenta while their model is on its way', async () => {
    const picture = await inProject(only({}), { 'a.glb': triangleGlb() });
    const file = open(only({}));
    const content = world([entity('New', [0, 0, 0], { modelRef: 'a.glb' })]);
    picture.follow(applyIntents(file, [{ kind: 'insert', verb: 'Place', content }]).edit);
    assert.deepEqual(rgbOf(picture.meshes('New')[0]), [204, 204, 204]);
    await picture.graph.settled();
    assertNear(boundsOf(picture.object('New')), [0, 2, 0, 1, 3, 0]);
  });

  test('have their box sized by halfExtents on top of the scale', async () => {
    const transform = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [2, 1, 1] };
    const picture = await inProject(only({ transform, userData: { halfExtents: '1, 2, 3' } }));
    assertNear(boundsOf(picture.object('It')), [-2, -2, -3, 2, 2, 3]);
  });

  test("have their box colored as Bloom's editor does", async () => {
    const kind = (name, rest) => ({ userData: { kind: name }, ...rest });
    const cases = [
      [kind('door', { tint: [0, 1, 0, 1] }), [0, 255, 0]],
      [{}, [255, 0, 255]],
      [kind('door'), [10, 20, 30]],
      [kind('static_mesh', { tags: ['prop', 'building'] }), [165, 122, 82]],
      [kind('player_spawn'), [90, 220, 120]],
      [kind('beehive'), [91, 86, 216]],
    ];
    for (const [keys, rgb] of cases) {
      const picture = await inProject(only(keys), {}, { kindColors: { door: '10, 20, 30' } });
      assert.deepEqual(rgbOf(picture.meshes('It')[0]), rgb);
    }
  });

  test('expand nested prefabs, with the nearest tint', async () => {
    const fence = prefab('fence', [prefabChild('a', [1, 0, 0]), prefabChild('b', [2, 0, 0], { tint: [0, 0, 1, 1] })]);
    const pen = prefab('pen', [prefabChild('side', [0, 0, 4], instanceOf('fence'))]);
    const picture = await withPrefabs(only({ ...instanceOf('pen'), tint: [1, 0, 0, 1] }, [0, 7, 0]), fence, pen);
    const [a, b] = picture.meshes('It');
    assertNear(b.matrixWorld.elements, matrix([2, 7, 4]));
    assert.deepEqual([...rgbOf(a), ...rgbOf(b), ...picture.warnings], [255, 0, 0, 0, 0, 255]);
  });

  test('are a box, with one warning, when a prefab is missing, contains itself or grows without bound', async () => {
    const uses = (id, next, count) => prefab(id, Array(count).fill(prefabChild('part', [0, 0, 0], instanceOf(next))));
    const tower = [0, 1, 2, 3, 4, 5].map((i) => uses(`p${i}`, `p${i + 1}`, 20));
    const cases = [
      [[], /not among the prefabs/],
      [[uses('p0', 'p1', 2), uses('p1', 'p0', 2)], /contains itself/],
      [[...tower, prefab('p6', [])], /more than 10000 parts/],
    ];
    for (const [prefabs, message] of cases) {
      const picture = await withPrefabs(only(instanceOf('p0')), ...prefabs);
      assert.equal(picture.warnings.length, 1);
      assert.match(picture.warnings[0], message);
      assert.ok(picture.meshes('It').length);
    }
  });
});

suite('the landscape of a world', () => {
  const heightAt = (object, x, z) =>
    new Raycaster(new Vector3(x, 99, z), new Vector3(0, -1, 0)).intersectObject(object)[0].point.y;

  test("has terrain counted in vertices, and split along Bloom's diagonal", async () => {
    const terrain = { width: 3, depth: 2, cellSize: 2, origin: [10, 1, 20], heights: [0, 0, 0, 0, 4, 0] };
    const ground = (await build(world([], { terrain }))).object('');
    assertNear(boundsOf(ground), [10, 1, 20, 14, 5, 22]);
    assertNear([heightAt(ground, 11, 21)], [3]);
  });

  test('has terrain that gives way to a floor at its own height, for the eye and for a ray', async () => {
    const terrain = { width: 2, depth: 2, cellSize: 20, origin: [-10, 0, -10], heights: [0, 0, 0, 0] };
    const floor = entity('Floor', [0, -0.5, 0], { userData: { halfExtents: '10, 0.5, 10' } });
    const picture = await build(world([floor], { terrain }));
    const [[ground], [slab]] = [picture.meshes(''), picture.meshes('Floor')];
    assert.ok(ground.material.polygonOffset && ground.material.polygonOffsetFactor > 0);
    for (let x = -9; x < 9; x += 0.7) {
      const caster = new Raycaster(new Vector3(x, 7, 8), new Vector3(0, -1, -1).normalize());
      assert.ok(caster.intersectObjects([ground, slab])[0].object === slab);
    }
  });

  test('has a box for terrain whose heights do not fill it', async () => {
    const picture = await build(world([], { terrain: { width: 3, depth: 2, heights: [0] } }));
    assert.match(picture.warnings[0], /"Terrain" is shown as a box/);
  });

  test('has water topped at its surface height, and a river lowered by its depth', async () => {
    const rivers = [{ id: 'Brook', controlPoints: [1, 5].map((x) => [x, 3, 0]), widths: [2], depth: 1 }];
    const picture = await build({ ...ODD_FILES.world, rivers });
    assertNear(boundsOf(picture.object('Pond')), [3, -1.5, 3, 5, 0.5, 5]);
    assertNear(boundsOf(picture.object('Brook')), [1, 2, -1, 5, 2, 1]);
  });

  test('is lit by the lights that reach nearest to the view, if it has too many', () => {
    const lights = Array.from({ length: MAX_LIGHTS + 2 }, (_, i) => new PointLight(0, 1, i ? 1 : 500).translateX(i));
    for (const light of lights) light.updateMatrixWorld();
    const unlit = (some) => lightsBeyondBudget(some, lights.at(-1).position).map(({ position }) => position.x);
    assert.deepEqual([unlit(lights), unlit(lights.slice(2))], [[2, 1], []]);
  });

  test('is lit from above, whichever way the sun direction points', async () => {
    for (const sunDirection of [-1, 1].map((sign) => [3 * sign, 4 * sign, 0])) {
      const picture = await build(world([], { environment: { sunDirection } }));
      const sun = picture.graph.scene.getObjectByProperty('type', 'DirectionalLight');
      assertNear(sun.position.clone().sub(sun.target.position).normalize().toArray(), [0.6, 0.8, 0]);
    }
  });

  test('of the sample meadow is built with its real model and its prefabs', async function () {
    const file = sample(this, MEADOW);
    const { graph, warnings } = await build(fs.readFileSync(file), { assets: assetsBeside(file), draws: false });
    assert.deepEqual(warnings, []);
    assert.ok(graph.scene.getObjectByProperty('type', 'SkinnedMesh'));
  });
});
