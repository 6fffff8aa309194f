import * as vscode from 'vscode';
import type { AssetSource } from '../../core/model/files/assets';
import { DROPPED_FOLDER, type DroppedFile } from '../../protocol/editor';
import { linkTo } from './workspace-files';

/** Holds files dropped from outside VS Code in memory, since a browser gives their content and not their paths. */
export class DroppedFiles {
  private files = new Map<string, Uint8Array>();

  /** Replaces the last drop. All get links in one virtual folder, so that a model finds its textures. */
  keep(files: readonly DroppedFile[]): string[] {
    this.files = new Map(files.map(({ name, bytes }) => [DROPPED_FOLDER + name, bytes]));
    return [...this.files.keys()];
  }

  over(assets: AssetSource): AssetSource {
    const { files } = this;
    const find = (path: string) =>
      path.startsWith(DROPPED_FOLDER) ? files.get(DROPPED_FOLDER + path.replace(/^.*[\\/]/s, '')) : undefined;
    return {
      ...assets,
      exists: async (path) => find(path) !== undefined || assets.exists(path),
      read: async (path) => find(path) ?? assets.read(path),
    };
  }
}

/** For files dragged from the Explorer. The window calls a remote file `vscode-remote:`, which here is `file:`. */
export function linksTo(addresses: readonly string[], document: vscode.Uri): string[] {
  return addresses.flatMap((address) => {
    const uri = vscode.Uri.parse(address);
    if (/^https?$/.test(uri.scheme)) return [];
    return linkTo(uri.scheme === 'vscode-remote' ? vscode.Uri.file(uri.path) : uri, document);
  });
}
