// The links that a document stores, with the files that they lead to.
import path from 'node:path';
import { archiveOf } from '../../../core/archive/open';
import { asString } from '../../../core/document/json';
import { assetKindOf } from '../../../core/model/files/asset-kinds';
import { isAbsolutePath, isRemotePath, locateUrl, type FileAccess } from '../../../core/model/files/assets';
import { placesOf, storedPaths, type StoredText } from '../../../core/model/links';
import { nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { findProject, readPrefabFiles } from '../../../core/model/world-format/project';
import { linkBetween } from '../../../core/node/link-between';
import { assetsBesideIn, resolveLink } from './files';

export interface StoredLink extends StoredText {
  /** Absolute. It need not exist. */
  target: string;
  /** The folder where the text starts. */
  start: string;
  /** The text that leads to another file, in the manner of this one. */
  textFor(target: string, start: string): string;
}

/** A URL's query, and the entry of an archive. */
const [QUERY, ENTRY] = [/[?#].*/s, /\|.*/s];

/** In an order that depends on the document alone. @param file Where the document is. */
export async function linksOf(format: Format, file: string, files: FileAccess): Promise<StoredLink[]> {
  const assets = assetsBesideIn(files, file);
  const [folder, archive] = [path.dirname(file), archiveOf(format)];
  const refs = format.kind === 'scene' ? [] : format.links().flatMap(placesOf);
  const root = refs.length ? resolveLink(folder, (await findProject(assets)).root) : folder;

  async function linkFor(stored: StoredText, start: string): Promise<StoredLink> {
    const { text, record } = stored;
    // A table entry links by URL, and a node by path.
    const isUrl = record.kind === 'entry' && (!ENTRY.test(text) || (await assets.exists(text)));
    const link = (isUrl ? await locateUrl(assets, text) : undefined) ?? text.replace(ENTRY, '');
    const isEncoded = isUrl && link !== text.replace(QUERY, '') && link !== text;
    const ending = (isUrl ? QUERY.exec(QUERY.test(link) ? '' : text) : ENTRY.exec(text))?.[0] ?? '';
    const textFor = (target: string, from: string): string => {
      const direct = isAbsolutePath(link) ? target.split(path.sep).join('/') : linkBetween(from, target);
      const next = archive?.linkBeside(direct, from) ?? direct;
      // A browser would cut a name at these.
      const encodes = isEncoded || (isUrl && /[?#%]/.test(next));
      return (encodes ? encodeURI(next).replace(/[?#]/g, encodeURIComponent) : next) + ending;
    };
    return { ...stored, target: resolveLink(start, link), start, textFor };
  }

  // An archive's entries go wherever it does.
  const linksFrom = (start: string, texts: StoredText[]) =>
    texts.filter(({ text }) => !isRemotePath(text) && !archive?.holds(text)).map((stored) => linkFor(stored, start));
  return Promise.all([...linksFrom(folder, storedPaths(format)), ...linksFrom(root, refs)]);
}

/** A name's ending says what a file is, and a bar leads into an archive. */
export function canLinkTo({ target, record }: StoredLink, moved: string): boolean {
  const kind = assetKindOf(target);
  const gainsBar = record.kind !== 'entry' && moved.includes('|') && !target.includes('|');
  return (!kind || assetKindOf(moved) === kind) && !gainsBar;
}

/** The instances of prefabs, each with the file that has its id, if there is one. */
export async function instancesIn(
  format: Format,
  file: string,
  files: FileAccess,
): Promise<{ record: Node; id: string; target?: string }[]> {
  const instances = format.kind === 'scene' ? [] : nodesUnder(format).filter(({ value }) => asString(value.prefabRef));
  if (!instances.length) return [];
  const assets = assetsBesideIn(files, file);
  const prefabs = await readPrefabFiles(assets, await findProject(assets));
  return instances.map((record) => {
    const id = asString(record.value.prefabRef);
    const link = prefabs.get(id)?.link;
    return { record, id, target: link && resolveLink(path.dirname(file), link) };
  });
}
