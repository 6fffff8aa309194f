import * as vscode from 'vscode';

export interface Example extends vscode.QuickPickItem {
  /** In media/examples. */
  file: string;
}

const FIRST: Example = {
  label: 'Tumble',
  file: 'tumble.scene.json',
  detail: 'A ball, a stack of crates and two short Python scripts.',
};

export const EXAMPLES: readonly Example[] = [FIRST];

/** The example that an untitled document with this name starts as. */
export const exampleNamed = (name: string): Example | undefined =>
  name.startsWith('Example-') ? FIRST : EXAMPLES.find(({ label }) => name.startsWith(`${label}-`));

/** @param label Saves asking. */
export async function chooseExample(label?: unknown): Promise<Example | undefined> {
  const named = EXAMPLES.find((example) => example.label === label);
  return named ?? vscode.window.showQuickPick(EXAMPLES, { title: 'Open Example', matchOnDetail: true });
}
