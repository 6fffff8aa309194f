import * as vscode from 'vscode';
import { UserError } from '../../../core/errors';
import { PROJECT_FILE, projectValue, refsIn } from '../../../core/model/world-format/project';
import { choose } from '../../../kit/host/dialogs';
import { escapeIcons } from '../../../kit/host/messages';
import {
  isAtItsAnchor,
  projectAround,
  uriIn,
  workspaceProjects,
  type FoundProject,
} from '../../../kit/host/project-files';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { EDITOR, openUntitled } from '../../../kit/host/untitled';
import type { Views } from '../../../kit/host/views';
import { assetsOf, exists, nameOf, sameUri } from '../../../kit/host/workspace-files';
import { PLAYTEST_FILE } from '../model/playtest';

const RECENT_KEY = 'recentWorlds';
const MAX_RECENT = 12;

type Recent = [uri: string, project: string][];

interface WorldChoice {
  label: string;
  description?: string;
  section: string;
  open(): unknown;
}

const openWorld = (uri: vscode.Uri) => vscode.commands.executeCommand('vscode.openWith', uri, EDITOR);

function titleOf(project: FoundProject): string {
  const gameId = projectValue(project, 'gameId');
  return project.hasFile ? projectValue(project, 'name') + (gameId && ` (${gameId})`) : 'No project';
}

function defaultWorldOf(project: FoundProject): vscode.Uri | undefined {
  const name = projectValue(project, 'defaultWorld');
  return name ? uriIn(project, `${projectValue(project, 'worldsDir')}/${name}`) : undefined;
}

/** Gets the user from one world to another: by project, by what was open lately, or to a new one. */
export class WorldSwitcher {
  private readonly status = vscode.window.createStatusBarItem('project', vscode.StatusBarAlignment.Left);
  private shown: SceneDocument | undefined;
  private following: vscode.Disposable | undefined;

  constructor(private readonly views: Views) {
    Object.assign(this.status, { name: 'Bloom Project', tooltip: 'Switch World', command: 'scenewright.switchWorld' });
    views.onDidChange(() => {
      const document = views.current?.document;
      const shown = document?.file && document.file.format.kind !== 'scene' ? document : undefined;
      if (shown === this.shown) return;
      this.shown = shown;
      this.following?.dispose();
      this.following = shown?.linksChanged.event(() => void this.showProject());
      void this.showProject();
    });
  }

  dispose(): void {
    this.following?.dispose();
    this.status.dispose();
  }

  /** In the project that is open, so that it has that project's models from the start. */
  async newWorld(given?: FoundProject): Promise<void> {
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
    const anchor = this.shown?.uri ?? (folder && vscode.Uri.joinPath(folder, PROJECT_FILE));
    const project = given ?? (anchor && (await projectAround(anchor)));
    const worlds = project?.hasFile ? uriIn(project, projectValue(project, 'worldsDir')) : undefined;
    await openUntitled('Untitled', 'world', worlds);
  }

  async switchWorld(given?: FoundProject): Promise<void> {
    const own = given ?? (this.shown && (await projectAround(this.shown.uri)));
    const projects = own ? [own] : await workspaceProjects();
    const worlds = (await Promise.all(projects.map((project) => this.worldsOf(project)))).flat();
    const choices: WorldChoice[] = [
      ...worlds,
      ...(await this.recentChoices(worlds.map(({ uri }) => uri))),
      { label: 'New World', section: '', open: () => this.newWorld(projects.length === 1 ? projects[0] : undefined) },
      { label: 'Open Project…', section: '', open: () => this.openProject() },
    ];
    await choices[(await choose('Choose a world', choices)) ?? -1]?.open();
  }

  /** Shows its default world, or else asks which. */
  async openProject(given?: vscode.Uri): Promise<void> {
    const filters = { [PROJECT_FILE]: ['json'] };
    const defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri;
    const file = given ?? (await vscode.window.showOpenDialog({ title: 'Open Project', filters, defaultUri }))?.[0];
    if (!file) return;
    const project = await projectAround(file);
    if (!isAtItsAnchor(project)) throw new UserError(`A project's file is called ${PROJECT_FILE}. Choose that.`);
    const world = defaultWorldOf(project);
    await (world && (await exists(world)) ? openWorld(world) : this.switchWorld(project));
  }

  private async worldsOf(project: FoundProject): Promise<(WorldChoice & { uri: vscode.Uri })[]> {
    const refs = await refsIn(assetsOf(project.anchor), project, 'worldsDir', /\.world\.json$/i);
    const first = refs.length ? defaultWorldOf(project) : undefined;
    return refs
      .map((ref) => uriIn(project, ref))
      .filter((uri) => nameOf(uri) !== PLAYTEST_FILE)
      .map((uri) => {
        const marks = [first && sameUri(uri, first) && 'default', this.shown && sameUri(uri, this.shown.uri) && 'open'];
        const description = marks.filter(Boolean).join(', ');
        return { uri, label: nameOf(uri), description, section: titleOf(project), open: () => openWorld(uri) };
      });
  }

  private get recent(): Recent {
    return this.views.extension.globalState.get<Recent>(RECENT_KEY, []);
  }

  private async recentChoices(listed: readonly vscode.Uri[]): Promise<WorldChoice[]> {
    const choices = this.recent.map(async ([address, project]): Promise<WorldChoice[]> => {
      const uri = vscode.Uri.parse(address);
      if (listed.some((other) => sameUri(other, uri)) || !(await exists(uri))) return [];
      const description = `${project} · ${vscode.workspace.asRelativePath(vscode.Uri.joinPath(uri, '..'))}`;
      return [{ label: nameOf(uri), description, section: 'Recent', open: () => openWorld(uri) }];
    });
    return (await Promise.all(choices)).flat();
  }

  private async showProject(): Promise<void> {
    const document = this.shown;
    if (!document) return this.status.hide();
    const title = titleOf(await projectAround(document.uri));
    if (document !== this.shown) return;
    this.status.text = `$(globe) ${escapeIcons(title)}`;
    this.status.show();
    if (document.file?.format.kind !== 'world' || document.isReadOnly || document.uri.scheme === 'untitled') return;
    const address = document.uri.toString();
    const recent = [[address, title], ...this.recent.filter(([other]) => other !== address)];
    await this.views.extension.globalState.update(RECENT_KEY, recent.slice(0, MAX_RECENT));
  }
}
