import type { Draft } from '../../document/draft';
import { memberOf, type Json, type JsonObject, type Path } from '../../document/json';
import type { Handle, JsonRecord, RecordTree } from '../../document/record-tree';
import type { NumberSpelling } from '../../document/text-style';
import { UserError } from '../../errors';
import { isPart } from './instances';
import type { EulerOrder, Transform, TransformChange, TransformPart, Vec3 } from './transform';

export type FormatKind = 'scene' | 'world' | 'prefab';

/** A record that the hierarchy shows. */
export type Node = JsonRecord;

export type NodeRole =
  'root' | 'group' | 'mesh' | 'prefab' | 'light' | 'camera' | 'line' | 'ground' | 'water' | 'unknown';
export type Ability = TransformPart | 'rename' | 'delete' | 'components' | 'rearrange' | 'children';

export interface Flag {
  key: string;
  label: string;
  value: boolean;
}

/** Something that the Add menu offers. */
export interface Addable {
  id: string;
  label: string;
  /** The heading that it is listed under. */
  section: string;
  /** It is added as a child of the selected node, with an identity transform. */
  attaches?: boolean;
  /** Its usual width, height and depth in meters, if its content has no meshes to measure. */
  size?: Vec3;
}

/** A place among a node's children: before one of them, or at the end. */
export interface Destination {
  parent: Node;
  before?: Node;
}

/** A place in the file: a record, and a path from it. */
export interface Place {
  record: JsonRecord;
  path: Path;
}

/** Something wrong that no schema can express. */
export interface Diagnostic extends Place {
  severity: 'error' | 'warning';
  message: string;
  /** The link, as it is stored, if the trouble is that it leads to no file. */
  missingFile?: string;
  /** The id of a prefab instance, if the trouble is an override whose node is gone. */
  lostOverride?: string;
}

const diagnostic =
  (severity: Diagnostic['severity']) =>
  (record: JsonRecord, path: Path, message: string): Diagnostic => ({ record, path, severity, message });
export const errorAt = diagnostic('error');
export const warningAt = diagnostic('warning');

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
  /** Possibly empty in a scene. What has no name in a world or a prefab is given one. */
  nameOf(node: Node): string;
  typeOf(node: Node): { label: string; role: NodeRole };
  can(node: Node, ability: Ability): boolean;
  flagsOf(node: Node): Flag[];
  transformOf(node: Node): Transform;
  /** Column-major and relative to the parent. It may hold a shear, which `transformOf` cannot show. */
  matrixOf(node: Node): readonly number[];
  /** A userData entry. */
  entryOf(node: Node, key: string): Json | undefined;
  diagnostics(): Diagnostic[];
  links(): FileLink[];
  /** Why the file must not be edited, if it must not. */
  whyReadOnly?(): string | undefined;
  /** What the hierarchy's filter matches beside the name, such as `tag:prop`. */
  termsOf?(node: Node): string[];
  /** A file of this format that holds only a new node of that kind, on the ground at `at`. */
  contentOf(addable: string, at: Vec3): JsonObject;
  /** A file of this format that holds only these nodes and what they need. */
  copy(nodes: readonly Node[], matrixOf: (node: Node) => readonly number[]): JsonObject;

  rename(draft: Draft, node: Node, name: string): void;
  setFlag(draft: Draft, node: Node, key: string, value: boolean): void;
  setTransform(draft: Draft, node: Node, change: TransformChange): void;
  /** `undefined` removes the entry. */
  setEntry(draft: Draft, node: Node, key: string, value: Json | undefined): void;
  /** A format that stores position, rotation and scale drops any shear. */
  setMatrix(draft: Draft, node: Node, matrix: readonly number[]): void;
  /** Adds the nodes of a file such as `copy` makes, with ids and names of their own. */
  insert(draft: Draft, content: JsonObject, destinationOf: (index: number) => Destination): Node[];
  /** The node keeps its text and its handle, but is a new record. */
  move(draft: Draft, node: Node, destination: Destination): Node;
  /** None of the nodes may be inside another. */
  delete(draft: Draft, nodes: readonly Node[]): void;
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

/** A name without a number counts as the first. */
export function splitNumber(name: string): [stem: string, number: number] {
  const [, stem = name, number = '1'] = /^(.*) (\d{1,9})$/s.exec(name) ?? [];
  return [stem, Number(number)];
}

/** A path from the root of the file, as a place in the last node that it enters. */
export function innermostNode(format: Format, path: Path): Place {
  let place: Place = { record: format.tree.root, path };
  let value: Json | undefined = format.tree.root.value;
  path.forEach((step, i) => {
    value = memberOf(value, step);
    const record = format.tree.recordOf(value);
    if (record && format.isNode(record)) place = { record, path: path.slice(i + 1) };
  });
  return place;
}

export function nodeFor(format: Format, handle: Handle): Node {
  const node = format.tree.find(handle);
  if (!node || !format.isNode(node)) throw new UserError('That node has been deleted, so nothing was changed.');
  return node;
}

const REFUSALS: Record<Ability, string> = {
  position: 'cannot be moved',
  rotation: 'cannot be rotated',
  scale: 'cannot be scaled',
  rename: 'has no name in this format',
  delete: 'cannot be deleted',
  components: 'has no userData in this format',
  rearrange: 'cannot be duplicated, grouped or put elsewhere',
  children: 'cannot hold other nodes',
};

export const PARTS_ARE_FIXED =
  'Bloom draws a part as its prefab has it, so only its name and userData can differ here. Change it in the prefab, or unpack the instance.';

export function requireAbility(format: Format, node: Node, ability: Ability): void {
  if (format.can(node, ability)) return;
  const why = format.kind !== 'scene' && isPart(node.value) ? ` ${PARTS_ARE_FIXED}` : '';
  throw new UserError(`"${labelOf(format, node)}" ${REFUSALS[ability]}.${why}`);
}
