import { Vector3, type BufferGeometry, type Camera, type Mesh, type Object3D } from 'three';
import type { JsonObject } from '../../../core/document/json';
import { readProvenance } from '../../../core/model/credits/provenance';
import { folderOf } from '../../../core/model/files/assets';
import { nodesUnder, type Node } from '../../../core/model/nodes/format';
import { nestedEntryOf } from '../../../core/model/nodes/nested-entries';
import type { SceneGraph } from '../../../core/scene/scene-graph';
import { NOTHING } from '../../../viewer/batch';
import type { RenderPlugin } from '../../../viewer/extension-points';
import type { RenderSceneServices } from '../../../viewer/render-scene';
import { AUTOMATIC, readGroup } from '../model/group';
import { isRigid } from '../model/matching';
import { isLarge } from '../model/triangles';
import { suitsAutomatic } from './automatic';
import { LevelObjects } from './level-objects';
import { LodCache, type LevelServices } from './lod-cache';
import { LodProxies } from './lod-proxies';
import { Subject } from './subject';

/** What draws the levels: the editor's instancer, or a level on a user's page. */
interface LevelDrawer {
  /** @returns Whether that is a change. */
  substitute(part: Object3D, standIn: BufferGeometry | undefined): boolean;
  /** Adds what is placed by its `matrixWorld` alone. */
  addDrawn(object: Object3D): void;
  /** Whether a mesh's layers are the user's. The editor uses them to hide and to batch. */
  usesOwnLayers?: boolean;
}

/**
 * Chooses the level of detail of each subject, and tells the drawer what to draw in place of its meshes.
 * Changes are noted as they come and worked out before a frame. A small mesh outside any group is never noted.
 */
export class Levels implements RenderPlugin {
  readonly cache: LodCache;
  /** Changes whenever the result of `reportOn` may have. */
  revision = Symbol();
  private readonly subjects = new Set<Subject>();
  /** By the object of the node that has the group, with the group as JSON. */
  private readonly groups = new Map<Object3D, { subject: Subject; stored: JsonObject }>();
  private readonly subjectOfPart = new Map<Object3D, Subject>();
  /** Placed pack items that have no group of their own. */
  private readonly packItems = new Set<Node>();
  private readonly unread = new Set<Node>();
  private readonly unassigned = new Set<Object3D>();
  private readonly moved = new Set<Subject>();
  private readonly outdated = new Set<Subject>();
  private readonly waiting = { packItems: new Set<Node>(), subjects: new Set<Subject>() };
  /** The geometries that Play deforms or rewrites. */
  private readonly reshaped = new Set<BufferGeometry>();
  private readonly seen = { from: new Vector3(NaN), zoom: NaN };
  private readonly proxies = new LodProxies();
  readonly levelObjects: LevelObjects;
  private hasCacheChanged = false;

  /** @param onChange Asks for a frame. */
  constructor(
    private readonly graph: SceneGraph,
    private readonly drawer: LevelDrawer,
    build: RenderSceneServices,
    private readonly services: LevelServices,
    private readonly onChange: () => void,
  ) {
    this.cache = new LodCache(graph, build, services, () => {
      this.hasCacheChanged = true;
      onChange();
    });
    this.levelObjects = new LevelObjects(graph);
    drawer.addDrawn(this.proxies.group);
  }

  read(node: Node): void {
    const { graph, groups } = this;
    this.levelObjects.add(node);
    const has = (key: string): boolean => graph.format.entryOf(node, key) !== undefined;
    if (has('lod') || has('packRef') || (groups.size && groups.has(graph.objectOf(node.handle)!)))
      this.unread.add(node);
  }

  reindex(): void {
    this.levelObjects.reindex();
  }

  forget(node: Node, object: Object3D): void {
    this.levelObjects.remove(node);
    this.unread.delete(node);
    this.packItems.delete(node);
    this.waiting.packItems.delete(node);
    this.ungroup(object);
  }

  update(part: Object3D): void {
    if (!('geometry' in part)) return;
    this.levelObjects.notice(part);
    if (this.subjectOfPart.has(part) || isLarge(part as Mesh) || this.groupAbove(part)) this.unassigned.add(part);
  }

