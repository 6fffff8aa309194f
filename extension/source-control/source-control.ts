// The commands that review, merge and set up git, and the tabs that they open.
import * as vscode from 'vscode';
import { messageOf, UserError } from '../../core/errors';
import { INDEX, type Repository } from '../../core/node/git';
import { refreshDriver } from '../../core/node/git-setup';
import { quickPick } from '../../kit/host/dialogs';
import { showWarning } from '../../kit/host/messages';
import { distOf } from '../../kit/host/page';
import { OWN_NAME } from '../../kit/host/untitled';
import type { Views } from '../../kit/host/views';
import { nameOf, sameUri } from '../../kit/host/workspace-files';
import { registerConflictLens } from './conflict-lens';
import { Conflicts, CONFLICTS, type StoredConflicts } from './conflicts';
import { followGitStatus } from './git-status';
import { replacePairedEditors } from './paired-editors';
import { pickVersion } from './pick-version';
import {
  fileIn,
  isUnmerged,
  repositoryOf,
  requireRepository,
  requireTrust,
  workspaceRepositories,
} from './repositories';
import { Review, REVIEW, type StoredVersions, type Versions } from './review';
import type { ReviewPage } from './review-page';
import { setUpGit } from './set-up-git';
import { TextDiffs } from './text-diffs';
import { versionAt, type Version } from './versions';

/** A row of Source Control. Only `resourceUri` is documented. */
interface ChangeRow {
  resourceUri: vscode.Uri;
  resourceGroupType?: number;
}
const STAGED_GROUP = 1;

type Target = vscode.Uri | ChangeRow | undefined;

export function registerSourceControl(views: Views): vscode.Disposable {
  const services = { views, texts: new TextDiffs() };
  const dist = distOf(views.extension).fsPath;
  const pages = new Set<ReviewPage>();
  const keep = (page: ReviewPage): void => {
    pages.add(page);
    page.panel.onDidDispose(() => pages.delete(page));
  };
  const newPanel = (type: string, column = vscode.ViewColumn.Active) =>
    vscode.window.createWebviewPanel(type, '', column, { retainContextWhenHidden: true });
  const pageFor = (file: vscode.Uri) => [...pages].filter((page) => sameUri(page.file, file));

  function review(versions: Versions, column?: vscode.ViewColumn): void {
    const page = pageFor(versions.right.file).find((one) => one instanceof Review);
    if (!page) return keep(new Review(newPanel(REVIEW, column), services, versions));
    page.compare(versions);
    page.panel.reveal();
  }

  function resolve(file: vscode.Uri): void {
    const page = pageFor(file).find((one) => one instanceof Conflicts);
    if (page) page.panel.reveal();
    else keep(new Conflicts(newPanel(CONFLICTS), services, { file: file.toString() }));
  }

  const inSight = (): vscode.Uri | undefined => {
    const text = vscode.window.activeTextEditor?.document.uri;
    const page = [...pages].find(({ panel }) => panel.active);
    return page?.file ?? (text && OWN_NAME.test(nameOf(text)) ? text : views.current?.document.uri);
  };
  const uriOf = (target: Target) => (target instanceof vscode.Uri ? target : target?.resourceUri);

  const commands: Record<string, (target: Target, selected?: unknown) => Promise<void>> = {
    async reviewChanges(target, selected) {
      const [first, second, ...more] = [selected].flat().filter((one) => one instanceof vscode.Uri);
      if (first && second && !more.length) return review({ left: versionAt(first), right: versionAt(second) });
      const uri =
        uriOf(target) ?? inSight() ?? (await chooseFile('has changed', (repository) => repository.changedNames()));
      if (uri) review(await versionsFor(uri, target instanceof vscode.Uri ? undefined : target));
    },
    async reviewAgainst(target) {
      const uri = uriOf(target) ?? inSight();
      if (!uri) throw new UserError('Open a scene or a world first.');
      const right = versionAt(uri);
      const left = await pickVersion(right.file, `Compare ${nameOf(uri)} with`);
      if (left) review({ left, right });
    },
    async resolveConflicts(target) {
      const uri = uriOf(target) ?? inSight();
      const file = uri && versionAt(uri).file;
      const repository = file && (await repositoryOf(file));
      const isMeant = target ?? (file && (await isUnmerged(repository, file)));
      const chosen = isMeant ? file : await chooseFile('has conflicts', (one) => one.unmergedNames(), repository);
      if (chosen) resolve(chosen);
    },
    setUpGit: () => setUpGit(dist, inSight() && versionAt(inSight()!).file),
  };

  const refreshed = new Set<string>();
  const refresh = async (repository: Repository | undefined): Promise<void> => {
    if (!repository || refreshed.has(repository.gitFolder)) return;
    refreshed.add(repository.gitFolder);
    await refreshDriver(repository, dist);
  };
  // Without git there is nothing to mark or to refresh, and a command says so.
  const quietly = (work: Promise<unknown>): void => void work.catch(() => {});
  quietly(workspaceRepositories().then((all) => Promise.all(all.map(refresh))));

  const restoring = <T>(type: string, restore: (panel: vscode.WebviewPanel, address: T) => ReviewPage) =>
    vscode.window.registerWebviewPanelSerializer(type, {
      deserializeWebviewPanel: (panel, state?: { address?: T }) =>
        Promise.resolve(state?.address ? keep(restore(panel, state.address)) : void panel.dispose()),
    });
  const parsed = ({ file, ref }: StoredVersions['left']): Version => ({ file: vscode.Uri.parse(file), ref });
  return vscode.Disposable.from(
    services.texts.registration,
    registerConflictLens(),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`scenewright.${name}`, (target: Target, selected?: unknown) =>
        run(uriOf(target) && target, selected).catch((error: unknown) => showWarning(messageOf(error))),
      ),
    ),
    restoring<StoredVersions>(
      REVIEW,
      (panel, { left, right }) => new Review(panel, services, { left: parsed(left), right: parsed(right) }),
    ),
    restoring<StoredConflicts>(CONFLICTS, (panel, state) => new Conflicts(panel, services, state)),
    views.onDidOpen((view) => quietly(followGitStatus(view, views).then(refresh))),
    replacePairedEditors(views, (old, current, column) =>
      review({ left: versionAt(old), right: versionAt(current) }, column),
    ),
  );
}

