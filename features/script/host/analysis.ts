import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import type * as lsp from 'vscode-languageserver-protocol';
import { normalPath } from '../../../core/model/files/assets';
import { showWarning } from '../../../kit/host/messages';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { hasTextTab } from '../../../kit/host/text-view';
import { fileKeyOf } from '../../../kit/host/workspace-files';
import type { ScriptFailure } from '../model/calls';
import type { SourceContext } from '../model/lint';
import { committedSource } from '../model/sources';
import { diagnosticsOf } from './diagnostics';
import { hasOtherServer } from './other-servers';
import { Pyright } from './pyright';
import { stemOf, type SceneSources, type Source } from './scene-sources';
import type { ScriptTabs } from './script-tabs';
import { placeIn, SCRIPT_SCHEME } from './script-uri';

/** A file that imports `threepp.editor` is analyzed even while its scene is closed. */
const USES_EDITOR = /\bthreepp\.editor\b|^from threepp import .*\beditor\b/m;

/** A source as the user sees it now. */
export interface Subject extends Source, SourceContext {
  scenes: SceneDocument[];
  /** The URI that pyright knows it by. Absent where another extension's server handles it. */
  serverUri?: string;
}

/** Keeps pyright and the Problems panel up to date with all the Python in use. */
export class Analysis {
  readonly pyright: Pyright;
  private readonly collection = vscode.languages.createDiagnosticCollection('scenewright-python');
  private readonly scenes = new Map<SceneDocument, SceneSources>();
  /** The files that a scene has used, whose tabs stay served when it closes. */
  private readonly usedFiles = new Map<string, Source['role']>();
  private readonly found = new Map<string, lsp.Diagnostic[]>();
  private readonly shown = new Map<string, string>();
  /** Where scripts failed in each scene's last Play. */
  private readonly failures = new WeakMap<SceneDocument, ScriptFailure[]>();
  private subjects = new Map<string, Subject>();

  constructor(
    private readonly folder: vscode.Uri,
    private readonly tabs: ScriptTabs,
  ) {
    this.pyright = new Pyright(folder.fsPath, {
      diagnosed: (uri, diagnostics) => this.receive(vscode.Uri.parse(uri).toString(), diagnostics),
      gaveUp: () =>
        showWarning(
          'Python completion and type checks have stopped, because pyright keeps ending. Reload the window to try again.',
        ),
    });
  }

  setScene(document: SceneDocument, sources: SceneSources | undefined): void {
    if (sources) this.scenes.set(document, sources);
    else this.scenes.delete(document);
    this.pyright.setPackages([...new Set([...this.scenes.values()].flatMap(({ wheels }) => wheels))]);
    const files = sources?.sources.filter(({ link }) => link) ?? [];
    if (files.some(({ uri }) => !this.usedFiles.has(fileKeyOf(uri)))) this.pyright.lookForImportsAgain();
    for (const { uri, role } of files) this.usedFiles.set(fileKeyOf(uri), role);
    this.refresh();
  }

  setFailures(document: SceneDocument, failures: ScriptFailure[]): void {
    const earlier = this.failures.get(document) ?? [];
    const merged = failures.map((failure) => earlier.find(({ id }) => id === failure.id) ?? failure);
    this.failures.set(document, merged);
    this.refresh();
  }

  subjectOf(text: vscode.TextDocument): Subject | undefined {
    const known = this.subjects.get(fileKeyOf(text.uri));
    const isStale = known ? known.serverUri !== this.serverUriOf(known, true) : this.sourceInTab(text);
    if (isStale) this.refresh();
    return this.subjects.get(fileKeyOf(text.uri));
  }

  has(uri: vscode.Uri): boolean {
    return this.subjects.has(fileKeyOf(uri));
  }

  /** Sends a language server request about a text, if our pyright serves it. */
  async ask<R>(method: string, text: vscode.TextDocument, at?: vscode.Position, context?: object) {
    const uri = this.subjectOf(text)?.serverUri;
    const params = { textDocument: { uri }, position: at && { line: at.line, character: at.character }, context };
    return uri ? this.pyright.request<R>(`textDocument/${method}`, params) : undefined;
  }

  textChanged(text: vscode.TextDocument): void {
    const subject = this.subjectOf(text);
    if (!subject) return;
    subject.text = text.getText();
    this.update(subject);
  }

