import { runtimeFiles } from 'scenewright:site';
import type { Need } from '../../core/scene/built-level';
import { blobOf } from '../play/runtime-files';
import type { Progress } from './progress';

/** Play would ask for each of these only once the one before has arrived. */
const MODULES: Partial<Record<Need, () => Promise<unknown>[]>> = {
  play: () => [import('../play/run')],
  physics: () => [import('physx-js-webidl')],
  rapier: () => [import('@dimforge/rapier3d-simd-compat')],
  python: () => [import('pyodide'), import('pyodide/pyodide.asm.mjs')],
};

/** Downloads all that Play will need, side by side. */
export async function prefetch(needs: readonly Need[], progress: Progress): Promise<void> {
  const files = runtimeFiles.filter(([, , need]) => needs.includes(need as Need));
  const downloads = files.map(([name, total]) => {
    let loaded = 0;
    progress.report(name, { loaded, total });
    return blobOf(name, (count) => progress.report(name, { loaded: (loaded += count), total }));
  });
  await Promise.all([...downloads, ...needs.flatMap((need) => MODULES[need]?.() ?? [])]);
}
