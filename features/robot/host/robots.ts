// Importing a robot: its questions, and the workspace's ROS packages.
import * as vscode from 'vscode';
import { asObject, asString, type JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { messageOf, UserError } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import { nodeFor } from '../../../core/model/nodes/format';
import { describeModel } from '../../../core/node/converter';
import { importWithProgress } from '../../../kit/host/conversions';
import { choose, pickFile } from '../../../kit/host/dialogs';
import { plain, showInfo } from '../../../kit/host/messages';
import type { SceneView } from '../../../kit/host/scene-view';
import { folderOf, linkTo } from '../../../kit/host/workspace-files';
import { DROPPED_FOLDER } from '../../../protocol/editor';
import type { FoundTable } from '../model/calls';
import type { RobotDescription } from '../model/description';
import { tableByNames } from '../model/new-table';
import { reimportIntent } from '../model/reimport';
import { argumentNeededBy, argumentsOf, type Arguments, type RobotOptions } from '../model/urdf/arguments';

const MAX_PACKAGES = 2000;

/** What to insert. Nothing, if the user cancels. */
export async function importedRobot(view: SceneView, link: string): Promise<JsonObject | undefined> {
  const choice = await choose(`Which way is up in ${fileNameOf(link)}?`, [
    { label: 'Z is up', description: 'As in ROS. The robot is turned to stand upright' },
    { label: 'Y is up', description: 'As in this scene. The robot keeps its axes' },
  ]);
  return choice === undefined ? undefined : readRobot(view, link, { isUpright: choice === 0 }, link);
}

/** @param changed Arguments to use in place of the stored ones. */
export async function reimportRobot(
  view: SceneView,
  handle: Handle,
  changed: Arguments,
  asksForFile: boolean,
): Promise<void> {
  const { link, given } = sourceOf(view, handle);
  const isThere = link && !asksForFile && (await view.surroundings.assets.exists(link));
  const file = isThere ? link : await pickFile(view.document.uri, 'Re-import Robot', 'Robots', ['urdf', 'xacro']);
  const content = file && (await readRobot(view, file, { arguments: { ...given, ...changed } }, isThere ? '' : file));
  if (!content) return;
  const intent = await reimportIntent(handle, content);
  const { revision } = view.document;
  view.apply([intent]);
  if (view.document.revision === revision) showInfo(`The robot already matches ${fileNameOf(file)}.`);
}

/** For a robot that has only the `urdf` reference. */
export async function findJointTable(view: SceneView, handle: Handle): Promise<FoundTable> {
  const { link, given } = sourceOf(view, handle);
  try {
    const robot = { arguments: given, ...(await foldersAround(view.document.uri)) };
    const description = await describeModel<RobotDescription>(link, { ...view.surroundings, importing: robot });
    const format = view.document.format!;
    return { table: tableByNames(format, nodeFor(format, handle), description) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function sourceOf({ document }: SceneView, handle: Handle): { link: string; given: Arguments } {
  if (!document.format) throw new UserError('The file cannot be read.');
  const entries = entriesOf(document.format, nodeFor(document.format, handle));
  return { link: asString(entries('urdf')), given: argumentsOf(entries) };
}

/** The workspace's folder stands for the shell's. */
async function foldersAround(document: vscode.Uri): Promise<RobotOptions> {
  const manifests = await vscode.workspace.findFiles('**/package.xml', '**/{node_modules,build,.git}/**', MAX_PACKAGES);
  const folders = manifests.map((uri) => linkTo(vscode.Uri.joinPath(uri, '..'), document) || '.');
  // A package's source comes before the copy that a build has installed.
  const rank = (folder: string): number => Number(/(^|\/)(install|devel)\//.test(folder));
  const workspace = vscode.workspace.getWorkspaceFolder(folderOf(document) ?? document);
  return {
    packageRoots: [...folders.sort().sort((a, b) => rank(a) - rank(b)), '.'],
    workingFolder: workspace && linkTo(workspace.uri, document),
  };
}

/** @param chosen The link again, if the user and not the scene named it. */
async function readRobot(
  view: SceneView,
  link: string,
  options: RobotOptions,
  chosen: string,
): Promise<JsonObject | undefined> {
  const robot = { ...options, ...(await foldersAround(view.document.uri)) };
  try {
    const content = await importWithProgress(view, link, chosen, robot);
    if (content && link.startsWith(DROPPED_FOLDER)) delete asObject(asObject(content.object).userData).urdf;
    return content;
  } catch (error) {
    const name = argumentNeededBy(messageOf(error));
    if (name === undefined) throw error;
    const prompt = plain(`${fileNameOf(link)} has no default for the argument "${name}".`);
    const value = await vscode.window.showInputBox({ title: 'Xacro Argument', prompt, ignoreFocusOut: true });
    return value === undefined
      ? undefined
      : readRobot(view, link, { ...options, arguments: { ...options.arguments, [name]: value } }, chosen);
  }
}
