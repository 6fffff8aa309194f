// A scene or world as the editor saves it, with its links beside it on the server.
import type { JsonObject } from '../../core/document/json';
import { parseFile } from '../../core/document/parse';
import { UnreadableError } from '../../core/document/unreadable';
import { messageOf, UserError } from '../../core/errors';
import { isRemotePath } from '../../core/model/files/assets';
import type { Downloads } from './downloads';
import { httpAssets, urlOfLink } from './http-assets';

export function openUnbuilt(url: string, bytes: Uint8Array, downloads: Downloads, onError: (error: unknown) => void) {
  try {
    return {
      file: parseFile(bytes).value as JsonObject,
      assets: httpAssets(url, downloads, onError),
      locate: (link: string): string => (isRemotePath(link) ? link : urlOfLink(link, url)),
    };
  } catch (error) {
    const at = error instanceof UnreadableError && error.position;
    throw new UserError(`${url}${at ? `, line ${at.line}` : ''}: ${messageOf(error)}`);
  }
}
