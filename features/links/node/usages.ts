// Finds what uses a file.
import path from 'node:path';
import type { JsonRecord } from '../../../core/document/record-tree';
import type { FileAccess } from '../../../core/model/files/assets';
import { nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { cachedRealPaths, resolveLink, stepsBelow, type Workspace } from './files';
import { findMentioning, inlineMentionsIn, mentionsIn, readText } from './mentions';
import { instancesIn, linksOf } from './stored-links';

/** Each file that a document uses, with the record that names it. */
export async function filesNamedBy(format: Format, file: string, files: FileAccess) {
  const instances = (await instancesIn(format, file, files)).flatMap(({ record, target }) =>
    target ? { record, target } : [],
  );
  const mentions = inlineMentionsIn(format).map(({ record, name }) => ({
    record,
    target: resolveLink(path.dirname(file), name),
  }));
  return [...(await linksOf(format, file, files)), ...instances, ...mentions];
}

/**
 * @param used A file or a folder.
 * @returns The nodes that use it, which may be none, as for an image of no material. Nothing if the document does not.
 */
export async function usersOf(used: string, format: Format, file: string, files: FileAccess) {
  const [realOf, records] = [cachedRealPaths(), new Set<JsonRecord>()];
  for (const { record, target } of await filesNamedBy(format, file, files))
    if (stepsBelow(await realOf(used), await realOf(target))) records.add(record);
  return records.size ? nodesUsing(format, records) : undefined;
}

/** The records that are nodes, and the nodes that reach the others through textures and materials. */
function nodesUsing(format: Format, records: ReadonlySet<JsonRecord>): Node[] {
  const ids = new Set<unknown>([...records].flatMap(({ kind, value }) => (kind === 'entry' ? [value.uuid] : [])));
  const refers = ({ value }: JsonRecord): boolean =>
    ids.size > 0 && Object.values(value).some((member) => [member].flat().some((each) => ids.has(each)));
  if (format instanceof SceneFormat)
    for (const table of ['textures', 'materials'] as const)
      for (const { value } of format.entries(table).filter(refers)) ids.add(value.uuid);
  return nodesUnder(format).filter((node) => records.has(node) || refers(node));
}

/** The models and scripts that name a file, or one in a folder, from their own folder. */
export async function filesMentioning(used: string, workspace: Workspace) {
  const found: { file: string; line: number }[] = [];
  for (const file of await findMentioning(workspace)) {
    const text = await readText(workspace, file).catch(() => '');
    for (const name of stepsBelow(used, file) ? [] : mentionsIn(file, text)) {
      const target = resolveLink(path.dirname(file), name);
      if (!stepsBelow(used, target) || !(await workspace.isFile(target).catch(() => false))) continue;
      const at = [name, encodeURI(name), path.parse(name).name].map((each) => text.indexOf(each)).find((i) => i >= 0);
      found.push({ file, line: text.slice(0, at ?? 0).split('\n').length });
      break;
    }
  }
  return found;
}
