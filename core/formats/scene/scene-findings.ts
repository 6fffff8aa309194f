import { asObject, asString, type Json } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { labelOf, nodesUnder, type FileLink, type Finding } from '../format';
import { idFindings } from '../ids';
import type { SceneFormat } from './scene-format';
import { TABLES } from './shared-tables';

const REFERENCES = [
  ['geometry', 'geometries'],
  ['material', 'materials'],
] as const;

export function sceneFindings(format: SceneFormat): Finding[] {
  const { tree } = format;
  const nodes = nodesUnder(format);
  const quoted = (node: JsonRecord): string => `"${labelOf(format, node)}"`;
  const findings = [
    ...idFindings(nodes, 'uuid', 'warning', quoted),
    ...TABLES.flatMap((table) =>
      idFindings(format.entries(table), 'uuid', 'warning', (entry) => `Entry ${tree.placeOf(entry)[1]} of ${table}`),
    ),
  ];
  for (const [key, table] of REFERENCES) {
    const known = new Set(format.entries(table).map(({ value }) => value.uuid));
    for (const node of nodes) {
      const missing = listed(node.value[key]).find((uuid) => !known.has(uuid));
      if (missing === undefined) continue;
      const message = `${quoted(node)} uses the ${key} "${missing}", which is not in "${table}". Restore it or name another.`;
      findings.push({ record: node, path: [key], severity: 'error', message });
    }
  }
  return findings;
}

export function sceneLinks(format: SceneFormat): FileLink[] {
  const images = format.entries('images').flatMap((record) =>
    listed(record.value.url)
      .filter((url) => !url.startsWith('data:'))
      .map((file) => ({ record, path: ['url'], file, meanwhile: 'Materials are drawn without it' })),
  );
  const models = nodesUnder(format).flatMap((record) => {
    const file = asString(asObject(record.value.threeppAsset).path);
    return file ? [{ record, path: ['threeppAsset', 'path'], file, meanwhile: 'It is shown as a box' }] : [];
  });
  return [...images, ...models];
}

function listed(value: Json | undefined): string[] {
  return (Array.isArray(value) ? value : [value]).filter((item) => typeof item === 'string');
}
