import * as vscode from 'vscode';
import { sameBytes } from '../../core/document/bytes';
import { choose, quickPick } from './dialogs';
import { exists, readIfPresent } from './workspace-files';

const { fs } = vscode.workspace;

export interface Example extends vscode.QuickPickItem {
  /** The path in media/examples. */
  file: string;
  /** The folder of media/examples that the file is in, where it needs the other files there. */
  project?: string;
}

const FIRST: Example = {
  label: 'Tumble',
  file: 'tumble.scene.json',
  detail: 'A ball, a stack of crates and two short Python scripts.',
};

const EXAMPLES: readonly Example[] = [
  FIRST,
  {
    label: 'Hover Arena',
    file: 'hover-arena.scene.json',
    detail: 'A drone to fly through five rings: forces, an IMU, a lidar, triggers and a generated arena.',
  },
  {
    label: 'Timber Yard',
    file: 'timber-yard.scene.json',
    detail: 'A sawmill that runs itself: a conveyor, driven and breakable joints, sensors and coroutines.',
  },
  {
    label: 'Pick and Place',
    file: 'pick-and-place.scene.json',
    project: 'pick-and-place',
    detail: 'A robot arm that finds a box with a depth sensor, grips it by feel, weighs it and sets it down.',
  },
  {
    label: 'Lantern Isle',
    file: 'assets/worlds/lantern_isle.world.json',
    project: 'lantern-isle',
    detail: 'A Bloom world to walk through, with painted terrain, a river, the sea and a village.',
  },
];

/** The example that an untitled document with this name starts as. */
export const exampleNamed = (name: string): Example | undefined =>
  name.startsWith('Example-') ? FIRST : EXAMPLES.find(({ label, project }) => !project && name.startsWith(`${label}-`));

/** @param label If it names an example, no Quick Pick is shown. */
export async function chooseExample(label?: unknown): Promise<Example | undefined> {
  const named = EXAMPLES.find((example) => example.label === label);
  return named ?? quickPick(EXAMPLES, { title: 'Open Example', matchOnDetail: true });
}

/**
 * The extension's own folder is no place for edits, so a project is copied to its storage. No copy is ever replaced.
 * @returns Nothing, if the user cancels.
 */
export async function copyOfProject(
  project: string,
  context: vscode.ExtensionContext,
): Promise<vscode.Uri | undefined> {
  const original = vscode.Uri.joinPath(context.extensionUri, 'media', 'examples', project);
  const examples = vscode.Uri.joinPath(vscode.Uri.file(context.globalStorageUri.fsPath), 'examples');
  const edited: vscode.Uri[] = [];
  let fresh = vscode.Uri.joinPath(examples, project);
  while ((await exists(fresh)) && !(await holdsAllOf(original, fresh)))
    fresh = vscode.Uri.joinPath(examples, `${project}-${edited.push(fresh) + 1}`);
  const choices = [
    ...edited.map((uri) => ({ uri, label: 'Open My Copy', description: uri.fsPath })).reverse(),
    { uri: fresh, label: 'Start a Fresh Copy', description: 'Yours stays where it is' },
  ];
  const copy = edited.length ? choices[(await choose('You have changed this example', choices)) ?? -1]?.uri : fresh;
  if (copy && !(await exists(copy))) await fs.copy(original, copy);
  return copy;
}

/** Whether each file of `original` is in `copy`, unchanged. */
async function holdsAllOf(original: vscode.Uri, copy: vscode.Uri): Promise<boolean> {
  for (const [name, type] of await fs.readDirectory(original)) {
    const [own, theirs] = [vscode.Uri.joinPath(original, name), vscode.Uri.joinPath(copy, name)];
    const isSame =
      type === vscode.FileType.Directory
        ? await holdsAllOf(own, theirs)
        : sameBytes(await fs.readFile(own), (await readIfPresent(theirs)) ?? new Uint8Array());
    if (!isSame) return false;
  }
  return true;
}
