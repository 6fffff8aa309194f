import { parseFile } from '../../../core/document/parse';
import type { Schemas } from '../../../core/model/check/schema-errors';
import { assetsBeside } from '../../../core/node/disk-assets';
import { assetsIn, unpack } from '../model/archive';
import { checkPack } from '../model/check-pack';
import { listKindOf, MANIFEST } from '../model/lists';

/** A zip, an index, an item list or a manifest. The lines of a zip's problems are those of its manifest. */
export async function checkPackFile(file: string, bytes: Uint8Array, schemas: Schemas) {
  if (/\.zip$/i.test(file)) {
    const files = await unpack(bytes);
    return checkPack('manifest', parseFile(files.get(MANIFEST)!), schemas, assetsIn(files));
  }
  const parsed = parseFile(bytes);
  const kind = listKindOf(parsed.value);
  return kind && checkPack(kind, parsed, schemas, assetsBeside(file));
}
