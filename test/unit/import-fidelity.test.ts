import { EXTMeshGPUInstancing, KHRMaterialsClearcoat, KHRTextureTransform } from '@gltf-transform/extensions';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import {
  Box3,
  BoxGeometry,
  ClampToEdgeWrapping,
  Mesh,
  MirroredRepeatWrapping,
  RepeatWrapping,
  TorusGeometry,
  Vector2,
  Vector3,
} from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { fbxUnitOf } from '../../core/scene/models/link-content';
import { triangulate } from '../../core/io/import/polygons';
import { withModelConverter } from '../../core/node/converter';
import { modelConverter } from '../../core/scene/models/converted';
import { loadModel } from '../../core/scene/models/load-model';
import { longTest } from '../support/long';
import { group, mesh, scene } from '../support/scenes';
import { skinnedSquareFbx } from './binary-fbx';
import {
  assertNear,
  cornersOf,
  drawnIn,
  exported,
  imported,
  loadGlb,
  loadObject,
  optionsBeside,
  saved,
} from './converting';
import { COLLADA, FBX, flag, glbOf, MTL, OBJ, png, RED_PNG, TGA, uriOf } from './model-files';

const modelOf = async (files) => loadObject((await imported(files)).content);

/** The first file, as a link to it is drawn. */
async function linkedModelOf(files) {
  const { assets, dist } = await optionsBeside(saved(files));
  const convertModel = modelConverter(withModelConverter(assets, dist));
  return loadModel(Object.keys(files)[0], { assets, convertModel, warn: assert.fail });
}

function boundsOf(numbers) {
  const { min, max } = new Box3().setFromArray(numbers);
  return [...min, ...max];
}

/** The areas of the triangles that face +Z, and of those that face away. */
function areasOf(numbers) {
  const areas = [0, 0];
  for (let at = 0; at < numbers.length; at += 9) {
    const [a, b, c] = [0, 3, 6].map((corner) => new Vector3().fromArray(numbers, at + corner));
    const { z } = b.sub(a).cross(c.sub(a));
    areas[Number(z < 0)] += Math.abs(z) / 2;
  }
  return areas;
}

const pointsOf = (text) => text.split(', ').map((pair) => [...pair.split(' ').map(Number), 0]);
const rows = (points, start = '') => points.map((point) => `${start}${point.join(' ')}\n`).join('');
const VERTEX = '<input semantic="VERTEX" source="#vertices" offset="0"/>';

const source = (id, points) => `<source id="${id}"><float_array>${points.flat().join(' ')}</float_array>
  <technique_common><accessor stride="3"/></technique_common></source>`;
const colladaOf = (points, primitives) => `<COLLADA version="1.4.1"><asset/>
<library_geometries><geometry id="shape"><mesh>${source('corners', points)}
  <vertices id="vertices"><input semantic="POSITION" source="#corners"/></vertices>${primitives}
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node name="Shape"><instance_geometry url="#shape"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#scene"/></scene></COLLADA>`;

function plyOf(points, element, list, isBinary) {
  const header = `ply\nformat ${isBinary ? 'binary_little_endian' : 'ascii'} 1.0\nelement vertex ${points.length}
property int x\nproperty int y\nproperty int z\nelement ${element} 1\nproperty list int int vertex_indices\nend_header\n`;
  const body = [...points, [list.length, ...list]];
  return Buffer.concat([Buffer.from(header), Buffer.from(isBinary ? Int32Array.from(body.flat()).buffer : rows(body))]);
}

/** One face in each format that has polygons. */
function filesOfFace(points) {
  const face = [...points.keys()];
  const list = `<p>${face.join(' ')}</p>`;
  return [
    { 'a.obj': `${rows(points, 'v ')}f ${face.map((i) => i + 1).join(' ')}\n` },
    { 'a.obj': `${rows(points, 'v ')}f ${face.map((i) => i - face.length).join(' ')}\n` },
    { 'a.ply': plyOf(points, 'face', face) },
    { 'a.ply': plyOf(points, 'face', face, true) },
    { 'a.dae': colladaOf(points, `<polylist count="1">${VERTEX}<vcount>${face.length}</vcount>${list}</polylist>`) },
    { 'a.dae': colladaOf(points, `<polygons count="1">${VERTEX}${list}</polygons>`) },
    {
      'a.fbx': FBX.replace('0,0,0,1.5,0,0,0,2,0', points.join())
        .replace('0,1,-3', [...face.slice(0, -1), -face.length].join())
        .replace('0,30,0', '0,0,0'),
    },
  ];
}

