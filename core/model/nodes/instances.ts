// How a scene stores its prefab instances, and how an expanded document marks what they bring. See core/prefabs/README.md.
import { exactMember, withExactNumbers } from '../../document/exact-numbers';
import { asList, asObject, asString, isObject, type Json, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { folderOf } from '../files/assets';

/** On an expanded instance, in place of its `threeppAsset`. */
export const INSTANCE = 'prefabInstance';
/** On a node that an instance has brought: its id in each source, from the outermost inward. */
export const PART = 'prefabPart';
/** On a part: the pointers of the fields that the document overrides. */
export const OVERRIDDEN = 'prefabOverrides';
/** On a table entry that an instance has brought: its uuid in the file that stores it. */
export const ORIGIN = 'prefabEntry';
/** Stored on a child of an instance: the ids of the parts that it goes under and before. */
export const PLACE = 'prefabPlace';

/** A userData entry, on a group that was an instance. Scripts look for a name in it as they did before. */
export const NAME_SCOPE = 'nameScope';

export const NODE_MARKS = [INSTANCE, PART, OVERRIDDEN];

/** An override that cannot be applied. Without a pointer, its whole node is gone. */
export type LostOverride = { id: string; name: string; pointer?: string };

export type InstanceMark = {
  path: string;
  removed?: { id: string; name: string }[];
  lost?: LostOverride[];
  /** A nested source that cannot be read. Until it can, what finds no part may be for one of its nodes, and is not lost. */
  waitsFor?: string;
  /** In a world, where they are not among the userData of the expanded instance. */
  overrides?: JsonObject;
  /** The stored link, while the source is not expanded. */
  link?: JsonObject;
  /** Why it cannot be expanded. */
  error?: string;
};

export const instanceMarkOf = (node: JsonObject): InstanceMark | undefined =>
  isObject(node[INSTANCE]) ? (node[INSTANCE] as InstanceMark) : undefined;

export const whyWaiting = ({ waitsFor }: InstanceMark): string =>
  `Some of its overrides may be for ${waitsFor}, which is missing or cannot be read. Restore that first.`;

export const isPart = (node: JsonObject): boolean => node[PART] !== undefined;

/** An id in a mark starts with `#`, so that nothing takes it for a reference. */
export const markedId = (id: string): string => `#${id}`;
export const unmarkedId = (marked: Json | undefined): string => asString(marked).slice(1);

export const sourceIdsOf = (node: JsonObject): string[] => asList(node[PART]).map(unmarkedId);

/** The path of the scene that a stored node links to, or an empty one. */
export function prefabLinkOf({ threeppAsset }: JsonObject): string {
  const path = threeppAsset === undefined ? '' : asString(asObject(threeppAsset).path);
  return /^[^|]*\.json$/i.test(path) ? path : '';
}

/** By the id of a source's node. */
export const overridesIn = (link: Json | undefined): [id: string, override: JsonObject][] =>
  Object.entries(asObject(asObject(link).overrides)).map(([id, override]) => [id, asObject(override)]);

/** A field's key in an override is a JSON Pointer, which may go on into a flat string, a matrix or a table entry. */
export const pointerOf = (steps: readonly string[]): string =>
  steps.map((step) => `/${step.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

export const stepsOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));

/** Null stands for a field that is taken away. */
export type Field = [pointer: string, value: Json];

export const fieldsIn = (override: JsonObject): Field[] =>
  Object.entries(override).flatMap(([pointer, value]): Field[] => {
    if (!pointer.startsWith('/') || value === undefined) return [];
    const isUserData = pointer.startsWith('/userData');
    return [[pointer, isUserData ? withExactNumbers(exactMember(override, pointer)!, ['userData']) : value]];
  });

/** Whether one is the other, or leads into it. */
export const pointersOverlap = (a: string, b: string): boolean =>
  `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);

export const isOverridden = (node: JsonObject, pointer: string): boolean =>
  asList(node[OVERRIDDEN]).some((each) => pointersOverlap(asString(each), pointer));

/** The stored node that a node is, or the instance that has brought it. */
export const storedNodeOf = (node: JsonRecord): JsonRecord => (isPart(node.value) ? storedNodeOf(node.parent!) : node);

/** Stored on a scripted node that was a part, as in a bake: the prefab's file, where the script's paths still start. */
export const SCRIPT_ORIGIN = 'prefabSource';
/** On a scripted node of a built level, whose files may be elsewhere than their sources were. */
export const SCRIPT_FOLDER = 'scriptFolder';

/** The paths of the instances that a node's children may be parts of, outermost first. @param above The same for its parent. */
export function instancePaths(node: JsonObject, above: readonly string[]): readonly string[] {
  const [own, mark] = [isPart(node) ? above : [], instanceMarkOf(node)];
  return mark ? [...own, mark.path] : own;
}

/** The file that a node comes from. Empty for the document's own. */
export const originOf = (node: JsonObject, above: readonly string[]): string =>
  asString(node[SCRIPT_ORIGIN]) || (above[sourceIdsOf(node).length - 1] ?? '');

const pathsAt = (node: JsonRecord | undefined): readonly string[] =>
  node ? instancePaths(node.value, isPart(node.value) ? pathsAt(node.parent) : []) : [];

export const sourceFileOf = ({ value, parent }: JsonRecord): string => originOf(value, pathsAt(parent));

/** Where the paths of a node's script start. */
export const scriptFolderOf = (node: JsonRecord): string =>
  asString(node.value[SCRIPT_FOLDER] ?? folderOf(sourceFileOf(node)));
