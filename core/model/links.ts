// The other files that a document names.
import { asString, putMember, valueAt, type JsonObject, type Path } from '../document/json';
import type { JsonRecord } from '../document/record-tree';
import { entriesOf, type Entries } from './components/component';
import { nodesWithUserData } from './components/context';
import { COMPONENTS } from './components/registry';
import { isAbsolutePath, isRemotePath } from './files/assets';
import { nodesUnder, type FileLink, type Format } from './nodes/format';
import { overridesIn, pointerOf, SCRIPT_ORIGIN } from './nodes/instances';
import { linkedAttributes } from './scene-format/external-content';
import { overrideKey, overridesOf } from './world-format/overrides';

/** A string in a document, and where it is. */
export interface StoredText {
  record: JsonRecord;
  path: Path;
  text: string;
}

/** Paths that a node may store without loading them: an import's source, or a script behind an inline one. */
const UNLOADED_PATHS: readonly { path: Path; form: RegExp }[] = [
  { path: ['userData', 'assetSource'], form: /./ },
  { path: [SCRIPT_ORIGIN], form: /./ },
  { path: ['userData', 'splatSource'], form: /./ },
  { path: ['userData', 'script'], form: /\.py$/i },
];

function linksAmong(entries: Entries) {
  return COMPONENTS.all.flatMap(({ key, linkedFile, links, withoutFile = 'Play cannot run it' }) => {
    const file = linkedFile?.(entries);
    return file ? [{ entry: key, file, meanwhile: withoutFile }] : (links?.(entries) ?? []);
  });
}

export function componentLinks(format: Format): FileLink[] {
  const own = nodesWithUserData(format).flatMap((record) =>
    linksAmong(entriesOf(format, record)).map(({ entry, ...link }) => ({ record, path: ['userData', entry], ...link })),
  );
  return [...own, ...nodesUnder(format).flatMap(overriddenLinks)];
}

/** The files that a prefab instance's overrides name. */
function overriddenLinks(record: JsonRecord): FileLink[] {
  const { threeppAsset, prefabRef } = record.value;
  if (!threeppAsset && !prefabRef) return [];
  return overridesIn(threeppAsset ?? { overrides: overridesOf(record.value) }).flatMap(([id, override]) =>
    linksAmong((key) => override[pointerOf(['userData', key])] ?? undefined).map(({ entry, ...link }) => {
      const pointer = pointerOf(['userData', entry]);
      const path = threeppAsset ? ['threeppAsset', 'overrides', id, pointer] : ['userData', overrideKey(id, pointer)];
      return { record, path, ...link };
    }),
  );
}

export const isRelativePath = (link: string): boolean => !isAbsolutePath(link) && !isRemotePath(link);

/** Every place where a link's text is stored. */
export function placesOf({ record, path, file: text }: FileLink): StoredText[] {
  const stored = valueAt(record.value, path);
  // The six faces of a cube share one list, and the attributes of a geometry may share one file.
  const paths: Path[] = Array.isArray(stored)
    ? stored.map((_, i) => [...path, i])
    : record.key === 'geometries'
      ? linkedAttributes(record.value).map((each) => [...each.path, 'url'])
      : [path];
  return paths.filter((each) => valueAt(record.value, each) === text).map((each) => ({ record, path: each, text }));
}

/** Each path that starts at the document's own folder. A world's models and textures start at its project instead. */
export function storedPaths(format: Format): StoredText[] {
  const loaded = [...(format.kind === 'scene' ? format.links() : []), ...componentLinks(format)].flatMap(placesOf);
  const unloaded = nodesUnder(format).flatMap((record) =>
    UNLOADED_PATHS.flatMap(({ path, form }) => {
      const text = asString(valueAt(record.value, path));
      return form.test(text) ? [{ record, path, text }] : [];
    }),
  );
  return [...loaded, ...unloaded];
}

/** Changes the relative ones among `storedPaths`, in the values of a format that no document has. */
export function rebaseLinks(format: Format, rebased: (link: string) => string): void {
  for (const { record, path, text } of storedPaths(format))
    if (isRelativePath(text))
      putMember(valueAt(record.value, path.slice(0, -1)) as JsonObject, path.at(-1)!, rebased(text));
}
