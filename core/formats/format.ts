import type { Draft } from '../document/draft';
import type { Json, Path } from '../document/json';
import type { JsonRecord, RecordTree } from '../document/record-tree';
import type { NumberSpelling } from '../document/text-style';
import type { EulerOrder, Transform, TransformChange, TransformPart, Vec3 } from './transform';

export type FormatKind = 'scene' | 'world' | 'prefab';

/** A record that the hierarchy shows. */
export type Node = JsonRecord;

export type NodeRole =
  'root' | 'group' | 'mesh' | 'prefab' | 'light' | 'camera' | 'line' | 'ground' | 'water' | 'unknown';
export type Ability = TransformPart | 'rename' | 'delete' | 'components';

export interface Flag {
  key: string;
  label: string;
  value: boolean;
}

/** Something that the Add menu offers. */
export interface Addable {
  id: string;
  label: string;
}

/** A place in the file: a record, and a path from it. */
export interface Place {
  record: JsonRecord;
  path: Path;
}

/** Something wrong that no schema can express. */
export interface Finding extends Place {
  severity: 'error' | 'warning';
  message: string;
}

/** A path to another file, with what the user sees while that file is missing. */
export interface FileLink extends Place {
  file: string;
  meanwhile: string;
}

/** Presents one file as nodes, and owns how each thing is stored. Everything else is written once, against this. */
export interface Format {
  readonly kind: FormatKind;
  readonly tree: RecordTree;
  readonly root: Node;
  readonly eulerOrder: EulerOrder;
  readonly addables: readonly Addable[];
  readonly spellNumber: NumberSpelling;

  isNode(record: JsonRecord): boolean;
  parentOf(node: Node): Node | undefined;
  childrenOf(node: Node): Node[];
  idOf(node: Node): string;
  /** As it is stored, so possibly empty. */
  nameOf(node: Node): string;
  typeOf(node: Node): { label: string; role: NodeRole };
  can(node: Node, ability: Ability): boolean;
  flagsOf(node: Node): Flag[];
  transformOf(node: Node): Transform;
  /** Column-major and relative to the parent. It may hold a shear, which `transformOf` cannot show. */
  matrixOf(node: Node): readonly number[];
  /** A userData entry. */
  entryOf(node: Node, key: string): Json | undefined;
  findings(): Finding[];
  links(): FileLink[];

  rename(draft: Draft, node: Node, name: string): void;
  setFlag(draft: Draft, node: Node, key: string, value: boolean): void;
  setTransform(draft: Draft, node: Node, change: TransformChange): void;
  /** `undefined` removes the entry. */
  setEntry(draft: Draft, node: Node, key: string, value: Json | undefined): void;
  /** Puts the new node on the ground at `at`. */
  add(draft: Draft, addable: Addable, at: Vec3): Node;
  delete(draft: Draft, node: Node): void;
}

/** `node` and all below it, parents first. */
export function nodesUnder(format: Format, node: Node = format.root, into: Node[] = []): Node[] {
  into.push(node);
  for (const child of format.childrenOf(node)) nodesUnder(format, child, into);
  return into;
}

/** What to call a node, even one without a name. */
export function labelOf(format: Format, node: Node): string {
  return format.nameOf(node) || format.typeOf(node).label;
}

/** `Box`, then `Box 2`, `Box 3`. */
export function unusedName(format: Format, base: string): string {
  const taken = new Set(nodesUnder(format).map((node) => format.nameOf(node)));
  let name = base;
  for (let n = 2; taken.has(name); n++) name = `${base} ${n}`;
  return name;
}
