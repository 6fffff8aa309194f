// Lists the assets that nothing uses. The user may delete them, so any doubt counts as a use.
import path from 'node:path';
import { fromUtf8 } from '../../../core/document/bytes';
import { messageOf, UserError } from '../../../core/errors';
import { nodesWithUserData } from '../../../core/model/components/context';
import { CREDIT_SUFFIX } from '../../../core/model/credits/provenance';
import { ASSET_EXTENSIONS, extensionOf, fileNameOf } from '../../../core/model/files/asset-kinds';
import { percentDecoded } from '../../../core/model/files/assets';
import { kindByName } from '../../../core/model/formats/open';
import { storedPaths } from '../../../core/model/links';
import type { Format } from '../../../core/model/nodes/format';
import { openDocument } from './documents';
import { keyOf, type Workspace } from './files';
import { inlineMentionsIn, mentionsIn } from './mentions';
import { filesNamedBy } from './usages';

const ASSETS = Object.values(ASSET_EXTENSIONS).flat();
/** Models, data, and the code of a game or a page. */
const SEARCHED =
  'json py gltf glb obj mtl fbx dae urdf xacro xml yaml yml toml txt csv md html css js mjs cjs jsx ts tsx vue svelte c cc cpp h hpp';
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
  const searched = await workspace.find(SEARCHED.split(' '));
  const prefabs = searched.filter((file) => kindByName(file) === 'prefab');
  const candidates = [...(await workspace.find(ASSETS)), ...prefabs];
  const names = new Set(candidates.map((file) => folded(path.basename(file))));
  const [linked, named] = [new Set<string>(), new Set<string>()];

  async function addDocument(file: string, format: Format): Promise<void> {
    for (const { target } of await filesNamedBy(format, file, workspace)) linked.add(keyOf(target));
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
      const line = folded(tail.replace(/^.*["\n/\\]/s, ''));
      for (const spelling of new Set([line, percentDecoded(line)]))
        for (const { index: start } of spelling.matchAll(/(?<![\p{L}\p{N}_-])./gu))
          if (names.has(spelling.slice(start))) named.add(spelling.slice(start));
    }
  }
  function addText(file: string, text: string): void {
    addNames(text);
    // A broken world names a prefab by an id that need not be its file's name.
    if (text.includes('"prefabRef"') && kindByName(file) !== 'scene')
      for (const each of prefabs) linked.add(keyOf(each));
    if (extensionOf(file) !== 'py') return;
    for (const name of mentionsIn(file, text)) named.add(folded(fileNameOf(name)));
    if (!SCENE_SCRIPT.test(text)) linked.add(keyOf(file));
  }

  for (const [file, format] of unsaved) await addDocument(file, format);
  for (const file of searched.filter((each) => !each.endsWith(CREDIT_SUFFIX))) {
    signal?.throwIfAborted();
    const bytes = await workspace.read(file).catch((error: unknown) => {
      throw new UserError(`${workspace.show(file)} cannot be read, so what it uses is not known. ${messageOf(error)}`);
    });
    const format = extensionOf(file) === 'json' && formatIn(file, bytes);
    if (format) await addDocument(file, format);
    else addText(file, fromUtf8(bytes));
  }
  return candidates.filter((file) => !linked.has(keyOf(file)) && !named.has(folded(path.basename(file)))).sort();
}

/** Nothing for a broken document too, which is then searched as text. */
function formatIn(file: string, bytes: Uint8Array): Format | undefined {
  try {
    return openDocument(file, bytes)?.format;
  } catch {
    return undefined;
  }
}
