import {
  BufferGeometry,
  Float32BufferAttribute,
  MeshStandardMaterial,
  ObjectLoader,
  type Material,
  type Texture,
  type TextureSource,
} from 'three';
import { getOrInsert } from '../../collections';
import { asString, isObject, type Json, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { messageOf, UserError } from '../../errors';
import type { Node } from '../../model/nodes/format';
import { entryFor } from '../../model/properties/entries';
import { materialsWithin, modernTexture, texturesOnSecondUvs } from '../../model/scene-format/entries';
import { oversizedGeometries } from '../../model/scene-format/geometry-limits';
import { linkedAttributes } from '../../model/scene-format/external-content';
import type { SceneFormat } from '../../model/scene-format/scene-format';
import { TABLES, type Table } from '../../model/scene-format/shared-tables';
import { withArrays } from '../objects/buffers';
import type { BuildContext } from '../objects/builder';
import { COLOR_SLOTS } from '../objects/checker';
import { currentGeometry, currentMaterial, currentTexture } from '../objects/dialects';
import { readUrl } from '../objects/linked-data';
import { Loads } from '../objects/loads';
import { loadPicture, rawPicture, sourceOf, type Picture } from '../objects/pictures';

/** A mesh's list of materials is made as long as its faces ask for, and is then walked whole. */
const MAX_MATERIAL_INDEX = 0xffff;

interface Image {
  source: TextureSource<unknown>;
  settings?: JsonObject;
}

/** What was built from one table entry, and its dependents, which are rebuilt when the entry changes. */
interface Resource {
  value?: BufferGeometry | Material | Material[] | Texture | Image;
  /** A list, since a set of every node is slow to fill. It may name a user twice. */
  users: (Resource | Node)[];
  /** Of an image, that it is missing or damaged, and not merely loading. */
  isLost?: boolean;
}

const newResource = (): Resource => ({ users: [], value: undefined });

/** Makes geometries, materials and textures on first use, each from its entry alone. */
export class Resources {
  private readonly loader = new ObjectLoader();
  private readonly made = new Map(TABLES.map((table) => [table as string, new Map<string, Resource>()]));
  private readonly pictures: Loads<Picture, Resource>;
  private readonly buffers: Loads<Uint8Array, Resource>;
  private onSecondUvs: Set<unknown> | undefined;
  private oversized: Map<JsonObject, string> | undefined;

  constructor(
    private readonly format: SceneFormat,
    private readonly context: BuildContext,
  ) {
    const dropAll = (users: Resource[]): Node[] => users.flatMap((user) => this.drop(user));
    this.pictures = new Loads(context, {
      load: (url, assets) => loadPicture(url, assets, context.decodeImage!),
      arrived(users, { error }, _, url) {
        const name = url.startsWith('data:') ? 'An embedded image' : url;
        if (error) context.warn(`${name} is not drawn, and is kept as it is. ${messageOf(error)}`);
        return dropAll(users);
      },
    });
    this.buffers = new Loads(context, {
      load: async (url, assets) => (await readUrl(url, assets))?.bytes,
      arrived: dropAll,
    });
  }

  geometry(uuid: string, user: Node): BufferGeometry {
    const geometry = this.obtain('geometries', uuid, user, (entry, self) => this.makeGeometry(entry, self));
    if (!geometry) throw new UserError(`Its geometry "${uuid}" is not in the file.`);
    return geometry;
  }

  /** A legacy entry may hold a whole list. */
  material(uuid: string, user: Node): Material | Material[] | undefined {
    return this.obtain('materials', uuid, user, (entry, self) => {
      const members = materialsWithin(entry, (member) => {
        this.resource('materials', member).users.push(self);
        return this.entry('materials', member);
      });
      return members?.map((member) => this.makeMaterial(member, self, user)) ?? this.makeMaterial(entry, self, user);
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
    return entryFor(this.format, table, uuid)?.value;
  }

  /** For an entry that is read afresh each time, such as a skeleton. */
  use(table: Table, uuid: string, user: Node): JsonObject | undefined {
    const { users } = this.resource(table, uuid);
    if (!users.includes(user)) users.push(user);
    return this.entry(table, uuid);
  }

  /** Drops what was made from an entry that came, went or changed. @returns The nodes that used it. */
  forget({ key, value }: JsonRecord): Node[] {
    this.onSecondUvs = undefined;
    if (key === 'images') this.pictures.keepOnly(new Set(this.format.entries(key).flatMap((image) => image.value.url)));
    const users = this.drop(this.made.get(key)?.get(asString(value.uuid)));
    if (key !== 'geometries' && key !== 'shapes') return users;
    // What was too large beside this entry may fit now.
    const refused = [...(this.oversized?.keys() ?? [])];
    this.oversized = undefined;
    return [...users, ...refused.flatMap(({ uuid }) => this.drop(this.resource('geometries', asString(uuid))))];
  }

  reload(path: string): void {
    this.pictures.reload(path);
    this.buffers.reload(path);
  }

  dispose(): void {
    for (const table of this.made.values()) for (const resource of table.values()) this.drop(resource);
    this.pictures.dispose();
    this.buffers.dispose();
  }

  private drop(resource: Resource | undefined): Node[] {
    if (!resource) return [];
    for (const value of [resource.value ?? []].flat()) if ('dispose' in value) value.dispose();
    resource.value = resource.isLost = undefined;
    const users = [...new Set(resource.users.splice(0))];
    return users.flatMap((user) => ('users' in user ? this.drop(user) : [user]));
  }

  private resource(table: Table, uuid: string): Resource {
    return getOrInsert(this.made.get(table)!, uuid, newResource);
  }

  private obtain<T extends NonNullable<Resource['value']>>(
    table: Table,
    uuid: string,
    user: Resource | Node,
    make: (entry: JsonObject, self: Resource) => T | undefined,
  ): T | undefined {
    const resource = this.resource(table, uuid);
    resource.users.push(user);
    if (resource.value) return resource.value as T;
    const entry = this.entry(table, uuid);
    return (resource.value ??= entry && make(entry, resource)) as T | undefined;
  }

  private makeGeometry(entry: JsonObject, self: Resource): BufferGeometry {
    const excess = (this.oversized ??= oversizedGeometries(this.format.holder.value)).get(entry);
    if (excess) throw new UserError(`Its geometry, a "${asString(entry.type)}", ${excess}`);
    const urls = linkedAttributes(entry).map(({ attribute }) => asString(attribute.url));
    const files = new Map(urls.map((url) => [url, this.buffers.get(url, self)]));
    if ([...files.values()].includes(undefined))
      return new BufferGeometry().setAttribute('position', new Float32BufferAttribute([], 3));
    const bytesOf = (url: string): Uint8Array => {
      const { value, error } = files.get(url)!;
      if (value) return value;
      throw new UserError(error ? messageOf(error) : `${url} was not found.`);
    };
    const shapes = this.loader.parseShapes(
      [entry.shapes ?? []].flat().flatMap((id) => this.entry('shapes', asString(id)) ?? []),
    );
    try {
      const json = currentGeometry(urls.length ? withArrays(entry, bytesOf) : entry, this.format.isFromThreepp);
      const geometry = Object.values(this.loader.parseGeometries([json], shapes))[0]!;
      for (const group of geometry.groups) group.materialIndex &&= Math.min(group.materialIndex, MAX_MATERIAL_INDEX);
      return geometry;
    } catch (error) {
      const problem =
        error instanceof UserError
          ? `cannot be read. ${error.message}`
          : 'is damaged or of a kind that cannot be drawn.';
      throw new UserError(`Its geometry, a "${asString(entry.type)}", ${problem}`);
    }
  }

  private makeMaterial(entry: JsonObject, self: Resource, user: Node): Material {
    const json = currentMaterial(entry, this.format.isFromThreepp);
    const [material] = Object.values(this.loader.parseMaterials([json], this.texturesIn(json, self)));
    if (!material || material.type === 'Material') {
      this.context.warn(
        `A "${asString(entry.type)}" is drawn as a plain grey material, and kept as it is in the file.`,
        user,
      );
      return new MeshStandardMaterial({ color: 0xcccccc });
    }
    for (const slot of COLOR_SLOTS) {
      const image = this.entry('textures', asString(json[slot]))?.image;
      if (typeof image === 'string' && this.resource('images', image).isLost)
        Object.assign(material, { [slot]: this.context.decodeImage?.standIn ?? null });
    }
    return material;
  }

  private makeTexture(entry: JsonObject, self: Resource): Texture | undefined {
    const imageId = asString(entry.image);
    const image = this.obtain('images', imageId, self, (json, resource) => this.makeImage(json, resource));
    if (!image) return undefined;
    const { isFromThreepp, holder } = this.format;
    this.onSecondUvs ??= isFromThreepp ? new Set() : texturesOnSecondUvs(holder.value);
    const modern = modernTexture(entry, this.onSecondUvs.has(entry.uuid));
    const json = { ...currentTexture(modern, this.entry('images', imageId)!, isFromThreepp), ...image.settings };
    return this.loader.parseTextures([json], { [imageId]: image.source })[asString(entry.uuid)];
  }

  private makeImage({ url }: JsonObject, self: Resource): Image | undefined {
    if (this.context.hasBlankImages) return { source: sourceOf([{ pixels: null }], false) };
    const isCube = Array.isArray(url);
    const outcomes = (isCube ? url : [url]).map((face) => {
      if (isObject(face)) return { value: rawPicture(face) };
      return this.context.decodeImage && this.pictures.get(asString(face), self);
    });
    self.isLost = outcomes.some((outcome) => outcome && !outcome.value);
    const pictures = outcomes.flatMap((outcome) => outcome?.value ?? []);
    if (!pictures.length || pictures.length < outcomes.length) return undefined;
    const settings = pictures[0]!.settings;
    return {
      source: sourceOf(pictures, isCube),
      settings: isCube ? settings && { ...settings, mapping: undefined } : settings,
    };
  }
}
