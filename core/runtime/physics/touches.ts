import type PhysX from 'physx-js-webidl';
import { Vector3 } from 'three';
import { getOrInsert } from '../../collections';
import { addressOf, type Engine } from './engine';

const MAX_POINTS = 64;

/** The contact between two bodies in one step, summed over their shapes. Vectors are in world space. */
export interface Touch {
  phase: 'enter' | 'stay' | 'exit';
  /** The address of the other actor, for `Solids.at`. */
  other: number;
  /** The contact point with the largest impulse. It, `normal` and `impulse` are zero on exit, and for a trigger. */
  point: Vector3;
  /** Points into the listener's body. */
  normal: Vector3;
  /** On the listener's body, in N·s. */
  impulse: Vector3;
  /** How many points they touched at. */
  points: number;
}

export type TouchListener = (touch: Touch) => void;

/** Hears of each pair once, as the actor at `address` feels it. Of a trigger's pair, that is the trigger. */
type PairListener = (address: number, touch: Touch) => void;

/** The addresses of two actors, and their contact as the first of them feels it. */
type PairContact = Omit<Touch, 'phase' | 'other'> & { pair: [number, number] };

interface Report extends PairContact {
  /** The pairs of shapes that began to touch, minus those that stopped. */
  change: number;
  /** Whether any pair began to touch, since a touch can begin and end within one step's substeps. */
  hasBegun: boolean;
  maxImpulse: number;
  /** The substep that `points` counts. */
  substep: number;
}

const noContact = () => ({ points: 0, point: new Vector3(), normal: new Vector3(), impulse: new Vector3() });

/** Sums one kind of PhysX report for each pair of bodies, and tells listeners once the step is over. */
class Channel {
  readonly listeners = new Map<number, TouchListener[]>();
  readonly pairListeners: PairListener[] = [];
  private readonly reports = new Map<string, Report>();
  private readonly touching = new Map<string, number>();

  listen(rigid: PhysX.PxRigidActor, listener: TouchListener): void {
    const address = addressOf(rigid);
    this.listeners.set(address, [...(this.listeners.get(address) ?? []), listener]);
  }

  reportOf(a: number, b: number): Report {
    const key = a < b ? `${a}/${b}` : `${b}/${a}`;
    const create = (): Report => ({
      pair: [a, b],
      change: 0,
      hasBegun: false,
      maxImpulse: -1,
      substep: -1,
      ...noContact(),
    });
    return getOrInsert(this.reports, key, create);
  }

  deliver(): void {
    for (const [key, report] of this.reports) {
      const before = this.touching.get(key) ?? 0;
      const after = Math.max(before + report.change, 0);
      if (after) this.touching.set(key, after);
      else this.touching.delete(key);
      if (!before && !report.hasBegun) continue;
      if (!before || after || report.points) this.notify(before ? 'stay' : 'enter', report);
      if (!after) this.notify('exit', { pair: report.pair, ...noContact() });
    }
    this.reports.clear();
  }

  private notify(phase: Touch['phase'], { pair, point, points, normal, impulse }: PairContact): void {
    for (const listener of this.pairListeners)
      listener(pair[0], { phase, other: pair[1], point, points, normal, impulse });
    pair.forEach((address, side) => {
      const felt = (vector: Vector3): Vector3 => (side ? new Vector3().sub(vector) : vector);
      for (const listener of this.listeners.get(address) ?? [])
        listener({ phase, other: pair[1 - side]!, point, points, normal: felt(normal), impulse: felt(impulse) });
    });
  }
}

/** Queues PhysX's events until the step is over. During it nothing may change, and a throw would wedge the scene. */
export class Touches {
  /** Only the actors that `reportContacts` or `onContact` was given are heard of. */
  readonly contacts = new Channel();
  /** Listen to a trigger volume, or to a body that may enter one. */
  readonly triggers = new Channel();
  private readonly pairFlags = new Map<number, number>();
  private readonly breakListeners = new Map<number, () => void>();
  private readonly hidden = new Set<number>();
  private readonly broken: number[] = [];
  private readonly points: PhysX.PxArray_PxContactPairPoint;
  private substep = 0;

