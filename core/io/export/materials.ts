import type { Material as GltfMaterial } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength, KHRMaterialsUnlit } from '@gltf-transform/extensions';
import {
  BackSide,
  Color,
  DataTexture,
  FrontSide,
  NormalBlending,
  ObjectSpaceNormalMap,
  Texture,
  type Material,
  type MeshPhongMaterial,
  type MeshPhysicalMaterial,
} from 'three';
import { getOrInsert } from '../../collections';
import { textureSlotsOf } from '../../scene/models/contents';
import { idOf, within, type Output } from './output';
import { addPhysicalLayers, rgbOf, type Fill } from './physical-layers';
import type { Sampler } from './pixels';
import { uvLayoutOf, type Recipe, type Textures, type UvLayout } from './textures';

/** Any material, with the settings of whichever type it is. */
type Source = Material &
  Partial<Omit<MeshPhysicalMaterial, keyof Material> & Pick<MeshPhongMaterial, 'shininess' | 'specular'>>;

/** A material, and what it asks of the meshes that use it. */
export interface WrittenMaterial {
  material: GltfMaterial;
  layout: UvLayout;
  uvSets: number;
}

const [GREEN, BLUE, ALPHA] = [1, 2, 3];
const UNLIT = /^(MeshBasic|LineBasic|LineDashed|Points)Material$/;
const LIT = /^Mesh(Standard|Physical|Phong|Lambert)Material$/;
const SLOTS_NOT_IN_GLTF = [
  'bumpMap',
  'displacementMap',
  'lightMap',
  'specularMap',
  'envMap',
  'gradientMap',
  'matcap',
  'diffuseRoughnessMap',
];

const FLAT_NORMALS = new DataTexture(Uint8Array.of(128, 128, 255, 255), 1, 1);

const withAlphaMap = (channel: number, color: Sampler, alpha: Sampler): number =>
  channel === ALPHA ? Math.round((color(ALPHA) * alpha(GREEN)) / 255) : color(channel);
const metalAndRough = (channel: number, roughness: Sampler, metalness: Sampler): number =>
  channel === GREEN ? roughness(GREEN) : channel === BLUE ? metalness(BLUE) : 255;
const greenInverted = (channel: number, normal: Sampler): number =>
  channel === GREEN ? 255 - normal(GREEN) : normal(channel);

export class Materials {
  private readonly written = new Map<string, Promise<WrittenMaterial>>();

  constructor(
    private readonly output: Output,
    private readonly textures: Textures,
  ) {}

  /** @param user The node, to name in warnings when the material has no name. */
  materialOf(source: Source, hasTangents: boolean, user: string): Promise<WrittenMaterial> {
    const key = `${idOf(source)}/${Boolean(source.normalMap ?? source.isMeshPhysicalMaterial) && hasTangents}`;
    return getOrInsert(this.written, key, () => this.write(source, hasTangents, source.name || user));
  }

