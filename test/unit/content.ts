// Scenes with derived content, and their meshes as stock three.js reads them.
import assert from 'node:assert/strict';
import { Box3, ObjectLoader } from 'three';
import { applyIntents } from '../../core/model/intents';
import { add, change, open, saved, savedValue, undo } from './documents';

export function sceneWith(addable, generator = 'Scenewright') {
  const file = open({ metadata: { type: 'Object', generator }, object: { uuid: 'root', type: 'Scene' } });
  add(file, addable);
  return file;
}

export const setField = (file, name, key, value) =>
  change(file, name, { kind: 'field', component: key.split('.')[0], field: key.split('.')[1], value });

export const setEntry = (file, name, key, value) => change(file, name, { kind: 'entry', key, value });

export function stockObject(file, name) {
  const { geometries, object } = savedValue(file);
  const loader = new ObjectLoader();
  const bare = JSON.parse(JSON.stringify(object, (key, value) => (key === 'material' ? undefined : value)));
  return loader.parseObject(bare, loader.parseGeometries(geometries), {}, {}, {}).getObjectByName(name);
}

export const boundsOf = (file, name) => new Box3().setFromObject(stockObject(file, name));

/** One undo gives the bytes before, and one redo the bytes after. */
export function assertOneStep(file, act) {
  const before = saved(file);
  const edit = act();
  const after = saved(file);
  assert.ok(!after.equals(before), 'Nothing changed');
  undo(file, edit);
  assert.ok(saved(file).equals(before), 'Undo left other bytes');
  file.document.apply(edit);
  assert.ok(saved(file).equals(after), 'Redo left other bytes');
}

export const perform = (file, intent) => applyIntents(file, [intent]);
