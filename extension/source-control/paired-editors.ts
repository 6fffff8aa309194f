// Older VS Code opens a diff of two scenes as two whole editors in one tab. Nothing names that tab's two files, so
// it is known by its signs: two editors in sight in one column, under a tab of no known kind.
import * as vscode from 'vscode';
import type { SceneView } from '../../kit/host/scene-view';
import { groupAt, syncTabs } from '../../kit/host/text-view';
import type { Views } from '../../kit/host/views';

/** @param review Opens the review that takes that tab's place. */
export function replacePairedEditors(
  views: Views,
  review: (old: vscode.Uri, current: vscode.Uri, column: vscode.ViewColumn) => void,
): vscode.Disposable {
  /** In the order of their opening, which puts the old side last. */
  let recent: SceneView[] = [];
  const look = (): void => {
    const [first, second] = recent;
    const column = first?.panel.viewColumn;
    if (!column || !second || second.panel.viewColumn !== column || !recent.every(({ panel }) => panel.visible)) return;
    const active = groupAt(column)?.activeTab;
    if (!active || active.input !== undefined) return;
    const { label } = active;
    recent = [];
    const [current, old] = [first.document.uri, second.document.uri];
    if (current.scheme === 'git' && old.scheme === 'file') review(current, old, column);
    else review(old, current, column);
    // An earlier Tab object can no longer be closed.
    void syncTabs().then(() => {
      const tab = groupAt(column)?.tabs.find((each) => each.input === undefined && each.label === label);
      return tab && vscode.window.tabGroups.close(tab, true);
    });
  };
  return vscode.Disposable.from(
    views.onDidOpen((view) => {
      recent = [...recent.slice(-1), view];
      view.panel.onDidChangeViewState(look);
      view.panel.onDidDispose(() => (recent = recent.filter((other) => other !== view)));
      look();
    }),
    vscode.window.tabGroups.onDidChangeTabs(look),
  );
}
