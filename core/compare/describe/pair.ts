import type { JsonRecord } from '../../document/record-tree';
import { Facet } from '../../facet';
import type { Node } from '../../model/nodes/format';
import type { Wording } from '../records/change';
import type { Matching } from '../records/match';
import type { Difference } from '../records/parts';

/** One record in two versions. */
export interface Pair {
  matching: Matching;
  old: JsonRecord;
  record: JsonRecord;
  /** The record if it is a node, and otherwise a node that uses it. */
  node: Node | undefined;
}

/** Returns `undefined` for a difference that it does not know. */
export type Describer = (pair: Pair, difference: Difference) => Wording | undefined;

/** Features' describers, which run before the generic one for component fields. */
export const DESCRIBERS = new Facet<Describer>('model');
