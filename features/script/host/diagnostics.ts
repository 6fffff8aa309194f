import * as vscode from 'vscode';
import type * as lsp from 'vscode-languageserver-protocol';
import { warningsFor, type Span } from '../model/lint';
import type { ScriptFailure } from '../model/calls';
import type { Subject } from './analysis';

const { Error, Warning } = vscode.DiagnosticSeverity;

export const rangeOf = ({ start, end }: lsp.Range): vscode.Range =>
  new vscode.Range(start.line, start.character, end.line, end.character);

export function rangeIn(text: string, { start, end }: Span): vscode.Range {
  const positionAt = (offset: number): vscode.Position => {
    const lines = text.slice(0, offset).split('\n');
    return new vscode.Position(lines.length - 1, lines.at(-1)!.length);
  };
  return new vscode.Range(positionAt(start), positionAt(end));
}

/** Pyright's diagnostics, our own warnings, and the failures of the last run. */
export function diagnosticsOf(subject: Subject, found: lsp.Diagnostic[], failures: ScriptFailure[]) {
  const made = (source: string, range: vscode.Range, message: string, severity: number, code?: string | number) =>
    Object.assign(new vscode.Diagnostic(range, message, severity), { source, code });
  const { text } = subject;
  return [
    ...found.map(({ range, message, severity = 1, code }) =>
      made('Pyright', rangeOf(range), typeof message === 'string' ? message : message.value, severity - 1, code),
    ),
    ...warningsFor(text, subject).map((warning) =>
      made('Scenewright', rangeIn(text, warning), warning.message, Warning),
    ),
    ...failures.map(({ line, message }) => {
      const content = text.split(/\r?\n/)[line - 1] ?? '';
      const range = new vscode.Range(line - 1, content.length - content.trimStart().length, line - 1, content.length);
      return made(subject.role === 'generator' ? 'Regenerate' : 'Play', range, message, Error);
    }),
  ];
}
