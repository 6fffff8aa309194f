// Lists the assets that nothing uses. The user may delete them, so any doubt counts as a use.
import path from 'node:path';
import { messageOf, UserError } from '../../../core/errors';
import { nodesWithUserData } from '../../../core/model/components/context';
import { CREDIT_SUFFIX } from '../../../core/model/credits/provenance';
import { ASSET_EXTENSIONS, assetKindOf, extensionOf, fileNameOf } from '../../../core/model/files/asset-kinds';
import { kindByName } from '../../../core/model/formats/open';
import { storedPaths } from '../../../core/model/links';
import type { Format } from '../../../core/model/nodes/format';
import { DOCUMENT_EXTENSIONS, hasDocumentName, openDocument } from './documents';
import { cachedRealPaths, isFileIn, type Workspace } from './files';
import { unescapedName } from '../../../core/model/files/named-files';
import { inlineMentionsIn, mentionsIn, textIn } from './mentions';
import { filesNamedBy } from './usages';

const ASSETS = Object.values(ASSET_EXTENSIONS).flat();
const NAME_ENDING = new RegExp(`\\.(${[...ASSETS, 'prefab\\.json'].join('|')})(?![a-z\\d])`, 'gi');
const MAX_NAME_LENGTH = 255;
/** Other Python is the user's tools, or a module. */
const SCENE_SCRIPT = /^[ \t]+def[ \t]+(start|update|fixed_update)\s*\(\s*self\b/m;

const folded = (name: string): string => name.normalize().toLowerCase();

/**
 * @param unsaved The documents that are open, by path. They count beside their files.
 * @throws UserError for a file that cannot be read, since it may use anything.
 */
export async function unusedAssets(
  workspace: Workspace,
  unsaved: readonly (readonly [string, Format])[],
  signal?: AbortSignal,
): Promise<string[]> {
  const all = await workspace.find();
  const searched = all.filter(
    (file) => /^(model|script|)$/.test(assetKindOf(file) ?? '') && !file.endsWith(CREDIT_SUFFIX),
  );
  const prefabs = searched.filter((file) => kindByName(file) === 'prefab');
  const candidates = [...all.filter(assetKindOf), ...prefabs];
  const names = new Set(candidates.map((file) => folded(path.basename(file))));
  const [linked, named] = [new Set<string>(), new Set<string>()];
  // Where case counts, a link in another case still works for others.
  const realOf = cachedRealPaths();
  const keyOf = async (file: string): Promise<string> => folded(await realOf(file));

  async function addDocument(file: string, format: Format): Promise<void> {
    for (const { target } of await filesNamedBy(format, file, workspace)) linked.add(await keyOf(target));
    // A script may join a name to any folder.
    for (const { name } of inlineMentionsIn(format)) named.add(folded(fileNameOf(name)));
    // The user's own data may name a file for their game. A link counts only for the file that it leads to.
    const links = new Set(storedPaths(format).map(({ text }) => text));
    const data = [format.root.value.metadata, ...nodesWithUserData(format).map(({ value }) => value.userData)];
    addNames(JSON.stringify(data, (_, value: unknown) => (links.has(value as string) ? undefined : value)));
  }
  function addNames(text: string): void {
    for (const { index, 0: ending } of text.matchAll(NAME_ENDING)) {
      const tail = text.slice(Math.max(0, index - MAX_NAME_LENGTH), index) + ending;
      for (const spelling of [tail, unescapedName(tail.replace(/^.*["\n/]/s, ''))].map((each) =>
        folded(each.replace(/^.*["\n/\\]/s, '')),
      ))
        for (const { index: start } of spelling.matchAll(/(?<![\p{L}\p{N}_-])./gu))
          if (names.has(spelling.slice(start))) named.add(spelling.slice(start));
    }
  }
  async function addText(file: string, text: string): Promise<void> {
    addNames(text);
    // A broken world names a prefab by an id that need not be its file's name.
    if (text.includes('"prefabRef"') && kindByName(file) !== 'scene')
      for (const each of prefabs) named.add(folded(path.basename(each)));
    if (extensionOf(file) !== 'py') return;
    for (const name of mentionsIn(file, text)) named.add(folded(fileNameOf(name)));
    if (!SCENE_SCRIPT.test(text)) linked.add(await keyOf(file));
  }

  for (const [file, format] of unsaved) await addDocument(file, format);
  for (const file of searched) {
    signal?.throwIfAborted();
    const bytes = await workspace.read(file).catch(async (error: unknown) => {
      const mayUse = (assetKindOf(file) ?? hasDocumentName(file)) && (await isFileIn(workspace, file));
      if (!mayUse) return new Uint8Array();
      throw new UserError(`${workspace.show(file)} cannot be read, so what it uses is not known. ${messageOf(error)}`);
    });
    const format = DOCUMENT_EXTENSIONS.includes(extensionOf(file)) && (await formatIn(file, bytes));
    await (format ? addDocument(file, format) : addText(file, textIn(bytes)));
  }
  const unused: string[] = [];
  for (const file of candidates)
    if (!named.has(folded(path.basename(file))) && !linked.has(await keyOf(file))) unused.push(file);
  return unused.sort();
}

/** Nothing for a broken document too, which is then searched as text. */
async function formatIn(file: string, bytes: Uint8Array): Promise<Format | undefined> {
  try {
    return (await openDocument(file, bytes))?.format;
  } catch {
    return undefined;
  }
}
