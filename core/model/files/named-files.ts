// The files that a model or a pack's manifest names in its own text.
import { extensionOf } from './asset-kinds';
import { percentDecoded } from './assets';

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
  json: /"(?:file|cover|thumbnail)"\s*:\s*"([^"]+)"/g,
};

const ENTITIES: Record<string, string> = { amp: '&', apos: "'", quot: '"', lt: '<', gt: '>' };

/** Undoes the escapes of JSON, source code, XML and URLs. */
export const unescapedName = (name: string): string =>
  percentDecoded(
    name
      .replace(/\\u([\da-f]{4})/gi, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)))
      .replace(/\\(['/])/g, '$1')
      .replace(/&(\w+);/g, (entity, word: string) => (Object.hasOwn(ENTITIES, word) ? ENTITIES[word]! : entity)),
  );

export const NAMING_EXTENSIONS = Object.keys(NAMES);

/** Nothing for a kind of file that is not one of those. @param file Its extension says what the text is. */
export function filesNamedIn(file: string, text: string): string[] | undefined {
  const pattern = NAMES[extensionOf(file)];
  return pattern && [...text.matchAll(pattern)].map((match) => unescapedName(match.slice(1).join('').trim()));
}
