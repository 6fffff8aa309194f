import type PhysX from 'physx-js-webidl';
import { Vector3 } from 'three';
import { getOrInsert } from '../../collections';
import { addressOf, type Engine } from './engine';

const MAX_POINTS = 64;

/** What passed between two bodies in one step, however many shapes they have. Vectors are in world space. */
export interface Touch {
  phase: 'enter' | 'stay' | 'exit';
  /** The address of the other actor, for `Solids.at`. */
  other: number;
  /** Where they met hardest. All three are zero on exit, and for a trigger. */
  point: Vector3;
  /** Into the listener's body. */
  normal: Vector3;
  /** On the listener's body, in N·s. */
  impulse: Vector3;
  /** How many points they touched at. */
  points: number;
}

export type TouchListener = (touch: Touch) => void;

/** The addresses of two actors, and their contact as the first of them feels it. */
type PairContact = Omit<Touch, 'phase' | 'other'> & { pair: [number, number] };

interface Report extends PairContact {
  /** Pairs of shapes that began to touch, less those that ceased. */
  change: number;
  /** Whether any began to, since a touch can come and go within the substeps. */
  hasBegun: boolean;
  hardest: number;
  /** The substep that `points` counts. */
  substep: number;
}

const noContact = () => ({ points: 0, point: new Vector3(), normal: new Vector3(), impulse: new Vector3() });

/** Sums one kind of PhysX report for each pair of bodies, and tells listeners once the step is over. */
class Channel {
  readonly listeners = new Map<number, TouchListener[]>();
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
      hardest: -1,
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
      if (!before || after || report.points) this.tell(before ? 'stay' : 'enter', report);
      if (!after) this.tell('exit', { pair: report.pair, ...noContact() });
    }
    this.reports.clear();
  }

  private tell(phase: Touch['phase'], { pair, point, points, normal, impulse }: PairContact): void {
    pair.forEach((address, side) => {
      const felt = (vector: Vector3): Vector3 => (side ? new Vector3().sub(vector) : vector);
      for (const listener of this.listeners.get(address) ?? [])
        listener({ phase, other: pair[1 - side]!, point, points, normal: felt(normal), impulse: felt(impulse) });
    });
  }
}

/** Hears PhysX during a step, when nothing may be changed and a throw would wedge the scene, and passes it on after. */
export class Touches {
  private readonly contacts = new Channel();
  private readonly triggers = new Channel();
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
      onContact: (header: number, pairs: PhysX.PxContactPair, count: number) => this.hearContacts(header, pairs, count),
      onTrigger: (pairs: PhysX.PxTriggerPair, count: number) => this.hearTriggers(pairs, count),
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
    this.contacts.listen(rigid, listener);
  }

  /** For a trigger volume, and for a body that may enter one. */
  onTrigger(rigid: PhysX.PxRigidActor, listener: TouchListener): void {
    this.triggers.listen(rigid, listener);
  }

  /** For machinery that is kinematic, and yet part of the scenery. */
  hideFromTriggers(rigid: PhysX.PxRigidActor): void {
    this.hidden.add(addressOf(rigid));
  }

  /** Without a listener, it forgets the joint. */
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

  private hearContacts(header: number, pairs: PhysX.PxContactPair, count: number): void {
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
        if (strength <= report.hardest) continue;
        report.hardest = strength;
        report.point.copy(position);
        report.normal.copy(normal).multiplyScalar(sign);
      }
    }
  }

  private hearTriggers(pairs: PhysX.PxTriggerPair, count: number): void {
    const { engine, triggers } = this;
    for (let i = 0; i < count && triggers.listeners.size; i++) {
      const { triggerActor, otherActor, status } = engine.arrays.getTriggerPairAt(pairs, i);
      if (this.hidden.has(addressOf(otherActor))) continue;
      const report = triggers.reportOf(addressOf(triggerActor), addressOf(otherActor));
      const isFound = status === engine.px.PxPairFlagEnum.eNOTIFY_TOUCH_FOUND;
      report.change += isFound ? 1 : -1;
      report.hasBegun ||= isFound;
    }
  }
}
