// The host's work for one document, done on the page's own thread so that one clock counts both sides.
import { invert, patchesOf } from '../../../core/document/edit';
import { openFile } from '../../../core/model/formats/open';
import { applyIntents } from '../../../core/model/intents';
import { ExpandedFile } from '../../../core/prefabs/expanded-file';
import { connect } from '../../../core/rpc';

const send = (data) => window.dispatchEvent(new MessageEvent('message', { data }));
const calls = connect((packet) => send({ type: 'call', packet: { ...packet, e: undefined } }));
const edits = [];
let revision = 0;

export const host = {
  file: undefined,
  async open(bytes) {
    const read = async (link) => new Uint8Array(await (await fetch(link)).arrayBuffer());
    const expanded = await ExpandedFile.open((host.file = openFile(bytes)), { read });
    send({ type: 'document', revision, readOnly: false, ...expanded.content() });
  },
  undo() {
    const edit = invert(edits.pop());
    host.file.document.apply(edit);
    send({ type: 'patches', revision: ++revision, patches: patchesOf(edit) });
  },
};

async function receive(message) {
  await undefined;
  if (message.type === 'call') await calls.receive(message.packet);
  if (message.type !== 'edit') return;
  const { edit, added } = applyIntents(host.file, message.intents);
  if (!edit.changes.length) throw new Error('An edit changed nothing.');
  edits.push(edit);
  send({ type: 'patches', revision: ++revision, patches: patchesOf(edit) });
  send({ type: 'outcome', added });
}

globalThis.acquireVsCodeApi = () => ({ postMessage: (message) => void receive(message), getState() {}, setState() {} });
