// Brings a robot up to date with its file, in place. Links, joints and shapes keep their uuids, names, userData and
// added children, so an unchanged file changes nothing.
import {
  asList,
  asObject,
  asString,
  isObject,
  memberOf,
  sameJson,
  type Json,
  type JsonObject,
} from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import { labelOf, nodesUnder, type Node } from '../../../core/model/nodes/format';
import type { Work } from '../../../core/model/nodes/work';
import { FILE_KEYS, OBJECT_KEYS } from '../../../core/model/scene-format/key-order';
import { LEAVES_FIRST } from '../../../core/model/scene-format/new-uuids';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { readMatrix } from '../../../core/model/scene-format/scene-transform';
import { releaseEntries } from '../../../core/model/scene-format/shared-tables';
import { posedMatrix, settledValues, valuesText } from './kinematics';
import { childrenIn } from './meshes';
import { showColliders, type RobotIntent } from './posing';
import { isCollider, movingJoints, resolved, robotOf, storedValues, tableOf, type Robot } from './table';
import { formerMaterialsOf, isUnwelded } from './unwelded';
import { argumentsOf, withArguments } from './urdf/arguments';

/** What an import puts in a shape's userData. */
const IMPORTED_ENTRIES = ['collider', 'missingMesh'];
/** Matches a version 8 uuid, which an import derives from the content. Any other material was chosen in the editor. */
const FROM_CONTENT = /^.{14}8/;

type ReimportIntent = Extract<RobotIntent, { kind: 'reimport' }>;

export async function reimportIntent(node: Handle, content: JsonObject): Promise<ReimportIntent> {
  return { kind: 'reimport', node, content, formerMaterials: await formerMaterialsOf(content) };
}

export function reimport(work: Work, root: Node, { content, formerMaterials }: ReimportIntent): void {
  if (!(work.format instanceof SceneFormat) || !isObject(asObject(content.object).threeppRobot))
    throw new UserError('Only a robot can be re-imported, from a .urdf or .xacro file.');
  new Reimport(work, work.format, root, structuredClone(asObject(content.object)), formerMaterials).run(content);
}

class Reimport {
  private readonly fresh: Robot<JsonObject>;
  /** By `link NAME` and `joint NAME`. Handles, because a node that moves is a new record. */
  private readonly old = new Map<string, Handle>();
  /** The nodes of the last import that this one has not matched yet. */
  private readonly stale = new Set<Handle>();
  private readonly uuids = new Map<Json | undefined, string>();
  private readonly replaced: Json[] = [];
  private readonly oldValues: Map<string, number>;

  constructor(
    private readonly work: Work,
    private readonly format: SceneFormat,
    private readonly root: Node,
    private readonly object: JsonObject,
    private readonly formerMaterials: Record<string, string>,
  ) {
    const parents = new Map<JsonObject, JsonObject>();
    const gather = (node: JsonObject): void =>
      childrenIn(node).forEach((child) => (parents.set(child, node), gather(child)));
    gather(object);
    const byUuid = new Map([...parents.keys()].map((node) => [node.uuid, node]));
    const tree = {
      nameOf: ({ name }: JsonObject) => asString(name),
      parentOf: (node: JsonObject) => parents.get(node),
    };
    this.fresh = resolved(object, asObject(object.threeppRobot), (uuid) => byUuid.get(uuid), tree);

    const before = robotOf(format, root) ?? this.byNames();
    for (const { name, node } of before.links) this.old.set(`link ${name}`, node.handle);
    for (const { name, node } of before.joints) if (node) this.old.set(`joint ${name}`, node.handle);
    for (const handle of this.old.values()) this.stale.add(handle);
    for (const { handle } of this.oldShapes(before)) this.stale.add(handle);
    this.oldValues = new Map(movingJoints(before).map(({ name, value }) => [name, value]));
  }

