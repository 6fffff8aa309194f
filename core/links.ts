// The other files that a document names.
import { COMPONENTS } from './components';
import { entriesOf } from './components/component';
import { putMember, valueAt, type JsonObject } from './document/json';
import { nodesUnder, type FileLink, type Format } from './formats/format';
import { presentFile } from './formats/open';

export function componentLinks(format: Format): FileLink[] {
  return nodesUnder(format).flatMap((record) =>
    COMPONENTS.flatMap(({ key, linkedFile }) => {
      const file = linkedFile?.(entriesOf(format, record));
      return file ? [{ record, path: ['userData', key], file, meanwhile: 'Play cannot run it' }] : [];
    }),
  );
}

/** Changes every link of a file that is not open, in place. */
export function relink(content: JsonObject, linkFor: (old: string) => string): JsonObject {
  const format = presentFile(content);
  for (const { record, path, file } of [...format.links(), ...componentLinks(format)]) {
    const stored = valueAt(record.value, path);
    // The six faces of a cube share one list.
    const changed = Array.isArray(stored)
      ? stored.map((each) => (each === file ? linkFor(file) : each))
      : linkFor(file);
    putMember(valueAt(record.value, path.slice(0, -1)) as JsonObject, path.at(-1)!, changed);
  }
  return content;
}
