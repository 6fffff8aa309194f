import * as vscode from 'vscode';
import { LinkWatcher } from '../../../kit/host/link-watcher';
import { showFailure } from '../../../kit/host/messages';
import { distOf } from '../../../kit/host/page';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { whenQuiet } from '../../../kit/host/when-quiet';
import { Analysis } from './analysis';
import { registerNavigation } from './navigation';
import { OpenScenes } from './open-scenes';
import { offerPylanceSetUp, refreshLibraryCopy } from './other-servers';
import { registerProviders } from './providers';
import { sourcesOf } from './scene-sources';
import { registerScriptFiles } from './script-files';
import { ScriptTabs } from './script-tabs';
import { SCRIPT_SCHEME } from './script-uri';

/** Joins the parts that make a scene's Python editable. None of them runs it. */
export class Python {
  readonly tabs: ScriptTabs;
  private readonly scenes = new OpenScenes();
  readonly analysis: Analysis;
  private readonly scans = new Map<SceneDocument, () => void>();

  constructor(private readonly context: vscode.ExtensionContext) {
    const tabs = (this.tabs = new ScriptTabs(this.scenes, context.workspaceState));
    const analysis = (this.analysis = new Analysis(vscode.Uri.joinPath(distOf(context), 'python'), tabs));
    const { workspace } = vscode;
    const refreshFor = ({ languageId }: vscode.TextDocument): unknown => languageId === 'python' && analysis.refresh();
    const rescanAll = (): void => this.scans.forEach((rescan) => rescan());
    context.subscriptions.push(
      analysis,
      registerScriptFiles(tabs),
      registerProviders(analysis),
      registerNavigation(analysis),
      workspace.onDidChangeTextDocument(({ document }) => analysis.textChanged(document)),
      workspace.onDidOpenTextDocument(refreshFor),
      workspace.onDidCloseTextDocument(refreshFor),
      vscode.extensions.onDidChange(() => analysis.refresh()),
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('python.languageServer')) analysis.refresh();
        if (change.affectsConfiguration('scenewright.play.wheelFolder')) rescanAll();
      }),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        const subject = editor && analysis.subjectOf(editor.document);
        if (subject && !subject.serverUri) void offerPylanceSetUp(context, subject.uri);
      }),
      vscode.window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
        const texts = [...opened, ...closed].flatMap(({ input }) =>
          input instanceof vscode.TabInputText ? [input.uri] : [],
        );
        if (texts.length) analysis.refresh();
        // A source is listed under its tab's name for as long as it has a tab.
        if (texts.some(({ scheme }) => scheme === SCRIPT_SCHEME)) rescanAll();
      }),
    );
    analysis.refresh();
    refreshLibraryCopy(context).catch((error: unknown) => showFailure("Pylance's copy of threepp", error));
  }

  /** Keeps the document's sources analyzed until the result is disposed. */
  watch(document: SceneDocument): vscode.Disposable {
    const listed = this.scenes.add(document);
    if (document.isReadOnly) return listed;
    const scan = whenQuiet(
      () => sourcesOf(document, this.tabs, this.context.globalStorageUri),
      (found) => {
        files.watch(found.links);
        this.analysis.setScene(document, found);
      },
      (error) => showFailure(document.name, error),
    );
    const files: LinkWatcher = new LinkWatcher(document.uri, scan.soon);
    this.scans.set(document, scan.soon);
    scan.soon();
    const following = document.onDidChange((change) => {
      // The scan walks every node, and a move changes nothing that it finds.
      if (change === 'replaced' || change.some(({ path }) => path[0] !== 'matrix' && path[0] !== 'transform'))
        scan.soon();
    });
    return vscode.Disposable.from(listed, files, scan, following, {
      dispose: () => {
        this.scans.delete(document);
        this.analysis.setScene(document, undefined);
      },
    });
  }
}
