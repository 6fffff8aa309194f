import assert from 'node:assert/strict';
import { ClampToEdgeWrapping, MirroredRepeatWrapping, Vector2 } from 'three';
import { binaryFbx } from './binary-fbx';
import { assertNear, drawnIn, imported, loadObject } from './converting';
import { COLLADA, RED_PNG, TGA } from './model-files';

const UVS = [
  [0, 0],
  [1, 0],
  [0.25, 1],
];

/** Counterclockwise. */
function turned([u, v], radians, [x, y] = [0, 0]) {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [x + cos * (u - x) - sin * (v - y), y + sin * (u - x) + cos * (v - y)];
}

/** The point of its image that stock three.js shows at each corner of each face. */
async function placed(files) {
  const { content, warnings } = await imported(files);
  const [{ geometry, material }] = drawnIn(loadObject(content));
  const { attributes, groups } = geometry.index ? geometry.toNonIndexed() : geometry;
  const maps = [material].flat().map(({ map }) => map);
  const points = [...Array(attributes.position.count).keys()].flatMap((i) => {
    const map = maps[groups.find(({ start, count }) => i >= start && i < start + count)?.materialIndex ?? 0];
    map.updateMatrix();
    return [...new Vector2().fromBufferAttribute(attributes[`uv${map.channel || ''}`], i).applyMatrix3(map.matrix)];
  });
  return { points, maps, warnings };
}

/** One mesh that has the same triangle once for each placement, in a material of its own. */
function fbxRecords(placements, creator = 'FBX SDK/FBX Plugins version 2020.2') {
  const object = (kind, id, type, ...children) => [kind, [BigInt(id), `${kind}::${id}`, type], children];
  const layer = (kind, mapping, reference, list) => [
    `LayerElement${kind}`,
    [0],
    [['MappingInformationType', [mapping]], ['ReferenceInformationType', [reference]], list],
  ];
  const forEach = (values) => placements.flatMap(() => values);
  const geometry = [
    ['Vertices', [Float64Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0)]],
    ['PolygonVertexIndex', [Int32Array.from(forEach([0, 1, -3]))]],
    layer('UV', 'ByPolygonVertex', 'Direct', ['UV', [Float64Array.from(forEach(UVS.flat()))]]),
    layer('Material', 'ByPolygon', 'IndexToDirect', ['Materials', [Int32Array.from(placements.keys())]]),
  ];
  const painted = placements.flatMap((placement, i) => {
    const rows = Object.entries(placement).map(([name, values]) => ['P', [name, 'Vector', '', 'A', ...values]]);
    return [
      object('Material', 10 + i, '', ['ShadingModel', ['phong']]),
      object('Texture', 20 + i, '', ['Properties70', [], rows], ['FileName', ['a.png']]),
    ];
  });
  const links = placements.flatMap((_, i) => [
    ['OO', BigInt(10 + i), 2n],
    ['OP', BigInt(20 + i), BigInt(10 + i), 'DiffuseColor'],
    ['OO', 3n, BigInt(20 + i)],
  ]);
  const shared = [
    object('Geometry', 1, 'Mesh', ...geometry),
    object('Model', 2, 'Mesh', ['Version', [232]]),
    object('Video', 3, 'Clip', ['RelativeFilename', ['a.png']]),
  ];
  return [
    [
      'FBXHeaderExtension',
      [],
      [
        ['FBXVersion', [7400]],
        ['Creator', [creator]],
      ],
    ],
    ['Objects', [], [...shared, ...painted]],
    ['Connections', [], [['OO', 2n, 0n], ['OO', 1n, 2n], ...links].map((link) => ['C', link])],
  ];
}

function textFbx(records, indent = '') {
  const spelled = (value, i) => (typeof value === 'string' ? `${i ? ' ' : ''}"${value}"` : value);
  const lines = records.map(([name, values, children]) => {
    const start = `${indent}${name}: `;
    if (ArrayBuffer.isView(values[0]))
      return `${start}*${values[0].length} {\n${indent}\ta: ${values[0]}\n${indent}}\n`;
    const inside = children ? ` {\n${textFbx(children, `${indent}\t`)}${indent}}` : '';
    return `${start}${values.map(spelled)}${inside}\n`;
  });
  return lines.join('');
}

