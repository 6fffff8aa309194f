// Updating three.js objects would make a step half as long again, nearly all of it in cache misses. So the pose of a
// body whose node nothing has read stays in flat arrays, and goes from there to the view.
import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { addTo } from '../../collections';
import type { PoseSource } from '../context/play-context';
import { isInReach, isPlainParent, type Body } from './body';
import { addressOf, type Engine } from './engine';

const POSE = 7;
const STALE_MEMBERS = ['position', 'quaternion', 'matrix'] as const;
/** A `landed` body has stopped, and its last pose has yet to be sent to the view. */
const STATE = { still: 0, moving: 1, landed: 2, watched: 3 };

/** The dynamic bodies that no script or system has read the node of. The first read makes one an ordinary body. */
export class UnwatchedBodies implements PoseSource {
  private readonly bodies: Body[];
  private readonly addresses: Uint32Array;
  private readonly handles: Int32Array;
  private readonly scales: Float64Array;
  private readonly states: Uint8Array;
  private readonly current: Float32Array;
  private readonly previous: Float32Array;
  private readonly slotsByParent = new Map<Object3D | null, number[]>();
  private readonly untraps: (() => void)[];
  private readonly held: Set<Body>;
  private shown: number[] = [];

  /** @param onWatched Called when a body's node is first read. From then on the body needs its `moveNode`. */
  constructor(
    private readonly engine: Engine,
    authored: readonly Body[],
    private readonly onWatched: () => void,
  ) {
    const objects = new Set(authored.flatMap(({ dynamic, actor }) => (dynamic ? actor.object : [])));
    const isCarried = ({ parent }: Object3D): boolean => parent !== null && (objects.has(parent) || isCarried(parent));
    this.bodies = authored.filter(
      ({ kind, actor: { object } }) => kind === 'dynamic' && isPlainParent(object.parent) && !isCarried(object),
    );
    const { bodies } = this;
    this.held = new Set(bodies);
    this.addresses = Uint32Array.from(bodies, ({ rigid }) => addressOf(rigid));
    this.handles = Int32Array.from(bodies, ({ actor }) => actor.node!.handle);
    this.scales = Float64Array.from(bodies.flatMap(({ actor }) => actor.object.scale.toArray()));
    this.states = new Uint8Array(bodies.length);
    this.current = Float32Array.from(bodies.flatMap((body) => [...body.pose()]));
    this.previous = this.current.slice();
    this.untraps = bodies.map(({ actor: { object } }, slot) => {
      addTo(this.slotsByParent, object.parent, slot);
      return trapReads(object, () => this.watch(slot));
    });
  }

  has(body: Body): boolean {
    return this.held.has(body);
  }

  /** Call it after each step, before the other bodies move their nodes. */
  readPoses(): void {
    for (const [parent, slots] of this.slotsByParent) {
      if (isPlainParent(parent)) continue;
      for (const slot of slots) this.watch(slot);
      this.slotsByParent.delete(parent);
    }
    const { engine, addresses, states, current, previous } = this;
    const { floats } = engine;
    previous.set(current);
    for (let slot = 0; slot < addresses.length; slot++) {
      if (states[slot] === STATE.watched) continue;
      const from = engine.poseIndexOf(addresses[slot]!);
      if (!isInReach(floats[from + 4]! + floats[from + 3]!, floats[from + 5]!, floats[from + 6]!)) {
        this.watch(slot);
        continue;
      }
      let hasMoved = false;
      for (let i = 0, at = POSE * slot; i < POSE; i++, at++) {
        if (current[at] !== floats[from + i]) hasMoved = true;
        current[at] = floats[from + i]!;
      }
      if (hasMoved) states[slot] = STATE.moving;
      else if (states[slot] === STATE.moving) states[slot] = STATE.landed;
    }
  }

  takeMoved(): number[] {
    const { states, handles } = this;
    const moved: number[] = [];
    this.shown = [];
    for (let slot = 0; slot < states.length; slot++) {
      if (states[slot] === STATE.still || states[slot] === STATE.watched) continue;
      if (states[slot] === STATE.landed) states[slot] = STATE.still;
      this.shown.push(slot);
      moved.push(handles[slot]!);
    }
    return moved;
  }

  writeMatrices(matrices: Float64Array, start: number, blend: number): void {
    const { shown, current, previous, scales } = this;
    const [position, quaternion, scale, matrix] = [new Vector3(), new Quaternion(), new Vector3(), new Matrix4()];
    const { elements } = matrix;
    const mixed = (at: number): number => previous[at]! + (current[at]! - previous[at]!) * blend;
    for (let i = 0; i < shown.length; i++) {
      const at = POSE * shown[i]!;
      // PhysX turns a quaternion a little in each step and never flips it, so a straight line will do.
      quaternion.set(mixed(at), mixed(at + 1), mixed(at + 2), mixed(at + 3)).normalize();
      position.set(mixed(at + 4), mixed(at + 5), mixed(at + 6));
      matrix.compose(position, quaternion, scale.fromArray(scales, 3 * shown[i]!));
      for (let cell = 0; cell < 16; cell++) matrices[start + 16 * i + cell] = elements[cell]!;
    }
  }

  private watch(slot: number): void {
    if (this.states[slot] === STATE.watched) return;
    this.states[slot] = STATE.watched;
    const body = this.bodies[slot]!;
    this.untraps[slot]!();
    body.catchUp(...[this.previous, this.current].map((poses) => poses.subarray(POSE * slot, POSE * (slot + 1))));
    this.held.delete(body);
    this.onWatched();
  }
}

/** Calls `onRead` before any read of the object's pose. @returns The undo function, which `onRead` must call. */
function trapReads(object: Object3D, onRead: () => void): () => void {
  const members = STALE_MEMBERS.map((name) => [name, Object.getOwnPropertyDescriptor(object, name)!] as const);
  for (const name of STALE_MEMBERS)
    Object.defineProperty(object, name, { configurable: true, get: () => (onRead(), object[name]) });
  return () => members.forEach(([name, plain]) => Object.defineProperty(object, name, plain));
}
