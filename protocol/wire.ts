// JSON that also carries typed arrays, for the channels that take only text.
const ARRAYS = { Uint8Array, Uint16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
type ArrayName = keyof typeof ARRAYS;
const NAMES = Object.keys(ARRAYS) as ArrayName[];
const TAG = '$typedArray';
const CHARACTERS_AT_ONCE = 8192;

export function toWire(message: unknown): string {
  return JSON.stringify(message, function (this: Record<string, unknown>, key, value: unknown) {
    // Not `value`, which for a Buffer is what its `toJSON` gave.
    const own = this[key];
    if (!ArrayBuffer.isView(own)) return value;
    const bytes = new Uint8Array(own.buffer, own.byteOffset, own.byteLength);
    const pieces: string[] = [];
    for (let at = 0; at < bytes.length; at += CHARACTERS_AT_ONCE)
      pieces.push(String.fromCharCode.apply(null, bytes.subarray(at, at + CHARACTERS_AT_ONCE) as unknown as number[]));
    return { [TAG]: NAMES.find((name) => own instanceof ARRAYS[name]), base64: btoa(pieces.join('')) };
  });
}

export function fromWire<T>(text: string): T {
  if (!text.includes(TAG)) return JSON.parse(text) as T;
  return JSON.parse(text, (_, value: { [TAG]?: ArrayName; base64: string } | null) => {
    const name = value?.[TAG];
    if (!name || !NAMES.includes(name)) return value;
    const characters = atob(value.base64);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
    return new ARRAYS[name](bytes.buffer);
  }) as T;
}
