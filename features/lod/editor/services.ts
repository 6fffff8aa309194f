import type { ReadonlySignal } from '@preact/signals';
import { call } from '../../../kit/editor/state/host';
import type { LevelServices } from '../view/lod-cache';
import { Simplifier } from './simplifier';

/** The editor's: a worker simplifies, and the host knows the packs. */
export function editorLevelServices(isAutomatic: ReadonlySignal<boolean>): LevelServices {
  const simplifier = new Simplifier();
  return {
    simplify: (job) => simplifier.run(job),
    levelFilesOf: async (pack, item) => (await call('packItem', pack, item))?.lods ?? [],
    isAutomatic: () => isAutomatic.peek(),
  };
}
