// Which nodes are bodies during Play, from the document alone.
import { Facet } from '../../facet';
import type { Format, Node } from '../nodes/format';
import { ancestry } from '../nodes/placement';
import { entriesOf, type Entries } from './component';
import { bodyKindOf, physics } from './physics';

/** A component, such as a vehicle, whose system makes the bodies of a whole subtree. Physics there is ignored. */
export interface BodyMaker {
  isOn(entries: Entries): boolean;
  /** Whether forces move none of its bodies. */
  isFixed?: boolean;
  /** Whether a node below it is a body of its own, which a joint can hold. */
  isPart?(format: Format, node: Node): boolean;
  /** The nearest part at or above a node, even while it is not simulated. */
  partAbove?(format: Format, node: Node | undefined): Node | undefined;
}

export const BODY_MAKERS = new Facet<BodyMaker>('model');

/** Whether it has no Physics, or a static body that is solid. */
export function standsFirm(entries: Entries): boolean {
  if (!physics.isOn(entries)) return true;
  const { body, trigger } = physics.read(entries);
  return body === 'static' && !trigger;
}

/** Whether its `collider` entry says that the walker passes through it. */
export function isExcused(entries: Entries): boolean {
  const collider = entries('collider');
  return typeof collider !== 'object' && /^(none|false|0)$/i.test(String(collider));
}

export const makesBodies = (entries: Entries): boolean => BODY_MAKERS.all.some((maker) => maker.isOn(entries));

/** The vehicle or robot that this node is part of. */
export const bodyMakerOf = (format: Format, node: Node): Node | undefined =>
  ancestry(format, node).find((each) => makesBodies(entriesOf(format, each)));

/** The node whose rigid body this one is part of. */
export function bodyNodeOf(format: Format, node: Node): Node | undefined {
  const isRigid = (entries: Entries): boolean => physics.isOn(entries) && physics.read(entries).body !== 'soft';
  return bodyMakerOf(format, node) ?? ancestry(format, node).find((each) => isRigid(entriesOf(format, each)));
}

/** @param body From `bodyNodeOf`. */
export function canMove(format: Format, body: Node): boolean {
  const entries = entriesOf(format, body);
  if (BODY_MAKERS.all.some((maker) => maker.isFixed && maker.isOn(entries))) return false;
  return makesBodies(entries) || bodyKindOf(physics.read(entries)) !== 'static';
}
