import type { Draft } from '../../document/draft';
import { asList, asObject, asString, memberOf, type Json } from '../../document/json';
import type { JsonRecord, Outline, RecordTree } from '../../document/record-tree';
import type { NumberSpelling } from '../../document/text-style';
import { UserError } from '../../errors';
import {
  labelOf,
  unusedName,
  type Ability,
  type Addable,
  type Flag,
  type Format,
  type Node,
  type NodeRole,
} from '../format';
import type { Transform, TransformChange, Vec3 } from '../transform';
import { FILE_KEYS, OBJECT_KEYS } from './key-order';
import { newMesh, PRIMITIVES } from './primitives';
import { sceneFindings, sceneLinks } from './scene-findings';
import { readMatrix, readTransform, writeTransform } from './scene-transform';
import { releaseEntries, TABLES } from './shared-tables';
import { spellLikeThreepp } from './threepp-numbers';

export const SCENE_OUTLINE: Outline = {
  file: { object: 'node', ...Object.fromEntries(TABLES.map((table) => [table, 'entry'])) },
  node: { children: 'node' },
};

const ROLES: readonly [RegExp, NodeRole][] = [
  [/^Scene$/, 'root'],
  [/^(Group|Object3D|Bone|LOD)$/, 'group'],
  [/^((Instanced|Skinned|Batched)?Mesh|Sprite)$/, 'mesh'],
  [/^(Ambient|Directional|Hemisphere|Point|RectArea|Spot)Light$|^LightProbe$/, 'light'],
  [/^(Perspective|Orthographic)Camera$/, 'camera'],
  [/^(Line|LineLoop|LineSegments|Points|PointCloud)$/, 'line'],
];

const FLAGS = [
  { key: 'visible', label: 'Visible', absent: true, appliesTo: /./ },
  { key: 'castShadow', label: 'Cast shadow', absent: false, appliesTo: /Mesh$|^(Directional|Point|Spot)Light$/ },
  { key: 'receiveShadow', label: 'Receive shadow', absent: false, appliesTo: /Mesh$/ },
];

/** three.js Object JSON, as three.js and threepp write it. */
export class SceneFormat implements Format {
  readonly kind = 'scene';
  readonly eulerOrder = 'XYZ';
  readonly addables = PRIMITIVES;
  readonly root: Node;
  readonly isFromThreepp: boolean;
  readonly spellNumber: NumberSpelling;

  constructor(readonly tree: RecordTree) {
    this.root = tree.recordsAt(tree.root, 'object')[0]!;
    this.isFromThreepp = asString(asObject(tree.root.value.metadata).generator).startsWith('threepp');
    this.spellNumber = this.isFromThreepp ? spellLikeThreepp : (value) => String(value);
  }

  isNode = (record: JsonRecord): boolean => record.kind === 'node';
  parentOf = (node: Node): Node | undefined => (node === this.root ? undefined : node.parent);
  childrenOf = (node: Node): Node[] => this.tree.recordsAt(node, 'children');
  idOf = (node: Node): string => asString(node.value.uuid);
  nameOf = (node: Node): string => asString(node.value.name);
  transformOf = (node: Node): Transform => readTransform(node.value);
  matrixOf = (node: Node): readonly number[] => readMatrix(node.value);
  entryOf = (node: Node, key: string): Json | undefined => memberOf(node.value.userData, key);
  findings = () => sceneFindings(this);
  links = () => sceneLinks(this);

  typeOf(node: Node): { label: string; role: NodeRole } {
    const label = asString(node.value.type) || 'Object3D';
    return { label, role: ROLES.find(([types]) => types.test(label))?.[1] ?? 'unknown' };
  }

  can(node: Node, ability: Ability): boolean {
    if (node !== this.root || ability === 'rename' || ability === 'components') return true;
    return ability !== 'delete' && node.value.type !== 'Scene';
  }

  flagsOf(node: Node): Flag[] {
    const type = this.typeOf(node).label;
    return FLAGS.filter(({ appliesTo }) => appliesTo.test(type)).map(({ key, label, absent }) => {
      const stored = node.value[key];
      return { key, label, value: typeof stored === 'boolean' ? stored : absent };
    });
  }

  rename(draft: Draft, node: Node, name: string): void {
    if (name !== this.nameOf(node)) draft.set(node, ['name'], name, [OBJECT_KEYS]);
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

  setTransform(draft: Draft, node: Node, change: TransformChange): void {
    writeTransform(draft, node, change);
  }

  setEntry(draft: Draft, node: Node, key: string, value: Json | undefined): void {
    if (value === null) throw new UserError('A scene cannot hold null, because threepp would refuse the file.');
    if (value !== undefined) return draft.set(node, ['userData', key], value, [OBJECT_KEYS, 'sorted']);
    if (this.entryOf(node, key) === undefined) return;
    draft.remove(node, Object.keys(asObject(node.value.userData)).length === 1 ? ['userData'] : ['userData', key]);
  }

  add(draft: Draft, addable: Addable, at: Vec3): Node {
    const shape = PRIMITIVES.find(({ id }) => id === addable.id)!;
    const { geometry, material, object } = newMesh(shape, unusedName(this, shape.label), at);
    draft.append(this.tree.root, ['geometries'], geometry, [FILE_KEYS]);
    draft.append(this.tree.root, ['materials'], material, [FILE_KEYS]);
    draft.append(this.root, ['children'], object, [OBJECT_KEYS]);
    return this.childrenOf(this.root).at(-1)!;
  }

  delete(draft: Draft, node: Node): void {
    const parent = this.parentOf(node)!;
    if (asList(parent.value.children).length === 1) draft.remove(parent, ['children']);
    else draft.removeRecord(node);
    releaseEntries(draft, node.value);
  }
}
