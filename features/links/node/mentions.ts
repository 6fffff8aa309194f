// The files that a model or a script names in its own text. That text is the user's or an exporter's, and is never rewritten.
import { fromUtf8 } from '../../../core/document/bytes';
import { asObject, asString } from '../../../core/document/json';
import { SOURCE_KEYS } from '../../../core/model/components/script';
import { extensionOf, fileNameOf } from '../../../core/model/files/asset-kinds';
import { isRemotePath, type FileAccess } from '../../../core/model/files/assets';
import { filesNamedIn, NAMING_EXTENSIONS } from '../../../core/model/files/named-files';
import { nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { fieldsIn, overridesIn, stepsOf } from '../../../core/model/nodes/instances';
import { overridesOf } from '../../../core/model/world-format/overrides';
import { importsIn, stringsIn } from '../../../core/runtime/python/imports';
import { textOf } from '../../../core/runtime/python/script-files';
import type { Workspace } from './files';

/** The models, scripts and packs' manifests. */
export async function findMentioning(workspace: Workspace): Promise<string[]> {
  const files = await workspace.find([...NAMING_EXTENSIONS, 'py']);
  return files.filter((file) => extensionOf(file) !== 'json' || /^manifest\.json$/i.test(fileNameOf(file)));
}

/** UTF-16 or UTF-8. A binary file gives its strings, among noise. */
export const textIn = (bytes: Uint8Array): string =>
  ((bytes[0]! >= 0xfe || bytes[1] === 0) && textOf(bytes)) || fromUtf8(bytes);
export const readText = async (files: FileAccess, file: string): Promise<string> => textIn(await files.read(file));

/** Paths that may lead to files. @param file Its extension says what the text is. */
export function mentionsIn(file: string, text: string): string[] {
  const names = filesNamedIn(file, text) ?? [...stringsIn(text), ...modulesIn(text)];
  return [...new Set(names)].filter((name) => !isRemotePath(name));
}

function modulesIn(source: string): string[] {
  return importsIn(source).flatMap(({ dots, steps }) =>
    steps.flatMap((_, i) => {
      const stem = '../'.repeat(Math.max(0, dots - 1)) + steps.slice(0, i + 1).join('/');
      return [`${stem}.py`, `${stem}/__init__.py`];
    }),
  );
}

/** What inline Python and the values of its fields name. They start at the document's folder. */
export function inlineMentionsIn(format: Format): { record: Node; name: string }[] {
  return nodesUnder(format).flatMap((record) => {
    const { userData, threeppAsset = { overrides: overridesOf(record.value) } } = record.value;
    const overridden = overridesIn(threeppAsset).flatMap(([, override]) => fieldsIn(override));
    const entries = [
      ...Object.entries(asObject(userData)).map(([key, value]) => ({
        steps: ['userData', key],
        text: asString(value),
      })),
      ...overridden.map(([pointer, value]) => ({ steps: stepsOf(pointer), text: asString(value) })),
    ];
    const names = entries.flatMap(({ steps: [, key, field], text }) => {
      if (key === 'scriptFields') return field ? [text] : text.split(/;?[^;=]*=/);
      return SOURCE_KEYS.some((each) => each === key) ? mentionsIn('.py', text) : [];
    });
    return names.filter(Boolean).map((name) => ({ record, name }));
  });
}
