// Opening, editing and saving, as a front end does it.
import assert from 'node:assert/strict';
import { invert } from '../../core/document/edit';
import { UserError } from '../../core/errors';
import { checkFile } from '../../core/model/check/check';
import { guardedAssets } from '../../core/model/files/assets';
import { openFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { readSchemas } from '../../core/node/schemas';
import { fromRoot } from '../support/places';
import { entity, pretty } from '../support/scenes';

/** Bytes and text stay as they are; anything else becomes JSON. */
export function bytesFrom(content) {
  return content instanceof Uint8Array ? content : Buffer.from(typeof content === 'string' ? content : pretty(content));
}

export const open = (content, handles = undefined) => openFile(bytesFrom(content), handles);
export const saved = (file) => Buffer.from(file.document.bytes());
export const savedText = (file) => saved(file).toString();
export const savedValue = (file) => JSON.parse(savedText(file));

export function named({ format }, name) {
  return nodesUnder(format).find((node) => format.nameOf(node) === name) ?? assert.fail(`No node is called ${name}`);
}

export const change = (file, name, intent) => applyIntents(file, [{ node: named(file, name).handle, ...intent }]).edit;
export const transform = (file, name, parts) => change(file, name, { kind: 'transform', change: parts });
export const restructure = (file, kind, names, rest = {}) =>
  applyIntents(file, [{ kind, nodes: names.map((name) => named(file, name).handle), ...rest }]);
export const remove = (file, ...names) => restructure(file, 'delete', names).edit;
export const add = (file, addable = 'box', at = [0, 0, 0]) => applyIntents(file, [{ kind: 'add', addable, at }]);
export const undo = (file, edit) => file.document.apply(invert(edit));

let schemas;

export async function check(file, assets = assetsOf()) {
  return checkFile(file, await (schemas ??= readSchemas(fromRoot('schemas'))), assets);
}

/** The user gets a message, and both the text and the values stay as they were. */
export function assertRefused(file, act, message) {
  const [text, value] = [savedText(file), structuredClone(file.format.tree.root.value)];
  assert.throws(act, (error) => {
    assert.ok(error instanceof UserError, error.stack);
    assert.match(error.message, message);
    return true;
  });
  assert.equal(savedText(file), text);
  assert.deepEqual(file.format.tree.root.value, value);
}

export function assertNear(actual, expected, tolerance = 1e-6) {
  const isNear =
    actual.length === expected.length && expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance);
  assert.ok(isNear, `Expected [${expected}] and got [${actual}]`);
}

export const prefab = (id, children) => ({ schemaVersion: 2, id, name: id, children });

export function prefabChild(id, position = [0, 0, 0], rest = {}) {
  return { ...entity(id, position, rest), id, name: undefined, userData: undefined };
}

export const instanceOf = (prefabRef) => ({ modelRef: null, prefabRef });

/** Files by their path from the document. `touched` gets every path that is looked at. */
export function assetsOf(files = {}, touched = []) {
  const note = (path) => (touched.push(path), path);
  return guardedAssets({
    isFile: async (path) => Object.hasOwn(files, note(path)),
    read: async (path) => bytesFrom(files[note(path)]),
    async list(folder) {
      const start = `${note(folder)}/`;
      const inside = Object.keys(files).filter((path) => path.startsWith(start));
      return [...new Set(inside.map((path) => path.slice(start.length).split('/')[0]))];
    },
  });
}
