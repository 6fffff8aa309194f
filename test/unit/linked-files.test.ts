import assert from 'node:assert/strict';
import { fileChanges, LinkedFiles } from '../../core/compare/diff/linked-files';
import { lineOf } from '../../core/compare/records/change';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { instance } from '../support/instances';
import { entity, mesh, scene, world } from '../support/scenes';
import { assetsOf, instanceOf, open, prefab, prefabChild } from './documents';

async function linesFor(value, files, changed) {
  const sides = [files, { ...files, ...changed }].map((each) => assetsOf(each));
  const [before, after] = await Promise.all(sides.map((assets) => ExpandedFile.open(open(value), assets)));
  const found = await new LinkedFiles(...sides).changesBetween(before.format, after.format);
  return fileChanges(after.format, found).map(lineOf);
}

suite('a review of linked files', () => {
  test("lists a texture inside a prefab, and a model's own files, with the nodes that show them", async () => {
    const crate = scene([mesh('Crate')], {
      images: [{ uuid: 'image', url: 'old%20wood.png' }],
      textures: [{ uuid: 'map', image: 'image' }],
      materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'map' }],
    });
    const files = {
      'parts/crate.scene.json': crate,
      'parts/old wood.png': 'a',
      'art/car.obj': 'mtllib my car.mtl\n',
      'art/my car.mtl': 'newmtl paint\nmap_Kd ../maps/paint.png\n',
      'maps/paint.png': 'a',
    };
    const level = scene([instance('West', 'parts/crate.scene.json'), instance('Car', 'art/car.obj')]);
    assert.deepEqual(await linesFor(level, files, {}), []);
    assert.deepEqual((await linesFor(level, files, { 'parts/old wood.png': 'b', 'maps/paint.png': 'b' })).sort(), [
      'maps/paint.png: the file changed (affects Car)',
      'parts/old%20wood.png: the file changed (affects West › Crate)',
    ]);
  });

  test("lists a world's prefab that is drawn as one entity, and its models", async () => {
    const hedge = (x) => prefab('hedge', [prefabChild('bush', [x, 0, 0], { modelRef: 'bush.glb' })]);
    const files = { 'assets/prefabs/hedge.prefab.json': hedge(0), 'bush.glb': 'a' };
    const level = world([
      entity('Hedge', [0, 0, 0], instanceOf('hedge')),
      entity('Bush', [0, 0, 0], { modelRef: 'bush.glb' }),
    ]);
    assert.deepEqual(await linesFor(level, files, { 'assets/prefabs/hedge.prefab.json': hedge(1), 'bush.glb': 'b' }), [
      'bush.glb: the file changed (affects Bush and Hedge)',
      'assets/prefabs/hedge.prefab.json: the file changed (affects Hedge)',
    ]);
  });
});
