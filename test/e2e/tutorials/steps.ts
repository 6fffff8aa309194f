// What the tutorials share. Each takes a workbench, and a function that is told when a picture of its page is on screen.
import fs from 'node:fs';
import path from 'node:path';
import { fromRoot } from '../../support/places';
import { becomes, until } from '../../support/until';

/** The code blocks of a tutorial's page, so that a test runs the very text that a reader copies. */
export function codeOf(tutorial, language) {
  const page = fs.readFileSync(fromRoot('docs/tutorials', `${tutorial}.md`), 'utf8').replaceAll('\r\n', '\n');
  const blocks = page.matchAll(new RegExp(`^( *)\`\`\`${language}\\n([^]*?)^ *\`\`\``, 'gm'));
  return [...blocks].map(([, indent, code]) => code.replaceAll(new RegExp(`^${indent}`, 'gm'), ''));
}

/** The arguments of each line of a shell block that starts this program. */
export function callsOf(program, block) {
  const lines = block.split('\n').map((line) => [...line.matchAll(/"([^"]*)"|\S+/g)].map((word) => word[1] ?? word[0]));
  return lines.filter(([first]) => first === program).map((words) => words.slice(1));
}

export async function saveNewScene(workbench, name) {
  const file = path.join(path.dirname(workbench.write({ 'notes.txt': '' })), name);
  await workbench.command('Scenewright: New Scene');
  await workbench.editor();
  await workbench.command('File: Save');
  await workbench.answerFileDialog(file);
  await becomes(() => workbench.tabs(), [name]);
  return { file, tab: await workbench.editor() };
}

/** Gives the selection a script, and leaves its tab open and saved. */
export async function pasteNewScript(tab, source) {
  const { page, workbench } = tab;
  await tab.button('New Script').click();
  const code = page.locator('.editor-instance .view-lines');
  await code.getByText('class').first().click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), source);
  await page.keyboard.press('Control+A');
  await page.keyboard.press('Control+V');
  await until('the pasted script', async () => !(await code.innerText()).includes('boost'));
  await workbench.save();
}

export async function closeScript(workbench) {
  await workbench.command('View: Close Editor');
  await until('the script to close', async () => (await workbench.tabs()).length === 1);
}

/** Types into a field, and returns once the document has the value. */
export function enter(tab, label, text) {
  return tab.edited(() => tab.type(label, text));
}
