import { asList, type JsonObject } from '../../core/document/json';
import { messageOf, UserError } from '../../core/errors';
import type { AssetSource } from '../../core/model/files/assets';
import { manifestIn, openBuiltLevel, type Need } from '../../core/scene/built-level';
import type { Downloads } from './downloads';

/** A document with the files that it links to. */
export interface Source {
  file: JsonObject;
  assets: AssetSource;
  /** Where a link leads, for messages. */
  locate(link: string): string;
  /** Throws if the server or the network has failed since the last call. */
  requireNoErrors(): void;
}

export async function openSource(url: string, downloads: Downloads): Promise<Source> {
  const bytes = await downloads.get(url);
  const errors: unknown[] = [];
  const requireNoErrors = (): void => {
    if (errors.length) throw errors.splice(0)[0];
  };
  const manifest = manifestIn(bytes);
  if (!manifest) {
    const { openUnbuilt } = await import('./unbuilt');
    return {
      ...(await openUnbuilt(url, bytes, downloads, (error) => errors.push(error)).finally(requireNoErrors)),
      requireNoErrors,
    };
  }
  downloads.options.onNeeds?.(asList(manifest.needs) as Need[]);
  const download = (name: string, size: number): Promise<Uint8Array> =>
    downloads.get(new URL(name, url).href, size).catch((error: unknown) => {
      errors.push(error);
      throw error;
    });
  const built = await openBuiltLevel(manifest, download).catch((error: unknown) => {
    throw new UserError(`${url} could not be loaded. ${messageOf(error)}`);
  });
  return { ...built, locate: (link) => link, requireNoErrors };
}
