// JSON that also carries typed arrays, for the channels that take only text.
import { fromBase64, toBase64 } from '../core/model/files/data-uri';

const ARRAYS = { Uint8Array, Uint16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
type ArrayName = keyof typeof ARRAYS;
const NAMES = Object.keys(ARRAYS) as ArrayName[];
const TAG = '$typedArray';

export function toWire(message: unknown): string {
  return JSON.stringify(message, function (this: Record<string, unknown>, key, value: unknown) {
    // Not `value`, which for a Buffer is what its `toJSON` gave.
    const own = this[key];
    if (!ArrayBuffer.isView(own)) return value;
    const bytes = new Uint8Array(own.buffer, own.byteOffset, own.byteLength);
    return { [TAG]: NAMES.find((name) => own instanceof ARRAYS[name]), base64: toBase64(bytes) };
  });
}

export function fromWire<T>(text: string): T {
  if (!text.includes(TAG)) return JSON.parse(text) as T;
  return JSON.parse(text, (_, value: { [TAG]?: ArrayName; base64: string } | null) => {
    const name = value?.[TAG];
    return name && NAMES.includes(name) ? new ARRAYS[name](fromBase64(value.base64).buffer) : value;
  }) as T;
}
