// Definitions, references, renaming and the outline.
import * as vscode from 'vscode';
import type * as lsp from 'vscode-languageserver-protocol';
import type { Analysis } from './analysis';
import { rangeOf } from './diagnostics';
import { PYTHON } from './providers';

const WITH_DECLARATION = { includeDeclaration: true };

export function registerNavigation(analysis: Analysis): vscode.Disposable {
  const { languages } = vscode;
  const located = (places: lsp.Location[] | undefined) =>
    // No tab can show a file inside a wheel.
    places
      ?.filter(({ uri }) => !/\/wheels\/.*\.zip\//.test(uri))
      .map(({ uri, range }) => new vscode.Location(analysis.uriFor(uri), rangeOf(range)));

  /** Whether the symbol is defined in the user's scripts. Modules and names from packages cannot be renamed. */
  async function isOwn(text: vscode.TextDocument, position: vscode.Position): Promise<boolean> {
    const definitions = located(await analysis.ask('definition', text, position));
    return Boolean(definitions?.length && definitions.every(({ uri, range }) => analysis.has(uri) && !range.isEmpty));
  }

  const renaming: vscode.RenameProvider = {
    async prepareRename(text, position) {
      if (!analysis.subjectOf(text)?.serverUri) return undefined;
      if (!(await isOwn(text, position))) throw new Error('Only a name that your scripts define can be renamed.');
      return text.getWordRangeAtPosition(position);
    },
    // With no workspace, pyright's own rename stays in one file, and would break the scripts that import it.
    async provideRenameEdits(text, position, newName) {
      if (!(await isOwn(text, position))) return undefined;
      const edit = new vscode.WorkspaceEdit();
      const places = await analysis.ask<lsp.Location[]>('references', text, position, WITH_DECLARATION);
      for (const { uri, range } of located(places) ?? []) if (analysis.has(uri)) edit.replace(uri, range, newName);
      return edit;
    },
  };

  return vscode.Disposable.from(
    languages.registerRenameProvider(PYTHON, renaming),
    languages.registerDefinitionProvider(PYTHON, {
      provideDefinition: async (text, position) => located(await analysis.ask('definition', text, position)),
    }),
    languages.registerReferenceProvider(PYTHON, {
      provideReferences: async (text, position, { includeDeclaration }) =>
        located(await analysis.ask('references', text, position, { includeDeclaration })),
    }),
    languages.registerDocumentSymbolProvider(PYTHON, {
      provideDocumentSymbols: async (text) =>
        (await analysis.ask<lsp.DocumentSymbol[]>('documentSymbol', text))?.map(symbolOf),
    }),
  );
}

function symbolOf({ name, kind, range, selectionRange, children = [] }: lsp.DocumentSymbol): vscode.DocumentSymbol {
  const symbol = new vscode.DocumentSymbol(name, '', kind - 1, rangeOf(range), rangeOf(selectionRange));
  return Object.assign(symbol, { children: children.map(symbolOf) });
}
