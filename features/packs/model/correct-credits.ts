// Using an item again gives its earlier copies what the pack says of it now.
import { asObject, sameJson, type Json, type JsonObject } from '../../../core/document/json';
import type { JsonRecord } from '../../../core/document/record-tree';
import { nodesWithUserData } from '../../../core/model/components/context';
import { GLTF_CREDITS, gltfCreditsIn } from '../../../core/model/credits/gltf-credits';
import { nodesUnder, type Format } from '../../../core/model/nodes/format';
import { nestedValueOf } from '../../../core/model/nodes/nested-entries';
import type { Work } from '../../../core/model/nodes/work';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';

/** It follows the intent that brought the item in, with the same `packRef`. */
export type CreditIntent = { kind: 'correctCredits'; packRef: JsonObject };

export function correctCredits({ format, draft }: Work, { packRef }: CreditIntent): void {
  const entries = format instanceof SceneFormat ? [...format.entries('materials'), ...format.entries('textures')] : [];
  const packRefIn = ({ value }: JsonRecord): JsonObject => nestedValueOf(asObject(value.userData).packRef) ?? {};
  const copies = [...nodesWithUserData(format), ...entries].filter(
    (record) => packRefIn(record).pack === packRef.pack && packRefIn(record).item === packRef.item,
  );
  const creditsIn = ({ value }: JsonRecord): JsonObject[] => gltfCreditsIn(value.userData);
  // The newest record has the highest handle.
  const latest = copies.toSorted((a, b) => b.handle - a.handle).find((record) => sameJson(packRefIn(record), packRef));
  if (!latest) return;
  const outdated = copies.filter(
    (record) => !sameJson(packRefIn(record), packRef) || !sameJson(creditsIn(record), creditsIn(latest)),
  );
  // Another pack may have had the same ids, and its items keep their own credits.
  for (const record of outdated.filter((each) => contentOf(format, each) === contentOf(format, latest))) {
    if (!format.isNode(record)) draft.set(record, ['userData', 'packRef'], packRef);
    else {
      format.setEntry(draft, record, 'packRef', packRef);
      format.setEntry(draft, record, GLTF_CREDITS, asObject(latest.value.userData)[GLTF_CREDITS]);
    }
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
