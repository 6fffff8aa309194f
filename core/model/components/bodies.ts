// Which nodes are bodies during Play, from the document alone.
import type { Format, Node } from '../nodes/format';
import { readBehavior } from '../../../features/behavior/model/behavior';
import { nestedValueOf } from '../../../features/packs/model/provenance';
import { entriesOf, type Component, type Entries } from './component';
import { conveyorSettings } from '../../../features/conveyor/model/settings';
import { bodyKindOf, physics } from './physics';
import { articulation } from '../../../features/robot/model/components';
import { vehicle } from '../../../features/vehicle/model/component';

/** Their own Play sessions make the bodies of the node and of all below it, so Physics there is passed over. */
const BODY_MAKERS: readonly Component[] = [articulation, conveyorSettings, vehicle];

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

/** A door's follow colliders take the place of a static body, which would never open. */
function isFixedDoor(entries: Entries): boolean {
  return readBehavior(nestedValueOf(entries('behavior')))?.follows === true && standsFirm(entries);
}

export const makesBodies = (entries: Entries): boolean =>
  BODY_MAKERS.some((component) => component.isOn(entries)) || isFixedDoor(entries);

/** The nearest node, from this one upwards, that passes a test. */
function nearest(format: Format, node: Node | undefined, test: (entries: Entries) => boolean): Node | undefined {
  return !node || test(entriesOf(format, node)) ? node : nearest(format, format.parentOf(node), test);
}

/** The vehicle or robot that this node is part of. */
export const bodyMakerOf = (format: Format, node: Node): Node | undefined => nearest(format, node, makesBodies);

/** The node whose rigid body this one is part of. */
export function bodyNodeOf(format: Format, node: Node): Node | undefined {
  const isRigid = (entries: Entries): boolean => physics.isOn(entries) && physics.read(entries).body !== 'soft';
  return bodyMakerOf(format, node) ?? nearest(format, node, isRigid);
}

/** @param body From `bodyNodeOf`. */
export function canMove(format: Format, body: Node): boolean {
  const entries = entriesOf(format, body);
  if (conveyorSettings.isOn(entries) || isFixedDoor(entries)) return false;
  return makesBodies(entries) || bodyKindOf(physics.read(entries)) !== 'static';
}
