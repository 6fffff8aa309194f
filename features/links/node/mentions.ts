// The files that a model or a script names in its own text. That text is the user's or an exporter's, and is never rewritten.
import { SOURCE_KEYS } from '../../../core/model/components/script';
import { extensionOf } from '../../../core/model/files/asset-kinds';
import { isRemotePath, percentDecoded } from '../../../core/model/files/assets';
import { asString } from '../../../core/document/json';
import { nodesWithUserData } from '../../../core/model/components/context';
import type { Format, Node } from '../../../core/model/nodes/format';
import { importsIn, stringsIn } from '../../../core/runtime/python/imports';

const XML_NAMES = /filename\s*=\s*["']([^"']+)["']|<(?:init_from|ref)>([^<]+)</g;

/** By extension. Each match has a name in one of its groups. */
const NAMES: Record<string, RegExp> = {
  gltf: /"uri"\s*:\s*"(?!data:)([^"]+)"/g,
  obj: /^mtllib[ \t]+(.+?)\s*$/gm,
  // The name follows any options, whose values are numbers or single words.
  mtl: /^[ \t]*(?:map_\w+|bump|norm|disp)(?:[ \t]+-\w+(?:[ \t]+(?:[-\d.]+|on|off|\w)(?=\s))+)*[ \t]+(.+?)\s*$/gim,
  dae: XML_NAMES,
  urdf: XML_NAMES,
  xacro: XML_NAMES,
};

export const MENTIONING_EXTENSIONS = [...Object.keys(NAMES), 'py'];

/** Paths that may lead to files. @param file Its extension says what the text is. */
export function mentionsIn(file: string, text: string): string[] {
  const pattern = NAMES[extensionOf(file)];
  const names = pattern
    ? [...text.matchAll(pattern)].map((match) => percentDecoded(match.slice(1).join('').trim()))
    : [...stringsIn(text), ...modulesIn(text)];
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
  return nodesWithUserData(format).flatMap((record) => {
    const textOf = (key: string): string => asString(format.entryOf(record, key));
    const values = textOf('scriptFields').split(/;?[^;=]*=/);
    const names = [...SOURCE_KEYS.flatMap((key) => mentionsIn('.py', textOf(key))), ...values.filter(Boolean)];
    return names.map((name) => ({ record, name }));
  });
}
