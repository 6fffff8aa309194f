import { Matrix4, type Object3D } from 'three';
import type { Handle } from '../../core/document/record-tree';
import { SceneChanger } from '../../core/runtime/changes/scene-changer';
import type { FrameChanges } from '../../core/runtime/context/protocol';
import type { DrawPlugin } from '../../kit/web/extension-points';
import { release } from '../../viewer/objects';
import { prepareAreaLights, type Content } from '../load/content';
import { handOverNode, handOverPart } from '../objects/hand-over';
import { setMatrix } from '../objects/pose';

/** Covers the rounding of a pose that has been through PhysX, or through another parent's space. */
const TOLERANCE = 1e-5;

/** A node's object, as the simulation has it. */
interface Known {
  handle: Handle;
  object: Object3D;
  /** The user may have given the object another. `matrix` stays in this one's space. */
  parent: Object3D;
  /** The node of that parent. */
  above?: Known;
  matrix: number[];
  /** The user has taken it, or a node above it, out of the scene. */
  isRemoved: boolean;
  /** What Stop puts back, once Play has moved it. */
  start?: number[];
}

export interface UserChanges {
  moved(node: Handle, matrix: readonly number[]): void;
  /** Whether each of these nodes is now out of the scene. */
  removed(nodes: ReadonlyMap<Handle, boolean>): void;
}

const scratch = new Matrix4();

/** Shows a run on the user's objects, and notices what the user does to them in between. */
export class PlayedObjects {
  readonly changer: SceneChanger;
  private readonly graph: Content['graph'];
  /** Parents first. */
  private readonly known = new Map<Handle, Known>();
  private readonly byObject = new Map<object | null | undefined, Known>();

  constructor(
    { graph, nodes }: Content,
    private readonly root: Object3D,
    private readonly plugins: readonly DrawPlugin[],
  ) {
    const { format } = (this.graph = graph);
    for (const node of nodes) {
      const { handle } = node;
      const [object, above] = [graph.objectOf(handle)!, this.known.get(format.parentOf(node)?.handle ?? -1)];
      const known = {
        handle,
        object,
        parent: above?.object ?? root,
        above,
        matrix: [...format.matrixOf(node)],
        isRemoved: false,
      };
      this.known.set(handle, known);
      this.byObject.set(object, known);
    }
    this.changer = new SceneChanger(graph, {
      made(object) {
        object.traverse(handOverPart);
        if (object.type === 'RectAreaLight') void prepareAreaLights();
      },
      released: release,
      inserted(added) {
        for (const node of added) {
          const object = graph.objectOf(node.handle)!;
          handOverNode(graph, node, object);
          graph.partsOf(object).forEach(handOverPart);
        }
      },
      reshaping: (geometry) => plugins.forEach((plugin) => plugin.reshape?.(geometry)),
    });
  }

  /** The matrices that the user has changed before Play, which the run starts with. */
  takeStartPoses(): [Handle, number[]][] {
    const moved = [...this.known.values()].filter((known) => !this.isRemoved(known) && takeMove(known));
    return moved.map(({ handle, matrix }) => [handle, [...matrix]]);
  }

  reportChanges(listener: UserChanges): void {
    const [removed, moved] = [new Map<Handle, boolean>(), new Array<Known>()];
    for (const known of this.known.values()) {
      if (known.isRemoved !== this.isRemoved(known)) removed.set(known.handle, (known.isRemoved = !known.isRemoved));
      if (!known.isRemoved && takeMove(known)) moved.push(known);
    }
    // In this order, since PhysX misses the move of a static body that is suspended.
    if (removed.size) listener.removed(removed);
    for (const { handle, matrix } of moved) listener.moved(handle, matrix);
  }

  /** As `reportChanges`, at the cost of one node and those above it, unless one of them has come or gone. */
  reportChangesOf(handle: Handle, listener: UserChanges): void {
    for (let known = this.known.get(handle); known; known = known.above) {
      if (known.isRemoved !== this.isRemoved(known)) return this.reportChanges(listener);
      if (!known.isRemoved && takeMove(known)) listener.moved(known.handle, known.matrix);
    }
  }

  show({ operations, moved, matrices }: FrameChanges): void {
    const { changer, byObject } = this;
    for (const operation of operations) {
      changer.apply(operation);
      const known = operation.op === 'attach' && byObject.get(changer.thing(operation.id));
      if (known) [known.parent, known.above] = [known.object.parent!, byObject.get(known.object.parent)];
    }
    const reparented: Known[] = [];
    moved.forEach((id, i) => {
      const known = this.known.get(id);
      const made = id < 0 ? (changer.thing(~id) as Object3D | undefined) : known ? undefined : this.graph.objectOf(id);
      if (made) setMatrix(made, matrices, 16 * i);
      if (!known || known.isRemoved) return;
      // A move of the user's comes back once, and is not Play's to undo.
      if (!known.start && !isNear(known.matrix, matrices, 16 * i)) known.start = [...known.matrix];
      for (let cell = 0; cell < 16; cell++) known.matrix[cell] = matrices[16 * i + cell]!;
      if (known.object.parent === known.parent) setMatrix(known.object, known.matrix);
      else reparented.push(known);
    });
    reparented.forEach(place);
  }

  /** Leaves alone what the user has removed. */
  restore(): void {
    const wasHome = new Set([...this.known.values()].filter(({ object, parent }) => object.parent === parent));
    this.changer.undo();
    for (const plugin of this.plugins) plugin.endReshaping?.();
    for (const known of this.known.values()) {
      if (!known.start || (this.isRemoved(known) && !wasHome.has(known))) continue;
      known.matrix = known.start;
      if (wasHome.has(known)) setMatrix(known.object, known.start);
      else place(known);
    }
  }

  private isRemoved({ object, parent, above }: Known): boolean {
    return object.parent === parent ? (above?.isRemoved ?? false) : topOf(object) !== topOf(this.root);
  }
}

const topOf = (object: Object3D): Object3D => (object.parent ? topOf(object.parent) : object);

/** Updates `matrix` from the object. @returns Whether the user has changed it. */
function takeMove({ object, parent, matrix }: Known): boolean {
  if (object.matrixAutoUpdate) object.updateMatrix();
  let local = object.matrix;
  if (object.parent === parent) {
    if (isEqual(matrix, local.elements)) return false;
  } else {
    local = scratch.copy(worldOf(parent)).invert().multiply(worldOf(object));
    if (isNear(matrix, local.elements)) return false;
  }
  local.toArray(matrix);
  return true;
}

/** Shows an object that has another parent where the simulation has it. */
function place({ object, parent, matrix }: Known): void {
  const world = new Matrix4().fromArray(matrix).premultiply(worldOf(parent));
  setMatrix(object, scratch.copy(worldOf(object.parent!)).invert().multiply(world).elements);
}

function worldOf(object: Object3D): Matrix4 {
  object.updateWorldMatrix(true, false);
  return object.matrixWorld;
}

function isEqual(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < 16; i++) if (a[i] !== b[i]) return false;
  return true;
}

const isNear = (a: readonly number[], b: ArrayLike<number>, offset = 0): boolean =>
  a.every((value, i) => Math.abs(value - b[offset + i]!) <= TOLERANCE * Math.max(1, Math.abs(value)));
