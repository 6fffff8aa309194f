// What a component declares when its node's meshes follow from its settings.
import type { Json, JsonObject } from '../../document/json';
import type { Format, Node } from '../nodes/format';

/** Triangles, as three.js's attributes hold them. */
export interface Surface {
  position: ArrayLike<number>;
  normal: ArrayLike<number>;
  uv?: ArrayLike<number>;
  color?: ArrayLike<number>;
  index?: ArrayLike<number>;
  /** Rounds positions to millimeters, and the other attributes likewise, which makes the file much smaller. */
  isRough?: boolean;
}

/** A texture that is drawn by code. Those with the same key are one entry in the file. */
export interface DrawnMap {
  name: string;
  /** A cache key that covers every input of `draw`. */
  key: string;
  isColor: boolean;
  repeat?: [number, number];
  /** The side of the square, in pixels. */
  size: number;
  /** RGBA, with the row at v = 0 first. */
  draw(): Uint8Array;
}

/** One derived node: a mesh if it has a surface, and otherwise a group. */
export interface Part {
  /** Given to a new node. One that is there keeps its name. */
  name: string;
  /** The value of the tag. Parts reuse the nodes of their role, in order. Without it, any tagged node is reused. */
  role?: string;
  /** Parts with the same `Surface` object share a geometry. */
  surface?: Surface;
  /** Where it is absent, the node stays where the user has put it. */
  matrix?: readonly number[];
  /** The settings that a new mesh starts with, over those of a standard material. New meshes of one role share it. */
  material?: JsonObject;
  /** By the material's slot. A texture that the user chose is left alone. */
  maps?: Readonly<Record<string, DrawnMap>>;
  children?: { tag: string; parts: readonly Part[] };
}

export interface Derived {
  /** The node's own geometry. */
  surface?: Surface;
  parts?: readonly Part[];
}

/** A node's children that are the points of a path. */
export interface PathPoints {
  /** What a new one is called. */
  name: string;
  of(format: Format, node: Node): Node[];
  isClosed?(format: Format, node: Node): boolean;
}

export interface Derivation<Inputs extends Json = Json> {
  /** The userData key that marks the derived children. Absent if only the node's own geometry is derived. */
  tag?: string;
  points?: PathPoints;
  /** All that the content depends on, from the node and what is below it. It is built again when this changes. */
  inputsOf(format: Format, node: Node): Inputs;
  /** Must be deterministic. A coarse build is a preview during a drag, and is never stored. */
  build(inputs: Inputs, isCoarse: boolean): Derived;
}