  private async write(source: Source, hasTangents: boolean, owner: string): Promise<WrittenMaterial> {
    const { gltf } = this.output;
    const { map, alphaMap, normalMap, roughnessMap, metalnessMap } = source;
    const maps = textureSlotsOf(source).flatMap(([slot, texture]) => (SLOTS_NOT_IN_GLTF.includes(slot) ? [] : texture));
    const layout = uvLayoutOf(maps, normalMap ?? maps[0]);
    const fill: Fill = (holder, slot, recipe) => this.textures.fill(holder, slot, recipe, owner, layout);
    const metalness = within(source.metalness ?? 0);
    this.noteLosses(source, owner);

    const material = gltf
      .createMaterial(source.name)
      .setExtras(source.userData)
      .setBaseColorFactor([...rgbOf(source.color ?? new Color(0xcccccc)), within(source.opacity)])
      .setMetallicFactor(metalness)
      .setRoughnessFactor(within(roughnessOf(source)))
      .setDoubleSided(source.side !== FrontSide)
      .setAlphaMode(source.transparent ? 'BLEND' : source.alphaTest > 0 ? 'MASK' : 'OPAQUE')
      .setAlphaCutoff(within(source.alphaTest))
      .setOcclusionStrength(within(source.aoMapIntensity ?? 1));
    if (alphaMap) await fill(material, 'BaseColor', { layers: [map, alphaMap], mix: withAlphaMap });
    if (!material.getBaseColorTexture()) await fill(material, 'BaseColor', { layers: [map] });
    await fill(material, 'Occlusion', { layers: [source.aoMap] });
    if (UNLIT.test(source.type))
      material.setExtension(KHRMaterialsUnlit.EXTENSION_NAME, gltf.createExtension(KHRMaterialsUnlit).createUnlit());

    // A metalness of zero cancels whatever the blue channel holds.
    const isPacked = roughnessMap && (roughnessMap.source === metalnessMap?.source || !metalness);
    const mixed = { layers: [roughnessMap, metalnessMap], mix: metalAndRough };
    await fill(material, 'MetallicRoughness', isPacked ? { layers: [roughnessMap] } : mixed);

    const normalRecipe = (texture: Texture | null | undefined, { x, y } = { x: 1, y: 1 }): Recipe => {
      // Without tangents, glTF's green points up the image and three.js's along V.
      const agrees = x * y >= 0 === (hasTangents || texture?.flipY);
      return { layers: [texture], mix: agrees ? undefined : greenInverted };
    };
    if (source.normalMapType !== ObjectSpaceNormalMap)
      await fill(material, 'Normal', normalRecipe(normalMap, source.normalScale));
    if (material.getNormalTexture()) material.setNormalScale(source.normalScale!.x);

    const glow = (source.emissive ?? new Color(0)).clone().multiplyScalar(source.emissiveIntensity ?? 1);
    const strength = Math.max(1, glow.r, glow.g, glow.b);
    material.setEmissiveFactor(rgbOf(glow.multiplyScalar(1 / strength)));
    if (strength > 1) {
      const extension = gltf.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
      material.setExtension(KHRMaterialsEmissiveStrength.EXTENSION_NAME, extension.setEmissiveStrength(strength));
    }
    await fill(material, 'Emissive', { layers: [source.emissiveMap] });
    if (source.isMeshPhysicalMaterial)
      await addPhysicalLayers(gltf, material, source as MeshPhysicalMaterial, fill, normalRecipe);
    // These layers need tangents, and a glTF viewer makes its own only for a material with a normal map.
    const needsTangents = !hasTangents && Boolean(source.anisotropy || (source.clearcoat && source.clearcoatNormalMap));
    if (needsTangents && !material.getNormalTexture()) await fill(material, 'Normal', { layers: [FLAT_NORMALS] });
    const counts = maps.map((texture) => (layout.channels.get(texture) ?? texture.channel) + 1);
    return { material, layout, uvSets: Math.max(Number(needsTangents), ...counts) };
  }

  private noteLosses(source: Source, owner: string): void {
    const lose = (what: string): void => this.output.lose(what, owner);
    if (!UNLIT.test(source.type) && !LIT.test(source.type)) lose(`glTF has no ${source.type}, so a matt one stands in`);
    for (const [slot, value] of Object.entries(source)) {
      if (value && SLOTS_NOT_IN_GLTF.includes(slot)) lose(`glTF has no ${slot}, so it is left out`);
    }
    if (source.normalMap && source.normalMapType === ObjectSpaceNormalMap)
      lose('glTF has no object-space normal maps, so they are left out');
    if (source.side === BackSide) lose('glTF cannot show only the backs of faces, so both sides show');
    if (source.wireframe) lose('glTF has no wireframes, so faces are solid');
    if (!source.depthTest || !source.colorWrite || source.polygonOffset)
      lose('glTF has no depth test, color mask or polygon offset settings');
    if (source.blending !== NormalBlending) lose('glTF has only normal blending');
    if (/^(LineDashed|Points)Material$/.test(source.type)) lose('glTF has no dashes or point sizes');
    if (source.diffuseRoughness || source.retroreflectivity) lose('Diffuse roughness and retroreflection are left out');
  }
}

function roughnessOf({ roughness, shininess, specular }: Source): number {
  if (shininess === undefined || !specular?.getHex()) return roughness ?? 1;
  // A Blinn-Phong exponent n is as wide as a microfacet alpha of √(2 / (n + 2)), and roughness is the root of alpha.
  return (2 / (Math.max(0, shininess) + 2)) ** 0.25;
}
