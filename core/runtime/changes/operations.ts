// What a script does to the scene, as values. The player applies each to its own objects, and the view to its own.
import type { GeometryGroup, Object3D } from 'three';
import type { JsonObject } from '../../document/json';
import type { Handle } from '../../document/record-tree';

/** An object by its actor's index, or a geometry, material or texture by a number below zero. */
export type ObjectId = number;

export type Value = null | boolean | number | string | { thing: ObjectId } | { make: string; with: Value[] };

export interface Numbers {
  name: string;
  itemSize: number;
  numbers: Float32Array;
}

export type Operation =
  /** Gives an id to the object of a node of the document. */
  | { op: 'node'; id: ObjectId; handle: Handle }
  /** Gives an id to a member of another object, such as a mesh's material. */
  | { op: 'member'; id: ObjectId; owner: ObjectId; key: string }
  | { op: 'make'; id: ObjectId; type: string; with: Value[] }
  /** Clones an object without its child nodes. */
  | { op: 'clone'; id: ObjectId; source: ObjectId }
  /** The key may have dots, as in `color.r`. */
  | { op: 'set'; id: ObjectId; key: string; value: Value }
  | { op: 'call'; id: ObjectId; method: string; with: Value[] }
  | { op: 'attach'; id: ObjectId; parent: ObjectId | null }
  | ({ op: 'attribute'; id: ObjectId } & Numbers)
  | { op: 'index'; id: ObjectId; corners: number[] }
  | { op: 'instances'; id: ObjectId; key: 'instanceMatrix' | 'instanceColor'; numbers: Float32Array }
  /** Sets what a clip animates, on an object or on its descendant at the child indexes in `path`. */
  | { op: 'animate'; id: ObjectId; path: number[]; key: string; members: Record<string, number | boolean | number[]> }
  /** Slides the textures of one mesh along V, to this distance from where they began. */
  | { op: 'scroll'; id: ObjectId; distance: number }
  /** Deforms the mesh at `path`. The first operation for a mesh has `triangles`, and gives it a geometry of its own. */
  | {
      op: 'deform';
      id: ObjectId;
      path: number[];
      attributes: Numbers[];
      triangles?: { corners: number[]; groups: GeometryGroup[] };
    }
  /** Adds table entries, and then a node under the root, for a prefab that is spawned. `id` means nothing. */
  | { op: 'insert'; id: ObjectId; records: { key: string; value: JsonObject; handles: Handle[] }[] }
  /** Takes out records that `insert` added. */
  | { op: 'remove'; id: ObjectId; handles: Handle[] }
  /** Frees an object that Python no longer refers to. */
  | { op: 'release'; id: ObjectId };

/** @param part `owner` itself, or an object inside it. */
export function animationOf(
  id: ObjectId,
  owner: Object3D,
  part: Object3D,
  key: string,
  members: Extract<Operation, { op: 'animate' }>['members'],
): Operation {
  return { op: 'animate', id, path: pathTo(part, owner), key, members };
}

export function pathTo(part: Object3D, owner: Object3D): number[] {
  const path: number[] = [];
  for (let at = part; at !== owner; at = at.parent!) path.unshift(at.parent!.children.indexOf(at));
  return path;
}