/** A row compares what Source Control does. An old version is compared with the working tree, and that with HEAD. */
async function versionsFor(uri: vscode.Uri, row: ChangeRow | undefined): Promise<Versions> {
  const version = versionAt(uri);
  const { file } = version;
  if (!/\.json$/i.test(file.path)) throw new UserError(`${nameOf(file)} is not a scene, a world or a prefab.`);
  const repository = await requireRepository(file);
  if (version.ref !== undefined) return { left: version, right: { file } };
  const head = { file, ref: 'HEAD' };
  if (row?.resourceGroupType === STAGED_GROUP) return { left: head, right: { file, ref: INDEX } };
  const [committed, staged] = await Promise.all(
    ['HEAD', INDEX].map((ref) => repository.blobOf(ref, repository.nameOf(file.fsPath))),
  );
  return { left: row && staged && staged !== committed ? { file, ref: INDEX } : head, right: { file } };
}

/** @param state Ends the sentence "No scene…". */
async function chooseFile(
  state: string,
  namesIn: (repository: Repository) => Promise<string[]>,
  only?: Repository,
): Promise<vscode.Uri | undefined> {
  requireTrust();
  const rows: { label: string; file: vscode.Uri }[] = [];
  for (const repository of only ? [only] : await workspaceRepositories()) {
    const files = (await namesIn(repository))
      .map((name) => fileIn(repository, name))
      .filter((file) => OWN_NAME.test(nameOf(file)));
    rows.push(...files.map((file) => ({ label: vscode.workspace.asRelativePath(file), file })));
  }
  if (!rows.length) throw new UserError(`No scene, world or prefab in this workspace ${state}.`);
  return (rows.length === 1 ? rows[0] : await quickPick(rows, { placeholder: 'Choose a file' }))?.file;
}
