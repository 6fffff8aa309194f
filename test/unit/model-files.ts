// Small model files, written for these tests.
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { encode } from 'fast-png';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { createRequire } from 'node:module';

/** One row of RGBA pixels. */
export const png = (...pixels) =>
  Buffer.from(encode({ width: pixels.length, height: 1, data: Uint8Array.from(pixels.flat()), channels: 4 }));
export const RED_PNG = png([255, 0, 0, 255]);
export const uriOf = (bytes, type = 'image/png') => `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;

/** Red above blue, stored bottom row first. */
export const TGA = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0, 255, 0, 0, 0, 0, 255]);
export const WEBP = Buffer.from('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==', 'base64');
/** 8 × 8, red above blue, from the Basis Universal encoder. */
export const KTX2 = {
  ETC1S: Buffer.from(
    'q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAEAAAABAAAAaAAAACwAAACUAAAAJAAAALgAAAAAAAAAggAAAAAAAAA6AQAAAAAAAAEAAAAAAAAAAAAAAAAAAAAsAAAAAAAAAAIAKACjAQIAAwMAAAgAAAAAAAAAAAA/AAAAAAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDIuNTAAAAIAAQAqAAAABQAAACsAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAgwEQAAAAAAADiRAQwEQAAAAAAgCQgAEwACAAAAAAgBgATAAAAAAAACCasqqqqAjTARAAAAAAAABJFAJgAEAAAAABAFAImAgAAAAAAkDYCwASAAAAAAAAiEAAA',
    'base64',
  ),
  'UASTC with Zstandard': Buffer.from(
    'q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAEAAAACAAAAaAAAACwAAACUAAAAJAAAAAAAAAAAAAAAAAAAAAAAAAC4AAAAAAAAACIAAAAAAAAAQAAAAAAAAAAsAAAAAAAAAAIAKACmAQIAAwMAABAAAAAAAAAAAAB/AAAAAAAAAAAA/////x8AAABLVFh3cml0ZXIAQmFzaXMgVW5pdmVyc2FsIDIuNTAAACi1L/0gQM0AAHj3HwDgH3oAFwDg/x8C4AEDAADkmSgUwAg=',
    'base64',
  ),
};

export const OBJ = `# A floor tile
mtllib tile.mtl
o Tilé
v 0 0 0
v 1.5 0 0
v 1.5 0 -0.1
v 0 0 -0.1
vt 0 0
vt 1 0
vt 1 1
vn 0 1 0
usemtl Glaze
f 1/1/1 2/2/1 3/3/1
usemtl Grout
f 1/1/1 3/3/1 4/2/1
`;

export const MTL = `newmtl Glaze
Kd 1 0.5 0.25
Ns 40
map_Kd -s 2 3 1 red glaze.png
newmtl Grout
Kd 0.2 0.2 0.2
d 0.5
`;

export const STL = `solid wedge
  facet normal 0 0 1
    outer loop
      vertex 0 0 0
      vertex 1.5 0 0
      vertex 0 0.1 0
    endloop
  endfacet
endsolid wedge
`;

export function binaryStl(title = '') {
  const bytes = Buffer.alloc(84 + 50);
  bytes.write(title);
  bytes.writeUInt32LE(1, 80);
  [0, 0, 1, 0, 0, 0, 1.5, 0, 0, 0, 0.1, 0].forEach((value, i) => bytes.writeFloatLE(value, 84 + 4 * i));
  return bytes;
}

const PLY_VERTICES = [
  [0, 0, 0],
  [1.5, 0, 0],
  [2, 1, 0],
  [1, 2, 0],
  [0, 0.1, 0],
];

/** One face with this many corners, or points alone. */
export function ply(corners = 3, format = 'ascii') {
  const face = [...Array(corners).keys()];
  const header = `ply
format ${format} 1.0
element vertex 5
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face ${corners ? 1 : 0}
property list uchar uchar vertex_indices
end_header
`;
  const faces = corners ? [[corners, ...face]] : [];
  if (format === 'ascii')
    return (
      header + [...PLY_VERTICES.map((xyz) => [...xyz, 255, 0, 0]), ...faces].map((row) => `${row.join(' ')}\n`).join('')
    );
  const floats = (xyz) => Buffer.from(Float32Array.from(xyz).buffer);
  const vertices = PLY_VERTICES.flatMap((xyz) => [
    format.includes('big') ? floats(xyz).swap32() : floats(xyz),
    Buffer.of(255, 0, 0),
  ]);
  return Buffer.concat([Buffer.from(header), ...vertices, Buffer.from(faces.flat())]);
}

/** Z-up and in centimeters, with a texture and a node that slides. */
export const COLLADA = `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="picture"><init_from>paint.tga</init_from></image></library_images>
<library_effects><effect id="effect"><profile_COMMON>
  <newparam sid="surface"><surface type="2D"><init_from>picture</init_from></surface></newparam>
  <newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
  <technique sid="common"><lambert><emission><color>0.5 0 0 1</color></emission>
  <diffuse><texture texture="sampler" texcoord="uv"/></diffuse></lambert></technique>
