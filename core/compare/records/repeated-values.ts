// A list of values that a file stores in several places. To the user each is one change, and one conflict.
import type { Path } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { Facet } from '../../facet';
import type { Format, Node } from '../../model/nodes/format';

export interface RepeatedValues {
  /** The userData entry that the other copies follow. */
  entry: string;
  /** All that the entry holds. */
  valuesOf(format: Format, root: Node): number[];
  /** Which of them a field holds a copy of. `root` has the entry. */
  placeOf(
    format: Format,
    record: JsonRecord | undefined,
    path?: Path,
  ): { root: Node; index: number; name: string } | undefined;
}

export const REPEATED_VALUES = new Facet<RepeatedValues>('model');

export const isPrimaryCopy = (path: Path = []): boolean =>
  path.length === 3 && path[0] === 'userData' && REPEATED_VALUES.all.some(({ entry }) => entry === path[1]);

export function repeatedValueAt(format: Format, record: JsonRecord | undefined, path?: Path) {
  for (const list of REPEATED_VALUES.all) {
    const place = list.placeOf(format, record, path);
    if (place) return { ...place, list };
  }
  return undefined;
}
