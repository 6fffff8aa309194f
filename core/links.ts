// The other files that a document names.
import { isAbsolutePath, isRemotePath } from './assets';
import { COMPONENTS } from './components';
import { carriersIn } from './components/carriers';
import { entriesOf } from './components/component';
import { putMember, valueAt, type JsonObject, type Path } from './document/json';
import { type FileLink, type Format } from './formats/format';
import { openFile, presentFile } from './formats/open';

type Relinker = (old: string) => string;

export function componentLinks(format: Format): FileLink[] {
  return carriersIn(format).flatMap((record) =>
    COMPONENTS.flatMap(({ key, linkedFile, links, withoutFile = 'Play cannot run it' }) => {
      const entries = entriesOf(format, record);
      const file = linkedFile?.(entries);
      const named = file ? [{ entry: key, file, meanwhile: withoutFile }] : (links?.(entries) ?? []);
      return named.map(({ entry, ...link }) => ({ record, path: ['userData', entry], ...link }));
    }),
  );
}

export const isRelativePath = (link: string): boolean => !isAbsolutePath(link) && !isRemotePath(link);

/** Changes the links of a scene that is not open, in place. */
export function relink(content: JsonObject, linkFor: Relinker): JsonObject {
  for (const { record, path, file } of sceneLinks(presentFile(content)))
    putMember(valueAt(record.value, path.slice(0, -1)) as JsonObject, path.at(-1)!, linkFor(file));
  return content;
}

/** A scene's bytes with its links changed, and nothing else. */
export function withLinks(bytes: Uint8Array, linkFor: Relinker): Uint8Array {
  const { document, format } = openFile(bytes);
  const links = sceneLinks(format);
  document.edit('', (draft) => links.forEach(({ record, path, file }) => draft.set(record, path, linkFor(file))));
  return document.bytes();
}

/** Each with the path of its own string. A world has none, since its links start at its project. */
function sceneLinks(format: Format): FileLink[] {
  if (format.kind !== 'scene') return [];
  return [...format.links(), ...componentLinks(format)].flatMap((link) => {
    const stored = valueAt(link.record.value, link.path);
    // The six faces of a cube share one list.
    const paths: Path[] = Array.isArray(stored) ? stored.map((_, i) => [...link.path, i]) : [link.path];
    return paths.filter((path) => valueAt(link.record.value, path) === link.file).map((path) => ({ ...link, path }));
  });
}
