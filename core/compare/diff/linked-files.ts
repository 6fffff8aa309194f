// Changes inside the files that both versions link to, such as a model or a texture. Neither document shows them.
import { getOrInsert } from '../../collections';
import { fromUtf8, sameBytes } from '../../document/bytes';
import { asString } from '../../document/json';
import type { Handle, JsonRecord } from '../../document/record-tree';
import { UserError } from '../../errors';
import { folderOf, isRemotePath, joinPath, locateUrl, normalPath, type AssetSource } from '../../model/files/assets';
import { filesNamedIn } from '../../model/files/named-files';
import { componentLinks } from '../../model/links';
import { pathLabelOf } from '../../model/nodes/find-node';
import { nodesUnder, type Format } from '../../model/nodes/format';
import { PARTS } from '../../model/world-format/overrides';
import { partsIn, reachedFrom } from '../../model/world-format/prefabs';
import { findProject, linkOf, readPrefabFiles } from '../../model/world-format/project';
import type { Change } from '../records/change';
import { listed } from '../records/words';
import { Usage } from './usage';

export interface ChangedFile {
  /** From the document's folder. */
  file: string;
  /** The records of the new version that link to it. */
  users: Handle[];
}

/** A model of these kinds is text that may name other files. */
const NAMES_FILES = /\.(gltf|obj|mtl|dae)$/i;

/** By the path of each file. An instance that is expanded has its source's changes as those of its own nodes. */
async function usersIn(format: Format, assets: AssetSource): Promise<Map<string, JsonRecord[]>> {
  const users = new Map<string, JsonRecord[]>();
  const add = (file: string, record: JsonRecord) => getOrInsert(users, file, () => []).push(record);
  for (const { file, record } of componentLinks(format)) add(file, record);
  if (format.kind === 'scene') {
    for (const { file, record } of format.links()) add(file, record);
    return users;
  }
  const project = await findProject(assets);
  const files = await readPrefabFiles(assets, project);
  const prefabs = new Map([...files].map(([id, { value }]) => [id, value]));
  for (const { file, record } of format.links()) add(linkOf(project, file), record);
  const known = new Map<string, string[]>();
  const filesOf = (id: string): string[] => [
    ...[...reachedFrom(id, prefabs).keys()].flatMap((each) => files.get(each)?.link ?? []),
    ...new Set(partsIn([id], prefabs).flatMap(({ modelRef }) => (modelRef ? linkOf(project, asString(modelRef)) : []))),
  ];
  for (const node of nodesUnder(format)) {
    const { prefabRef, modelRef, [PARTS]: parts } = node.value;
    const id = asString(prefabRef);
    if (id && !parts) for (const file of getOrInsert(known, id, () => filesOf(id))) add(file, node);
    else if (modelRef && node.parent !== format.root) add(linkOf(project, asString(modelRef)), node);
  }
  return users;
}

async function bytesAt(assets: AssetSource, link: string): Promise<Uint8Array | undefined> {
  try {
    return await assets.read((await locateUrl(assets, link)) ?? link);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** It reads each pair of files once, so make a new one when they may have changed. */
export class LinkedFiles {
  private readonly known = new Map<string, Promise<string[]>>();

  constructor(
    private readonly old: AssetSource,
    private readonly current: AssetSource,
  ) {}

  async changesBetween(before: Format, after: Format): Promise<ChangedFile[]> {
    const [olds, users] = [await usersIn(before, this.old), await usersIn(after, this.current)];
    const changed = new Map<string, Handle[]>();
    for (const [link, records] of users) {
      if (!olds.has(link) || isRemotePath(link)) continue;
      for (const file of await getOrInsert(this.known, link, () => this.changedWith(link, new Set())))
        changed.set(file, [...(changed.get(file) ?? []), ...records.map(({ handle }) => handle)]);
    }
    return [...changed].map(([file, users]) => ({ file, users }));
  }

  /** The file itself, and those that it names. */
  private async changedWith(link: string, seen: Set<string>): Promise<string[]> {
    if (seen.size === seen.add(link).size) return [];
    const [old, bytes] = [await bytesAt(this.old, link), await bytesAt(this.current, link)];
    const changed = (old && bytes ? sameBytes(old, bytes) : old === bytes) ? [] : [link];
    const names = bytes && NAMES_FILES.test(link) ? filesNamedIn(link, fromUtf8(bytes))! : [];
    for (const name of names.filter((each) => !isRemotePath(each)))
      changed.push(...(await this.changedWith(normalPath(joinPath(folderOf(link), name)), seen)));
    return changed;
  }
}

export function fileChanges(format: Format, files: readonly ChangedFile[]): Change[] {
  const usage = new Usage(format);
  return files.map(({ file, users }) => {
    const records = users.flatMap((handle) => format.tree.find(handle) ?? []);
    const nodes = [...new Set(records.flatMap((record) => usage.nodesOf(record)))];
    const names = nodes.slice(0, 4).map((node) => pathLabelOf(format, node, ' › '));
    const text = `the file changed${nodes.length ? ` (affects ${listed(names, nodes.length)})` : ''}`;
    return {
      kind: 'changed',
      subject: file,
      text,
      after: records[0],
      fields: [],
      nodes,
      folded: [],
      isInOtherFile: true,
    };
  });
}
