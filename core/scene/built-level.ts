// Reads a built level. Every page loads this file, so keep it small. core/node/level/README.md has the format.
import { fromUtf8, toUtf8 } from '../document/bytes';
import type { JsonObject } from '../document/json';
import { UserError } from '../errors';
import { normalPath, type AssetSource } from '../model/files/assets';
import type { Need } from '../model/needs';
import type { Packed } from './packed/unpack-arrays';

export const LEVEL_VERSION = 1;

export type { Need };

/** An index in `files`, with a range of its unpacked bytes if it is a bundle. */
export type Slot = [file: number, start?: number, end?: number];

export interface Manifest {
  scenewrightLevel: number;
  needs: Need[];
  /** A name that ends in `.bin` is gzipped. */
  files: [name: string, bytes: number][];
  /** The JSON, and then the packs of its number arrays. */
  document: Slot[];
  /** By `normalPath` of the link. */
  links: Record<string, Slot>;
  /** The models that were converted, each stored as `document` is. */
  models: Record<string, Slot[]>;
}

/** Nothing for any other file. That is left to the document's parser, whose errors give the place. */
export function manifestIn(bytes: Uint8Array): JsonObject | undefined {
  try {
    const isManifest = fromUtf8(bytes.subarray(0, 64)).includes('"scenewrightLevel"');
    return isManifest ? (JSON.parse(new TextDecoder().decode(bytes)) as JsonObject) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Downloads the document. Each other file is downloaded once, when `assets` is first asked for it.
 * @param download `name` is relative to the manifest, and `bytes` is the file's size.
 */
export async function openBuiltLevel(
  manifest: JsonObject,
  download: (name: string, bytes: number) => Promise<Uint8Array>,
): Promise<{ file: JsonObject; assets: AssetSource; needs: Need[] }> {
  const { scenewrightLevel: version, needs, files, document, ...tables } = manifest as unknown as Manifest;
  if (version !== LEVEL_VERSION)
    throw new UserError(
      `The level has format ${version}, and this Scenewright reads format ${LEVEL_VERSION}. Update Scenewright, or build the level again.`,
    );
  const [links, models] = [new Map(Object.entries(tables.links)), new Map(Object.entries(tables.models))];
  const downloads: (Promise<Uint8Array> | undefined)[] = [];

  async function unpacked(name: string, size: number): Promise<Uint8Array> {
    const bytes = await download(name, size);
    try {
      if (bytes.length !== size) throw new RangeError();
      if (!name.endsWith('.bin')) return bytes;
      const stream = new Response(bytes as BodyInit).body!.pipeThrough(new DecompressionStream('gzip'));
      return new Uint8Array(await new Response(stream).arrayBuffer());
    } catch {
      throw new UserError(`${name} is not the file that was built. Upload the build again.`);
    }
  }

  /** A copy, since a decoder may take the buffer that it is given. */
  async function bytesAt([index, start, end]: Slot): Promise<Uint8Array> {
    try {
      return new Uint8Array((await (downloads[index] ??= unpacked(...files[index]!))).subarray(start, end));
    } catch (error) {
      downloads[index] = undefined;
      throw error;
    }
  }

  async function documentAt(slots: Slot[]): Promise<JsonObject> {
    const [packed, packs, decoder] = await Promise.all([
      bytesAt(slots[0]!).then((text) => JSON.parse(fromUtf8(text)) as Packed),
      Promise.all(slots.slice(1).map(bytesAt)),
      slots[1] && import('./packed/unpack-arrays'),
    ]);
    decoder?.unpackArrays(packed, packs);
    return packed[0];
  }

  function find<T>(table: Map<string, T>, path: string): T {
    const found = table.get(normalPath(path));
    if (!found) throw new UserError(`${path} is not in the built level.`);
    return found;
  }

  const convertModel = async (path: string) => documentAt(find(models, path));
  const assets: AssetSource & { convertModel: typeof convertModel } = {
    convertModel,
    read: async (path) => bytesAt(find(links, path)),
    readModel: async (path) => toUtf8(JSON.stringify(await convertModel(path))),
    exists: (path) => Promise.resolve(links.has(normalPath(path)) || models.has(normalPath(path))),
    list(path) {
      const folder = normalPath(`${path}/_`).slice(0, -1);
      const below = [...links.keys(), ...models.keys()].filter((link) => link.startsWith(folder));
      const names = new Set(below.map((link) => link.slice(folder.length).split('/')[0]!));
      return Promise.resolve([...names].filter((name) => name !== '..'));
    },
    folder: () => Promise.resolve(''),
  };
  return { file: await documentAt(document), assets, needs };
}