  refresh(): void {
    const before = this.subjects;
    this.subjects = this.gather();
    const served = new Set([...this.subjects.values()].map(({ serverUri }) => serverUri));
    for (const [key, { uri, serverUri }] of before) {
      if (!this.subjects.has(key) && this.shown.delete(key)) this.collection.delete(uri);
      if (!serverUri || served.has(serverUri)) continue;
      this.pyright.close(serverUri);
      this.found.delete(serverUri);
    }
    for (const subject of this.subjects.values()) this.update(subject);
  }

  /** The URI that the user knows a file of the server's by. */
  uriFor(serverUri: string): vscode.Uri {
    const uri = vscode.Uri.parse(serverUri);
    return [...this.subjects.values()].find((subject) => subject.serverUri === uri.toString())?.uri ?? uri;
  }

  dispose(): void {
    this.pyright.dispose();
    this.collection.dispose();
  }

  private gather(): Map<string, Subject> {
    const subjects = new Map<string, Subject>();
    const texts = new Map(vscode.workspace.textDocuments.map((text) => [fileKeyOf(text.uri), text]));
    const add = (source: Source, scene: SceneDocument | undefined): void => {
      const key = fileKeyOf(source.uri);
      const [earlier, text] = [subjects.get(key), texts.get(key)];
      const names = scene && this.scenes.get(scene)?.names;
      subjects.set(key, {
        ...source,
        text: text?.getText() ?? source.text,
        fileStem: source.uri.scheme === SCRIPT_SCHEME ? undefined : stemOf(source.uri.path),
        scenes: [...(earlier?.scenes ?? []), ...(scene ? [scene] : [])],
        nodeNames: earlier?.nodeNames && names ? new Set([...earlier.nodeNames, ...names]) : names,
        serverUri: this.serverUriOf(source, Boolean(text)),
      });
    };
    for (const [scene, { sources }] of this.scenes) for (const source of sources) add(source, scene);
    for (const [key, text] of texts) {
      const source = subjects.has(key) ? undefined : this.sourceInTab(text);
      if (source) add(source, this.tabs.sceneOf(text.uri));
    }
    return subjects;
  }

  /** For a tab that no open scene lists: a new script, or one whose scene is closed. */
  private sourceInTab(document: vscode.TextDocument): Source | undefined {
    const { uri, languageId } = document;
    if (languageId !== 'python' || !hasTextTab(uri)) return undefined;
    const text = document.getText();
    if (uri.scheme === SCRIPT_SCHEME)
      return { uri, text, role: placeIn(uri).key === 'scriptSource' ? 'script' : 'generator' };
    const role = this.usedFiles.get(fileKeyOf(uri)) ?? (USES_EDITOR.test(text) ? 'module' : undefined);
    return role && { uri, text, role };
  }

  /** What is not on disk gets a made-up path. Equal sources without a tab share one, and are checked once. */
  private serverUriOf({ uri, text }: Source, isOpen: boolean): string | undefined {
    if (uri.scheme !== SCRIPT_SCHEME && hasOtherServer()) return undefined;
    if (uri.scheme === 'file') return uri.toString();
    const name = createHash('sha256')
      .update(isOpen ? uri.toString() : text)
      .digest('hex')
      .slice(0, 20);
    return vscode.Uri.file(vscode.Uri.joinPath(this.folder, 'inline', `script_${name}.py`).fsPath).toString();
  }

  private receive(serverUri: string, diagnostics: lsp.Diagnostic[]): void {
    for (const subject of this.subjects.values()) {
      if (subject.serverUri !== serverUri) continue;
      this.found.set(serverUri, diagnostics);
      this.show(subject);
    }
  }

  private update(subject: Subject): void {
    if (subject.serverUri) this.pyright.setText(subject.serverUri, subject.text);
    this.show(subject);
  }

  /** A line number means nothing in another text, so a failure shows only until its source is edited. */
  private failuresIn({ scenes, node, link, role, text }: Subject): ScriptFailure[] {
    const isHere = ({ path, node: failed, isGenerator }: ScriptFailure): boolean =>
      path
        ? normalPath(path) === normalPath(link ?? '')
        : failed === node && role === (isGenerator ? 'generator' : 'script');
    return scenes
      .flatMap((scene) => this.failures.get(scene) ?? [])
      .filter((failure) => isHere(failure) && committedSource((failure.played ??= text)) === committedSource(text));
  }

  private show(subject: Subject): void {
    const diagnostics = diagnosticsOf(subject, this.found.get(subject.serverUri ?? '') ?? [], this.failuresIn(subject));
    const [key, summary] = [fileKeyOf(subject.uri), JSON.stringify(diagnostics)];
    if (summary !== (this.shown.get(key) ?? '[]')) this.collection.set(subject.uri, diagnostics);
    this.shown.set(key, summary);
  }
}
