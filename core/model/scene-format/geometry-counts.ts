import { getOrInsert } from '../../collections';
import { asList, asNumber, asObject, asString, memberOf, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { modernGeometry } from './entries';

interface Counts {
  vertices: number;
  /** The vertices as the faces use them. */
  corners: number;
}

/** Stored vertices are never edited, and unpacking a legacy geometry is slow. */
const known = new WeakMap<JsonObject, Counts>();

/** Zeros for a geometry that stores no vertices of its own, or is damaged. */
export function countsOf(geometry: JsonObject): Counts {
  return getOrInsert(known, geometry, () => count(dataOf(geometry)));
}

function dataOf(geometry: JsonObject): JsonObject {
  try {
    return asObject(modernGeometry(geometry).data);
  } catch (error) {
    if (error instanceof UserError) return {};
    throw error;
  }
}

const bitsOf = ({ type }: JsonObject): number => Number(/\d+/.exec(asString(type))?.[0] ?? 32);

/** An attribute in a file has only its length in bytes. */
const lengthOf = (attribute: JsonObject): number =>
  asList(attribute.array).length || (asNumber(attribute.byteLength, 0) * 8) / bitsOf(attribute);

function count(data: JsonObject): Counts {
  const position = asObject(memberOf(data.attributes, 'position'));
  const buffer = asObject(memberOf(data.interleavedBuffers, asString(position.data)));
  // An interleaved buffer is stored as 32-bit words.
  const words = asList(memberOf(data.arrayBuffers, asString(buffer.buffer))).length;
  const interleaved = (words * 32) / bitsOf(buffer);
  const vertices = Math.floor(
    lengthOf(position) / asNumber(position.itemSize, 3) || interleaved / asNumber(buffer.stride, 3),
  );
  return { vertices, corners: data.index ? lengthOf(asObject(data.index)) : vertices };
}
