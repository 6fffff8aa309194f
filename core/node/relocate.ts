// Keeps a document's links leading to the same files when it is written, or its nodes are pasted, somewhere else.
import path from 'node:path';
import type { ArchiveAssets } from '../archive/archive-assets';
import { sameBytes } from '../document/bytes';
import { asString, putMember, sameJson, valueAt, type JsonObject } from '../document/json';
import { UserError } from '../errors';
import { isRemotePath, normalPath, type AssetSource, type WritableAssets } from '../model/files/assets';
import { openFile, presentFile, type OpenFile } from '../model/formats/open';
import { addFile, copyModel, copyTexture, type ProjectFiles } from '../model/formats/project-copies';
import { isRelativePath, storedPaths, type StoredText } from '../model/links';
import type { Format } from '../model/nodes/format';
import { idFrom } from '../model/world-format/entities';
import { findProject, linkOf, projectValue, readPrefabFiles, refIn, type Project } from '../model/world-format/project';
import { linkBetween } from './link-between';

export interface Move {
  from: ArchiveAssets;
  to: WritableAssets & ArchiveAssets;
  /** A new document's links are absolute only because it was nowhere yet, so they become relative. */
  isFirstSave?: boolean;
  /** The document may have been taken out of its folder, so a link that leads nowhere from there is left alone. */
  mayBeExtracted?: boolean;
}

type PlaceOf = (link: string) => string | undefined;

/** A document's bytes with its links changed, and nothing else. A world's prefabs may be copied for it. */
export async function relocate(bytes: Uint8Array, move: Move): Promise<Uint8Array> {
  if (await staysInPlace(move)) return bytes;
  const file = openFile(bytes);
  return withTexts(file, await changesFor(file.format, move)).document.bytes();
}

/** As `relocate`, as an edit. @param placeOf Gives the new text of a link whose file the caller takes along. */
export async function relocateFile(file: OpenFile, move: Move, placeOf: PlaceOf): Promise<void> {
  withTexts(file, await changesFor(file.format, move, placeOf));
}

/** As `relocate`, in place, for content that is not a file. */
export async function relocateContent(content: JsonObject, move: Move): Promise<JsonObject> {
  if (await staysInPlace(move)) return content;
  for (const { record, path, text } of await changesFor(presentFile(content), move))
    putMember(valueAt(record.value, path.slice(0, -1)) as JsonObject, path.at(-1)!, text);
  return content;
}

const resolve = (folder: string, link: string): string => path.resolve(folder, link.replaceAll('\\', '/'));

async function staysInPlace({ from, to, isFirstSave }: Move): Promise<boolean> {
  if ((await from.ownArchive?.()) ?? (await to.ownArchive?.())) return false;
  return !isFirstSave && !path.relative(await from.folder(), await to.folder());
}

function withTexts(file: OpenFile, changes: readonly StoredText[]): OpenFile {
  file.document.edit('', (draft) => changes.forEach(({ record, path, text }) => draft.set(record, path, text)));
  return file;
}

/** Works out each different text once, one after another, since one may copy a file that the next must see. */
async function mapTexts(stored: readonly StoredText[], map: (text: string) => Promise<string>): Promise<StoredText[]> {
  const mapped = new Map<string, string>();
  for (const { text } of stored) if (!mapped.has(text)) mapped.set(text, await map(text));
  return stored.map((each) => ({ ...each, text: mapped.get(each.text)! }));
}

/** Whether to keep a link that is broken at the source, as in a copy that git extracted to a temporary folder. */
async function isLeftAlone({ from, to, mayBeExtracted }: Move, own: string, theirs = own): Promise<boolean> {
  return !(await from.exists(own)) && (mayBeExtracted || to.exists(theirs));
}

async function changesFor(format: Format, move: Move, placeOf?: PlaceOf): Promise<StoredText[]> {
  const { from, to, isFirstSave } = move;
  const [source, target] = [await from.folder(), await to.folder()];
  const [left, joined] = [await from.ownArchive?.(), await to.ownArchive?.()];
  const staysInArchive = left?.name === joined?.name && !path.relative(source, target);
  const rebased = async (link: string): Promise<string> => {
    if (!target || isRemotePath(link)) return link;
    if (!isRelativePath(link)) return isFirstSave ? linkBetween(target, link) : link;
    if (!source || !path.relative(source, target) || (await isLeftAlone(move, link))) return link;
    return linkBetween(target, resolve(source, link));
  };
  const paths = await mapTexts(storedPaths(format), async (link) => {
    const placed = placeOf?.(link);
    if (placed !== undefined) return placed;
    if (left?.archive.holds(link)) return staysInArchive ? link : rebased(`${left.name}|${normalPath(link)}`);
    const next = await rebased(link);
    return joined?.archive.linkBeside(next, target) ?? next;
  });
  if (format.kind === 'scene' || !source || !target) return paths;
  const [old, next] = [await rootOf(from), await rootOf(to)];
  if (!path.relative(old.folder, next.folder)) return paths;
  return [...paths, ...(await new ProjectMove(move, old, next).changesFor(format))];
}

