// A geometry from a threepp archive keeps its numbers in files: `url`, `byteOffset` and `byteLength` replace `array`.
import { asNumber, asString, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { linkedAttributes } from '../../model/scene-format/external-content';

const ARRAY_TYPES = {
  Uint8Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Float32Array,
  Float64Array,
};

export const arrayTypeOf = (name: string) =>
  Object.hasOwn(ARRAY_TYPES, name) ? ARRAY_TYPES[name as keyof typeof ARRAY_TYPES] : undefined;

/** A copy of the entry for ObjectLoader, with an array in each attribute. */
export function withArrays(entry: JsonObject, bytesOf: (url: string) => Uint8Array): JsonObject {
  const copy = structuredClone(entry);
  for (const { attribute } of linkedAttributes(copy)) {
    const url = asString(attribute.url);
    const [bytes, NumberArray] = [bytesOf(url), arrayTypeOf(asString(attribute.type))];
    const start = asNumber(attribute.byteOffset, 0);
    const length = asNumber(attribute.byteLength, bytes.length - start);
    const isInFile = start >= 0 && length >= 0 && start + length <= bytes.length;
    if (!NumberArray || !isInFile || length % NumberArray.BYTES_PER_ELEMENT)
      throw new UserError(`${url} does not hold the numbers that the geometry expects there.`);
    Object.assign(attribute, { array: new NumberArray(new Uint8Array(bytes.subarray(start, start + length)).buffer) });
  }
  return copy;
}
