import { KHRMaterialsVariants } from '@gltf-transform/extensions';
import { Document } from '@gltf-transform/core';
import { glbOf } from './model-files';

/** A white seat that is red or blue in its variants, on black legs that have none. The second scene is the default one. */
export function sofaGlb() {
  const gltf = new Document();
  const corners = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const position = gltf.createAccessor().setType('VEC3').setArray(corners).setBuffer(gltf.createBuffer());
  const paint = (name, [r, g, b]) => gltf.createMaterial(name).setBaseColorFactor([r, g, b, 1]);
  const primitive = (material) => gltf.createPrimitive().setAttribute('POSITION', position).setMaterial(material);
  const node = (name, part) => gltf.createNode(name).setMesh(gltf.createMesh().addPrimitive(part));
  const [seat, legs] = [primitive(paint('White', [1, 1, 1])), primitive(paint('Black', [0, 0, 0]))];
  const variants = gltf.createExtension(KHRMaterialsVariants);
  const mappings = variants.createMappingList();
  for (const [name, color] of Object.entries({ Red: [1, 0, 0], Blue: [0, 0, 1] }))
    mappings.addMapping(
      variants.createMapping().setMaterial(paint(name, color)).addVariant(variants.createVariant(name)),
    );
  seat.setExtension(variants.extensionName, mappings);
  gltf.createScene('Stool').addChild(node('Top', seat));
  gltf.getRoot().setDefaultScene(gltf.createScene('Sofa').addChild(node('Seat', seat)).addChild(node('Legs', legs)));
  gltf.createScene().addChild(node('Spare', legs));
  return glbOf(gltf);
}

/** Each mesh's color, by its name. */
export function colorsIn(object) {
  return Object.fromEntries(
    object.getObjectsByProperty('isMesh', true).map(({ name, material }) => [name, material.color.getHexString()]),
  );
}
