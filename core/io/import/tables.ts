import { uuidFrom } from '../../digest';
import { toUtf8 } from '../../document/bytes';
import { asList, asObject, asString, isObject, putMember, type Json, type JsonObject } from '../../document/json';
import { messageOf, UserError } from '../../errors';
import { dataUriOf, readDataUri } from '../../model/files/data-uri';
import { TABLES, type Table } from '../../model/scene-format/shared-tables';
import { MAX_MODEL_CHARACTERS, TOO_LARGE } from '../../scene/objects/limits';
import { browserImage } from './images';
import { findLinked, whyMissing } from './linked-files';
import { plainMessage, type ModelFile } from './services';

/** Object JSON as a reader leaves it: images may be links, and uuids mean nothing. */
export interface RawDocument {
  json: JsonObject;
  /** The images that were inside the model file, by uuid. */
  blobs?: Map<string, Blob>;
}

const MAX_COPIED_NUMBERS = 1000;
const NODE_REFERENCES = Object.entries({
  geometry: 'geometries',
  material: 'materials',
  skeleton: 'skeletons',
} as const);
const TEXTURE_SLOT = /(map|^matcap)$/i;
const THREEPP_ENCODINGS = { srgb: 3001, linear: 3000 };

/** `node` and all below it, parents first. */
export function nodesIn(node: JsonObject, into: JsonObject[] = []): JsonObject[] {
  into.push(node);
  for (const child of asList(node.children)) if (isObject(child)) nodesIn(child, into);
  return into;
}

/** A copy without null, which threepp refuses, or NaN and Infinity. In a list of numbers, zero replaces such a value. */
export function withoutNulls(value: Json | undefined): Json | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : undefined;
  if (Array.isArray(value)) {
    // Vertices are not copied, which would take several times their memory.
    if (value.length > MAX_COPIED_NUMBERS && value.every((item) => Number.isFinite(item) && !Object.is(item, -0)))
      return value;
    const filler = value.some((item) => typeof item === 'number') ? 0 : undefined;
    return value.map((item) => withoutNulls(item) ?? filler).filter((item) => item !== undefined);
  }
  if (!isObject(value)) return value ?? undefined;
  const copy: JsonObject = {};
  for (const [key, member] of Object.entries(value)) {
    const kept = withoutNulls(member);
    if (kept !== undefined) putMember(copy, key, kept);
  }
  return copy;
}

/** The finished tables: only the entries in use, each once, under a uuid that is a hash of its content. */
export class Tables {
  private readonly raw = new Map<string, JsonObject>();
  private readonly renamed = new Map<string, string | undefined>();
  private readonly finished = new Map(TABLES.map((table) => [table, new Map<string, JsonObject>()]));
  private length = 0;

  constructor(
    private readonly source: RawDocument,
    private readonly file: ModelFile,
  ) {
    for (const table of TABLES) {
      for (const entry of asList(source.json[table]).map(asObject))
        this.raw.set(`${table}/${asString(entry.uuid)}`, entry);
    }
  }

  /** Finishes the entries that `node` uses, and gives it their new uuids. */
  async adopt(node: JsonObject): Promise<void> {
    for (const [key, table] of NODE_REFERENCES) {
      const uuids = [];
      for (const id of [node[key] ?? []].flat().map(asString)) {
        const uuid = await this.use(table, id);
        const owner = asString(node.name ?? node.type);
        if (!uuid) throw new UserError(`"${owner}" uses the ${key} "${id}", which is not in the file.`);
        uuids.push(uuid);
      }
      node[key] = Array.isArray(node[key]) ? uuids : uuids[0];
    }
    await this.adoptTextures(node);
    this.count(JSON.stringify({ ...node, children: undefined }));
  }

  /** @returns The entry's uuid. */
  async add(table: Table, entry: JsonObject): Promise<string> {
    const content = asObject(withoutNulls({ ...entry, uuid: undefined }));
    const text = JSON.stringify(content);
    this.count(text);
    const uuid = await uuidFrom(toUtf8(table + text));
    this.finished.get(table)!.set(uuid, { uuid, ...content });
    return uuid;
  }