  run(content: JsonObject): void {
    const { format, root, object, work } = this;
    const { draft } = work;
    for (const table of LEAVES_FIRST) {
      const present = new Set(format.entries(table).map(({ value }) => value.uuid));
      for (const entry of asList(content[table]).filter(isObject))
        if (!present.has(entry.uuid)) draft.append(format.holder, [table], entry, [FILE_KEYS]);
    }
    const moving = movingJoints(this.fresh);
    const values = settledValues(
      moving,
      moving.map(({ name }) => this.oldValues.get(name) ?? 0),
    );
    const entries = asList(asObject(object.threeppRobot).joints).map(asObject);
    moving.forEach((joint, i) => {
      joint.node!.matrix = posedMatrix(joint, values[i]!).elements;
      entries[this.fresh.joints.indexOf(joint)]!.value = values[i];
    });
    for (const child of childrenIn(object)) this.place(child, root.handle);
    this.prune(root);
    releaseEntries(draft, format.holder, [...this.replaced, ...LEAVES_FIRST.map((table) => uuidsIn(content[table]))]);

    const table = JSON.parse(
      JSON.stringify(object.threeppRobot),
      (_, value: Json) => this.uuids.get(value) ?? value,
    ) as JsonObject;
    const oldEnd = tableOf(root)?.endEffector;
    if (this.fresh.links.some(({ name }) => name === oldEnd)) table.endEffector = oldEnd;
    if (!tableOf(root)) draft.set(root, ['threeppRobot'], table, [OBJECT_KEYS]);
    for (const key of ['endEffector', 'links', 'joints', 'inertials', 'version', 'arguments', 'parts']) {
      if (table[key] === undefined) draft.remove(root, ['threeppRobot', key]);
      else if (!isNearly(tableOf(root)![key], table[key])) draft.set(root, ['threeppRobot', key], table[key]);
    }
    const given = (key: string): Json | undefined => memberOf(object.userData, key);
    const changes = { jointValues: valuesText(values), ...withArguments(entriesOf(format, root), argumentsOf(given)) };
    for (const [key, value] of Object.entries({ ...changes, ...(given('urdf') && { urdf: given('urdf') }) }))
      format.setEntry(draft, root, key, value);
    showColliders(work, root, format.entryOf(root, 'showColliders') === true);
  }

  /** For a file that has only the `urdf` reference. */
  private byNames(): Robot<Node> {
    const { format, root, fresh } = this;
    // A joint may have the name of its link, and comes before it.
    const named = (name: string): Node[] =>
      nodesUnder(format, root)
        .slice(1)
        .filter((node) => format.nameOf(node) === name);
    const [moving, stored] = [movingJoints(fresh), storedValues(format, root)];
    const joints = fresh.joints.map((joint) => ({
      ...joint,
      node: named(joint.name)[0],
      value: stored[moving.indexOf(joint)] ?? 0,
    }));
    const links = fresh.links.flatMap(({ name }) => {
      const node = named(name).find((each) => !joints.some((joint) => joint.node === each));
      return node ? [{ name, node }] : [];
    });
    return { ...fresh, root, joints, links };
  }

  /**
   * The shape nodes of the last import. threepp's table has no `parts`, so there they are a link's colliders, and its
   * children that have no name or one that the new import uses.
   */
  private oldShapes({ links }: Robot<Node>): Node[] {
    const { format, root } = this;
    const listed = tableOf(root)?.parts;
    if (Array.isArray(listed)) return nodesUnder(format, root).filter((node) => listed.includes(format.idOf(node)));
    const ours = new Set(this.fresh.links.flatMap(({ node }) => childrenIn(node).map(({ name }) => name)));
    const isShape = (node: Node): boolean => /^(mesh|group)$/.test(format.typeOf(node).role);
    const isImported = (node: Node): boolean =>
      isCollider(format, node) || !format.nameOf(node) || ours.has(node.value.name);
    return links
      .flatMap(({ node }) => format.childrenOf(node))
      .filter((node) => !this.stale.has(node.handle) && isImported(node))
      .filter((node) => !nodesUnder(format, node).some(({ handle }) => this.stale.has(handle)))
      .flatMap((node) => nodesUnder(format, node).filter(isShape));
  }

