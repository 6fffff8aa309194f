import { getOrInsert } from '../../collections';
import type { Draft } from '../../document/draft';
import { asList, asObject, asString, memberOf, type Json, type JsonObject } from '../../document/json';
import type { JsonRecord, Outline, RecordTree } from '../../document/record-tree';
import type { NumberSpelling } from '../../document/text-style';
import { UserError } from '../../errors';
import { Facet } from '../../facet';
import {
  labelOf,
  type Ability,
  type Destination,
  type Flag,
  type Format,
  type Node,
  type NodeRole,
} from '../nodes/format';
import type { Transform, Vec3 } from '../nodes/transform';
import type { SceneAddable } from './addables';
import type * as Editing from './editing';
import { modernType } from './entries';
import { OBJECT_KEYS } from './key-order';
import { readMatrix, readTransform, writeMatrix, writeTransform } from './scene-transform';
import { releaseEntries, TABLES, type Table } from './shared-tables';
import { isThreeppFile, spellLikeThreepp } from './threepp-numbers';

export const SCENE_OUTLINE: Outline = {
  file: { object: 'node', ...Object.fromEntries(TABLES.map((table) => [table, 'entry'])) },
  node: { children: 'node' },
};

/** A project of the three.js editor holds a whole scene file under `scene`. */
export const PROJECT_OUTLINE: Outline = { ...SCENE_OUTLINE, file: { scene: 'scene' }, scene: SCENE_OUTLINE.file! };

const ROLES: readonly [RegExp, NodeRole][] = [
  [/^Scene$/, 'root'],
  [/^(Group|Object3D|Bone|LOD)$/, 'group'],
  [/^((Instanced|Skinned|Batched)?Mesh|Sprite)$/, 'mesh'],
  [/^(Ambient|Directional|Hemisphere|Point|RectArea|Spot)Light$|^LightProbe$/, 'light'],
  [/^(Perspective|Orthographic)Camera$/, 'camera'],
  [/^(Line|LineLoop|LineSegments|Points|PointCloud)$/, 'line'],
];

export const roleOfType = (type: string): NodeRole =>
  ROLES.find(([types]) => types.test(modernType(type)))?.[1] ?? 'unknown';

const FLAGS = [
  { key: 'visible', label: 'Visible', absent: true, appliesTo: /./ },
  { key: 'castShadow', label: 'Cast shadow', absent: false, appliesTo: /Mesh$|^(Directional|Point|Spot)Light$/ },
  { key: 'receiveShadow', label: 'Receive shadow', absent: false, appliesTo: /Mesh$/ },
];

export const SCENE_EDITING = new Facet<typeof Editing>('model');
const editing = (): typeof Editing => SCENE_EDITING.all[0]!;

/** three.js Object JSON, as three.js and threepp write it. */
export class SceneFormat implements Format {
  readonly kind = 'scene';
  readonly eulerOrder = 'XYZ';
  /** The record that holds `object` and the shared tables. */
  readonly holder: JsonRecord;
  readonly root: Node;
  readonly isFromThreepp: boolean;
  readonly spellNumber: NumberSpelling;
  private index: Editing.MemberIndex | undefined;
  private readonly roles = new Map<string, NodeRole>();

  constructor(readonly tree: RecordTree) {
    this.holder = tree.recordsAt(tree.root, 'scene')[0] ?? tree.root;
    this.root = tree.recordsAt(this.holder, 'object')[0]!;
    this.isFromThreepp = isThreeppFile(this.holder.value);
    this.spellNumber = this.isFromThreepp ? spellLikeThreepp : (value) => String(value);
  }

  get addables(): SceneAddable[] {
    return editing()
      .sceneAddables()
      .filter(({ isThreeOnly }) => !(isThreeOnly && this.isFromThreepp));
  }

