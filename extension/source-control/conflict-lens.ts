// A click on a row under Merge Changes always opens the text editor, so the way to Resolve Conflicts must be in the text.
import * as vscode from 'vscode';
import { getOrInsert } from '../../core/collections';
import { OWN_NAME } from '../../kit/host/untitled';
import { nameOf } from '../../kit/host/workspace-files';
import { isUnmerged, repositoryOf, watchRepository } from './repositories';

/** Shows a link above the first line of a scene that git is waiting to have merged. */
export function registerConflictLens(): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const refresh = (): void => changed.fire();
  const watchers = new Map<string, vscode.Disposable>();
  const provider = vscode.languages.registerCodeLensProvider(
    { scheme: 'file', language: 'json' },
    {
      onDidChangeCodeLenses: changed.event,
      async provideCodeLenses({ uri }) {
        // Without git there is nothing to resolve.
        const repository = OWN_NAME.test(nameOf(uri)) && (await repositoryOf(uri).catch(() => undefined));
        if (!repository) return [];
        getOrInsert(watchers, repository.root, () => watchRepository(repository, refresh));
        if (!(await isUnmerged(repository, uri))) return [];
        const title = '$(git-merge) Resolve Conflicts in 3D';
        const command = { title, command: 'scenewright.resolveConflicts', arguments: [uri] };
        return [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)];
      },
    },
  );
  return new vscode.Disposable(() => void vscode.Disposable.from(provider, changed, ...watchers.values()).dispose());
}
