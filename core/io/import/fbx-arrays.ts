// A binary FBX deflates its arrays, up to a thousand to one, and FBXLoader inflates each whole.
import { Unzlib } from 'fflate';
import { UserError } from '../../errors';
import { requireNumberCount } from '../../scene/objects/limits';
import type { FbxRecord, StoredArray } from './fbx-records';

const INFLATE_STEP = 16_384;

export function requireArraysWithinLimits(records: Iterable<FbxRecord>): void {
  const arrays: StoredArray[] = [];
  for (const { values } of records) for (const value of values) if (typeof value === 'object') arrays.push(value);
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
