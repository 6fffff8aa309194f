import type { JsonRecord } from '../../document/record-tree';
import type { Node } from '../../model/nodes/format';
import type { Difference } from './parts';

export type ChangeKind =
  'added' | 'removed' | 'renamed' | 'reparented' | 'reordered' | 'moved' | 'rotated' | 'scaled' | 'changed';

/** A change in the user's terms. */
export interface Wording {
  /** `changed`, if absent. */
  kind?: ChangeKind;
  /** The part of the node, such as `Physics`. */
  section?: string;
  text: string;
  /** The two values, as the inspector would show them. */
  from?: string;
  to?: string;
  /** The two texts of a script. */
  lines?: { before: string; after: string };
}

export interface Change extends Wording {
  kind: ChangeKind;
  /** What the user calls the thing that changed. */
  subject: string;
  /** The record in each version that has it. */
  before?: JsonRecord;
  after?: JsonRecord;
  /** None where the record has only come, gone or changed place. */
  fields: Difference[];
  /** The nodes that show it: the record itself, or those that use a material. Old ones where it is gone. */
  nodes: Node[];
  /** What follows from it, such as a spline's new tube. */
  folded: Change[];
  /** Whether this change alone caused `folded`, so that reverting it reverts those too. */
  isSoleCause?: boolean;
  /** Such a change cannot be reverted here. */
  isInOtherFile?: boolean;
}

export const titleOf = ({ subject, section }: Pick<Change, 'subject' | 'section'>): string =>
  section && section !== subject ? `${subject} › ${section}` : subject;

/** `Door › Physics: mass 1 → 12.5 kg` */
export const lineOf = (change: Change): string => `${titleOf(change)}: ${change.text}`;