  remove(part: Object3D): void {
    this.levelObjects.notice(part);
    this.unassigned.delete(part);
    this.leave(part);
  }

  /** Its meshes keep their detail until `endReshaping`. */
  reshape(geometry: BufferGeometry): void {
    if (this.reshaped.has(geometry)) return;
    this.reshaped.add(geometry);
    this.outdateUsersOf(new Set([geometry]));
  }

  endReshaping(): void {
    const geometries = new Set(this.reshaped);
    this.reshaped.clear();
    if (geometries.size) this.outdateUsersOf(geometries);
  }

  /** Call it when packs have come, gone or changed. */
  forgetPacks(): void {
    this.cache.forgetPacks();
    for (const node of this.packItems) this.unread.add(node);
    this.reconsider();
  }

  /** Call it when `isAutomatic` has changed. */
  reconsider(): void {
    for (const subject of this.subjects) this.outdated.add(subject);
    this.onChange();
  }

  /**
   * Call it before drawing.
   * @param eye The camera's place in the world, if it has a parent.
   * @returns Whether any subject is now drawn in another way.
   */
  follow(camera: Camera, eye = camera.position): boolean {
    const { seen, moved, outdated, waiting } = this;
    if (this.hasCacheChanged) {
      for (const node of drain(waiting.packItems)) this.unread.add(node);
      for (const subject of drain(waiting.subjects)) outdated.add(subject);
      this.hasCacheChanged = false;
    }
    if (this.levelObjects.haveChanged())
      for (const { subject } of this.groups.values())
        if (subject.group.levels[subject.drawn]?.source === 'object') outdated.add(subject);
    for (const node of drain(this.unread)) this.regroup(node);
    for (const part of drain(this.unassigned)) this.assign(part as Mesh);
    for (const subject of moved) subject.measure();

    const zoom = camera.projectionMatrix.elements[5];
    const hasViewChanged = zoom !== seen.zoom || !seen.from.equals(eye);
    seen.from.copy(eye);
    seen.zoom = zoom;
    for (const subject of hasViewChanged ? this.subjects : moved)
      if (subject.choose(camera, eye)) outdated.add(subject);
    moved.clear();

    if (outdated.size) this.revision = Symbol();
    const hasChanged = drain(outdated).filter((subject) => this.show(subject)).length > 0;
    this.proxies.follow(this.drawer.usesOwnLayers);
    return hasChanged;
  }

  /** A node's own subjects, with its group as JSON unless its levels are automatic. */
  subjectsOf(node: Node): { subjects: Subject[]; stored?: JsonObject } {
    const object = this.subjects.size ? this.graph.objectOf(node.handle) : undefined;
    const group = object && this.groups.get(object);
    if (group) return { subjects: [group.subject], stored: group.stored };
    const all = object ? this.graph.partsOf(object).flatMap((part) => this.subjectOfPart.get(part) ?? []) : [];
    return { subjects: all.filter((subject) => subject.group === AUTOMATIC && this.isActive(subject)) };
  }

  /** Whether the part may be drawn with another geometry. */
  canSwap(part: Mesh): boolean {
    return isRigid(part) && !this.reshaped.has(part.geometry) && part.geometry.attributes.position?.itemSize === 3;
  }

  /** The meshes of a subject, as its document orders and names them. */
  namedMeshesOf({ root, parts }: Subject): { name: string; mesh: Mesh }[] {
    const { graph } = this;
    // An object that is built again goes to the end of its parent's children, and a node's object has no name.
    return nodesUnder(graph.format, graph.nodeOf(root)).flatMap((node) => {
      const object = graph.objectOf(node.handle)!;
      const meshes = (graph.partsOf(object) as Mesh[]).filter((part) => part.isMesh && parts.has(part));
      return meshes.map((mesh) => ({ mesh, name: mesh === object ? graph.format.nameOf(node) : mesh.name }));
    });
  }

  dispose(): void {
    this.proxies.dispose();
    this.cache.dispose();
  }

  private isActive({ group }: Subject): boolean {
    return group !== AUTOMATIC || this.services.isAutomatic();
  }

