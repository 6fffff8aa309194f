// A binary FBX deflates its arrays, up to a thousand to one, and FBXLoader inflates each whole.
import { Unzlib } from 'fflate';
import { UserError } from '../errors';
import { requireNumberCount } from './limits';

const FIRST_RECORD = 27;
const FIRST_WIDE_VERSION = 7500;
const SCALAR_BYTES: Record<string, number> = { C: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };
const ITEM_BYTES: Record<string, number> = { b: 1, c: 1, i: 4, f: 4, d: 8, l: 8 };
const INFLATE_STEP = 16_384;

interface StoredArray {
  count: number;
  itemBytes: number;
  deflated?: Uint8Array;
}

export function requireArraysWithinLimits(bytes: Uint8Array, version: number): void {
  const arrays = [...arraysIn(bytes, version)];
  requireNumberCount(arrays.reduce((numbers, { count }) => numbers + count, 0));
  for (const { count, itemBytes, deflated = new Uint8Array() } of arrays) {
    let room = count * itemBytes;
    const inflater = new Unzlib(({ length }) => (room -= length));
    for (let at = 0; at < deflated.length; at += INFLATE_STEP) {
      inflater.push(deflated.subarray(at, at + INFLATE_STEP));
      if (room < 0) throw new UserError('One of its arrays is longer than it declares. Export it again.');
    }
  }
}

/** Nested records follow their parent's properties, so one pass meets them all. */
function* arraysIn(bytes: Uint8Array, version: number): Generator<StoredArray> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => view.getUint32(at, true);
  const field = version < FIRST_WIDE_VERSION ? 4 : 8;
  for (let at = FIRST_RECORD, topEnd = at; at < topEnd || word(at);) {
    if (at >= topEnd) topEnd = word(at);
    let properties = word(at + field);
    at += 3 * field + 1 + view.getUint8(at + 3 * field);
    for (; properties > 0; properties--) {
      const type = String.fromCharCode(view.getUint8(at++));
      const itemBytes = ITEM_BYTES[type];
      if (!itemBytes) {
        at += SCALAR_BYTES[type] ?? 4 + word(at);
        continue;
      }
      const [count, isDeflated, start] = [word(at), word(at + 4) !== 0, at + 12];
      at = start + (isDeflated ? word(at + 8) : count * itemBytes);
      yield { count, itemBytes, deflated: isDeflated ? bytes.subarray(start, at) : undefined };
    }
  }
}