  toJson(): JsonObject {
    const used = [...this.finished].filter(([, entries]) => entries.size);
    return Object.fromEntries(used.map(([table, entries]) => [table, [...entries.values()]]));
  }

  private count(text: string): void {
    if ((this.length += text.length) > MAX_MODEL_CHARACTERS) throw new UserError(TOO_LARGE);
  }

  private async use(table: Table, id: string, flipY?: boolean): Promise<string | undefined> {
    const key = `${table}/${flipY}/${id}`;
    if (!this.renamed.has(key)) {
      const raw = this.raw.get(`${table}/${id}`);
      const entry = raw && (await this.finish(table, { ...raw }, flipY));
      this.renamed.set(key, entry && (await this.add(table, entry)));
    }
    return this.renamed.get(key);
  }

  private async finish(table: Table, entry: JsonObject, flipY?: boolean): Promise<JsonObject | undefined> {
    if (table === 'images') {
      const url = await this.embed(entry);
      return url ? { url, flipY, threeppChannels: entry.threeppChannels } : undefined;
    }
    if (table === 'textures') {
      // threepp reads `encoding` and the image's flipY, and three.js `colorSpace` and the texture's.
      const isFlipped = entry.flipY !== false;
      const image = await this.use('images', asString(entry.image), isFlipped);
      const encoding = THREEPP_ENCODINGS[entry.colorSpace === 'srgb' ? 'srgb' : 'linear'];
      return image
        ? { ...entry, image, flipY: isFlipped, encoding, colorSpace: asString(entry.colorSpace) }
        : undefined;
    }
    if (table === 'materials') await this.adoptTextures(entry);
    if (Array.isArray(entry.shapes)) {
      const shapes = [];
      for (const id of entry.shapes) shapes.push((await this.use('shapes', asString(id))) ?? id);
      entry.shapes = shapes;
    }
    return entry;
  }

  /** A slot whose picture is missing is emptied, because ObjectLoader throws on a texture without an image. */
  private async adoptTextures(owner: JsonObject): Promise<void> {
    for (const [key, id] of Object.entries(owner)) {
      if (typeof id === 'string' && TEXTURE_SLOT.test(key)) owner[key] = await this.use('textures', id);
    }
    for (const uniform of Object.values(asObject(owner.uniforms)).map(asObject)) {
      if (uniform.type === 't') uniform.value = await this.use('textures', asString(uniform.value));
    }
  }

  private async embed({ uuid, url, name }: JsonObject): Promise<Json | undefined> {
    const [faces, blob] = [[] as (Json | undefined)[], this.source.blobs?.get(asString(uuid))];
    // An object holds raw pixels.
    for (const face of [url].flat())
      faces.push(isObject(face) ? face : await this.embedFile(asString(face), asString(name), blob));
    return !faces.every(Boolean) ? undefined : Array.isArray(url) ? (faces as Json[]) : faces[0];
  }

  private async embedFile(link: string, name: string, blob: Blob | undefined): Promise<string | undefined> {
    const { assets, path, codecs, warn, progress } = this.file;
    const isLinked = !blob && !link.startsWith('data:');
    if (isLinked && !link) return undefined;
    const label = isLinked ? link : `An embedded image${name && `, "${name}",`}`;
    try {
      const found = isLinked ? await findLinked(assets, path, link) : '';
      if (found === undefined) return void warn(`${whyMissing(link)}, so that texture is left out.`);
      progress(`Embedding ${isLinked ? link : name || 'an image'}`);
      const { bytes, type } = blob
        ? { bytes: new Uint8Array(await blob.arrayBuffer()), type: blob.type }
        : isLinked
          ? { bytes: await assets.read(found), type: found }
          : readDataUri(link);
      return dataUriOf(await browserImage(bytes, type, codecs));
    } catch (error) {
      return void warn(`${label} is left out. ${plainMessage(messageOf(error))}`);
    }
  }
}