</profile_COMMON></effect></library_effects>
<library_materials><material id="paint" name="Paint"><instance_effect url="#effect"/></material></library_materials>
<library_geometries><geometry id="sail"><mesh>
  <source id="corners"><float_array id="xyz" count="9">0 0 0 1.5 0 0 0 0 200</float_array>
  <technique_common><accessor source="#xyz" count="3" stride="3"/></technique_common></source>
  <vertices id="vertices"><input semantic="POSITION" source="#corners"/></vertices>
  <triangles count="1" material="cloth"><input semantic="VERTEX" source="#vertices" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_animations><animation id="slide">
  <source id="times"><float_array id="t" count="2">0 1</float_array>
  <technique_common><accessor source="#t" count="2" stride="1"/></technique_common></source>
  <source id="poses"><float_array id="m" count="32">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 300 0 1 0 0 0 0 1 0 0 0 0 1</float_array>
  <technique_common><accessor source="#m" count="2" stride="16"/></technique_common></source>
  <sampler id="keys"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#poses"/></sampler>
  <channel source="#keys" target="mast/pose"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="scene"><node id="mast" name="Main sail.001">
  <matrix sid="pose">1 0 0 0 0 1 0 0 0 0 1 100 0 0 0 1</matrix>
  <instance_geometry url="#sail"><bind_material><technique_common>
  <instance_material symbol="cloth" target="#paint"/></technique_common></bind_material></instance_geometry>
</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
`;

/** A triangle with an embedded texture, and a camera. */
export const FBX = `; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
Objects:  {
  Geometry: 1, "Geometry::Fin", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,1.5,0,0,0,2,0
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::Fin", "Mesh" {
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",1,2,3
      P: "Lcl Rotation", "Lcl Rotation", "", "A",0,30,0
    }
  }
  Material: 3, "Material::Scales", "" {
    ShadingModel: "phong"
    Properties70:  {
      P: "DiffuseColor", "Color", "", "A",0,0.5,1
    }
  }
  Texture: 4, "Texture::Skin", "" {
    FileName: "skin.png"
  }
  Video: 5, "Video::Skin", "Clip" {
    RelativeFilename: "skin.png"
    Content: ,
"${RED_PNG.toString('base64')}"
  }
  Model: 6, "Model::Eye", "Camera" {
    Version: 232
  }
  NodeAttribute: 7, "NodeAttribute::Eye", "Camera" {
    Version: 124
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OP",4,3, "DiffuseColor"
  C: "OO",5,4
  C: "OO",6,0
  C: "OO",7,6
}
`.replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2));

/** A textured quad called Flag, on a bone, with a morph and one clip that drives both. */
export function flag(image = RED_PNG, mimeType = 'image/png') {
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const data = (type, values, Values = Float32Array) =>
    gltf.createAccessor().setType(type).setArray(new Values(values)).setBuffer(buffer);
  const material = gltf
    .createMaterial('Cloth')
    .setBaseColorFactor([1, 0.5, 0.25, 1])
    .setBaseColorTexture(gltf.createTexture('Stripes').setImage(image).setMimeType(mimeType));
  const primitive = gltf
    .createPrimitive()
    .setMaterial(material)
    .setIndices(data('SCALAR', [0, 1, 2, 0, 2, 3], Uint16Array))
    .setAttribute('POSITION', data('VEC3', [0, 0, 0, 1.5, 0, 0, 1.5, 0.1, 0, 0, 0.1, 0]))
    .setAttribute('TEXCOORD_0', data('VEC2', [0, 0, 65535, 0, 65535, 65535, 0, 65535], Uint16Array).setNormalized(true))
    .setAttribute('JOINTS_0', data('VEC4', Array(16).fill(0), Uint8Array))
    .setAttribute('WEIGHTS_0', data('VEC4', Array(4).fill([1, 0, 0, 0]).flat()))
    .addTarget(
      gltf.createPrimitiveTarget('Billow').setAttribute('POSITION', data('VEC3', [0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0])),
    );
  const bone = gltf.createNode().setTranslation([0, 2, 0]);
  const node = gltf
    .createNode('Flag')
    .setMesh(gltf.createMesh().addPrimitive(primitive).setWeights([0.25]))
    .setSkin(gltf.createSkin().addJoint(bone))
    .setExtras({ team: 'red', owner: null });
  gltf.createScene().addChild(node).addChild(bone);
  const clip = gltf.createAnimation('Wave');
  for (const [target, path, interpolation, type, values] of [
    [bone, 'translation', 'CUBICSPLINE', 'VEC3', [0, 0, 0, 0, 2, 0, 4, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0]],
    [node, 'weights', 'LINEAR', 'SCALAR', [0, 1]],
  ]) {
    const sampler = gltf
      .createAnimationSampler()
      .setInput(data('SCALAR', [0, 1]))
      .setOutput(data(type, values))
      .setInterpolation(interpolation);
    clip
      .addSampler(sampler)
      .addChannel(gltf.createAnimationChannel().setTargetNode(target).setTargetPath(path).setSampler(sampler));
  }
  return { gltf, data, primitive, material, node, bone };
}

let io;

async function writer() {
  const draco = createRequire(import.meta.url)('draco3dgltf');
  await MeshoptEncoder.ready;
  const encoders = { 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder };
  return new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(encoders);
}

export const glbOf = async (gltf) => Buffer.from(await (await (io ??= writer())).writeBinary(gltf));

/** flag.gltf and the files that it links to. */
export async function gltfFilesOf(gltf) {
  const { json, resources } = await (await (io ??= writer())).writeJSON(gltf, { basename: 'flag' });
  return { 'flag.gltf': JSON.stringify(json, null, 2), ...resources };
}
