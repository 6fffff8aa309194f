import * as vscode from 'vscode';
import { decodeFile } from '../../core/document/encoding';

const SCHEME = 'scenewright-version';

/** Read-only texts, for VS Code's own diff editor. */
export class TextDiffs {
  private readonly texts = new Map<string, string>();
  private count = 0;
  readonly registration = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) =>
        this.texts.get(query) ?? 'This text is gone. Open it again from the review.',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.texts.delete(uri.query)),
  );

  /** @param name Its extension sets the language mode. */
  uriFor(name: string, text: string): vscode.Uri {
    const query = `${Date.now()}-${this.count++}`;
    this.texts.set(query, text);
    return vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query });
  }

  /** A copy of a scene, under a name that opens as JSON and not in 3D. */
  jsonUriFor(bytes: Uint8Array | undefined): vscode.Uri {
    return this.uriFor('version.json', bytes ? decodeFile(bytes).text : '');
  }

  async show(old: vscode.Uri, current: vscode.Uri, title: string, options?: vscode.TextDocumentShowOptions) {
    await vscode.commands.executeCommand('vscode.diff', old, current, title, { preview: true, ...options });
  }
}
