// Moves the images and buffers that three.js Object JSON embeds or links to into the level.
import { NearestFilter, SRGBColorSpace } from 'three';
import { groupBy } from '../../collections';
import {
  asList,
  asObject,
  asString,
  isObject,
  objectsIn,
  valueAt,
  type Json,
  type JsonObject,
} from '../../document/json';
import { UserError } from '../../errors';
import { locateUrl } from '../../model/files/assets';
import { readDataUri } from '../../model/files/data-uri';
import { modernTexture } from '../../model/scene-format/entries';
import { linkedAttributes } from '../../model/scene-format/external-content';
import { referencesIn } from '../../model/scene-format/shared-tables';
import { isThreeppFile } from '../../model/scene-format/threepp-numbers';
import { withArrays } from '../../scene/objects/buffers';
import { COLOR_SLOTS } from '../../scene/objects/checker';
import { currentTexture } from '../../scene/objects/dialects';
import type { Draft } from './draft';
import type { ImageUse } from './images';

const PICTURE_SLOTS = new Set([...COLOR_SLOTS, 'envMap', 'lightMap']);

/** @param owner The model that `file` was converted from, if it is not the document. */
export async function addSceneLinks(level: Draft, file: JsonObject, owner?: string): Promise<void> {
  const bytesOf = async (url: string): Promise<Uint8Array> =>
    url.startsWith('data:') ? readDataUri(url).bytes : level.read((await locateUrl(level.assets, url)) ?? url);

  const uses = usesOfImages(file);
  for (const image of objectsIn(file.images)) {
    const embedded = `The image "${asString(image.name) || asString(image.uuid)}"${owner ? ` of ${owner}` : ''}`;
    const linkFor = async (url: Json | undefined): Promise<Json> => {
      if (typeof url !== 'string') return url ?? null;
      // A browser knows SVG only by its declared type, which a link does not have.
      if (url.startsWith('data:image/svg')) return url;
      if (!url) throw new UserError(`${embedded} has no url.`);
      return level.addImage(await bytesOf(url), url.startsWith('data:') ? embedded : url, uses(image));
    };
    // threepp flips a linked image, and not an embedded one.
    if (isThreeppFile(file)) image.flipY ??= !asString(image.url).startsWith('data:');
    const links: Json[] = [];
    for (const url of [image.url].flat()) links.push(await linkFor(url));
    image.url = Array.isArray(image.url) ? links : links[0];
  }

  const geometries = asList(file.geometries);
  for (const [i, entry] of geometries.entries()) {
    const files = new Map<string, Uint8Array>();
    for (const { attribute } of linkedAttributes(asObject(entry))) {
      const url = asString(attribute.url);
      if (!files.has(url)) files.set(url, await bytesOf(url));
    }
    if (!files.size) continue;
    const whole = (geometries[i] = withArrays(asObject(entry), (url) => files.get(url)!));
    for (const { path } of linkedAttributes(asObject(entry))) {
      const attribute = asObject(valueAt(whole, path));
      const array = Array.from(attribute.array as number[]);
      Object.assign(attribute, { array, url: undefined, byteOffset: undefined, byteLength: undefined });
    }
  }
}

function usesOfImages(file: JsonObject): (image: JsonObject) => ImageUse {
  const materials = objectsIn(file.materials).flatMap((entry) => [entry, ...objectsIn(entry.materials)]);
  const holdingData = new Set<Json | undefined>(
    materials.flatMap((material) =>
      Object.entries(material).flatMap<Json | undefined>(([slot, value]) =>
        isObject(value) ? [...referencesIn(value)] : PICTURE_SLOTS.has(slot) ? [] : [value],
      ),
    ),
  );
  const byImage = groupBy(objectsIn(file.textures), ({ image }) => asString(image));
  return (image) => {
    const textures = (byImage.get(asString(image.uuid)) ?? []).map((entry) =>
      currentTexture(modernTexture(entry, false), image, false),
    );
    return {
      isSrgb: textures.every(({ colorSpace }) => colorSpace === SRGBColorSpace),
      isExact: textures.some(({ uuid, magFilter }) => holdingData.has(uuid) || magFilter === NearestFilter),
    };
  };
}
