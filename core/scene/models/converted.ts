import { ObjectLoader, type Object3D } from 'three';
import { fromUtf8 } from '../../document/bytes';
import { asList, asString, isObject, type Json, type JsonObject } from '../../document/json';
import { messageOf } from '../../errors';
import type { AssetSource } from '../../model/files/assets';
import { isThreeppFile } from '../../model/scene-format/threepp-numbers';
import type { BuildServices } from '../objects/builder';
import { currentGeometry, currentMaterial, currentTexture } from '../objects/dialects';
import { loadPicture, rawPicture, sourceOf, type Picture } from '../objects/pictures';

/** The `convertModel` of a source that can convert. */
export function modelConverter(
  assets: AssetSource & Pick<BuildServices, 'convertModel'>,
): BuildServices['convertModel'] {
  // A built level has its models parsed already.
  if (assets.convertModel) return assets.convertModel;
  return assets.readModel && (async (path) => JSON.parse(fromUtf8(await assets.readModel!(path))) as JsonObject);
}

/** Builds the Object JSON that `convertModel` gave for `path`. */
export async function readConverted(file: JsonObject, path: string, services: BuildServices): Promise<Object3D> {
  const { assets, decodeImage } = services;
  const isFromThreepp = isThreeppFile(file);
  // The converter read these on its own. Asking for them here loads the model again when one changes, comes or goes.
  const paths = asList(file.filesRead).map(asString);
  await Promise.all(
    paths.map(async (each) => (each.endsWith('/') ? assets.list(each.slice(0, -1)) : assets.exists(each))),
  );
  const entries = (table: string): JsonObject[] => asList(file[table]).filter(isObject);
  const pictureOf = async (url: Json | undefined): Promise<Picture | undefined> => {
    try {
      return isObject(url) ? rawPicture(url) : decodeImage && (await loadPicture(asString(url), assets, decodeImage));
    } catch (error) {
      services.failed?.(path, error);
      services.warn(`An image of ${path} is not drawn. ${messageOf(error)}`);
      return undefined;
    }
  };
  const decoded = await Promise.all(
    entries('images').map(async (image) => ({ image, picture: await pictureOf(image.url) })),
  );
  const images = decoded.flatMap(({ image, picture }) => (picture ? [{ image, picture }] : []));
  const textures = entries('textures').flatMap((texture) => {
    const found = images.find(({ image }) => image.uuid === texture.image);
    return found ? [{ ...currentTexture(texture, found.image, isFromThreepp), ...found.picture.settings }] : [];
  });

  // The loader's own way to an image needs a DOM, and would fetch.
  const loader = new ObjectLoader();
  loader.parseImages = () =>
    Object.fromEntries(images.map(({ image, picture }) => [asString(image.uuid), sourceOf([picture], false)]));
  const root = loader.parse({
    ...file,
    textures,
    geometries: entries('geometries').map((entry) => currentGeometry(entry, isFromThreepp)),
    materials: entries('materials').map((entry) => currentMaterial(entry, isFromThreepp)),
  });
  // The importer puts a model in a scene. Overrides count from the model's own root, which also has the clips.
  return root.type === 'Scene' && root.children.length === 1 ? root.children[0]!.removeFromParent() : root;
}
