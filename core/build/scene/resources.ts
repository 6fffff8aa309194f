import {
  DataTexture,
  MeshStandardMaterial,
  ObjectLoader,
  TextureSource,
  type BufferGeometry,
  type Material,
  type Texture,
} from 'three';
import { asList, asObject, asString, isObject, type Json, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { messageOf, UserError } from '../../errors';
import type { Node } from '../../formats/format';
import type { SceneFormat } from '../../formats/scene/scene-format';
import type { Table } from '../../formats/scene/shared-tables';
import type { BuildContext } from '../builder';
import { readDataUri } from '../data-uri';
import { currentGeometry, currentMaterial, currentTexture } from './dialects';

type Source = TextureSource<unknown>;

/** What was made from one table entry, and who has to be made again when the entry changes. */
interface Resource {
  value?: BufferGeometry | Material | Texture | Source;
  users: Set<Resource | Node>;
}

/** Makes geometries, materials and textures on first use, each from its entry alone. */
export class Resources {
  private readonly loader = new ObjectLoader();
  private readonly made = new Map<string, Resource>();
  private readonly indexes = new Map<string, Map<string, JsonObject>>();
  /** Undefined until the picture has been decoded, and for good if it cannot be. */
  private readonly pictures = new WeakMap<JsonObject, Source | undefined>();

  constructor(
    private readonly format: SceneFormat,
    private readonly context: BuildContext,
  ) {}

  geometry(uuid: string, user: Node): BufferGeometry {
    const geometry = this.obtain('geometries', uuid, user, (entry) => {
      const shapes = this.loader.parseShapes(
        [entry.shapes ?? []].flat().flatMap((id) => this.entry('shapes', asString(id)) ?? []),
      );
      try {
        return this.loader.parseGeometries([currentGeometry(entry, this.format.isFromThreepp)], shapes)[uuid];
      } catch {
        throw new UserError(`Its geometry, a "${asString(entry.type)}", is damaged or of a kind that cannot be drawn.`);
      }
    });
    if (!geometry) throw new UserError(`Its geometry "${uuid}" is not in the file.`);
    return geometry;
  }

  material(uuid: string, user: Node): Material | undefined {
    return this.obtain('materials', uuid, user, (entry, self) => {
      const json = currentMaterial(entry, this.format.isFromThreepp);
      const material = this.loader.parseMaterials([json], this.texturesIn(json, self))[uuid];
      if (material?.type !== 'Material') return material;
      this.context.warn(
        `A "${asString(entry.type)}" is drawn as a plain grey material, and kept as it is in the file.`,
        user,
      );
      return new MeshStandardMaterial({ color: 0xcccccc });
    });
  }

  /** The textures that `json` names anywhere. One whose picture is not there is left out. */
  texturesIn(
    json: Json | undefined,
    user: Resource | Node,
    found: Record<string, Texture> = {},
  ): Record<string, Texture> {
    if (isObject(json)) {
      for (const key in json) if (key !== 'children' && key !== 'userData') this.texturesIn(json[key], user, found);
    } else if (typeof json === 'string' && this.entry('textures', json)) {
      const texture = this.obtain('textures', json, user, (entry, self) => this.makeTexture(entry, self));
      if (texture) found[json] = texture;
    }
    return found;
  }

  entry(table: Table, uuid: string): JsonObject | undefined {
    let index = this.indexes.get(table);
    if (!index) {
      index = new Map(this.format.entries(table).map(({ value }) => [asString(value.uuid), value]));
      this.indexes.set(table, index);
    }
    return index.get(uuid);
  }

  /** Drops what was made from an entry that came, went or changed. @returns The nodes that used it. */
  forget({ key, value }: JsonRecord): Node[] {
    this.indexes.delete(key);
    return this.drop(this.made.get(`${key}/${asString(value.uuid)}`));
  }

  dispose(): void {
    for (const resource of this.made.values()) this.drop(resource);
  }

  private drop(resource: Resource | undefined): Node[] {
    if (!resource) return [];
    if (resource.value && 'dispose' in resource.value) resource.value.dispose();
    resource.value = undefined;
    const users = [...resource.users];
    resource.users.clear();
    return users.flatMap((user) => ('users' in user ? this.drop(user) : [user]));
  }

  private obtain<T extends NonNullable<Resource['value']>>(
    table: Table,
    uuid: string,
    user: Resource | Node,
    make: (entry: JsonObject, self: Resource) => T | undefined,
  ): T | undefined {
    const key = `${table}/${uuid}`;
    let resource = this.made.get(key);
    if (!resource) this.made.set(key, (resource = { users: new Set() }));
    resource.users.add(user);
    const entry = this.entry(table, uuid);
    return (resource.value ??= entry && make(entry, resource)) as T | undefined;
  }

  private makeTexture(entry: JsonObject, self: Resource): Texture | undefined {
    const imageId = asString(entry.image);
    const source = this.obtain('images', imageId, self, (image, resource) => this.picture(image, resource));
    if (!source) return undefined;
    const json = currentTexture(entry, this.entry('images', imageId)!, this.format.isFromThreepp);
    return this.loader.parseTextures([json], { [imageId]: source })[asString(entry.uuid)];
  }

  private picture(image: JsonObject, resource: Resource): Source | undefined {
    if (this.pictures.has(image)) return this.pictures.get(image);
    const urls = Array.isArray(image.url) ? image.url : [image.url];
    if (urls.every(isObject)) {
      const faces = urls.map(pixelsOf);
      return new TextureSource(
        Array.isArray(image.url)
          ? faces.map(({ data, width, height }) => new DataTexture(data, width, height))
          : faces[0],
      );
    }
    this.pictures.set(image, undefined);
    const decoded = Promise.all(urls.map((url) => this.decode(asString(url)))).then((faces) => {
      if (!faces.every(Boolean)) return [];
      this.pictures.set(image, new TextureSource(Array.isArray(image.url) ? faces : faces[0]));
      return this.drop(resource);
    });
    this.context.whenLoaded(decoded);
    return undefined;
  }

  private async decode(url: string): Promise<TexImageSource | undefined> {
    const { assets, decodeImage } = this.context;
    const isEmbedded = url.startsWith('data:');
    // Problems already lists a missing file.
    if (!decodeImage || (!isEmbedded && !(await assets.exists(url)))) return undefined;
    try {
      const { bytes, type } = isEmbedded ? readDataUri(url) : { bytes: await assets.read(url), type: '' };
      return await decodeImage(bytes, type);
    } catch (error) {
      this.context.warn(
        `${isEmbedded ? 'An embedded image' : url} is not drawn, and is kept as it is. ${messageOf(error)}`,
      );
      return undefined;
    }
  }
}

const PIXEL_ARRAYS = {
  Uint8Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Float32Array,
};

/** The raw pixels that three.js writes for a DataTexture. */
function pixelsOf(json: Json | undefined) {
  const { type, data, width, height } = asObject(json);
  const PixelArray = Object.hasOwn(PIXEL_ARRAYS, asString(type))
    ? PIXEL_ARRAYS[type as keyof typeof PIXEL_ARRAYS]
    : Uint8Array;
  return { data: new PixelArray(asList(data) as number[]), width: Number(width), height: Number(height) };
}
