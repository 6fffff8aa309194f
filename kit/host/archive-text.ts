// Open as Text for an archive: its scene.json, read-only. A text editor would damage the zip itself.
import * as vscode from 'vscode';
import { SCENE_ENTRY } from '../../core/archive/names';
import { decodeFile } from '../../core/document/encoding';
import { UserError } from '../../core/errors';
import { openZipAt, type ArchiveDocument } from './archives';
import { nameOf } from './workspace-files';

const SCHEME = 'scenewright-archive';
const CLOSED = 'The archive is not open. Open it, and choose Open as Text.';

const changed = new vscode.EventEmitter<vscode.Uri>();
const followed = new WeakSet<ArchiveDocument>();

export const isArchiveText = ({ scheme }: vscode.Uri): boolean => scheme === SCHEME;

/** The name is not one that opens in 3D. */
export function textUriOf(document: ArchiveDocument): vscode.Uri {
  const { uri, archive } = document;
  if (!archive) throw new UserError(`${nameOf(uri)} is a zip that cannot be read, so it has no text to show.`);
  const text = vscode.Uri.from({ scheme: SCHEME, path: `/${nameOf(uri)} › ${SCENE_ENTRY}`, query: uri.toString() });
  if (!followed.has(document)) document.onDidChange(() => changed.fire(text));
  followed.add(document);
  // A tab from an earlier opening of the archive has old text.
  changed.fire(text);
  return text;
}

export function registerArchiveText(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    onDidChange: changed.event,
    provideTextDocumentContent({ query }) {
      const document = openZipAt(vscode.Uri.parse(query));
      return document?.archive ? decodeFile(document.text()).text : CLOSED;
    },
  });
}
