import { editable } from '../../../kit/editor/commands/guards';
import { toggleDock } from '../../../kit/editor/commands/view';
import type { Editor } from '../../../kit/editor/editor';
import type { Command } from '../../../kit/editor/extension-points';
import { call, choose, pickFile } from '../../../kit/editor/state/host';
import { showDock } from '../../../kit/editor/state/preferences';
import { packBrowser } from './browser';
import { useItem } from './using';

export async function importPack(editor: Editor, link: string): Promise<void> {
  const id = await call('importPack', link);
  if (id === undefined) return;
  await packBrowser.refresh(true);
  await packBrowser.open(id);
  showDock(editor.preferences, 'packs');
}

export async function fetchSource(editor: Editor, url: string): Promise<void> {
  if (!(await call('fetchPackSource', url))) return;
  await packBrowser.refresh(true);
  await packBrowser.open();
  showDock(editor.preferences, 'packs');
}

export const PACK_COMMANDS = {
  togglePacks: toggleDock('packs'),
  async importPack(editor, given) {
    const link = typeof given === 'string' ? given : await pickFile('Import Pack', 'Packs', ['zip']);
    if (link) await importPack(editor, link);
  },
  async addPackSource(editor) {
    const url = (await call('askText', 'The address of a pack index, which ends in index.json', ''))?.trim();
    if (url) await fetchSource(editor, url);
  },
  async placeFromPack(editor) {
    editable(editor);
    const choices = (await packBrowser.everything()).map((entry) => {
      const { name, tags } = entry.item;
      return { entry, label: name, description: tags.join(', '), section: entry.pack.title };
    });
    const choice = await choose('Choose what to place, or to put on the selection', choices);
    if (choice) await useItem(editor, choice.entry);
  },
  writeCredits: () => call('writeCredits'),
} satisfies Record<string, Command>;
