import * as vscode from 'vscode';
import { decodeFile } from '../../../core/document/encoding';
import type { ScriptTabs } from './script-tabs';
import { SCRIPT_SCHEME } from './script-uri';

/** Presents the sources in scenes as files, which makes their tabs ordinary ones. */
export function registerScriptFiles(tabs: ScriptTabs): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  const refuse = (): never => {
    throw vscode.FileSystemError.NoPermissions(
      'This script is part of a scene. Use "Scenewright: Move Script to File".',
    );
  };
  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: changed.event,
    watch: () => vscode.Disposable.from(),
    async stat(uri) {
      if (uri.path.split('/').length < 3) return { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 };
      const { text, modified, isReadOnly } = await tabs.read(uri);
      const permissions = isReadOnly ? vscode.FilePermission.Readonly : undefined;
      return { type: vscode.FileType.File, ctime: 0, mtime: modified, size: Buffer.byteLength(text), permissions };
    },
    readFile: async (uri) => Buffer.from((await tabs.read(uri)).text),
    writeFile: (uri, bytes) => tabs.write(uri, decodeFile(bytes).text),
    readDirectory: () => [],
    createDirectory: refuse,
    delete: refuse,
    rename: refuse,
  };
  const { workspace } = vscode;
  return vscode.Disposable.from(
    workspace.registerFileSystemProvider(SCRIPT_SCHEME, provider, { isCaseSensitive: true }),
    tabs.onDidChange((uri) => changed.fire([{ type: vscode.FileChangeType.Changed, uri }])),
    workspace.onWillSaveTextDocument((event) => {
      if (event.document.uri.scheme === SCRIPT_SCHEME) event.waitUntil(Promise.resolve(asCommitted(event.document)));
    }),
    workspace.onDidCloseTextDocument(({ uri }) => tabs.forget(uri)),
    workspace.onDidRenameFiles(({ files }) => files.forEach(({ oldUri, newUri }) => tabs.sceneMoved(oldUri, newUri))),
  );
}

/** Converts tabs to spaces and line endings to LF, so that the tab shows what the scene is about to store. */
function asCommitted(document: vscode.TextDocument): vscode.TextEdit[] {
  const edits = [...document.getText().matchAll(/\t/g)].map(({ index }) =>
    vscode.TextEdit.replace(new vscode.Range(document.positionAt(index), document.positionAt(index + 1)), '    '),
  );
  return document.eol === vscode.EndOfLine.LF ? edits : [...edits, vscode.TextEdit.setEndOfLine(vscode.EndOfLine.LF)];
}
