import type {
  Document,
  ExtensionProperty,
  Texture as GltfTexture,
  Material,
  TextureInfo,
  vec3,
} from '@gltf-transform/core';
import {
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsDispersion,
  KHRMaterialsIOR,
  KHRMaterialsIridescence,
  KHRMaterialsSheen,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsVolume,
} from '@gltf-transform/extensions';
import type { Color, MeshPhysicalMaterial, Texture, Vector2 } from 'three';
import { within } from './output';
import type { Recipe } from './textures';

type Assign = (texture: GltfTexture) => TextureInfo | null;
export type Fill = (recipe: Recipe, assign: Assign) => Promise<void>;

export const rgbOf = ({ r, g, b }: Color): vec3 => [within(r), within(g), within(b)];
const atLeast = (low: number, value: number): number => within(value, low, Infinity);

/** What a MeshPhysicalMaterial has beyond a standard one. Each layer is an extension, written only if it shows. */
export async function addPhysicalLayers(
  gltf: Document,
  material: Material,
  source: MeshPhysicalMaterial,
  fill: Fill,
  normalRecipe: (texture: Texture | null, scale: Vector2) => Recipe,
): Promise<void> {
  const attach = <T extends ExtensionProperty>(layer: T): T => (
    material.setExtension(layer.extensionName, layer),
    layer
  );
  const map = (texture: Texture | null, assign: Assign): Promise<void> => fill({ layers: [texture] }, assign);

  if (source.ior !== 1.5) attach(gltf.createExtension(KHRMaterialsIOR).createIOR()).setIOR(atLeast(1, source.ior));
  if (source.clearcoat > 0) {
    const coat = attach(gltf.createExtension(KHRMaterialsClearcoat).createClearcoat())
      .setClearcoatFactor(within(source.clearcoat))
      .setClearcoatRoughnessFactor(within(source.clearcoatRoughness))
      .setClearcoatNormalScale(source.clearcoatNormalScale.x);
    await map(source.clearcoatMap, (texture) => coat.setClearcoatTexture(texture).getClearcoatTextureInfo());
    await map(source.clearcoatRoughnessMap, (texture) =>
      coat.setClearcoatRoughnessTexture(texture).getClearcoatRoughnessTextureInfo(),
    );
    await fill(normalRecipe(source.clearcoatNormalMap, source.clearcoatNormalScale), (texture) =>
      coat.setClearcoatNormalTexture(texture).getClearcoatNormalTextureInfo(),
    );
  }
  if (source.sheen > 0) {
    const sheen = attach(gltf.createExtension(KHRMaterialsSheen).createSheen())
      .setSheenColorFactor(rgbOf(source.sheenColor.clone().multiplyScalar(source.sheen)))
      .setSheenRoughnessFactor(within(source.sheenRoughness));
    await map(source.sheenColorMap, (texture) => sheen.setSheenColorTexture(texture).getSheenColorTextureInfo());
    await map(source.sheenRoughnessMap, (texture) =>
      sheen.setSheenRoughnessTexture(texture).getSheenRoughnessTextureInfo(),
    );
  }
  if (
    source.specularIntensity !== 1 ||
    source.specularColor.getHex() !== 0xffffff ||
    source.specularIntensityMap ||
    source.specularColorMap
  ) {
    const specular = attach(gltf.createExtension(KHRMaterialsSpecular).createSpecular())
      .setSpecularFactor(within(source.specularIntensity))
      .setSpecularColorFactor(rgbOf(source.specularColor));
    await map(source.specularIntensityMap, (texture) => specular.setSpecularTexture(texture).getSpecularTextureInfo());
    await map(source.specularColorMap, (texture) =>
      specular.setSpecularColorTexture(texture).getSpecularColorTextureInfo(),
    );
  }
  if (source.iridescence > 0) {
    const film = attach(gltf.createExtension(KHRMaterialsIridescence).createIridescence())
      .setIridescenceFactor(within(source.iridescence))
      .setIridescenceIOR(atLeast(1, source.iridescenceIOR))
      .setIridescenceThicknessMinimum(atLeast(0, source.iridescenceThicknessMinimum))
      .setIridescenceThicknessMaximum(atLeast(0, source.iridescenceThicknessMaximum));
    await map(source.iridescenceMap, (texture) => film.setIridescenceTexture(texture).getIridescenceTextureInfo());
    await map(source.iridescenceThicknessMap, (texture) =>
      film.setIridescenceThicknessTexture(texture).getIridescenceThicknessTextureInfo(),
    );
  }
  if (source.anisotropy > 0) {
    const grain = attach(gltf.createExtension(KHRMaterialsAnisotropy).createAnisotropy())
      .setAnisotropyStrength(within(source.anisotropy))
      .setAnisotropyRotation(source.anisotropyRotation ?? 0);
    await map(source.anisotropyMap, (texture) => grain.setAnisotropyTexture(texture).getAnisotropyTextureInfo());
  }
  if (!(source.transmission > 0)) return;

  const glass = attach(gltf.createExtension(KHRMaterialsTransmission).createTransmission()).setTransmissionFactor(
    within(source.transmission),
  );
  await map(source.transmissionMap, (texture) => glass.setTransmissionTexture(texture).getTransmissionTextureInfo());
  if (!(source.thickness > 0)) return;

  const volume = attach(gltf.createExtension(KHRMaterialsVolume).createVolume())
    .setThicknessFactor(source.thickness)
    .setAttenuationDistance(source.attenuationDistance > 0 ? source.attenuationDistance : Infinity)
    .setAttenuationColor(rgbOf(source.attenuationColor));
  await map(source.thicknessMap, (texture) => volume.setThicknessTexture(texture).getThicknessTextureInfo());
  if (source.dispersion > 0)
    attach(gltf.createExtension(KHRMaterialsDispersion).createDispersion()).setDispersion(source.dispersion);
}
