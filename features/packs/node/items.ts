// The edit that places a pack's item.
import type { JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { extensionOf } from '../../../core/model/files/asset-kinds';
import type { Intent } from '../../../core/model/intents';
import type { Format } from '../../../core/model/nodes/format';
import type { Pose } from '../../../core/model/nodes/transform';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { factsOf, isGlb } from '../model/model-facts';
import { packRefOf, type Pack, type PackItem } from '../model/pack';
import { sceneCopies, userDataOf, worldCopies } from '../model/placing';

/** An item whose files are on this machine. */
export interface Fetched {
  pack: Pack;
  item: PackItem;
  link: string;
  bytes: Uint8Array;
  /** A model or a material as the importer gives it, where the document will need that. */
  content?: JsonObject;
}

/** @param copyModel For a world. It puts the model into the project, and gives its modelRef. */
export async function placingIntents(
  format: Format,
  { pack, item, bytes, content }: Fetched,
  poses: readonly Pose[],
  copyModel: () => Promise<string>,
  parent?: Handle,
): Promise<Intent[]> {
  const facts = isGlb(bytes) || extensionOf(item.file) === 'gltf' ? factsOf(bytes) : undefined;
  const userData = userDataOf(pack, item, facts, content);
  const copies =
    format instanceof SceneFormat
      ? sceneCopies(format, content!, item.name, userData, poses)
      : [worldCopies(await copyModel(), item.name, userData, poses)];
  return [
    ...copies.map((copy): Intent => ({ kind: 'insert', verb: 'Place', content: copy, parent })),
    { kind: 'correctCredits', packRef: packRefOf(pack, item) },
  ];
}
