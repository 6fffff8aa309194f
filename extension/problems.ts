import * as vscode from 'vscode';
import { problemOf, type Problem } from '../core/model/check/problem';
import type { Schemas } from '../core/model/check/schema-errors';
import { checkOnThread, isLarge } from '../core/node/converter';
import { readSchemas } from '../core/node/schemas';
import { checkExpanded } from '../core/prefabs/check';
import { PROBLEM_FIXES } from '../kit/host/extension-points';
import { showFailure } from '../kit/host/messages';
import { distOf } from '../kit/host/page';
import type { SceneDocument } from '../kit/host/scene-document';
import { hasTextTab } from '../kit/host/text-view';
import { OWN_NAME } from '../kit/host/untitled';
import { whenQuiet } from '../kit/host/when-quiet';

/** Lists what is wrong with each open document in the Problems panel. */
export class Problems {
  private readonly collection = vscode.languages.createDiagnosticCollection('scenewright');
  private schemas: Promise<Schemas> | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.collection);
  }

  watch(document: SceneDocument): vscode.Disposable {
    const { uri } = document;
    let problems: Problem[] = [];

    const diagnosticOf = (problem: Problem) => toDiagnostic(problem, uri);
    const show = (): void => {
      const isDoubled = OWN_NAME.test(document.name) && hasTextTab(uri);
      const shown = problems.filter(({ fromSchema }) => !(isDoubled && fromSchema));
      this.collection.set(uri, shown.map(diagnosticOf));
    };
    const check = whenQuiet(
      (outdated) => this.problemsOf(document, outdated),
      (found) => {
        problems = found;
        show();
      },
      (error) => showFailure(document.name, error),
    );

    check.soon();
    return vscode.Disposable.from(
      check,
      document.onDidChange(check.soon),
      document.linksChanged.event(check.soon),
      vscode.window.tabGroups.onDidChangeTabs(show),
      { dispose: () => this.collection.delete(uri) },
    );
  }

  private async problemsOf(
    { expanded: file, unreadable, prefabs, isReadOnly }: SceneDocument,
    signal: AbortSignal,
  ): Promise<Problem[]> {
    if (isReadOnly || !file) return unreadable?.kind === 'broken' && !isReadOnly ? [problemOf(unreadable)] : [];
    this.schemas ??= readSchemas(this.context.asAbsolutePath('schemas'));
    const [schemas, assets, dist] = [await this.schemas, prefabs.assets, distOf(this.context).fsPath];
    return isLarge({ ...file.stored, format: file.format })
      ? checkOnThread(file.stored, schemas, { assets, dist, signal })
      : checkExpanded(file, schemas, assets);
  }
}

function toDiagnostic(problem: Problem, uri: vscode.Uri): vscode.Diagnostic {
  const [{ message, severity }, { start, end }] = [problem, problem.range];
  const range = new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1);
  const level = vscode.DiagnosticSeverity[severity === 'error' ? 'Error' : 'Warning'];
  // A click on the row opens the 3D editor, which has no lines to go to.
  const asText = { title: 'show in text', command: 'scenewright.openAsText', arguments: [uri.toString(), start] };
  const link = PROBLEM_FIXES.all.map((fixFor) => fixFor(problem, uri)).find(Boolean) ?? asText;
  const query = encodeURIComponent(JSON.stringify(link.arguments));
  const code = { value: link.title, target: vscode.Uri.from({ scheme: 'command', path: link.command, query }) };
  return Object.assign(new vscode.Diagnostic(range, message, level), { source: 'Scenewright', code });
}