/** For each vertex, the point of a map's image that it shows, from the top left. */
function imagePoints(root, slot) {
  const [{ geometry, material }] = drawnIn(root);
  const map = material[slot];
  const uv = geometry.attributes[`uv${map.channel || ''}`];
  if (map.matrixAutoUpdate) map.updateMatrix();
  return [...Array(uv.count).keys()].flatMap((i) => {
    const { x, y } = new Vector2().fromBufferAttribute(uv, i).applyMatrix3(map.matrix);
    return [x, map.flipY ? 1 - y : y];
  });
}

suite('models arrive as they are', () => {
  longTest('a concave face keeps its area and its front in OBJ, PLY, Collada and FBX', async () => {
    for (const [outline, area] of [
      ['0 0, 3 0, 3 3, 2 3, 2 1, 1 1, 1 3, 0 3', 7],
      ['0 0, 2 1, 4 0, 2 3', 4],
      ['2 1, 4 0, 2 3, 0 0', 4],
    ]) {
      for (const files of filesOfFace(pointsOf(outline)))
        assertNear(areasOf(cornersOf(await modelOf(files))), [area, 0]);
    }
  });

  test('the triangles of any star-shaped face, in any plane, add up to it and face its way', () => {
    const radii = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 12 });
    const property = fc.property(radii, fc.nat(62), fc.nat(62), (lengths, tilt, turn) => {
      const step = (2 * Math.PI) / lengths.length;
      const placed = (point) =>
        point.applyAxisAngle(new Vector3(1, 0, 0), tilt / 10).applyAxisAngle(new Vector3(0, 1, 0), turn / 10);
      const flat = lengths.map((length, i) => new Vector3(Math.cos(i * step), Math.sin(i * step)).setLength(length));
      const triangles = triangulate(flat, (point) => placed(point.clone()).toArray());
      const area = lengths.reduce((sum, length, i) => sum + (length * lengths.at(i - 1) * Math.sin(step)) / 2, 0);
      assertNear(areasOf(triangles.flat().flatMap((point) => point.toArray())), [area, 0]);
    });
    fc.assert(property, { seed: 16, numRuns: 500 });
  });

  test('strips, fans and faces with holes are read', async () => {
    const points = pointsOf('0 0, 3 0, 0 3, 3 3, 1 1, 2 1, 1 2, 2 2');
    const dae = (primitives) => ({ 'a.dae': colladaOf(points, primitives) });
    const strips = `<tristrips count="2">${VERTEX}<p>0 1 2 3</p><p>4 5 6 7</p></tristrips>`;
    for (const [files, area] of [
      [dae(strips), 10],
      [dae(`<trifans count="2">${VERTEX}<p>0 1 3 2</p><p>4 5 7 6</p></trifans>`), 10],
      [dae(`<polylist count="1">${VERTEX}<vcount>4</vcount><p>4 5 7 6</p></polylist>${strips}`), 11],
      [dae(`<polygons count="1">${VERTEX}<ph><p>0 1 3 2</p><h>4 6 7 5</h></ph></polygons>`), 8],
      [{ 'a.ply': plyOf(points, 'tristrips', [0, 1, 2, 3, -1, 4, 5, 6, 7]) }, 10],
      [{ 'a.ply': plyOf(points, 'tristrips', [0, 1, 2, 3, 3, 4, 4, 5, 6, 7], true) }, 10],
    ]) {
      const model = await modelOf(files);
      assertNear([...areasOf(cornersOf(model)), drawnIn(model).length], [area, 0, 1]);
    }
    const lines = await modelOf(dae(`<linestrips count="2">${VERTEX}<p>0 1 3</p><p>4 5</p></linestrips>`));
    assert.deepEqual(
      cornersOf(lines),
      [0, 1, 1, 3, 4, 5].flatMap((i) => points[i]),
    );
  });

  test('vertex colors show, and a mesh without them that shares the material is not black', async () => {
    const [points, colors] = [pointsOf('0 0, 1 0, 0 1'), [...pointsOf('1 0, 0 1'), [0, 0, 1]]];
    const painted = rows(
      points.map((point, i) => [...point, ...colors[i]]),
      'v ',
    );
    const input = '<input semantic="COLOR" source="#colors" offset="0"/>';
    for (const files of [
      { 'a.obj': `${painted}f 1 2 3\n` },
      { 'a.obj': `${painted}p 1 2 3\n` },
      { 'a.obj': painted },
      {
        'a.dae': colladaOf(
          points,
          `${source('colors', colors)}<triangles count="1">${VERTEX}${input}<p>0 1 2</p></triangles>`,
        ),
      },
    ]) {
      const [{ geometry, material }] = drawnIn(await modelOf(files));
      assertNear([material.vertexColors, ...geometry.attributes.color.array], [true, ...colors.flat()]);
    }
    const mixed = `mtllib a.mtl\n${painted}${rows(points, 'v ')}usemtl Grout\no A\nf 1 2 3\no B\nf 4 5 6\no C\nl 3 1\n`;
    const parts = drawnIn(await modelOf({ 'a.obj': mixed, 'a.mtl': MTL }));
    assert.deepEqual(
      parts.map(({ material }) => material.vertexColors),
      [true, false, true],
    );
    assertNear(parts[2].geometry.attributes.color.array, [0, 0, 1, 1, 0, 0]);
  });

  test('no material is invisible without a warning, and "d" wins over "Tr"', async () => {
    const obj = (keys) => ({ 'a.obj': OBJ.replace('Grout', 'Glaze'), 'tile.mtl': `newmtl Glaze\n${keys}\n` });
    const dae = (value) => ({
      'a.dae': COLLADA.replace('</lambert>', `<transparency><float>${value}</float></transparency>$&`),
      'paint.tga': TGA,
    });
    const clear = flag();
    clear.material.setAlphaMode('BLEND').setAlpha(0);
    for (const [files, opacity, warning] of [
      [obj('Tr 1'), 1, /^The material "Glaze" would be invisible by "Tr 1".* imported as opaque\.$/],
      [obj('Tr 0.25'), 0.75, /^$/],
      [obj('d 1\nTr 1'), 1, /^$/],
      [obj('d 0.5\nTr 0.9'), 0.5, /^$/],
      [obj('d 0'), 0, /"Glaze" is fully transparent/],
      [dae(0), 1, /"Paint" would be invisible/],
      [dae(0.5), 0.5, /^$/],
      [
        { 'a.fbx': FBX.replace('P: "DiffuseColor"', 'P: "Opacity", "double", "Number", "",0\n\t\t\t$&') },
        0,
        /"Scales" is fully/,
      ],
      [{ 'a.glb': await glbOf(clear.gltf) }, 0, /"Cloth" is fully transparent/],
    ]) {
      const { content, warnings } = await imported(files);
      assert.equal(content.materials[0].opacity ?? 1, opacity);
      assert.match(warnings.join(), warning);
    }
  });

  test('a texture is clamped or mirrored where MTL or Collada says so', async () => {
    const maps = 'map_Kd -clamp on -s 2 3 a.png\nmap_Ks -clamp off a.png\nmap_Ke a.png';
    const tile = await modelOf({ 'a.obj': OBJ, 'tile.mtl': MTL.replace(/map_Kd.*/, maps), 'a.png': RED_PNG });
    const [{ map, specularMap, emissiveMap }] = drawnIn(tile)[0].material;
    assert.deepEqual(
      [map.wrapS, map.wrapT, ...map.repeat, specularMap.wrapS, emissiveMap.wrapT],
      [ClampToEdgeWrapping, ClampToEdgeWrapping, 2, 3, RepeatWrapping, RepeatWrapping],
    );
    const wraps = '<wrap_s>CLAMP</wrap_s><wrap_t>MIRROR</wrap_t>$&';
    const boat = await modelOf({ 'a.dae': COLLADA.replace('</sampler2D>', wraps), 'paint.tga': TGA });
    const { wrapS, wrapT } = drawnIn(boat)[0].material.map;
    assert.deepEqual([wrapS, wrapT], [ClampToEdgeWrapping, MirroredRepeatWrapping]);
  });

  test('a turned and stretched glTF texture samples what KHR_texture_transform says, also after export', async () => {
    for (const [rotation, scale, hasPlainMap] of [
      [Math.PI / 2, [4, 1]],
      [0.5, [2, -2]],
      [0.5, [4, 1]],
      [0.5, [4, 1], true],
    ]) {
      const { gltf, material } = flag();
      const transform = gltf.createExtension(KHRTextureTransform).createTransform();
      transform.setRotation(rotation).setScale(scale).setOffset([0.25, 0.5]);
      material.getBaseColorTextureInfo().setExtension(transform.extensionName, transform);
      if (hasPlainMap) material.setEmissiveTexture(material.getBaseColorTexture()).setEmissiveFactor([1, 1, 1]);
      const [cos, sin, uvs] = [Math.cos(rotation), Math.sin(rotation), pointsOf('0 0, 1 0, 1 1, 0 1')];
      const expected = uvs
        .map(([u, v]) => [u * scale[0], v * scale[1]])
        .flatMap(([u, v]) => [cos * u + sin * v + 0.25, cos * v - sin * u + 0.5]);
      const bytes = await glbOf(gltf);
      const { content, warnings } = await imported({ 'a.glb': bytes });
      const again = await exported(content);
      for (const model of [await loadGlb(bytes), loadObject(content), again.model]) {
        assertNear(imagePoints(model, 'map'), expected);
        if (hasPlainMap)
          assertNear(
            imagePoints(model, 'emissiveMap'),
            uvs.flatMap(([u, v]) => [u, v]),
          );
      }
      assert.deepEqual([...warnings, ...again.warnings], []);
    }
  });

  test("a scene's turned and stretched texture keeps its place in a GLB, beside one that is not", async () => {
    const file = scene([mesh('Crate', [0, 0, 0], { material: 'wood' })], {
      materials: [{ uuid: 'wood', type: 'MeshStandardMaterial', map: 'skewed', emissiveMap: 'tiled', emissive: 255 }],
      textures: [
        { uuid: 'skewed', image: 'red', repeat: [4, 1], rotation: 0.5, center: [0.5, 0.5] },
        { uuid: 'tiled', image: 'red', repeat: [2, 3] },
      ],
      images: [{ uuid: 'red', url: uriOf(RED_PNG) }],
    });
    const { model, warnings } = await exported(file);
    for (const slot of ['map', 'emissiveMap'])
      assertNear(imagePoints(model, slot), imagePoints(loadObject(file), slot));
    assert.deepEqual(warnings, []);
  });

  test('a binary FBX stands and moves in meters, by the unit that it states', async () => {
    for (const [options, expected] of [
      [{ centimeters: 1 }, [0, 2.5, 0, 2, 4.5, 0]],
      [{ centimeters: 1, version: 7500, group: 'Armature' }, [0, 2.5, 0, 2, 4.5, 0]],
      [{ centimeters: 2.54, upAxis: 2 }, [0, 0, -11.43, 5.08, 0, -6.35]],
      [{ centimeters: 100 }, [0, 250, 0, 200, 450, 0]],
      [{}, [0, 250, 0, 200, 450, 0]],
    ]) {
      const { content } = await imported({ 'a.fbx': skinnedSquareFbx(options) });
      for (const model of [loadObject(content), (await exported(content)).model])
        assertNear(boundsOf(cornersOf(model, 'Rise', 0.5)), expected);
    }
  });

  test('a linked FBX keeps its numbers, so that a scene which scales it stays as it is, and tells its unit', async () => {
    for (const upAxis of [1, 2]) {
      const model = await linkedModelOf({ 'a.fbx': skinnedSquareFbx({ centimeters: 1, upAxis }) });
      assertNear([boundsOf(cornersOf(model))[3], fbxUnitOf(model)], [200, 0.01]);
    }
  });

  test("instances keep their normal maps' green, imported or linked", async () => {
    const bumps = png([128, 200, 255, 255]);
    const { gltf, data, node, material } = flag(bumps);
    const coat = gltf.createExtension(KHRMaterialsClearcoat).createClearcoat().setClearcoatFactor(1);
    material.setNormalTexture(material.getBaseColorTexture());
    material.setExtension(coat.extensionName, coat.setClearcoatNormalTexture(material.getNormalTexture()));
    const instances = gltf.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    instances.setAttribute('TRANSLATION', data('VEC3', [0, 0, 0, 5, 0, 0]));
    node.setSkin(null).setExtension(instances.extensionName, instances);
    const beside = saved({ 'a.glb': await glbOf(gltf) });
    const linking = scene([group('Row', [], { threeppAsset: { path: 'a.glb' } })]);
    for (const file of [(await imported(beside)).content, linking]) {
      const { json, imageOf } = await exported(file, { beside });
      const [{ normalTexture, extensions }] = json.materials;
      assert.deepEqual([normalTexture, extensions[coat.extensionName].clearcoatNormalTexture].map(imageOf), [
        bumps,
        bumps,
      ]);
    }
  });

  test('skin indices and weights are floats, which is how threepp reads them', async () => {
    const { gltf, data, primitive } = flag();
    primitive.setAttribute(
      'WEIGHTS_0',
      data('VEC4', Array(4).fill([255, 0, 0, 0]).flat(), Uint8Array).setNormalized(true),
    );
    const glb = { 'a.glb': await glbOf(gltf) };
    const { content } = await imported(glb);
    const { skinIndex, skinWeight } = content.geometries[0].data.attributes;
    skinIndex.type = 'Uint16Array';
    Object.assign(skinWeight, {
      type: 'Uint8Array',
      normalized: true,
      array: skinWeight.array.map((share) => 255 * share),
    });
    for (const files of [glb, { 'a.fbx': skinnedSquareFbx({}) }, { 'a.json': JSON.stringify(content) }]) {
      const { attributes } = (await imported(files)).content.geometries[0].data;
      assert.deepEqual(
        [attributes.skinIndex, attributes.skinWeight].map(({ type, normalized, array }) => [
          type,
          normalized,
          array[0],
        ]),
        [
          ['Float32Array', false, 0],
          ['Float32Array', false, 1],
        ],
      );
    }
  });

  test('OBJ, STL, FBX and Collada have each vertex once, however small the model, and the same triangles', async () => {
    const torus = new Mesh(new TorusGeometry(1e-4, 3e-5, 6, 8, 5, 0, 5));
    const { index, attributes } = torus.geometry;
    const points = Array.from({ length: attributes.position.count }, (_, i) => [
      ...attributes.position.array.slice(3 * i, 3 * i + 3),
    ]);
    const obj = new OBJExporter().parse(torus);
    const triangles = `<triangles count="${index.count / 3}">${VERTEX}<p>${index.array.join(' ')}</p></triangles>`;
    const fbx = FBX.replace('0,0,0,1.5,0,0,0,2,0', points.join())
      .replace('0,1,-3', [...index.array].map((corner, i) => (i % 3 < 2 ? corner : -1 - corner)).join())
      .replace(/\t*P: "Lcl.*\n/g, '');
    for (const [files, isFlat] of [
      [{ 'a.obj': obj }, false],
      [{ 'a.obj': obj.replace(/^v[nt] .*|\/\S+/gm, '') }, true],
      [{ 'a.stl': new STLExporter().parse(torus) }, true],
      [{ 'a.dae': colladaOf(points, triangles) }, false],
      [{ 'a.fbx': fbx }, false],
    ]) {
      const model = await modelOf(files);
      const [{ geometry, material }] = drawnIn(model);
      assert.deepEqual([geometry.attributes.position.count, material.flatShading], [7 * 9, isFlat]);
      assertNear(cornersOf(model), cornersOf(torus), 1e-10);
    }
  });

  test('a hard edge stays hard', async () => {
    const box = new Mesh(new BoxGeometry());
    const [{ geometry }] = drawnIn(await modelOf({ 'a.obj': new OBJExporter().parse(box) }));
    assert.equal(geometry.attributes.normal.count, 24);
    assertNear(geometry.toNonIndexed().attributes.normal.array, box.geometry.toNonIndexed().attributes.normal.array);
  });

  test("a robot's STL and OBJ have each vertex once, and flat faces in their URDF's color", async () => {
    const box = new Mesh(new BoxGeometry());
    const [smooth, stl] = [new OBJExporter().parse(box), new STLExporter().parse(box)];
    const bare = smooth.replace(/^v[tn] .*\n/gm, '').replace(/\/\d+/g, '');
    for (const [name, text, vertices, isFlat] of [
      ['a.stl', stl, 8, true],
      ['a.obj', bare, 8, true],
      ['a.obj', smooth, 24, false],
    ]) {
      const urdf = `<robot name="a"><link name="b"><visual><geometry><mesh filename="${name}"/></geometry>
        <material name="red"><color rgba="1 0 0 1"/></material></visual></link></robot>`;
      const [{ geometry, material }] = drawnIn(await modelOf({ 'a.urdf': urdf, [name]: text }));
      assert.deepEqual(
        [geometry.attributes.position.count, material.flatShading, material.color.getHex()],
        [vertices, isFlat, 0xff0000],
      );
      assertNear(
        geometry.toNonIndexed().attributes.position.array,
        box.geometry.toNonIndexed().attributes.position.array,
      );
    }
  });
});