interface Root {
  project: Project;
  /** Absolute. */
  folder: string;
}

async function rootOf(assets: AssetSource): Promise<Root> {
  const project = await findProject(assets);
  return { project, folder: resolve(await assets.folder(), project.root) };
}

/** Takes a world or prefab from one project's root to another's. */
class ProjectMove {
  private readonly prefabIds = new Map<string, string>();
  private readonly ownPrefabs;
  private readonly theirPrefabs;
  private readonly into: ProjectFiles;

  constructor(
    private readonly move: Move,
    private readonly old: Root,
    private readonly next: Root,
  ) {
    this.ownPrefabs = readPrefabFiles(move.from, old.project);
    this.theirPrefabs = readPrefabFiles(move.to, next.project);
    this.into = { project: next.project, assets: move.to };
  }

  async changesFor(format: Format): Promise<StoredText[]> {
    const refs = format.links().map(({ record, path, file }) => ({ record, path, text: file }));
    const under = (key: string): StoredText[] => refs.filter(({ path }) => path.at(-1) === key);
    const instances = format
      .childrenOf(format.root)
      .map((record) => ({ record, path: ['prefabRef'], text: asString(record.value.prefabRef) }))
      .filter(({ text }) => text);
    return [
      ...(await mapTexts(under('modelRef'), (ref) => this.refFor(ref, copyModel))),
      ...(await mapTexts(under('textureRef'), (ref) => this.refFor(ref, copyTexture))),
      ...(await mapTexts(instances, (id) => this.prefabIdFor(id))),
    ];
  }

  /** Bloom's editor shows only files inside a project, so they are copied in. With no project, the ref is rebased. */
  private async refFor(ref: string, copy: typeof copyModel): Promise<string> {
    const { move, old, next } = this;
    const [own, theirs] = [linkOf(old.project, ref), linkOf(next.project, ref)];
    if (!isRelativePath(ref) || (await isLeftAlone(move, own, theirs))) return ref;
    const rebased = linkBetween(next.folder, resolve(old.folder, ref));
    const isOutside = rebased.startsWith('../') || !isRelativePath(rebased);
    try {
      if ((await move.to.exists(theirs)) && sameBytes(await move.from.read(own), await move.to.read(theirs)))
        return ref;
      return next.project.hasFile && isOutside ? (await copy(move.from, own, this.into)).ref : rebased;
    } catch (error) {
      // The file is missing, damaged or outside the allowlist.
      if (error instanceof UserError) return rebased;
      throw error;
    }
  }

  /** A prefab is found by its id in `prefabsDir`, so it is copied there: under a new id, if another has its own. */
  private async prefabIdFor(id: string): Promise<string> {
    const [own, theirs] = [await this.ownPrefabs, await this.theirPrefabs];
    const link = own.get(id)?.link;
    if (this.prefabIds.has(id) || link === undefined) return this.prefabIds.get(id) ?? id;
    // Set first, so that a cycle ends.
    this.prefabIds.set(id, id);
    const file = openFile(await this.move.from.read(link));
    const [from, to] = [this.old, this.next].map(({ folder, project }) =>
      resolve(folder, projectValue(project, 'prefabsDir')),
    );
    const scripts = storedPaths(file.format)
      .filter(({ text }) => isRelativePath(text))
      .map((stored) => ({ ...stored, text: linkBetween(to!, resolve(from!, stored.text)) }));
    const { root } = withTexts(file, [...(await this.changesFor(file.format)), ...scripts]).format;
    for (let n = 1; ; n++) {
      const candidate = n > 1 ? `${id}_${n}` : id;
      const present = theirs.get(candidate);
      if (present ? !sameJson(present.value.children, root.value.children) : n > 1 && own.has(candidate)) continue;
      if (!present) {
        const bytes = withTexts(file, [{ record: root, path: ['id'], text: candidate }]).document.bytes();
        await addFile(this.into, refIn(this.next.project, 'prefabsDir', idFrom(candidate)), '.prefab.json', bytes);
      }
      this.prefabIds.set(id, candidate);
      return candidate;
    }
  }
}
