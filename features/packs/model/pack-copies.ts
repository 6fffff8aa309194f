// Copies a pack's file into a project, with a credit file beside it.
import { asList, asString, isObject, sameJson, type JsonObject } from '../../../core/document/json';
import { readCreditFile } from '../../../core/model/credits/credit-file';
import { CREDIT_SUFFIX } from '../../../core/model/credits/provenance';
import { slugOf } from '../../../core/model/files/asset-kinds';
import { addFile, type Copy, type ProjectFiles } from '../../../core/model/formats/project-copies';
import { newFile } from '../../../core/model/formats/starters';
import { linkOf } from '../../../core/model/world-format/project';

const CORRECTABLE = ['packTitle', 'title', 'license', 'author', 'source'];

const partOf = (credit: JsonObject, keys: readonly string[]): JsonObject =>
  Object.fromEntries(keys.flatMap((key) => (credit[key] === undefined ? [] : [[key, credit[key]]])));

/** `fromPack` tells a later correction of the pack from an edit of this file. */
export const newCreditFile = (packRef: JsonObject): JsonObject => ({
  ...packRef,
  fromPack: partOf(packRef, CORRECTABLE),
});

/** With what the pack has corrected since, or nothing if that is nothing. The values that give way are listed in `earlier`. */
export function correctedCreditFile(file: JsonObject, packRef: JsonObject): JsonObject | undefined {
  const before = isObject(file.fromPack) ? file.fromPack : file;
  const changed = CORRECTABLE.filter((key) => !sameJson(before[key], packRef[key]));
  if (!changed.length) return undefined;
  const kept = Object.entries(file).filter(([key]) => !changed.includes(key));
  return {
    ...Object.fromEntries(kept),
    ...partOf(packRef, changed),
    fromPack: partOf(packRef, CORRECTABLE),
    earlier: [...asList(file.earlier), partOf(file, changed)],
  };
}

/** The pack's id starts the name, which makes it a category of the catalog. An earlier copy's credit is corrected. */
export async function copyPackFile(
  into: ProjectFiles,
  folder: string,
  packRef: JsonObject,
  extension: string,
  bytes: Uint8Array,
): Promise<Copy> {
  const { project, assets } = into;
  const stem = `${slugOf(asString(packRef.pack)) || 'pack'}_${slugOf(asString(packRef.item)) || 'item'}`;
  const copy = await addFile(into, folder + stem, `.${extension}`, bytes, newFile(newCreditFile(packRef)));
  const [link, name] = [linkOf(project, copy.ref + CREDIT_SUFFIX), copy.ref + CREDIT_SUFFIX];
  const corrected = correctedCreditFile(readCreditFile(await assets.read(link), name), packRef);
  if (corrected) await assets.write(link, newFile(corrected));
  return copy;
}
