// Materials, with their textures and images.
import * as MATERIAL_TYPES from 'three/src/materials/Materials.js';
import { asObject, asString, isObject, objectsIn, type Json, type JsonObject } from '../../../document/json';
import { messageOf, UserError } from '../../../errors';
import { dataUriOf } from '../../../model/files/data-uri';
import { THREEPP_LINEAR } from '../../../model/scene-format/constants';
import { currentMaterial, currentTexture } from '../../../scene/objects/dialects';
import { loadPicture } from '../../../scene/objects/pictures';
import { browserImage } from '../../import/images';
import { whyMissing } from '../../import/linked-files';
import { plainMessage } from '../../import/services';
import { nodesIn } from '../../import/tables';
import { titleOf, type Bake } from './bake';

/** One face of an image, with the keys of a texture that its file decides. */
interface Face {
  url: Json;
  settings?: JsonObject;
}

const SVG = /^data:image\/svg\+xml|\.svg([?#]|$)/i;
const NOT_SLOTS = /^(uuid|name|type|geometry|material|skeleton|target)$/;

export async function bakeMaterials(bake: Bake): Promise<void> {
  const { file, output, isFromThreepp } = bake;
  const images = new Map<unknown, { image: JsonObject; settings?: JsonObject }>();
  for (const entry of objectsIn(file.images)) {
    const faces = await facesOf(entry, bake);
    if (!faces?.[0]) continue;
    const { url, settings } = faces[0];
    const isCube = Array.isArray(entry.url);
    const image = { ...entry, url: isCube ? faces.map((face) => face.url) : url };
    images.set(entry.uuid, { image, settings: isCube && settings ? { ...settings, mapping: undefined } : settings });
  }

  const known = new Set(objectsIn(file.images).map(({ uuid }) => uuid));
  const lost = new Set<unknown>();
  file.images = [...images.values()].map(({ image }) => image);
  file.textures = objectsIn(file.textures).flatMap<JsonObject>((entry) => {
    const found = images.get(entry.image);
    if (!found) {
      if (!known.has(entry.image)) output.lose('A texture with no image is left out', titleOf(entry));
      lost.add(entry.uuid);
      return [];
    }
    const texture = currentTexture(entry, found.image, false);
    if (!found.settings) return texture;
    const mapping = found.settings.mapping ?? entry.mapping;
    return { ...texture, ...found.settings, mapping, encoding: THREEPP_LINEAR, threeppColorSpace: undefined };
  });

  file.materials = objectsIn(file.materials).map((entry) => {
    const material = currentMaterial(entry, isFromThreepp);
    if (material.type !== 'Material' && Object.hasOwn(MATERIAL_TYPES, asString(material.type))) return material;
    output.lose(`three.js has no ${asString(entry.type) || 'such material'}, so plain grey stands in`, titleOf(entry));
    const { uuid, name, userData } = entry;
    return { uuid, type: 'MeshStandardMaterial', name, color: 0xcccccc, userData };
  });
  const materials = objectsIn(file.materials);
  const uniforms = materials.flatMap(({ uniforms }) => Object.values(asObject(uniforms)).filter(isObject));
  for (const owner of [...materials, ...uniforms, ...nodesIn(asObject(file.object))])
    for (const key in owner) if (lost.has(owner[key]) && !NOT_SLOTS.test(key)) delete owner[key];
}

/** Nothing, if a face is missing or damaged. */
async function facesOf(entry: JsonObject, bake: Bake): Promise<Face[] | undefined> {
  const faces: Face[] = [];
  for (const url of [entry.url].flat()) {
    const link = asString(url);
    const label = link && !link.startsWith('data:') ? link : `The image "${titleOf(entry)}"`;
    bake.progress(`Embedding ${label}`);
    try {
      const face = isObject(url) && url.data ? { url } : await embedded(link, bake);
      if (!face) return void bake.warn(`${whyMissing(link)}, so that texture is left out.`);
      faces.push(face);
    } catch (error) {
      return void bake.warn(`${label} is left out. ${plainMessage(messageOf(error))}`);
    }
  }
  return faces;
}

async function embedded(link: string, { assets, codecs }: Bake): Promise<Face | undefined> {
  if (!link) throw new UserError('It is empty.');
  const asUri = async (bytes: Uint8Array, type: string) =>
    dataUriOf(SVG.test(link) ? { bytes, type: 'image/svg+xml' } : await browserImage(bytes, type || link, codecs));
  const picture = await loadPicture(link, assets, asUri as never);
  if (!picture?.settings) return picture && { url: picture.pixels as string };
  // Browsers decode no HDR image, and ObjectLoader takes raw pixels of any type. Half floats keep the whole range.
  const { data, width, height } = picture.pixels as { data: Uint16Array; width: number; height: number };
  return { url: { data: Array.from(data), width, height, type: data.constructor.name }, settings: picture.settings };
}
