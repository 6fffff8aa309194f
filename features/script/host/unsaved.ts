// Play and generators run the text that is on screen, saved or not.
import type * as vscode from 'vscode';
import { toUtf8 } from '../../../core/document/bytes';
import type { AssetSource } from '../../../core/model/files/assets';
import { locateLink, openTextOf } from './scene-sources';

/** Reads a Python file from its tab, if that has unsaved changes. */
export function withUnsavedPython(assets: AssetSource, document: vscode.Uri): AssetSource {
  return {
    ...assets,
    async read(link) {
      const file = /\.py$/i.test(link) ? await locateLink(link, document) : undefined;
      const text = file && openTextOf(file);
      return text?.isDirty ? toUtf8(text.getText()) : assets.read(link);
    },
  };
}
