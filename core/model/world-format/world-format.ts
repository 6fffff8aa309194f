import type { Draft } from '../../document/draft';
import { asString, memberOf, sameJson, type Json, type JsonObject } from '../../document/json';
import type { Outline, RecordTree } from '../../document/record-tree';
import { UserError } from '../../errors';
import { Facet } from '../../facet';
import type { Ability, Addable, Destination, Flag, Format, Node, NodeRole } from '../nodes/format';
import { isPart } from '../nodes/instances';
import { MemberIndex } from '../nodes/member-index';
import { changeBetween, withoutDrift, type Vec3 } from '../nodes/transform';
import type { Step, Work } from '../nodes/work';
import { copyNodes, insertNodes } from './copying';
import { BOX_REF, ENTITY_KEYS, entryText, kindOf, newEntity, tagsOf } from './entities';
import { isRandomId } from './member-ids';
import { PARTS } from './overrides';
import { PartNames } from './part-names';
import { problemsOf } from './validation';
import { isOldLight, isOldWorld, whyTooNew } from './versions';
import { worldDiagnostics, worldLinks } from './world-diagnostics';
import { matrixOfTransform, readTransform, WORLD_EULER_ORDER, writeTransform } from './world-transform';

export const WORLD_OUTLINE: Outline = {
  file: { terrain: 'terrain', entities: 'entity', lights: 'light', water: 'water', rivers: 'river' },
  entity: { [PARTS]: 'entity' },
};
export const PREFAB_OUTLINE: Outline = { file: { children: 'entity' }, entity: { [PARTS]: 'entity' } };

const TYPES: Record<string, { label: string; role: NodeRole }> = {
  entity: { label: 'Entity', role: 'mesh' },
  light: { label: 'Point light', role: 'light' },
  terrain: { label: 'Terrain', role: 'ground' },
  water: { label: 'Water', role: 'water' },
  river: { label: 'River', role: 'water' },
};

/** The floor of a new world. */
export const STARTER_FLOOR: JsonObject = {
  ...newEntity({ modelRef: BOX_REF }, { position: [0, -0.5, 0] }),
  id: 'ent_0001',
  name: 'Floor',
  userData: { kind: 'collider_box', halfExtents: '10, 0.5, 10' },
};

/** An item of a world's Add menu. `content` gives a world file to insert, and `create` changes the world itself. */
export type WorldAddable = Addable & { isOffered?(format: Format): boolean } & (
    { content(at: Vec3, format: Format): JsonObject } | { create(work: Work): Step }
  );

export const WORLD_ADDABLES = new Facet<WorldAddable>('model');

/** A Bloom world or prefab: flat lists under the root of the file. Only an expanded instance has children. */
export class WorldFormat implements Format {
  readonly eulerOrder = WORLD_EULER_ORDER;
  readonly root: Node;
  /** Made when it is first needed, which in a view is never. */
  private index: MemberIndex | undefined;
  private readonly partNames: PartNames | undefined;

  constructor(
    readonly kind: 'world' | 'prefab',
    readonly tree: RecordTree,
  ) {
    this.root = tree.root;
    if (kind === 'prefab') this.partNames = new PartNames(this);
  }

  get addables(): Addable[] {
    const offered = WORLD_ADDABLES.all.filter((each) => this.kind === 'world' && (each.isOffered?.(this) ?? true));
    return [{ id: 'box', label: 'Box', section: 'Shapes' }, ...offered];
  }

  spellNumber = (value: number): string => String(value);
  isNode = (): boolean => true;
  parentOf = (node: Node): Node | undefined => node.parent;
  idOf = (node: Node): string => asString(node.value.id);
  flagsOf = (): Flag[] => [];
  transformOf = readTransform;
  setTransform = writeTransform;
  matrixOf = (node: Node): readonly number[] => matrixOfTransform(readTransform(node));
  diagnostics = () => [...worldDiagnostics(this)];
  links = () => worldLinks(this);
  whyReadOnly = () => whyTooNew(this);

  termsOf(node: Node): string[] {
    const kinds = [kindOf(node.value), this.typeOf(node).label].filter(Boolean);
    return [...tagsOf(node.value).map((tag) => `tag:${tag}`), ...kinds.map((kind) => `kind:${kind}`)];
  }

  childrenOf(node: Node): Node[] {
    return Object.keys(this.tree.holdersOf(node) ?? {}).flatMap((key) => this.tree.recordsAt(node, key));
  }

  nameOf(node: Node): string {
    if (this.partNames && node.parent === this.root) return this.partNames.of(node);
    return asString(node.value.name) || this.nameOfWater(node) || this.idOf(node);
  }

