// VS Code's workspace and its open documents, by the paths that the rest of the feature works with.
import * as vscode from 'vscode';
import { UNSEARCHED } from '../../../core/model/files/asset-kinds';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { anyCase, readWholeFile, resolveLink } from '../../../kit/host/workspace-files';
import type { Workspace } from '../node/files';

const { fs } = vscode.workspace;

export const openDocuments = new Set<SceneDocument>();

/** The files of one file system. */
export class HostWorkspace implements Workspace {
  /** @param anchor Any URI of that file system. */
  constructor(private readonly anchor: vscode.Uri) {}

  static around({ uri, name }: Pick<SceneDocument, 'uri' | 'name'>): HostWorkspace {
    return new HostWorkspace(resolveLink(name, uri) ?? vscode.Uri.file(name));
  }

  uriOf(file: string): vscode.Uri {
    const uri = vscode.Uri.file(file);
    return this.anchor.scheme === 'file' ? uri : this.anchor.with({ path: uri.path });
  }

  /** For an untitled document, the file that it would be in the folder where its links start. */
  pathOf({ uri, name }: SceneDocument): string {
    return (resolveLink(name, uri) ?? uri).fsPath;
  }

  /** Those that can be edited. */
  get documents(): SceneDocument[] {
    return [...openDocuments].filter(
      ({ uri, isReadOnly }) => !isReadOnly && (uri.scheme === 'untitled' || this.holds(uri)),
    );
  }

  holds({ scheme, authority }: vscode.Uri): boolean {
    return scheme === this.anchor.scheme && (scheme === 'file' || authority === this.anchor.authority);
  }

  isFile = async (file: string) => Boolean((await fs.stat(this.uriOf(file))).type & vscode.FileType.File);
  read = (file: string) => readWholeFile(this.uriOf(file));
  list = async (folder: string) => (await fs.readDirectory(this.uriOf(folder))).map(([name]) => name);
  show = (file: string) => vscode.workspace.asRelativePath(this.uriOf(file));

  async find(extensions?: readonly string[]): Promise<string[]> {
    const pattern = extensions ? `**/*.{${extensions.map(anyCase).join()}}` : '**/*';
    const found = await vscode.workspace.findFiles(pattern, UNSEARCHED);
    // An open document may lie outside the workspace.
    const open = extensions?.includes('json')
      ? this.documents.filter(({ isDeleted }) => !isDeleted).map(({ uri }) => uri)
      : [];
    return [...new Set([...found, ...open].filter((uri) => this.holds(uri)).map(({ fsPath }) => fsPath))].sort();
  }
}
