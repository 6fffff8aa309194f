import { asList, asNumber, asObject, asString } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { errorAt, labelOf, warningAt, type Diagnostic, type FileLink, type Format } from '../nodes/format';
import { idDiagnostics } from '../nodes/ids';
import { BOX_MODEL } from './entities';
import { looseTerrain, terrainSizeProblem } from './terrain';
import { unknownFields } from './unknown-fields';
import { isOldLight } from './versions';

export function* worldDiagnostics(format: Format): Generator<Diagnostic> {
  const { tree, root } = format;
  const quoted = (node: JsonRecord): string => `"${labelOf(format, node)}"`;
  const members = ['entities', 'children'].flatMap((key) => tree.recordsAt(root, key));
  const entities = members.filter((node) => !isOldLight(format, node));
  const lights = [...tree.recordsAt(root, 'lights'), ...members.filter((node) => isOldLight(format, node))];
  for (const list of [entities, lights]) yield* idDiagnostics(list, 'id', 'error', quoted);
  yield* tree.recordsAt(root, 'terrain').flatMap(terrainDiagnostics);
  for (const record of [root, ...members]) yield* textDiagnostics(record, quoted);
  yield* unknownFields(format);
  for (const key of ['water', 'rivers']) yield* idDiagnostics(tree.recordsAt(root, key), 'id', 'warning', quoted);
  for (const record of entities) {
    if (!asString(record.value.modelRef) !== !asString(record.value.prefabRef)) continue;
    const message = `${quoted(record)} needs exactly one of modelRef and prefabRef. Set one, and the other to null.`;
    yield errorAt(record, ['modelRef'], message);
  }
}

export function worldLinks(format: Format): FileLink[] {
  return format.childrenOf(format.root).flatMap((record) => {
    if (record.kind === 'terrain') return textureLinks(record);
    const file = asString(record.value.modelRef);
    return file && !file.endsWith(BOX_MODEL) && !isOldLight(format, record)
      ? [{ record, path: ['modelRef'], file, meanwhile: 'It is shown as a box' }]
      : [];
  });
}

function textureLinks(record: JsonRecord): FileLink[] {
  return asList(record.value.layers).flatMap((layer, i) => {
    const file = asString(asObject(layer).textureRef);
    return file ? [{ record, path: ['layers', i, 'textureRef'], file, meanwhile: 'Its layer has a plain color' }] : [];
  });
}

function textDiagnostics(record: JsonRecord, quoted: (node: JsonRecord) => string): Diagnostic[] {
  const map = record.parent ? 'userData' : 'metadata';
  return Object.entries(asObject(record.value[map])).flatMap(([key, value]) => {
    if (typeof value === 'string') return [];
    const message = `${map}.${key} of ${quoted(record)} is not text, which is all that Bloom saves there. Put it in quotes.`;
    return [warningAt(record, [map, key], message)];
  });
}

function terrainDiagnostics(record: JsonRecord): Diagnostic[] {
  const { width, depth, heights, layers } = record.value;
  const needed = asNumber(width, 0) * asNumber(depth, 0);
  const grids = [
    { path: ['heights'], list: heights },
    ...asList(layers).map((layer, i) => ({ path: ['layers', i, 'weights'], list: asObject(layer).weights })),
  ];
  const diagnostics = grids.flatMap(({ path, list }): Diagnostic[] => {
    if (!Array.isArray(list) || list.length === needed) return [];
    const message = `The terrain has ${list.length} ${path.at(-1)} where width × depth needs ${needed}. Correct one of them.`;
    return [errorAt(record, path, message)];
  });
  const excess = terrainSizeProblem(looseTerrain(record.value));
  if (!excess || diagnostics.length) return diagnostics;
  return [errorAt(record, ['width'], `The terrain is too large, so it is shown as a box. ${excess}`)];
}