  private place(given: JsonObject, parentHandle: Handle): void {
    const { format, fresh } = this;
    const { draft } = this.work;
    const parent = format.tree.find(parentHandle)!;
    const link = fresh.links.find(({ node }) => node === given);
    const joint = fresh.joints.find(({ node }) => node === given);
    const isNamesake = (node: Node): boolean =>
      this.stale.has(node.handle) && node.value.name === given.name && node.value.type === given.type;
    const known = this.old.get(link ? `link ${link.name}` : `joint ${joint?.name}`);
    let node = (link ?? joint) ? format.tree.find(known ?? -1) : format.childrenOf(parent).find(isNamesake);

    if (!node) {
      const { children, ...own } = given;
      const value = { ...own, uuid: crypto.randomUUID(), ...(children && { children: [] }) };
      node = draft.insertRecord(parent, 'children', undefined, value, [OBJECT_KEYS]);
    } else {
      this.stale.delete(node.handle);
      if (format.parentOf(node) !== parent) node = format.move(draft, node, { parent });
      if (!isNearly([...format.matrixOf(node)], given.matrix)) format.setMatrix(draft, node, readMatrix(given));
      if (!link && !joint) this.reshape(node, given);
    }
    this.uuids.set(given.uuid, format.idOf(node));
    for (const child of childrenIn(given)) this.place(child, node.handle);
  }

  private reshape(node: Node, given: JsonObject): void {
    const { draft } = this.work;
    const isChosen = typeof node.value.material === 'string' && !FROM_CONTENT.test(node.value.material);
    const isSameMesh = isUnwelded(this.geometry(node.value.geometry), this.geometry(given.geometry));
    const former = [given.material].flat().map((uuid) => this.formerMaterials[asString(uuid)] ?? asString(uuid));
    const isKept = {
      geometry: isSameMesh,
      material:
        (isChosen && tableOf(this.root)?.parts) ||
        (isSameMesh && sameJson([node.value.material ?? null].flat(), former)),
    };
    for (const key of ['geometry', 'material'] as const) {
      if (isKept[key] || given[key] === undefined) continue;
      this.replaced.push(node.value[key] ?? null);
      draft.set(node, [key], given[key], [OBJECT_KEYS]);
    }
    for (const key of IMPORTED_ENTRIES) this.format.setEntry(draft, node, key, memberOf(given.userData, key));
  }

  private geometry(uuid: Json | undefined): JsonObject {
    return this.format.entries('geometries').find(({ value }) => value.uuid === uuid)?.value ?? {};
  }

  /** Deletes the nodes that the file no longer has. One with userData or children of the user's stays as an empty node. */
  private prune(node: Node): void {
    const { format, work } = this;
    for (const child of format.childrenOf(node)) this.prune(child);
    if (!this.stale.has(node.handle)) return;
    const hasEntries = Object.keys(asObject(node.value.userData)).some((key) => !IMPORTED_ENTRIES.includes(key));
    const children = format.childrenOf(node);
    if (!hasEntries && !children.length) return format.delete(work.draft, [node]);
    if (hasEntries || children.some(({ handle }) => !this.stale.has(handle)))
      work.note(
        `The robot's file no longer has "${labelOf(format, node)}". It stays as an empty node, with what you put on it.`,
      );
    this.replaced.push(node.value.geometry ?? null, node.value.material ?? null);
    for (const key of ['geometry', 'material']) work.draft.remove(node, [key]);
    for (const key of IMPORTED_ENTRIES) format.setEntry(work.draft, node, key, undefined);
    work.draft.set(node, ['type'], 'Object3D');
  }
}

const uuidsIn = (entries: Json | undefined): Json => asList(entries).map((entry) => asString(asObject(entry).uuid));

/** Equal within the rounding of 32-bit floats, which a threepp file stores. */
function isNearly(a: Json | undefined, b: Json | undefined): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= 2e-7 * (1 + Math.abs(a));
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => isNearly(item, b[i]));
  if (!isObject(a) || !isObject(b)) return sameJson(a, b);
  return Object.keys({ ...a, ...b }).every((key) => isNearly(memberOf(a, key), memberOf(b, key)));
}
