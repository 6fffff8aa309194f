// Adds to a built level the credits that it owes, and the level-of-detail files that its packs hold.
import type { LevelDraft } from '../../../core/io/level-steps';
import { nodesWithUserData } from '../../../core/model/components/context';
import { readProvenance } from '../../../core/model/credits/provenance';
import { folderOf } from '../../../core/model/files/assets';
import { nestedEntryOf } from '../../../core/model/nodes/nested-entries';
import { builtLinkOf, packRefOf, readGroup } from '../../lod/model/group';
import { linkOfRef } from '../model/paths';
import { creditsUsedBy } from '../model/used-credits';

export async function addFromPacks(level: LevelDraft): Promise<void> {
  const { format, assets } = level;
  level.credits.push(...(await creditsUsedBy(format, assets)).items);

  const refs = nodesWithUserData(format).flatMap((node) => {
    const folder = folderOf(readProvenance(nestedEntryOf(format, node, 'packRef'))?.path ?? '');
    return readGroup(nestedEntryOf(format, node, 'lod'))?.levels.flatMap((each) => packRefOf(each, folder) || []) ?? [];
  });
  for (const ref of new Set(refs)) {
    // A level is drawn with the object's own material.
    if (await assets.exists(linkOfRef(ref)))
      await level.addModel(builtLinkOf(ref), linkOfRef(ref), { hasImages: false });
    else
      level.warn(`The level of detail ${ref} is in no pack that this build can read, so a generated level stands in.`);
  }
}
