// Where a placed item came from. It says all that credits need, so that a document can do without the pack.
import { asObject, asString, type Json } from '../../document/json';

/** Follows the name of a file that was copied out of a pack, and holds its `packRef`. */
export const CREDIT_SUFFIX = '.credit.json';

/** Attribution and license. A field is empty if the pack does not give it. */
export interface Credit {
  /** An SPDX id. */
  license: string;
  author: string;
  /** An http(s) address. */
  source: string;
}

export interface Provenance extends Credit {
  pack: string;
  item: string;
  /** The item's file, as its pack refers to it. */
  path: string;
  packTitle: string;
  title: string;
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