  private regroup(node: Node): void {
    const { format } = this.graph;
    const object = this.graph.objectOf(node.handle)!;
    const from = readProvenance(nestedEntryOf(format, node, 'packRef'));
    let stored = nestedEntryOf(format, node, 'lod');
    this.packItems.delete(node);
    if (from && format.entryOf(node, 'lod') === undefined) {
      const row = this.cache.groupOfItem(from.pack, from.item);
      this.packItems.add(node);
      if (!row.isDone) this.waiting.packItems.add(node);
      stored = row.value;
    }
    const [group, before] = [readGroup(stored), this.groups.get(object)?.subject];
    this.ungroup(object);
    if (!stored || !group) return;
    const subject = new Subject(object, group, folderOf(from?.path ?? ''));
    subject.wanted = before && before.group.forced === undefined ? before.wanted : 0;
    this.groups.set(object, { subject, stored });
    for (const subjects of [this.subjects, this.moved, this.outdated]) subjects.add(subject);
    object.traverse((part) => this.update(part));
  }

  private ungroup(object: Object3D): void {
    const subject = this.groups.get(object)?.subject;
    if (!subject) return;
    for (const part of [...subject.parts.keys()]) {
      this.leave(part);
      this.unassigned.add(part);
    }
    this.groups.delete(object);
    this.proxies.set(object, undefined);
    this.drop(subject);
  }

  private groupAbove(part: Object3D): Subject | undefined {
    for (let above: Object3D | null = part; above && this.groups.size; above = above.parent) {
      const group = this.groups.get(above);
      if (group) return group.subject;
    }
    return undefined;
  }

  /** Puts a mesh in the subject that it now belongs to, if any. */
  private assign(part: Mesh): void {
    const before = this.subjectOfPart.get(part);
    let subject = this.groupAbove(part);
    if (!subject && suitsAutomatic(part, this.graph))
      subject = before?.group === AUTOMATIC ? before : new Subject(part, AUTOMATIC);
    if (subject !== before) this.leave(part);
    if (!subject) return;
    this.moved.add(subject);
    if (subject === before && subject.parts.get(part)!.geometry === part.geometry) return;
    subject.add(part);
    this.subjectOfPart.set(part, subject);
    this.subjects.add(subject);
    this.outdated.add(subject);
  }

  private outdateUsersOf(geometries: ReadonlySet<BufferGeometry>): void {
    for (const [part, subject] of this.subjectOfPart) {
      if (!geometries.has((part as Mesh).geometry)) continue;
      this.moved.add(subject);
      this.outdated.add(subject);
    }
  }

  private leave(part: Object3D): void {
    const subject = this.subjectOfPart.get(part);
    if (!subject) return;
    this.subjectOfPart.delete(part);
    subject.parts.delete(part as Mesh);
    this.drawer.substitute(part, undefined);
    if (subject.group === AUTOMATIC) return this.drop(subject);
    this.moved.add(subject);
    this.outdated.add(subject);
  }

  private drop(subject: Subject): void {
    for (const subjects of [this.subjects, this.moved, this.outdated, this.waiting.subjects]) subjects.delete(subject);
    this.revision = Symbol();
  }

  /** @returns Whether that has changed the picture. */
  private show(subject: Subject): boolean {
    const { isCulled } = subject;
    const wanted = this.isActive(subject) ? subject.wanted : 0;
    let level = wanted;
    let standIns = isCulled ? undefined : subject.standInsAt(level, this, true);
    while (!standIns && !isCulled) standIns = subject.standInsAt(--level, this, false);
    subject.drawn = level;
    if (level !== wanted) this.waiting.subjects.add(subject);
    const proxies = standIns && subject.proxiesOf(level, standIns, this);
    let hasChanged = subject.group !== AUTOMATIC && this.proxies.set(subject.root, proxies);
    for (const part of subject.parts.keys()) {
      const isReplaced = !standIns || standIns.other !== undefined || proxies?.meshes.has(part);
      hasChanged = this.drawer.substitute(part, isReplaced ? NOTHING : standIns!.geometries.get(part)) || hasChanged;
    }
    return hasChanged;
  }
}

export const levelsOf = ({ plugins }: { plugins: readonly RenderPlugin[] }): Levels | undefined =>
  plugins.find((plugin) => plugin instanceof Levels);

function drain<T>(set: Set<T>): T[] {
  const all = [...set];
  set.clear();
  return all;
}
