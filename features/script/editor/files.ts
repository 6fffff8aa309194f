import { decodeFile } from '../../../core/document/encoding';
import type { Intent } from '../../../core/model/intents';
import type { Node } from '../../../core/model/nodes/format';
import { isDropped } from '../../../kit/editor/commands/files';
import { editable, handlesOf } from '../../../kit/editor/commands/guards';
import type { Editor } from '../../../kit/editor/editor';
import { assets, call } from '../../../kit/editor/state/host';
import type { PlayHooks } from '../../../viewer/extension-points';

/** A file from outside the workspace has no lasting path, so its text goes into the scene. */
export async function attachScript(editor: Editor, nodes: readonly Node[], link: string): Promise<void> {
  editable(editor);
  const source = isDropped(link) ? decodeFile(await assets.read(link)).text : undefined;
  const intents = handlesOf(nodes).flatMap((node): Intent[] => [
    { kind: 'removeComponent', node, component: 'script' },
    source === undefined
      ? { kind: 'addComponent', node, component: 'script', file: link }
      : { kind: 'entry', node, key: 'scriptSource', value: source.replace(/^\ufeff/, '').replaceAll('\r', '') },
  ]);
  await editor.mirror.editAll(intents);
}

/** Lets scripts write files during Play, which the host keeps in one folder for each run. */
export const keepWrittenFiles = ({ log }: Editor): PlayHooks => ({
  setup: () => ({ keepsFiles: true }),
  connect(player) {
    const run = crypto.randomUUID();
    player.onFile = (file) =>
      void call('keepWrittenFile', run, file).then((folder) => {
        if (folder) log.add({ level: 'info', text: `A script's ${file.link} is in ${folder}.` });
        else log.add({ level: 'error', text: `A script's ${file.link} could not be kept.` });
      });
  },
});