  /** Bloom stores no name for water or a river, and a random id tells the user nothing: `Water`, `Water 2`. */
  private nameOfWater(node: Node): string {
    const { label, role } = this.typeOf(node);
    if (role !== 'water' || !isRandomId(this.idOf(node))) return '';
    const index = this.tree.recordsAt(this.root, node.kind === 'river' ? 'rivers' : 'water').indexOf(node);
    return index > 0 ? `${label} ${index + 1}` : label;
  }

  typeOf(node: Node): { label: string; role: NodeRole } {
    if (node === this.root) return { label: this.kind === 'world' ? 'World' : 'Prefab', role: 'root' };
    if (isOldLight(this, node)) return TYPES.light!;
    return asString(node.value.prefabRef) ? { label: 'Prefab instance', role: 'prefab' } : TYPES[node.kind]!;
  }

  can(node: Node, ability: Ability): boolean {
    if (ability === 'components') return node.kind === 'entity';
    if (ability === 'rename') return node.kind === 'entity' || node.kind === 'light' || node === this.root;
    if (isPart(node.value)) return false;
    if (ability === 'children') return node === this.root;
    if (ability === 'rearrange') return node !== this.root && node.kind !== 'terrain';
    if (ability === 'scale' && node.kind === 'water') return true;
    if (ability === 'rotation' || ability === 'scale') return node.kind === 'entity' && !isOldLight(this, node);
    return node !== this.root;
  }

  entryOf(node: Node, key: string): Json | undefined {
    return memberOf(node.value.userData, key);
  }

  rename(draft: Draft, node: Node, name: string): void {
    if (!name && node === this.root) throw new UserError(`A ${this.kind} needs a name.`);
    if (!name && this.kind === 'prefab') draft.remove(node, ['name']);
    else draft.set(node, ['name'], name, [node === this.root ? [] : ENTITY_KEYS]);
  }

  setFlag(_draft: Draft, _node: Node, key: string): void {
    throw new UserError(`A Bloom ${this.kind} has no "${key}" setting.`);
  }

  setEntry(draft: Draft, node: Node, key: string, value: Json | undefined): void {
    // In version 1 the kind decides whether Bloom holds an entity to the rules for lights.
    const problems = (): number =>
      key === 'kind' && isOldWorld(this) ? problemsOf('world', this.root.value).length : 0;
    const before = problems();
    if (value === undefined) draft.remove(node, ['userData', key]);
    else draft.set(node, ['userData', key], entryText(value), [ENTITY_KEYS]);
    // Bloom warns of userData on a prefab's child, even where it is empty.
    if (this.kind === 'prefab' && sameJson(node.value.userData, {})) draft.remove(node, ['userData']);
    if (problems() > before)
      throw new UserError(`With that kind, Bloom would refuse "${this.nameOf(node)}" for its id, model or transform.`);
  }

  setMatrix(draft: Draft, node: Node, matrix: readonly number[]): void {
    const before = this.matrixOf(node);
    const change = changeBetween(before, withoutDrift(before, matrix), WORLD_EULER_ORDER, readTransform(node));
    if (Object.keys(change).length) writeTransform(draft, node, change);
  }

  contentOf(addable: string, [x, y, z]: Vec3): JsonObject {
    const found = WORLD_ADDABLES.all.find(({ id }) => id === addable);
    if (found && 'content' in found) return found.content([x, y, z], this);
    if (addable !== 'box') throw new UserError(`A ${this.kind} cannot hold a ${addable}.`);
    return {
      entities: [{ ...newEntity({ modelRef: BOX_REF }, { position: [x, y + 0.5, z] }), tint: [0.8, 0.8, 0.8, 1] }],
    };
  }

  copy(nodes: readonly Node[]): JsonObject {
    return copyNodes(this, nodes);
  }

  insert(draft: Draft, content: JsonObject, destinationOf: (index: number) => Destination): Node[] {
    return insertNodes(this, (this.index ??= new MemberIndex(this)), draft, content, destinationOf);
  }

  /** Each kind of node has a list of its own, and stays in it. */
  move(draft: Draft, node: Node, { before }: Destination): Node {
    return draft.moveRecord(node, this.root, node.key, before?.key === node.key ? before : undefined);
  }

  delete(draft: Draft, nodes: readonly Node[]): void {
    for (const node of nodes) {
      if (node.kind === 'terrain') draft.set(this.root, ['terrain'], null);
      else draft.removeRecord(node);
    }
  }
}
