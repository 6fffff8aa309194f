import type { Draft, KeyOrder } from '../../document/draft';
import { exactValueAt, hasOnlyDoubles } from '../../document/exact-numbers';
import { asNumbers, isObject, memberOf, sameJson, valueAt, type JsonObject, type Path } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Value } from './same';

/** A list of more numbers than a matrix has. It is written as one change, since one for each item would be slow. */
const isGrid = (value: Value): value is number[] => asNumbers(value, 17) !== undefined;

/** Makes a record's own value `wanted`, and keeps the text of all that is so already. */
export function writeOwnValue(draft: Draft, record: JsonRecord, wanted: JsonObject): void {
  const holders = draft.tree.holdersOf(record) ?? {};
  const write = (path: Path, value: Value, orders: KeyOrder[]): void => {
    const current = valueAt(record.value, path);
    if (value === undefined) return draft.remove(record, path);
    if (isObject(current) && isObject(value)) {
      // The sentinel keeps a new key from counting as the last one, so that it still goes before `children`.
      const order = [...orders, [...Object.keys(value), '\0']];
      for (const key of new Set([...Object.keys(current), ...Object.keys(value)]))
        if (path.length || !Object.hasOwn(holders, key)) write([...path, key], memberOf(value, key), order);
    } else if (Array.isArray(current) && Array.isArray(value) && current.some(isObject)) {
      // Items that are the same at the end stay where they are.
      let [end, wantedEnd] = [current.length, value.length];
      while (
        end > wantedEnd &&
        wantedEnd &&
        sameJson(exactValueAt(record.value, [...path, end - 1]), value[wantedEnd - 1])
      )
        [end, wantedEnd] = [end - 1, wantedEnd - 1];
      for (let i = end - 1; i >= wantedEnd; i--) draft.remove(record, [...path, i]);
      value.forEach((item, i) =>
        i < current.length ? write([...path, i], item, [...orders, []]) : draft.append(record, path, item),
      );
    } else if (isGrid(current) && isGrid(value) && current.length === value.length && hasOnlyDoubles(current, value)) {
      draft.setItems(record, path, [...value.keys()], value);
    } else draft.set(record, path, value, orders);
  };
  write([], wanted, []);
}
