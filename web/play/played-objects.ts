import type { Object3D } from 'three';
import type { Handle } from '../../core/document/record-tree';
import { SceneChanger } from '../../core/runtime/changes/scene-changer';
import type { FrameChanges } from '../../core/runtime/context/protocol';
import type { DrawPlugin } from '../../kit/web/extension-points';
import { prepareAreaLights, type Content } from '../load/content';
import { handOverPart } from '../objects/hand-over';
import { setMatrix } from '../objects/pose';

/** A node's object, as Play last left it. */
interface Known {
  handle: Handle;
  object: Object3D;
  matrix: number[];
  parent: Object3D | null;
  /** The user has taken it from that parent. */
  isTaken: boolean;
  /** What Stop puts back. */
  start: { matrix: number[]; parent: Object3D | null };
}

export interface UserChanges {
  moved(node: Handle, object: Object3D): void;
  taken(node: Handle, isTaken: boolean): void;
}

/** Shows a run on the user's objects, and notices what the user does to them in between. */
export class PlayedObjects {
  readonly changer: SceneChanger;
  private readonly known = new Map<Handle, Known>();
  private readonly byObject = new Map<object, Known>();

  constructor(
    content: Content,
    private readonly plugins: readonly DrawPlugin[],
  ) {
    const { graph, nodes } = content;
    const { format } = graph;
    for (const node of nodes) {
      const { handle } = node;
      const [object, above] = [graph.objectOf(handle)!, format.parentOf(node)];
      const parent = above ? graph.objectOf(above.handle)! : object.parent;
      const matrix = [...format.matrixOf(node)];
      const known = { handle, object, matrix, parent, isTaken: false, start: { matrix, parent } };
      this.known.set(handle, known);
      this.byObject.set(object, known);
    }
    this.changer = new SceneChanger(graph, {
      made(object) {
        object.traverse(handOverPart);
        if (object.type === 'RectAreaLight') void prepareAreaLights();
      },
      released: (object) => (object as { dispose?(): void }).dispose?.(),
      reshaping: (geometry) => plugins.forEach((plugin) => plugin.reshape?.(geometry)),
    });
  }

  /** The matrices that the user has changed before Play. The run starts with them, and Stop goes back to them. */
  takeStartPoses(): [Handle, number[]][] {
    const poses: [Handle, number[]][] = [];
    for (const known of this.known.values()) {
      if (known.object.parent !== known.parent || !hasMoved(known)) continue;
      known.start.matrix = known.matrix = [...known.object.matrix.elements];
      poses.push([known.handle, known.matrix]);
    }
    return poses;
  }

  reportChanges(listener: UserChanges): void {
    for (const known of this.known.values()) {
      const { handle, object } = known;
      if (known.isTaken !== (object.parent !== known.parent)) listener.taken(handle, (known.isTaken = !known.isTaken));
      if (known.isTaken || !hasMoved(known)) continue;
      remember(known);
      listener.moved(handle, object);
    }
  }

  show({ operations, moved, matrices }: FrameChanges): void {
    const { changer } = this;
    for (const operation of operations) {
      changer.apply(operation);
      const known = operation.op === 'attach' && this.byObject.get(changer.thing(operation.id)!);
      if (known) known.parent = known.object.parent;
    }
    moved.forEach((id, i) => {
      const known = id < 0 ? undefined : this.known.get(id)!;
      const object = known?.object ?? (changer.thing(~id) as Object3D | undefined);
      if (!object || known?.isTaken) return;
      setMatrix(object, matrices, 16 * i);
      if (known) remember(known);
    });
  }

  /** Leaves alone the objects that the user has taken. */
  restore(): void {
    this.changer.undo();
    for (const plugin of this.plugins) plugin.endReshaping?.();
    for (const { object, start, matrix } of this.known.values())
      if (matrix !== start.matrix && object.parent === start.parent) setMatrix(object, start.matrix);
  }
}

function hasMoved({ object, matrix }: Known): boolean {
  if (object.matrixAutoUpdate) object.updateMatrix();
  const { elements } = object.matrix;
  for (let i = 0; i < 16; i++) if (elements[i] !== matrix[i]) return true;
  return false;
}

function remember(known: Known): void {
  if (known.matrix === known.start.matrix) known.matrix = [];
  known.object.matrix.toArray(known.matrix);
}