const fbxFiles = (records) =>
  [textFbx(records), binaryFbx(7400, records), binaryFbx(7500, records)].map((fbx) => ({
    'a.fbx': fbx,
    'a.png': RED_PNG,
  }));

function mayaFiles(settings) {
  const elements = Object.entries(settings).map(([name, value]) => `<${name}>${value}</${name}>`);
  const uvs = `<source id="uvs"><float_array count="6">${UVS.flat().join(' ')}</float_array>
    <technique_common><accessor count="3" stride="2"/></technique_common></source>`;
  const text = COLLADA.replace('<vertices', `${uvs}$&`)
    .replace('<p>', '<input semantic="TEXCOORD" source="#uvs" offset="0"/>$&')
    .replace(
      'texcoord="uv"/>',
      `texcoord="uv"><extra><technique profile="MAYA">${elements.join('')}</technique></extra></texture>`,
    );
  return { 'a.dae': text, 'paint.tga': TGA };
}

suite('textures arrive where they were placed', () => {
  const DEGREE = Math.PI / 180;
  const FBX_CASES = [
    [{ Scaling: [-12, 3, 1], Translation: [0.25, 0.5, 0] }, ([u, v]) => [0.25 - 12 * u, 0.5 + 3 * v]],
    [{ Rotation: [0, 0, 30] }, (uv) => turned(uv, 30 * DEGREE)],
    [{ Rotation: [0, 0, 90], Scaling: [4, 1, 1] }, ([u, v]) => [-v, 4 * u]],
    [{ Rotation: [0, 0, -20], Scaling: [4, 1, 1] }, ([u, v]) => turned([4 * u, v], -20 * DEGREE)],
    [
      { Rotation: [0, 0, 45], TextureRotationPivot: [0.5, 0.5, 0], Scaling: [1, 2, 1], TextureScalingPivot: [0, 1, 0] },
      ([u, v]) => turned([u, 2 * v - 1], 45 * DEGREE, [0.5, 0.5]),
    ],
    [{ UVSwap: [1] }, ([u, v]) => [v, u]],
  ];

  test("an FBX's are scaled, turned and moved, in text and binary, alone or on one mesh", async () => {
    for (const cases of [FBX_CASES, FBX_CASES.slice(3, 4)]) {
      for (const files of fbxFiles(fbxRecords(cases.map(([placement]) => placement)))) {
        const { points, warnings } = await placed(files);
        assertNear(
          points,
          cases.flatMap(([, formula]) => UVS.flatMap(formula)),
        );
        assert.deepEqual(warnings, []);
      }
    }
  });

  test("Blender's FBX has the angle in radians", async () => {
    const [, files] = fbxFiles(fbxRecords([{ Rotation: [0, 0, 0.5] }], 'Blender (stable FBX IO) - 4.2.0 - 5.12.3'));
    assertNear(
      (await placed(files)).points,
      UVS.flatMap((uv) => turned(uv, 0.5)),
    );
  });

  test("those of Maya's Collada are repeated, moved and turned about their middle, within their frame", async () => {
    const MIDDLE = [0.5, 0.5];
    for (const [settings, formula] of [
      [{ rotateUV: 0.5 }, (uv) => turned(uv, 0.5, MIDDLE)],
      [{ rotateUV: 0.5, repeatU: 4, offsetV: 0.25 }, ([u, v]) => turned([4 * u, v + 0.25], 0.5, MIDDLE)],
      [{ rotateFrame: Math.PI / 2, translateFrameU: 0.25, repeatU: 4 }, ([u, v]) => [4 * (0.75 - v), u]],
    ]) {
      const { points, warnings } = await placed(mayaFiles(settings));
      assertNear(points, UVS.flatMap(formula));
      assert.deepEqual(warnings, []);
    }
  });

  test("Maya's mirroring is kept, and what a texture cannot hold is named", async () => {
    const { maps, warnings } = await placed(mayaFiles({ wrapU: 'TRUE', mirrorU: 'TRUE', wrapV: 0, stagger: 1 }));
    assert.deepEqual([maps[0].wrapS, maps[0].wrapT], [MirroredRepeatWrapping, ClampToEdgeWrapping]);
    assert.match(warnings.join(), /^A texture of "Paint" has Maya's stagger/);
  });
});
