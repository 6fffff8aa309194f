import * as vscode from 'vscode';
import type { NodeAddress } from '../../core/python/node-address';
import { SOURCE_KEYS, type SourceKey } from '../../core/python/sources';
import { nameOf } from '../workspace-files';

export const SCRIPT_SCHEME = 'scenewright-script';

/** Where a source is stored. */
export interface SourcePlace {
  /** The document's URI. */
  scene: string;
  address: NodeAddress;
  key: SourceKey;
}

export const fileNameFor = (label: string): string =>
  label
    .replace(/[\\/:*?"<>|\p{Cc}]/gu, '_')
    .trim()
    .slice(0, 80) || 'script';

/** The path is for people and the query for us. `copy` tells apart two tabs that began at one place. */
export function scriptUri(place: SourcePlace, label: string, copy = 0): vscode.Uri {
  const ending = place.key === 'generatorSource' ? '.generator.py' : '.py';
  return vscode.Uri.from({
    scheme: SCRIPT_SCHEME,
    path: `/${nameOf(vscode.Uri.parse(place.scene))}/${fileNameFor(label)}${ending}`,
    // Encoded, so that no character of a name can be taken for part of the URI.
    query: Buffer.from(JSON.stringify([place.scene, place.address, place.key, copy])).toString('base64url'),
  });
}

export function placeIn(uri: vscode.Uri): SourcePlace {
  try {
    const [scene, address, key] = JSON.parse(Buffer.from(uri.query, 'base64url').toString()) as [
      string,
      NodeAddress,
      SourceKey,
    ];
    if (SOURCE_KEYS.includes(key) && uri.path.endsWith('.py')) return { scene, address, key };
  } catch {
    // Not one of ours, as when Save As proposes another name in the same folder.
  }
  throw vscode.FileSystemError.FileNotFound(uri);
}
