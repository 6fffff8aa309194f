// JSON that is held in a string, as a world keeps anything structured. Its numbers keep their spelling.
import { applyEdits, format as layOut } from 'jsonc-parser';
import { toUtf8 } from '../../../core/document/bytes';
import { asString, memberOf } from '../../../core/document/json';
import { parseFile } from '../../../core/document/parse';
import { UnreadableError } from '../../../core/document/unreadable';
import { UserError } from '../../../core/errors';
import type { Intent } from '../../../core/model/intents';
import type { Format, Node } from '../../../core/model/nodes/format';
import { holdsJson } from '../../../core/model/nodes/nested-entries';

const TOKEN = /"(?:[^"\\]|\\.)*"|[^\s"]/g;

/** The root of a world has metadata where a node has userData. */
const isMetadata = (format: Format, node: Node): boolean => format.kind === 'world' && node === format.root;

const storedText = (format: Format, node: Node, key: string): string =>
  asString(isMetadata(format, node) ? memberOf(node.value.metadata, key) : format.entryOf(node, key));

/** As a tab shows it: one long line is spread over many. */
export function jsonEntryText(format: Format, node: Node, key: string): string {
  const stored = storedText(format, node, key);
  if (stored.includes('\n') || !holdsJson(stored)) return stored;
  return `${applyEdits(stored, layOut(stored, undefined, { insertSpaces: true, tabSize: 2, eol: '\n' }))}\n`;
}

/** Stores a tab's text in the layout that the entry had. */
export function jsonEntryIntent(format: Format, node: Node, key: string, text: string): Intent {
  try {
    parseFile(toUtf8(text));
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    throw new UserError(`Line ${error.position?.line ?? 1} is not valid JSON, so "${key}" was left as it was.`);
  }
  const stored = storedText(format, node, key);
  const [tokens, oldTokens] = [text, stored].map((each): string[] => each.match(TOKEN) ?? []) as [string[], string[]];
  const space = /[,:] /.test(stored.replace(/"(?:[^"\\]|\\.)*"/g, '')) ? ' ' : '';
  const oneLine = tokens.map((token) => (token === ',' || token === ':' ? token + space : token)).join('');
  const value = stored.includes('\n') ? text : tokens.join('') === oldTokens.join('') ? stored : oneLine;
  return isMetadata(format, node) ? { kind: 'metadata', key, value } : { kind: 'entry', node: node.handle, key, value };
}
