import * as vscode from 'vscode';
import { checkFile } from '../core/check/check';
import { problemOf, type Problem } from '../core/check/problem';
import type { Schemas } from '../core/check/schema-faults';
import { readSchemas } from '../core/node/schemas';
import { showFailure } from './messages';
import type { SceneDocument } from './scene-document';
import { hasTextTab } from './text-view';
import { OWN_NAME } from './untitled';
import { assetsOf } from './workspace-files';

const QUIET_MILLISECONDS = 300;

/** Lists what is wrong with each open document in the Problems panel. */
export class Problems {
  private readonly collection = vscode.languages.createDiagnosticCollection('scenewright');
  private schemas: Promise<Schemas> | undefined;

  constructor(private readonly extensionUri: vscode.Uri) {}

  watch(document: SceneDocument): vscode.Disposable {
    const { uri } = document;
    let problems: Problem[] = [];
    let timer: NodeJS.Timeout | undefined;
    let latest: symbol | undefined;

    const show = (): void => {
      const isDoubled = OWN_NAME.test(document.name) && hasTextTab(uri);
      const shown = problems.filter(({ fromSchema }) => !(isDoubled && fromSchema));
      this.collection.set(
        uri,
        shown.map((problem) => diagnosticOf(problem, uri)),
      );
    };
    const check = async (run: symbol): Promise<void> => {
      const found = await this.problemsOf(document);
      if (run !== latest) return;
      problems = found;
      show();
    };
    const checkSoon = (): void => {
      clearTimeout(timer);
      const run = (latest = Symbol());
      timer = setTimeout(
        () => void check(run).catch((error: unknown) => showFailure(document.name, error)),
        QUIET_MILLISECONDS,
      );
    };

    checkSoon();
    const forget = (): void => {
      clearTimeout(timer);
      latest = undefined;
      this.collection.delete(uri);
    };
    return vscode.Disposable.from(
      document.onDidChange(checkSoon),
      document.linksChanged.event(checkSoon),
      vscode.window.tabGroups.onDidChangeTabs(show),
      {
        dispose: forget,
      },
    );
  }

  dispose(): void {
    this.collection.dispose();
  }

  private async problemsOf({ file, fault, uri, isReadOnly }: SceneDocument): Promise<Problem[]> {
    if (isReadOnly || !file) return fault?.kind === 'broken' && !isReadOnly ? [problemOf(fault)] : [];
    this.schemas ??= readSchemas(vscode.Uri.joinPath(this.extensionUri, 'schemas').fsPath);
    return checkFile(file, await this.schemas, assetsOf(uri));
  }
}

function diagnosticOf({ range: { start, end }, message, severity }: Problem, uri: vscode.Uri): vscode.Diagnostic {
  const range = new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1);
  const diagnostic = new vscode.Diagnostic(
    range,
    message,
    vscode.DiagnosticSeverity[severity === 'error' ? 'Error' : 'Warning'],
  );
  diagnostic.source = 'Scenewright';
  // A click on the row opens the 3D editor, which has no lines to go to.
  const target = vscode.Uri.from({
    scheme: 'command',
    path: 'scenewright.openAsText',
    query: encodeURIComponent(JSON.stringify([uri.toString(), start])),
  });
  diagnostic.code = { value: 'show in text', target };
  return diagnostic;
}
