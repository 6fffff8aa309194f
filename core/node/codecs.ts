import { createRequire } from 'node:module';
import type { Codecs } from '../io/import/services';

/** The build puts each decoder beside the converter, where its own glue finds its WASM file. */
function onDemand<T>(name: string): () => Promise<T> {
  let started: Promise<T> | undefined;
  return () => (started ??= (createRequire(import.meta.url)(`./${name}.cjs`) as (options: object) => Promise<T>)({}));
}

export const codecs: Codecs = { draco: onDemand('draco'), basis: onDemand('basis') };
