// Pylance and its relatives, which serve files on disk and not our tabs.
import * as vscode from 'vscode';
import { UserError } from '../../../core/errors';
import { showInfo } from '../../../kit/host/messages';
import { folderOf, readIfPresent, replaceFile } from '../../../kit/host/workspace-files';
import { EXTRA_PATHS, withExtraPath } from '../model/extra-paths';
import { openTextOf } from './scene-sources';

const { workspace, extensions, Uri } = vscode;

const OFFERED = 'hasOfferedPylanceSetUp';
const PYRIGHTS = ['ms-pyright.pyright', 'detachhead.basedpyright', 'anysphere.cursorpyright'];

export function hasOtherServer(): boolean {
  const isPylanceOff = /^(None|Jedi)$/.test(workspace.getConfiguration('python').get('languageServer', ''));
  return [...PYRIGHTS, ...(isPylanceOff ? [] : ['ms-python.vscode-pylance'])].some((id) => extensions.getExtension(id));
}

/** Offers the set-up once per workspace. The other server cannot resolve `import threepp` without it. */
export async function offerPylanceSetUp(context: vscode.ExtensionContext, file: vscode.Uri): Promise<void> {
  const paths: unknown = workspace.getConfiguration(undefined, file).get(EXTRA_PATHS);
  const isSetUp = Array.isArray(paths) && paths.includes(copyOf(context).fsPath);
  if (isSetUp || context.workspaceState.get(OFFERED) || !workspace.getWorkspaceFolder(file)) return;
  void context.workspaceState.update(OFFERED, true);
  const isWanted = await vscode.window.showInformationMessage(
    'Your Python extension needs the path of the threepp package to complete this script.',
    'Add to Workspace Settings',
  );
  if (isWanted) await vscode.commands.executeCommand('scenewright.setUpPylance');
}

/** The extension's own folder changes with each version, so settings point at a copy. */
const copyOf = ({ globalStorageUri }: vscode.ExtensionContext): vscode.Uri => Uri.joinPath(globalStorageUri, 'python');

async function copyLibrary(context: vscode.ExtensionContext): Promise<void> {
  const library = Uri.joinPath(context.extensionUri, 'dist', 'python', 'library');
  await workspace.fs.copy(library, Uri.file(copyOf(context).fsPath), { overwrite: true });
  await context.globalState.update('libraryCopiedFrom', library.toString());
}

/** Copies the library again after an update of the extension. */
export async function refreshLibraryCopy(context: vscode.ExtensionContext): Promise<void> {
  const from = context.globalState.get<string>('libraryCopiedFrom');
  if (from && !from.startsWith(`${context.extensionUri.toString()}/`)) await copyLibrary(context);
}

/** Edits the file, since the settings API refuses the keys of an extension that is not installed yet. */
export async function setUpPylance(context: vscode.ExtensionContext, scene: vscode.Uri | undefined): Promise<void> {
  const near = (scene && folderOf(scene)) ?? vscode.window.activeTextEditor?.document.uri;
  const folder = (near && workspace.getWorkspaceFolder(near)) ?? workspace.workspaceFolders?.[0];
  if (!folder) throw new UserError('Open a folder first. The path goes into its settings.');
  const file = Uri.joinPath(folder.uri, '.vscode', 'settings.json');
  if (openTextOf(file)?.isDirty) throw new UserError('.vscode/settings.json has unsaved edits. Save it and try again.');
  const onDisk = await readIfPresent(file);
  const [, mark = '', before = ''] = /^(\ufeff?)([^]*)/.exec(Buffer.from(onDisk ?? []).toString())!;
  const inherited = workspace.getConfiguration(undefined, folder).get(EXTRA_PATHS);
  const after = withExtraPath(before, copyOf(context).fsPath, Array.isArray(inherited) ? inherited : []);
  await copyLibrary(context);
  await workspace.fs.createDirectory(Uri.joinPath(file, '..'));
  if (after !== before && !(await replaceFile(file, onDisk, Buffer.from(mark + after))))
    throw new UserError('.vscode/settings.json changed just now, and was left alone. Try again.');
  showInfo(`The threepp package is listed under ${EXTRA_PATHS} in .vscode/settings.json.`);
}