  constructor(private readonly engine: Engine) {
    const { px } = engine;
    this.points = new px.PxArray_PxContactPairPoint(MAX_POINTS);
    const callback = Object.assign(new px.PxSimulationEventCallbackImpl(), {
      onWake() {},
      onSleep() {},
      onContact: (header: number, pairs: PhysX.PxContactPair, count: number) =>
        this.collectContacts(header, pairs, count),
      onTrigger: (pairs: PhysX.PxTriggerPair, count: number) => this.collectTriggers(pairs, count),
      onConstraintBreak: (info: number) =>
        this.broken.push(addressOf(engine.wrap(info, px.PxConstraintInfo).constraint)),
    });
    engine.scene.setSimulationEventCallback(callback);
    engine.substeps.before.push(() => this.substep++);
  }

  /**
   * Call it once the actor has its shapes, and before it first touches anything.
   * @param wantsStay Asks for a report in every step, which PhysX gives while the pair is awake.
   */
  onContact(rigid: PhysX.PxRigidActor, listener: TouchListener, wantsStay = false): void {
    this.reportContacts(rigid, wantsStay);
    this.contacts.listen(rigid, listener);
  }

  reportContacts(rigid: PhysX.PxRigidActor, wantsStay = false): void {
    const { engine } = this;
    const flag = engine.px.PxPairFlagEnum;
    const edges = flag.eNOTIFY_TOUCH_FOUND | flag.eNOTIFY_TOUCH_LOST | flag.eNOTIFY_CONTACT_POINTS;
    const flags = (this.pairFlags.get(addressOf(rigid)) ?? edges) | (wantsStay ? flag.eNOTIFY_TOUCH_PERSISTS : 0);
    this.pairFlags.set(addressOf(rigid), flags);
    for (const shape of engine.shapesOf(rigid)) {
      const words = shape.getSimulationFilterData();
      words.word2 |= flags;
      shape.setSimulationFilterData(words);
    }
  }

  /** For an actor that is released. The next one may have its address. */
  forget(rigid: PhysX.PxRigidActor): void {
    for (const known of [this.contacts.listeners, this.triggers.listeners, this.pairFlags])
      known.delete(addressOf(rigid));
  }

  /** Stops a kinematic part of the scenery, such as a belt, from setting off triggers. */
  hideFromTriggers(rigid: PhysX.PxRigidActor): void {
    this.hidden.add(addressOf(rigid));
  }

  /** Without a listener, it removes the joint's listener. */
  onBreak(joint: PhysX.PxJoint, listener?: () => void): void {
    const address = addressOf(joint.getConstraint());
    if (listener) this.breakListeners.set(address, listener);
    else this.breakListeners.delete(address);
  }

  deliver(): void {
    this.contacts.deliver();
    this.triggers.deliver();
    for (const address of this.broken.splice(0)) this.breakListeners.get(address)?.();
  }

  private collectContacts(header: number, pairs: PhysX.PxContactPair, count: number): void {
    const { engine, points } = this;
    const flag = engine.px.PxPairFlagEnum;
    const [a, b] = engine.actorsIn(header);
    const report = this.contacts.reportOf(a, b);
    const sign = report.pair[0] === a ? 1 : -1;
    for (let i = 0; i < count; i++) {
      const pair = engine.arrays.getContactPairAt(pairs, i);
      if (pair.events.isSet(flag.eNOTIFY_TOUCH_FOUND)) [report.change, report.hasBegun] = [report.change + 1, true];
      if (pair.events.isSet(flag.eNOTIFY_TOUCH_LOST)) report.change--;
      for (let k = 0, found = pair.extractContacts(points.begin(), MAX_POINTS); k < found; k++) {
        const { position, normal, impulse } = points.get(k);
        const strength = impulse.magnitude();
        [report.points, report.substep] = [report.substep === this.substep ? report.points + 1 : 1, this.substep];
        report.impulse.addScaledVector(impulse, sign);
        if (strength <= report.maxImpulse) continue;
        report.maxImpulse = strength;
        report.point.copy(position);
        report.normal.copy(normal).multiplyScalar(sign);
      }
    }
  }

  private collectTriggers(pairs: PhysX.PxTriggerPair, count: number): void {
    const { engine, triggers } = this;
    for (let i = 0; i < count; i++) {
      const { triggerActor, otherActor, status } = engine.arrays.getTriggerPairAt(pairs, i);
      if (this.hidden.has(addressOf(otherActor))) continue;
      const report = triggers.reportOf(addressOf(triggerActor), addressOf(otherActor));
      const isFound = status === engine.px.PxPairFlagEnum.eNOTIFY_TOUCH_FOUND;
      report.change += isFound ? 1 : -1;
      report.hasBegun ||= isFound;
    }
  }
}
