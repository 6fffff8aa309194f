import * as vscode from 'vscode';
import { SOURCE_KEYS } from '../../../core/model/components/script';
import { nameOf } from '../../../kit/host/workspace-files';
import type { NodeAddress } from '../model/node-address';
import { type SourceKey } from '../model/sources';

export const SCRIPT_SCHEME = 'scenewright-script';

/** Python, or an entry of any other name that holds JSON in a string. */
export type TabKey = SourceKey | `json:${string}`;

export const isSourceKey = (key: TabKey): key is SourceKey => SOURCE_KEYS.some((source) => source === key);
export const jsonEntryOf = (key: TabKey): string => key.replace(/^json:/, '');

const endingOf = (key: TabKey): string =>
  key === 'generatorSource' ? '.generator.py' : isSourceKey(key) ? '.py' : ` (${fileNameFor(jsonEntryOf(key))}).json`;

export interface SourcePlace {
  /** The document's URI. */
  scene: string;
  address: NodeAddress;
  key: TabKey;
}

export const fileNameFor = (label: string): string =>
  label
    .replace(/[\\/:*?"<>|\p{Cc}]/gu, '_')
    .trim()
    .slice(0, 80) || 'script';

/** The path is only for display, and the query holds the address. `copy` tells apart two tabs with one address. */
export function scriptUri(place: SourcePlace, label: string, copy = 0): vscode.Uri {
  return vscode.Uri.from({
    scheme: SCRIPT_SCHEME,
    path: `/${nameOf(vscode.Uri.parse(place.scene))}/${fileNameFor(label)}${endingOf(place.key)}`,
    // Encoded, so that no character of a name can be taken for part of the URI.
    query: Buffer.from(JSON.stringify([place.scene, place.address, place.key, copy])).toString('base64url'),
  });
}

export function placeIn(uri: vscode.Uri): SourcePlace {
  try {
    const json = Buffer.from(uri.query, 'base64url').toString();
    const [scene, address, key] = JSON.parse(json) as [string, NodeAddress, TabKey];
    if (uri.path.endsWith(isSourceKey(key) ? '.py' : '.json')) return { scene, address, key };
  } catch {
    // Not one of ours, as when Save As proposes another name in the same folder.
  }
  throw vscode.FileSystemError.FileNotFound(uri);
}
