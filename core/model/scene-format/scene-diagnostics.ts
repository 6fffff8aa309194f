import { asObject, asString, type Json } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { errorAt, labelOf, nodesUnder, warningAt, type Diagnostic, type FileLink } from '../nodes/format';
import { idDiagnostics } from '../nodes/ids';
import { hasKeyedTracks, isLegacyFile } from './entries';
import { isPackStub, linkedAttributes } from './external-content';
import { instanceProblem, oversizedGeometries } from './geometry-limits';
import { problemInFaces } from './packed-faces';
import type { SceneFormat } from './scene-format';
import { TABLES } from './shared-tables';

const REFERENCES = [
  ['geometry', 'geometries'],
  ['material', 'materials'],
] as const;

export function* sceneDiagnostics(format: SceneFormat): Generator<Diagnostic> {
  const { tree } = format;
  const nodes = nodesUnder(format);
  const quoted = (node: JsonRecord): string => `"${labelOf(format, node)}"`;
  // Clips had no uuid before version 4.5.
  const needsUuid = ({ key, value }: JsonRecord): boolean =>
    key !== 'animations' || value.uuid !== undefined || !(isLegacyFile(format.holder.value) || hasKeyedTracks(value));
  yield* idDiagnostics(nodes, 'uuid', 'warning', quoted);
  const placeOf = (entry: JsonRecord): string => `Entry ${tree.placeOf(entry)[1]} of ${entry.key}`;
  for (const table of TABLES) yield* idDiagnostics(format.entries(table).filter(needsUuid), 'uuid', 'warning', placeOf);
  for (const node of nodes) yield* contentElsewhere(node, quoted);
  for (const node of nodes) {
    const problem = instanceProblem(node.value);
    if (problem) yield errorAt(node, ['count'], `${quoted(node)} is shown as a box. It ${problem}`);
  }
  const oversized = oversizedGeometries(format.holder.value);
  for (const record of format.entries('geometries')) {
    const { type, data, name, uuid } = record.value;
    if (oversized.has(record.value)) {
      const message = `The geometry "${asString(name) || asString(uuid)}" cannot be built, so its meshes are shown as boxes. It ${oversized.get(record.value)}`;
      yield errorAt(record, ['type'], message);
    }
    const problem = type === 'Geometry' && problemInFaces(asObject(data ?? record.value));
    if (!problem) continue;
    const message = `The geometry "${asString(name) || asString(uuid)}" is damaged, so its meshes are shown as boxes. ${problem} Correct it in the text, or export it again.`;
    yield errorAt(record, ['data'], message);
  }
  for (const [key, table] of REFERENCES) {
    const known = new Set(format.entries(table).map(({ value }) => value.uuid));
    for (const node of nodes) {
      const missing = listed(node.value[key]).find((uuid) => !known.has(uuid));
      if (missing === undefined) continue;
      const message = `${quoted(node)} uses the ${key} "${missing}", which is not in "${table}". Restore it or name another.`;
      yield errorAt(node, [key], message);
    }
  }
}

export function sceneLinks(format: SceneFormat): FileLink[] {
  const images = format.entries('images').flatMap((record) =>
    listed(record.value.url)
      .filter((url) => !url.startsWith('data:'))
      .map((file) => ({ record, path: ['url'], file, meanwhile: 'Color slots show a checker instead' })),
  );
  const buffers = format.entries('geometries').flatMap((record) => {
    const places = new Map(
      linkedAttributes(record.value)
        .reverse()
        .map(({ attribute, path }) => [asString(attribute.url), path]),
    );
    return [...places]
      .filter(([file]) => !file.startsWith('data:'))
      .map(([file, path]) => ({ record, path: [...path, 'url'], file, meanwhile: 'Its meshes are shown as boxes' }));
  });
  const models = nodesUnder(format).flatMap((record) => {
    const file = asString(asObject(record.value.threeppAsset).path);
    return file ? [{ record, path: ['threeppAsset', 'path'], file, meanwhile: 'It is shown as a box' }] : [];
  });
  return [...images, ...buffers, ...models];
}

function contentElsewhere(record: JsonRecord, quoted: (node: JsonRecord) => string): Diagnostic[] {
  const { value } = record;
  const kept = 'It is shown as a box, and the reference is kept when you save.';
  if (!isPackStub(value)) return [];
  const { pack, item } = asObject(asObject(value.userData).packRef);
  const source =
    asString(item) && asString(pack)
      ? `"${asString(item)}" of the asset pack "${asString(pack)}"`
      : 'an item of an asset pack';
  const message = `${quoted(record)} is a pack stub: it stands for ${source}, whose model is not in this file. ${kept} Import the model to see it here.`;
  return [warningAt(record, value.packStub ? ['packStub'] : ['userData', 'packStub'], message)];
}

function listed(value: Json | undefined): string[] {
  return (Array.isArray(value) ? value : [value]).filter((item) => typeof item === 'string');
}
