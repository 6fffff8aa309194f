// Where a placed item came from. It says all that credits need, so that a document can do without the pack.
import { asObject, asString, isObject, type Json, type JsonObject } from '../../../core/document/json';
import type { Format, Node } from '../../../core/model/nodes/format';
import { holdsJson } from '../../../core/model/json-entries';
import type { Credit, Pack, PackItem } from './pack';
import { refOf } from './paths';

/** Follows the name of a file that was copied out of a pack, and holds its `packRef`. */
export const CREDIT_SUFFIX = '.credit.json';

export interface Provenance extends Credit {
  pack: string;
  item: string;
  /** A ref. */
  path: string;
  packTitle: string;
  title: string;
}

export function packRefOf(pack: Pack, { id, file, name, license, author, source }: PackItem): JsonObject {
  const all = {
    pack: pack.id,
    item: id,
    path: refOf(pack.id, file),
    packTitle: pack.title,
    title: name,
    license,
    author,
    source,
  };
  return Object.fromEntries(Object.entries(all).filter(([, text]) => text));
}

export function readProvenance(packRef: Json | undefined): Provenance | undefined {
  const given = asObject(packRef);
  const [pack, item] = [asString(given.pack), asString(given.item)];
  if (!pack || !item) return undefined;
  return {
    pack,
    item,
    path: asString(given.path),
    packTitle: asString(given.packTitle) || pack,
    title: asString(given.title) || item,
    license: asString(given.license),
    author: asString(given.author),
    source: asString(given.source),
  };
}

/** `packRef`, `lod` or `behavior`: an object in a scene, and JSON text in a world. */
export function nestedEntryOf(format: Format, node: Node, key: string): JsonObject | undefined {
  return nestedValueOf(format.entryOf(node, key));
}

export function nestedValueOf(stored: Json | undefined): JsonObject | undefined {
  const value = holdsJson(stored) ? (JSON.parse(asString(stored)) as Json) : stored;
  return isObject(value) ? value : undefined;
}
