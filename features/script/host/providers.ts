// Completion, hover, signature help and quick fixes.
import * as vscode from 'vscode';
import type * as lsp from 'vscode-languageserver-protocol';
import { argumentAt, KEY_NAMES, warningsFor } from '../model/lint';
import { escaped } from '../model/python-text';
import type { Analysis } from './analysis';
import { rangeIn, rangeOf } from './diagnostics';

export const PYTHON = { language: 'python' };

const markdownOf = (text: string | lsp.MarkupContent | undefined) =>
  typeof text === 'object' ? new vscode.MarkdownString(text.value) : text;

export function registerProviders(analysis: Analysis): vscode.Disposable {
  const { languages } = vscode;
  const originals = new WeakMap<vscode.CompletionItem, lsp.CompletionItem>();

  function completionOf(original: lsp.CompletionItem): vscode.CompletionItem {
    const { label, kind = 1, sortText, filterText, detail, insertText, textEdit } = original;
    const item = Object.assign(new vscode.CompletionItem(label, kind - 1), { sortText, filterText, detail });
    item.insertText = textEdit?.newText ?? insertText;
    if (textEdit && 'range' in textEdit) item.range = rangeOf(textEdit.range);
    originals.set(item, original);
    return item;
  }

  const completions: vscode.CompletionItemProvider = {
    async provideCompletionItems(text, position, _token, { triggerKind, triggerCharacter }) {
      const subject = analysis.subjectOf(text);
      const argument = subject && argumentAt(text.getText(), text.offsetAt(position));
      if (argument) {
        const range = rangeIn(text.getText(), argument);
        return (argument.takes === 'key' ? KEY_NAMES : [...(subject.nodeNames ?? [])]).map((label, i) => {
          const insertText = escaped(label, argument.quote);
          // Named keys before letters, and nodes as in the hierarchy.
          const sortText = String(i).padStart(8, '0');
          return { label, range, insertText, sortText, kind: vscode.CompletionItemKind.Value };
        });
      }
      const context = { triggerKind: triggerKind + 1, triggerCharacter };
      const list = await analysis.ask<lsp.CompletionList>('completion', text, position, context);
      return list && new vscode.CompletionList(list.items.map(completionOf), list.isIncomplete);
    },
    async resolveCompletionItem(item) {
      const original = originals.get(item);
      const resolved =
        original && (await analysis.pyright.request<lsp.CompletionItem>('completionItem/resolve', original));
      return Object.assign(item, { documentation: markdownOf(resolved?.documentation) });
    },
  };

  const signatures: vscode.SignatureHelpProvider = {
    async provideSignatureHelp(text, position) {
      const help = await analysis.ask<lsp.SignatureHelp>('signatureHelp', text, position);
      if (!help) return undefined;
      return {
        activeSignature: help.activeSignature ?? 0,
        activeParameter: help.activeParameter ?? 0,
        signatures: help.signatures.map(({ label, documentation, parameters = [], activeParameter }) => ({
          label,
          documentation: markdownOf(documentation),
          activeParameter: activeParameter ?? undefined,
          parameters: parameters.map((each) => ({ label: each.label, documentation: markdownOf(each.documentation) })),
        })),
      };
    },
  };

  const fixes: vscode.CodeActionProvider = {
    provideCodeActions(text, cursor) {
      const subject = analysis.subjectOf(text);
      return (subject ? warningsFor(subject.text, subject) : []).flatMap(({ fix, ...span }) => {
        const range = rangeIn(text.getText(), span);
        if (!fix || !range.intersection(cursor)) return [];
        const edit = new vscode.WorkspaceEdit();
        edit.replace(text.uri, range, fix);
        return [{ title: `Change to ${fix}`, kind: vscode.CodeActionKind.QuickFix, isPreferred: true, edit }];
      });
    },
  };

  return vscode.Disposable.from(
    languages.registerCompletionItemProvider(PYTHON, completions, '.', '"', "'", '['),
    languages.registerSignatureHelpProvider(PYTHON, signatures, '(', ','),
    languages.registerCodeActionsProvider(PYTHON, fixes, { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] }),
    languages.registerHoverProvider(PYTHON, {
      async provideHover(text, position) {
        const hover = await analysis.ask<{ contents: lsp.MarkupContent; range?: lsp.Range }>('hover', text, position);
        return hover && new vscode.Hover(markdownOf(hover.contents)!, hover.range && rangeOf(hover.range));
      },
    }),
  );
}
