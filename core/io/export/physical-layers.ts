import type { Document, ExtensionProperty, Material, vec3 } from '@gltf-transform/core';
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
import type { Recipe, WithSlot } from './textures';

/** `Textures.fill`, for the slots of one material. */
export type Fill = <Slot extends string>(holder: WithSlot<NoInfer<Slot>>, slot: Slot, recipe: Recipe) => Promise<void>;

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
  const attach = <T extends ExtensionProperty>(layer: T): T => {
    material.setExtension(layer.extensionName, layer);
    return layer;
  };

  if (source.ior !== 1.5) attach(gltf.createExtension(KHRMaterialsIOR).createIOR()).setIOR(atLeast(1, source.ior));
  if (source.clearcoat > 0) {
    const coat = attach(gltf.createExtension(KHRMaterialsClearcoat).createClearcoat())
      .setClearcoatFactor(within(source.clearcoat))
      .setClearcoatRoughnessFactor(within(source.clearcoatRoughness))
      .setClearcoatNormalScale(source.clearcoatNormalScale.x);
    await fill(coat, 'Clearcoat', { layers: [source.clearcoatMap] });
    await fill(coat, 'ClearcoatRoughness', { layers: [source.clearcoatRoughnessMap] });
    await fill(coat, 'ClearcoatNormal', normalRecipe(source.clearcoatNormalMap, source.clearcoatNormalScale));
  }
  if (source.sheen > 0) {
    const sheen = attach(gltf.createExtension(KHRMaterialsSheen).createSheen())
      .setSheenColorFactor(rgbOf(source.sheenColor.clone().multiplyScalar(source.sheen)))
      .setSheenRoughnessFactor(within(source.sheenRoughness));
    await fill(sheen, 'SheenColor', { layers: [source.sheenColorMap] });
    await fill(sheen, 'SheenRoughness', { layers: [source.sheenRoughnessMap] });
  }
  const { specularIntensity, specularColor, specularIntensityMap, specularColorMap } = source;
  if (specularIntensity !== 1 || specularColor.getHex() !== 0xffffff || specularIntensityMap || specularColorMap) {
    const specular = attach(gltf.createExtension(KHRMaterialsSpecular).createSpecular())
      .setSpecularFactor(within(specularIntensity))
      .setSpecularColorFactor(rgbOf(specularColor));
    await fill(specular, 'Specular', { layers: [specularIntensityMap] });
    await fill(specular, 'SpecularColor', { layers: [specularColorMap] });
  }
  if (source.iridescence > 0) {
    const film = attach(gltf.createExtension(KHRMaterialsIridescence).createIridescence())
      .setIridescenceFactor(within(source.iridescence))
      .setIridescenceIOR(atLeast(1, source.iridescenceIOR))
      .setIridescenceThicknessMinimum(atLeast(0, source.iridescenceThicknessMinimum))
      .setIridescenceThicknessMaximum(atLeast(0, source.iridescenceThicknessMaximum));
    await fill(film, 'Iridescence', { layers: [source.iridescenceMap] });
    await fill(film, 'IridescenceThickness', { layers: [source.iridescenceThicknessMap] });
  }
  if (source.anisotropy > 0) {
    const grain = attach(gltf.createExtension(KHRMaterialsAnisotropy).createAnisotropy())
      .setAnisotropyStrength(within(source.anisotropy))
      .setAnisotropyRotation(source.anisotropyRotation ?? 0);
    await fill(grain, 'Anisotropy', { layers: [source.anisotropyMap] });
  }
  if (!(source.transmission > 0)) return;

  const glass = attach(gltf.createExtension(KHRMaterialsTransmission).createTransmission());
  glass.setTransmissionFactor(within(source.transmission));
  await fill(glass, 'Transmission', { layers: [source.transmissionMap] });
  if (!(source.thickness > 0)) return;

  const volume = attach(gltf.createExtension(KHRMaterialsVolume).createVolume())
    .setThicknessFactor(source.thickness)
    .setAttenuationDistance(source.attenuationDistance > 0 ? source.attenuationDistance : Infinity)
    .setAttenuationColor(rgbOf(source.attenuationColor));
  await fill(volume, 'Thickness', { layers: [source.thicknessMap] });
  if (source.dispersion > 0)
    attach(gltf.createExtension(KHRMaterialsDispersion).createDispersion()).setDispersion(source.dispersion);
}
