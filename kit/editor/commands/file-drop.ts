import { attempt } from '.';
import { assetKindOf } from '../../../core/model/files/asset-kinds';
import type { Editor } from '../editor';
import { spotAt } from '../ground';
import { call } from '../state/host';
import { useFile } from './files';

/** Handles files dropped from the Explorer or the desktop. VS Code passes them on only while Shift is held. */
export function acceptDrops(editor: Editor): void {
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    const { dataTransfer: data } = event;
    if (!data || !editor.mirror.format.peek()) return;
    const addresses = (data.getData('application/vnd.code.uri-list') || data.getData('text/uri-list'))
      .split(/\r?\n/)
      .filter((line) => line && !line.startsWith('#'));
    const [files, spot] = [[...data.files], spotAt(editor, event)];
    if (!addresses.length && !files.length) return;
    event.preventDefault();
    attempt(editor, async () => {
      const links = (await (files.length ? keep(files) : call('linksTo', addresses))) ?? [];
      // Files that are dropped with a model are taken as its buffers, materials and textures.
      const models = links.filter((link) => assetKindOf(link) === 'model');
      for (const link of models.length ? models : links) await useFile(editor, link, spot);
    });
  });
}

async function keep(files: File[]): Promise<string[] | undefined> {
  const read = async (file: File) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
  return call('keepDropped', await Promise.all(files.map(read)));
}
