import * as vscode from 'vscode';

export interface Example extends vscode.QuickPickItem {
  /** In media/examples. */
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

/** @param label Saves asking. */
export async function chooseExample(label?: unknown): Promise<Example | undefined> {
  const named = EXAMPLES.find((example) => example.label === label);
  return named ?? vscode.window.showQuickPick(EXAMPLES, { title: 'Open Example', matchOnDetail: true });
}

/** The extension's own folder is no place for edits, so a project is copied to its storage. An earlier copy is kept. */
export async function copyOfProject(project: string, context: vscode.ExtensionContext): Promise<vscode.Uri> {
  const { fs } = vscode.workspace;
  const examples = vscode.Uri.joinPath(vscode.Uri.file(context.globalStorageUri.fsPath), 'examples');
  const copy = vscode.Uri.joinPath(examples, project);
  await fs.createDirectory(examples);
  if (!(await fs.readDirectory(examples)).some(([name]) => name === project))
    await fs.copy(vscode.Uri.joinPath(context.extensionUri, 'media', 'examples', project), copy);
  return copy;
}
