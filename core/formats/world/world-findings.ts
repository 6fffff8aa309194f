import { asList, asNumber, asObject, asString } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { labelOf, type FileLink, type Finding, type Format } from '../format';
import { idFindings } from '../ids';

/** The name that Bloom projects give to a model that is meant to stay a box. */
export const BOX_MODEL = '_gizmo_box.glb';

export function worldFindings(format: Format): Finding[] {
  const { tree, root } = format;
  const quoted = (node: JsonRecord): string => `"${labelOf(format, node)}"`;
  const findings = [
    ...['entities', 'children', 'lights'].flatMap((key) =>
      idFindings(tree.recordsAt(root, key), 'id', 'error', quoted),
    ),
    ...['water', 'rivers'].flatMap((key) => idFindings(tree.recordsAt(root, key), 'id', 'warning', quoted)),
  ];
  for (const record of format.childrenOf(root)) {
    if (record.kind === 'terrain') findings.push(...terrainFindings(record));
    if (record.kind === 'entity' && !asString(record.value.modelRef) === !asString(record.value.prefabRef)) {
      const message = `${quoted(record)} needs exactly one of modelRef and prefabRef. Set one, and the other to null.`;
      findings.push({ record, path: ['modelRef'], severity: 'error', message });
    }
  }
  return findings;
}

export function worldLinks(format: Format): FileLink[] {
  return format.childrenOf(format.root).flatMap((record) => {
    const file = asString(record.value.modelRef);
    return file && !file.endsWith(BOX_MODEL)
      ? [{ record, path: ['modelRef'], file, meanwhile: 'It is shown as a box' }]
      : [];
  });
}

function terrainFindings(record: JsonRecord): Finding[] {
  const { width, depth, heights, layers } = record.value;
  const needed = asNumber(width, 0) * asNumber(depth, 0);
  const grids = [
    { path: ['heights'], list: heights },
    ...asList(layers).map((layer, i) => ({ path: ['layers', i, 'weights'], list: asObject(layer).weights })),
  ];
  return grids.flatMap(({ path, list }) => {
    if (!Array.isArray(list) || list.length === needed) return [];
    const message = `The terrain has ${list.length} ${path.at(-1)} where width × depth needs ${needed}. Correct one of them.`;
    return [{ record, path, severity: 'error' as const, message }];
  });
}
