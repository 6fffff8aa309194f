// The keys of `set` that are the inspector's property groups and render settings.
import { asString } from '../core/document/json';
import { UserError } from '../core/errors';
import { toggle, type Field, type FieldValue } from '../core/model/components/fields';
import { imageFile } from '../core/model/files/image-file';
import type { Intent } from '../core/model/intents';
import { labelOf, nodesUnder } from '../core/model/nodes/format';
import { PROPERTY_GROUPS } from '../core/model/properties';
import type { Address } from '../core/model/properties/edits';
import { morphs } from '../core/model/properties/morphs';
import type { Subject } from '../core/model/properties/property';
import { imageOf, isFlipped, textureIn } from '../core/model/properties/texture';
import { RENDER_FIELDS } from '../core/model/render';
import { SceneFormat } from '../core/model/scene-format/scene-format';
import { UsageError } from '../kit/cli/command';
import type { Assignment } from '../kit/cli/extension-points';
import { valueFor } from '../kit/cli/flag-values';

/** Morph weights have `morph.NAME`, which also reaches into a group. */
const GROUPS = PROPERTY_GROUPS.filter((group) => group !== morphs);
const MAX_LISTED = 8;
const sharedKeyOf = (key: string): string => `shared${key[0]!.toUpperCase()}${key.slice(1)}`;

export const PROPERTY_KEYS = [...GROUPS.map(({ key }) => key), 'render'].map((key) => `${key}.FIELD`);

/** A node that shares its material or geometry gets one of its own, unless the key starts with `shared`. */
export async function propertyIntentsFor(assignment: Assignment): Promise<Intent[] | undefined> {
  const { key, format, node } = assignment;
  const [, prefix, number, name = ''] = /^(\w+)\.(?:(\d+)\.)?(.+)$/.exec(key) ?? [];
  if (!(format instanceof SceneFormat)) return undefined;
  if (prefix === 'render') {
    const value = fieldValue(fieldOf<Field>(RENDER_FIELDS, name, prefix), assignment);
    return [{ kind: 'render', node: node.handle, setting: name, value }];
  }
  const group = GROUPS.find((each) => each.key === prefix || (each.table && sharedKeyOf(each.key) === prefix));
  if (!group) return undefined;

  const [label, slots] = [`"${labelOf(format, node)}"`, group.slotsOf?.(format, node).length ?? 1];
  if (number ? Number(number) < 1 || Number(number) > slots : slots > 1)
    throw new UserError(
      `${label} has ${slots} ${slots > 1 ? group.table : group.key}. Name one, as in ${prefix}.${slots}.${name}.`,
    );
  const address = { propertyGroup: group.key, slot: Number(number ?? 1) - 1, nodes: [node.handle] };
  const subject = group.subjectOf(format, node, address.slot);
  if (!subject) {
    const holders = nodesUnder(format, group.key === 'environment' ? format.root : node).filter((each) =>
      group.subjectOf(format, each, 0),
    );
    const names = holders.slice(0, MAX_LISTED).map((each) => `"${labelOf(format, each)}"`);
    throw new UserError(
      `${label} has no ${group.key}.${names.length ? ` Name a node that has: ${names.join(', ')}.` : ''}`,
    );
  }

  const isOwn = Boolean(group.table) && prefix === group.key;
  const intent = await intentFor(assignment, subject, name, address, isOwn);
  return intent ? [...(isOwn ? [{ kind: 'makeUnique', ...address } as const] : []), intent] : [];
}

/** Nothing if it is as asked already, so that no needless copy is made. */
async function intentFor(
  assignment: Assignment,
  owner: Subject,
  name: string,
  address: Address & { nodes: number[] },
  isOwn: boolean,
): Promise<Intent | undefined> {
  const { key, typed, assets } = assignment;
  const [, slotName = '', setting] = (!Object.hasOwn(owner.properties, name) && /^(\w+)\.(\w+)$/.exec(name)) || [];
  if (!setting || !owner.properties[slotName]?.image) {
    const property = fieldOf(owner.properties, name, `This ${address.propertyGroup}`);
    if (!property.image) return valueIntent(owner, name, address, assignment);
    const file = typed ? imageFile(typed.replaceAll('\\', '/'), await assets.read(typed)) : undefined;
    const old = textureIn(owner, property);
    const isSame = file ? old && imageOf(old)?.url === file.url : !property.read(owner);
    return isSame ? undefined : { kind: 'image', ...address, property: name, file };
  }

  const texture = textureIn(owner, owner.properties[slotName]);
  if (!texture) throw new UserError(`${key} needs a texture. Set ${key.replace(/\.\w+$/, '')} to an image first.`);
  if (setting === 'flipY') {
    const flipY = valueFor(toggle({ label: key, default: true }), typed) === true;
    const file = { name: asString(texture.value.name), url: asString(imageOf(texture)?.url) };
    if (!file.url) throw new UserError(`${key} cannot be set, since that texture is not one image file.`);
    return flipY === isFlipped(texture) ? undefined : { kind: 'image', ...address, property: slotName, file, flipY };
  }
  const intent = valueIntent(texture, setting, { ...address, texture: slotName }, assignment);
  const usesIt = ({ value }: Subject['record']): boolean => Object.values(value).includes(texture.value.uuid);
  if (intent && isOwn && owner.format.entries('materials').filter(usesIt).length > 1)
    throw new UserError(`Other materials have that texture too. To change it for all, use ${sharedKeyOf(key)}.`);
  return intent;
}

function valueIntent(
  subject: Subject,
  name: string,
  address: Address & { nodes: number[] },
  assignment: Assignment,
): Intent | undefined {
  const property = fieldOf(subject.properties, name, 'This texture');
  const value = fieldValue(property, assignment);
  if (property.read(subject) === value) return undefined;
  if (property.when?.(subject) === false)
    throw new UserError(
      `${assignment.key} has no effect yet. First set what turns it on, as environment.fog does for the fog.`,
    );
  return { kind: 'property', ...address, property: name, value };
}

function fieldOf<F extends Field>(fields: Readonly<Record<string, F>>, name: string, owner: string): F {
  if (Object.hasOwn(fields, name)) return fields[name]!;
  const names = Object.keys(fields).join(', ');
  throw new UsageError(names ? `${owner} has no field "${name}". It has ${names}.` : `${owner} has no settings.`);
}

/** A choice goes by its label too, since many are stored as three.js's numbers. */
function fieldValue(field: Field, { key, typed, isNumber }: Assignment): FieldValue {
  const options = Object.entries(field.options ?? {});
  if (field.type !== 'choice') return valueFor({ ...field, label: key }, typed, isNumber);
  const isTyped = (word: string): boolean => word.toLowerCase() === typed.toLowerCase();
  const [stored] = options.find(([word]) => isTyped(word)) ?? options.find(([, label]) => isTyped(label)) ?? [];
  if (stored !== undefined) return stored;
  throw new UsageError(`${key} must be one of ${options.map(([, label]) => label).join(', ')}, not "${typed}".`);
}
