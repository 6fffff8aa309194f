import type * as RapierModule from '@dimforge/rapier3d-simd-compat';
import type { PlayServices } from '../context/play-context';

export type Rapier = typeof RapierModule;

let loading: Promise<Rapier> | undefined;

/** Call it only for a scene that needs Rapier, because it fetches and compiles 3 MB. */
export function loadRapier(services: Pick<PlayServices, 'runtimeFile'>): Promise<Rapier> {
  return (loading ??= (async () => {
    const rapier = await import('@dimforge/rapier3d-simd-compat');
    // The build gives `init` this parameter.
    const init = rapier.init as (wasm: Uint8Array) => Promise<void>;
    await init(await services.runtimeFile('rapier_wasm3d_bg.wasm'));
    return rapier;
  })());
}
