// Low-poly models, each one mesh with vertex colors that stands on y = 0.
import { Document, NodeIO } from '@gltf-transform/core';
import { BoxGeometry, Color, CylinderGeometry, IcosahedronGeometry, SphereGeometry, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { random } from './noise';

type Part = [shape: BufferGeometry, color: number];

const [WOOD, DARK_WOOD, PLASTER, TILE, STONE, GLOW] = [0xa9794c, 0x5f4029, 0xf3e7d0, 0xb9503a, 0x8d8f94, 0xffd98a];

/** Both stand on `y`. */
const block = (width: number, height: number, depth: number, x = 0, y = 0, z = 0) =>
  new BoxGeometry(width, height, depth).translate(x, y + height / 2, z);
const drum = (bottom: number, top: number, height: number, y = 0, sides = 8) =>
  new CylinderGeometry(top, bottom, height, sides).translate(0, y + height / 2, 0);
const lump = (radius: number, x: number, y: number, z: number, detail = 0) =>
  new IcosahedronGeometry(radius, detail).rotateY(x + y).translate(x, y, z);
const gable = (width: number, height: number, length: number, y: number) =>
  drum(1, 1, length, -length / 2, 3)
    .rotateX(-Math.PI / 2)
    .translate(0, 0.5, 0)
    .scale(width / Math.sqrt(3), height / 1.5, 1)
    .translate(0, y, 0);
const times = (count: number, make: (i: number) => Part): Part[] => Array.from({ length: count }, (_, i) => make(i));

export const MODELS: Record<string, Part[]> = {
  tree_pine: [
    [drum(0.22, 0.16, 1.8, -0.5, 5), DARK_WOOD],
    ...times(4, (i) => [drum(1.45 - 0.28 * i, 0, 1.9 - 0.15 * i, 1 + 0.85 * i, 7).rotateY(i), 0x2b6244 + 0x060a03 * i]),
  ],
  tree_oak: [
    [drum(0.3, 0.18, 2.8, -0.5, 6), DARK_WOOD],
    [lump(1.5, 0, 3.3, 0, 1), 0x6da33f],
    ...times(3, (i) => [lump(1, Math.cos(2.1 * i), 2.6 + 0.2 * i, Math.sin(2.1 * i)), 0x5b9339 + 0x100c02 * i]),
  ],
  rock_boulder: [
    [lump(1, 0, 0.3, 0).scale(1.1, 0.75, 0.9), STONE],
    [lump(0.5, 0.9, 0.1, 0.5), 0x7c7f86],
  ],
  building_cottage: [
    [block(4.2, 1.3, 5.2, 0, -1), STONE],
    [block(4, 2.3, 5, 0, 0.3), PLASTER],
    [gable(4, 1.7, 5, 2.6), PLASTER],
    ...times(2, (i) => [
      block(3.2, 0.18, 5.8, 1.55)
        .rotateZ(-0.705)
        .rotateY(i * Math.PI)
        .translate(0, 4.3, 0),
      TILE,
    ]),
    [block(0.6, 1.8, 0.6, 1, 3, -1.2), STONE],
    [block(1, 1.9, 0.1, -0.7, 0.3, 2.5), DARK_WOOD],
    [block(0.8, 0.8, 5.1, 1, 1.2), GLOW],
    ...times(2, (i) => [block(4.1, 0.8, 0.8, 0, 1.2, 2.4 * i - 1.2), GLOW]),
    ...times(4, (i) => [block(0.22, 2.3, 0.22, i & 1 ? 1.95 : -1.95, 0.3, i & 2 ? 2.45 : -2.45), DARK_WOOD]),
  ],
  building_windmill: [
    [drum(2.3, 2.2, 2, -1.2), STONE],
    [drum(2.1, 1.4, 5.6, 0.8), PLASTER],
    [drum(1.8, 0, 2, 6.4), TILE],
    [block(1, 2, 0.5, 0, 0, 2.05), DARK_WOOD],
    [block(0.3, 0.3, 1.4, 0, 6.05, 1.7), DARK_WOOD],
  ],
  // Its hub is at the origin.
  building_sails: [
    ...times(4, (i) => [block(0.16, 4.2, 0.16).rotateZ((i * Math.PI) / 2 + 0.5), DARK_WOOD]),
    ...times(4, (i) => [block(1, 3.2, 0.05, 0.55, 0.9).rotateZ((i * Math.PI) / 2 + 0.5), 0xfffaf0]),
  ],
  building_lighthouse: [
    [drum(2.2, 2, 3, -2.4, 10), STONE],
    ...times(4, (i) => [drum(1.7 - 0.16 * i, 1.54 - 0.16 * i, 2, 0.6 + 2 * i, 10), i % 2 ? 0xc8402f : 0xfaf5ec]),
    [drum(1.2, 1.6, 0.35, 8.6, 10), DARK_WOOD],
    [drum(0.8, 0.8, 1.2, 8.95), GLOW],
    [drum(1.25, 0, 1.1, 10.15), 0xc8402f],
  ],
  prop_lantern: [
    [drum(0.09, 0.06, 2.6, -0.3, 5), DARK_WOOD],
    [drum(0.14, 0.22, 0.4, 2.3, 4), GLOW],
    [drum(0.32, 0, 0.22, 2.7, 4), DARK_WOOD],
  ],
  prop_gate: [
    ...times(2, (i) => [block(0.3, 3.3, 0.3, 2.8 * i - 1.4, -0.5), DARK_WOOD]),
    [gable(1, 0.4, 3.8, 2.8).rotateY(Math.PI / 2), TILE],
  ],
  prop_fence: [
    ...times(3, (i) => [block(0.14, 1.5, 0.14, 1.4 * i - 1.4, -0.5), DARK_WOOD]),
    ...times(2, (i) => [block(3, 0.12, 0.06, 0, 0.35 + 0.4 * i), WOOD]),
  ],
  // Its deck is at y = 0.
  prop_pier: [
    ...times(16, (i) => [block(2.2, 0.12, 0.47, 0, -0.12, 0.5 * i - 3.75), WOOD - 0x0c0804 * (i % 3)]),
    ...times(6, (i) => [
      drum(0.13, 0.13, 4, -3.4, 6).translate(i % 2 ? 1.1 : -1.1, 0, 3.7 * (i >> 1) - 3.7),
      DARK_WOOD,
    ]),
  ],
  prop_barrel: [
    [drum(0.33, 0.42, 0.45), WOOD],
    [drum(0.42, 0.33, 0.45, 0.45), WOOD],
    ...times(2, (i) => [drum(0.4, 0.4, 0.06, 0.2 + 0.44 * i), DARK_WOOD]),
  ],
  prop_boat: [
    [
      new SphereGeometry(1, 8, 3, 0, 2 * Math.PI, Math.PI / 2, Math.PI / 2).scale(1, 0.9, 2.4).translate(0, 0.5, 0),
      0x2f5f86,
    ],
    [drum(1, 1, 0.08, 0.45).scale(1, 1, 2.4), WOOD],
    [drum(0.06, 0.05, 4, 0.5, 5).translate(0, 0, 0.6), DARK_WOOD],
    [
      gable(4.4, 3.2, 0.04, 1.1)
        .scale(0.5, 1, 1)
        .rotateY(Math.PI / 2)
        .translate(0, 0, -0.1),
      0xfffaf0,
    ],
  ],
};

/** Without normals, which is how glTF asks for flat shading. */
export function glbOf(name: string, parts: Part[]): Promise<Uint8Array> {
  const gltf = new Document();
  const [buffer, mesh] = [gltf.createBuffer(), gltf.createMesh(name)];
  for (const glows of [false, true]) {
    const chosen = parts.filter(([, color]) => (color === GLOW) === glows);
    if (!chosen.length) continue;
    const shapes = chosen.map(([shape]) => (shape.index ? shape.toNonIndexed() : shape));
    const colors = shapes.flatMap((shape, part) =>
      Array.from({ length: shape.attributes.position!.count }, (_, corner) =>
        new Color(chosen[part]![1]).multiplyScalar(0.9 + 0.1 * random(part, Math.floor(corner / 6))).toArray(),
      ),
    );
    const accessor = (numbers: ArrayLike<number>) =>
      gltf.createAccessor().setType('VEC3').setArray(Float32Array.from(numbers)).setBuffer(buffer);
    const material = gltf.createMaterial(glows ? 'Glow' : 'Paint').setMetallicFactor(0);
    const primitive = gltf
      .createPrimitive()
      .setAttribute('POSITION', accessor(mergeGeometries(shapes).attributes.position!.array))
      .setAttribute('COLOR_0', accessor(colors.flat()))
      .setMaterial(material.setEmissiveFactor(glows ? [1, 0.62, 0.2] : [0, 0, 0]));
    mesh.addPrimitive(primitive);
  }
  gltf.getRoot().setDefaultScene(gltf.createScene(name).addChild(gltf.createNode(name).setMesh(mesh)));
  return new NodeIO().writeBinary(gltf);
}
