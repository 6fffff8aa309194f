// Using an item again gives its earlier copies what the pack says of it now.
import { asObject, sameJson, type Json, type JsonObject } from '../document/json';
import type { JsonRecord } from '../document/record-tree';
import { carriersIn } from '../components/carriers';
import { nodesUnder, type Format } from '../formats/format';
import { SceneFormat } from '../formats/scene/scene-format';
import type { Work } from '../structure';
import { nestedValueOf } from './provenance';

/** It follows the intent that brought the item in, with the same `packRef`. */
export type CreditIntent = { kind: 'correctCredits'; packRef: JsonObject };

export function correctCredits({ format, draft }: Work, { packRef }: CreditIntent): void {
  const entries = format instanceof SceneFormat ? [...format.entries('materials'), ...format.entries('textures')] : [];
  const packRefIn = ({ value }: JsonRecord): JsonObject => nestedValueOf(asObject(value.userData).packRef) ?? {};
  const copies = [...carriersIn(format), ...entries].filter(
    (record) => packRefIn(record).pack === packRef.pack && packRefIn(record).item === packRef.item,
  );
  const isCurrent = (record: JsonRecord): boolean => sameJson(packRefIn(record), packRef);
  const outdated = copies.filter((record) => !isCurrent(record));
  if (!outdated.length) return;
  // Another pack may have had the same ids, and its items keep their own credits.
  const current = new Set(copies.filter(isCurrent).map((record) => contentOf(format, record)));
  for (const record of outdated.filter((each) => current.has(contentOf(format, each)))) {
    if (format.isNode(record)) format.setEntry(draft, record, 'packRef', packRef);
    else draft.set(record, ['userData', 'packRef'], packRef);
  }
}

/** Equal for copies of one model, material or image. */
function contentOf(format: Format, record: JsonRecord): string {
  if (!(format instanceof SceneFormat)) return JSON.stringify(record.value.modelRef ?? record.handle);
  if (format.isNode(record))
    return JSON.stringify([...new Set(nodesUnder(format, record).flatMap(({ value }) => value.geometry ?? []))].sort());
  const image = format.entries('images').find(({ value }) => value.uuid === record.value.image);
  const content: Json = image ? (image.value.url ?? null) : { ...record.value, uuid: '', userData: '' };
  return JSON.stringify(content);
}