  isNode = (record: JsonRecord): boolean => record.kind === 'node';
  parentOf = (node: Node): Node | undefined => (node === this.root ? undefined : node.parent);
  childrenOf = (node: Node): Node[] => this.tree.recordsAt(node, 'children');
  idOf = (node: Node): string => asString(node.value.uuid);
  nameOf = (node: Node): string => asString(node.value.name);
  transformOf = (node: Node): Transform => readTransform(this.tree, node);
  matrixOf = (node: Node): readonly number[] => readMatrix(node.value);
  entryOf = (node: Node, key: string): Json | undefined => memberOf(node.value.userData, key);
  entries = (table: Table): JsonRecord[] => this.tree.recordsAt(this.holder, table);
  diagnostics = () => [...editing().sceneDiagnostics(this)];
  links = () => editing().sceneLinks(this);
  setTransform = writeTransform;
  setMatrix = writeMatrix;

  typeOf(node: Node): { label: string; role: NodeRole } {
    const label = asString(node.value.type) || 'Object3D';
    return { label, role: getOrInsert(this.roles, label, () => roleOfType(label)) };
  }

  can(node: Node, ability: Ability): boolean {
    // threepp replaces a linked model's children with the file's own.
    if (ability === 'children') return node.value.threeppAsset === undefined;
    if (node !== this.root || ability === 'rename' || ability === 'components') return true;
    return ability !== 'delete' && ability !== 'rearrange' && node.value.type !== 'Scene';
  }

  flagsOf(node: Node): Flag[] {
    const type = this.typeOf(node).label;
    return FLAGS.filter(({ appliesTo }) => appliesTo.test(type)).map(({ key, label, absent }) => {
      const stored = node.value[key];
      return { key, label, value: typeof stored === 'boolean' ? stored : absent };
    });
  }

  rename(draft: Draft, node: Node, name: string): void {
    if (name !== this.nameOf(node)) editing().renameNode(this, draft, node, name);
  }

  setFlag(draft: Draft, node: Node, key: string, value: boolean): void {
    const current = this.flagsOf(node).find((flag) => flag.key === key);
    if (!current) throw new UserError(`"${labelOf(this, node)}" has no "${key}" setting.`);
    if (current.value === value) return;
    // Newer three.js spells out every default; other writers leave them out.
    const spellsDefaults = node.value.frustumCulled === true;
    if (value === FLAGS.find((flag) => flag.key === key)?.absent && !spellsDefaults) draft.remove(node, [key]);
    else draft.set(node, [key], value, [OBJECT_KEYS]);
  }

  setEntry(draft: Draft, node: Node, key: string, value: Json | undefined): void {
    if (value === null) throw new UserError('A scene cannot hold null, because threepp would refuse the file.');
    if (value !== undefined) return draft.set(node, ['userData', key], value, [OBJECT_KEYS, 'sorted']);
    if (this.entryOf(node, key) === undefined) return;
    draft.remove(node, Object.keys(asObject(node.value.userData)).length === 1 ? ['userData'] : ['userData', key]);
  }

  contentOf(addable: string, at: Vec3): JsonObject {
    const found = this.addables.find(({ id }) => id === addable);
    if (!found) throw new UserError(`This scene cannot hold a ${addable}.`);
    return found.content(at);
  }

  copy(nodes: readonly Node[], matrixOf: (node: Node) => readonly number[]): JsonObject {
    return editing().copyNodes(this, nodes, matrixOf);
  }

  insert(draft: Draft, content: JsonObject, destinationOf: (index: number) => Destination): Node[] {
    return editing().insertNodes(
      this,
      (this.index ??= new (editing().MemberIndex)(this)),
      draft,
      content,
      destinationOf,
    );
  }

  move(draft: Draft, node: Node, { parent, before }: Destination): Node {
    const oldParent = this.parentOf(node)!;
    const moved = draft.moveRecord(node, parent, 'children', before, [OBJECT_KEYS]);
    if (!asList(oldParent.value.children).length) draft.remove(oldParent, ['children']);
    return moved;
  }

  delete(draft: Draft, nodes: readonly Node[]): void {
    for (const node of nodes) {
      const parent = this.parentOf(node)!;
      if (asList(parent.value.children).length === 1) draft.remove(parent, ['children']);
      else draft.removeRecord(node);
    }
    releaseEntries(
      draft,
      this.holder,
      nodes.map(({ value }) => value),
    );
  }
}
