// The records of an FBX file, for the values that FBXLoader does not expose.
import { fromUtf8 } from '../../document/bytes';

const FIRST_RECORD = 27;
const FIRST_WIDE_VERSION = 7500;
const ITEM_BYTES: Record<string, number> = { b: 1, c: 1, i: 4, f: 4, d: 8, l: 8 };
const SCALARS: Record<string, [bytes: number, read: (view: DataView, at: number) => number]> = {
  C: [1, (view, at) => view.getUint8(at)],
  Y: [2, (view, at) => view.getInt16(at, true)],
  I: [4, (view, at) => view.getInt32(at, true)],
  F: [4, (view, at) => view.getFloat32(at, true)],
  D: [8, (view, at) => view.getFloat64(at, true)],
  L: [8, (view, at) => Number(view.getBigInt64(at, true))],
};

export interface StoredArray {
  count: number;
  itemBytes: number;
  deflated?: Uint8Array;
}

export interface FbxRecord {
  /** Its name, after those of the records that it is in, as in `Objects/Texture`. */
  path: string;
  values: (number | string | StoredArray)[];
}

/** Nested records follow their parent's values, so one pass meets them all. */
export function* binaryRecords(bytes: Uint8Array, version: number): Generator<FbxRecord> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => view.getUint32(at, true);
  const field = version < FIRST_WIDE_VERSION ? 4 : 8;
  const open: { name: string; end: number }[] = [];
  for (let at = FIRST_RECORD; ;) {
    while (open.length && at >= open.at(-1)!.end) open.pop();
    if (!open.length && !word(at)) return;
    const [end, count, nameStart] = [word(at), word(at + field), at + 3 * field + 1];
    at = nameStart + view.getUint8(nameStart - 1);
    open.push({ name: fromUtf8(bytes.subarray(nameStart, at)), end });
    const values: FbxRecord['values'] = [];
    while (values.length < count) {
      const type = String.fromCharCode(view.getUint8(at++));
      const [start, scalar, itemBytes] = [at, SCALARS[type], ITEM_BYTES[type]];
      if (scalar) {
        at += scalar[0];
        values.push(scalar[1](view, start));
      } else if (itemBytes) {
        const [length, isDeflated] = [word(start), word(start + 4) !== 0];
        at += 12 + (isDeflated ? word(start + 8) : length * itemBytes);
        values.push({ count: length, itemBytes, deflated: isDeflated ? bytes.subarray(start + 12, at) : undefined });
      } else {
        at += 4 + word(start);
        // The other type is raw bytes, such as an image.
        values.push(type === 'S' ? fromUtf8(bytes.subarray(start + 4, at)) : '');
      }
    }
    yield { path: open.map(({ name }) => name).join('/'), values };
  }
}

/** Without the items of arrays, whose records are called `a`. */
export function* textRecords(text: string): Generator<FbxRecord> {
  const open: string[] = [];
  for (const [, name, rest = ''] of text.matchAll(/^[ \t]*(?:\}|(?!a:)(\w+):(.*))/gm)) {
    if (!name) {
      open.pop();
      continue;
    }
    const words = [...rest.matchAll(/"([^"]*)"|[^\s,{]+/g)];
    yield { path: [...open, name].join('/'), values: words.map(([word, quoted]) => quoted ?? Number(word)) };
    if (rest.trimEnd().endsWith('{')) open.push(name);
  }
}
