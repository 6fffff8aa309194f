// Python that is stored in a node's userData.
import { asString } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { claimEntry, type Entries, type EntryChanges } from '../../../core/model/components/component';
import { script, SOURCE_KEYS } from '../../../core/model/components/script';

export type SourceKey = (typeof SOURCE_KEYS)[number];

export const SOURCE_LABELS: Record<SourceKey, string> = { scriptSource: 'Script', generatorSource: 'Generator' };

export const sourceKeyOf = (isGenerator = false): SourceKey => (isGenerator ? 'generatorSource' : 'scriptSource');

/** As threepp's editor stores it. */
export const committedSource = (text: string): string => text.replaceAll('\t', '    ').replaceAll('\r', '');

/** A blank text removes the source, and the field values that nothing else uses. */
export function withSource(entries: Entries, key: SourceKey, text: string): EntryChanges {
  if (typeof entries(key) !== 'string') claimEntry(entries, key);
  const source = text.trim() ? committedSource(text) : '';
  if (source === asString(entries(key))) return {};
  if (source) return { [key]: source };
  if (key === 'generatorSource') {
    const hasFields = typeof entries('generatorFields') === 'string';
    return { [key]: undefined, ...(hasFields && { generatorFields: undefined }) };
  }
  const hasFile = script.isOn((name) => (name === key ? undefined : entries(name)));
  return hasFile ? { [key]: undefined } : script.remove(entries);
}

export function withScriptInFile(entries: Entries, file: string): EntryChanges {
  if (!script.inlineSource(entries)) throw new UserError('This node has no inline script.');
  if (!/\.py$/i.test(file)) throw new UserError('A script is a .py file. Choose a name with that ending.');
  if (!('script' in script.remove(entries))) claimEntry(entries, 'script');
  return { script: file, scriptSource: undefined };
}

export function withScriptInline(entries: Entries, text: string): EntryChanges {
  const file = script.linkedFile(entries);
  if (!file) throw new UserError('This node has no script file.');
  if (!text.trim()) throw new UserError(`${file} is empty, so there is nothing to move.`);
  return { ...withSource(entries, 'scriptSource', text), script: undefined };
}

/** The three.js types that have a class of the same name in `threepp`. */
const OWN_CLASS =
  /^(Scene|Group|(Instanced)?Mesh|Points|Line(Segments)?|Sprite|(Ambient|Directional|Hemisphere|Point|RectArea|Spot)Light|(Perspective|Orthographic)Camera)$/;

/**
 * What a new script starts from. It plays as it is.
 * @param type The node's three.js type, whose own members then complete.
 */
export function scriptTemplate(nodeName: string, type = ''): string {
  const words = nodeName.normalize('NFKC').match(/[\p{L}\d]+/gu) ?? [];
  const name = words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join('');
  return `import threepp
from threepp import editor


class ${name.replace(/^\d+/, '')}Script:
    # Plain values here are fields in the inspector.
    speed = 1.5

    def start(self, obj: threepp.${OWN_CLASS.test(type) ? type : 'Object3D'}):
        self.obj = obj

    def update(self, dt: float):
        boost = 4 if editor.is_key_down("SPACE") else 1
        self.obj.rotation.y += self.speed * boost * dt
`;
}
