// The `Geometry` of old three.js: shared lists of values, and one run of numbers that says which each face uses.
import { Color } from 'three/src/math/Color.js';
import { Triangle } from 'three/src/math/Triangle.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { getOrInsert } from '../../collections';
import { asList, asNumber, asObject, asString, type Json, type JsonObject } from '../../document/json';
import { messageOf, UserError } from '../../errors';

/** The bit flags that start a face. The data of each set flag follows the face's vertices, in this order. */
const HAS = {
  fourCorners: 1,
  material: 2,
  uv: 4,
  cornerUvs: 8,
  normal: 16,
  cornerNormals: 32,
  color: 64,
  cornerColors: 128,
};
const TRIANGLES_OF_QUAD = [
  [0, 1, 3],
  [1, 2, 3],
];
const WHITE = 0xffffff;

/** Indices into the geometry's lists. */
interface Corner {
  vertex: number;
  uvs: (number | undefined)[];
  normal?: number;
  color?: number;
}

export const uvLayersOf = (data: JsonObject): Json[][] =>
  asList(data.uvs)
    .map(asList)
    .filter(({ length }) => length);

/** The `data` of a BufferGeometry with the same faces. Without faces, it is the vertices of a line or of points. */
export function unpackFaces(data: JsonObject): JsonObject {
  if (!Array.isArray(data.vertices)) throw new UserError('It has no list of vertices.');
  const uvLayers = uvLayersOf(data);
  const byMaterial = readFaces(asList(data.faces), uvLayers.length);
  const corners = byMaterial.length
    ? byMaterial.flatMap(([, used]) => used)
    : Array.from({ length: data.vertices.length / 3 }, (_, vertex): Corner => ({ vertex, uvs: [], color: vertex }));
  // Exporters multiplied the vertices by `scale`, to keep more digits.
  const scale = asNumber(data.scale, 1) || 1;
  const positionsIn = (vertices: Json | undefined): number[] =>
    corners.flatMap(({ vertex }) => itemAt(vertices, vertex, 3, 'vertex').map((value) => value / scale));

  const positions = positionsIn(data.vertices);
  const attributes: JsonObject = { position: attribute(positions, 3) };
  if (byMaterial.length) attributes.normal = attribute(normalsOf(corners, data.normals, positions), 3);
  uvLayers.forEach((layer, n) => {
    const uvs = corners.flatMap(({ uvs }) => (uvs[n] === undefined ? [0, 0] : itemAt(layer, uvs[n], 2, 'uv')));
    attributes[`uv${n || ''}`] = attribute(uvs, 2);
  });
  if (asList(data.colors).length) {
    const colorOf = ({ color }: Corner): number =>
      color === undefined ? WHITE : itemAt(data.colors, color, 1, 'color')[0]!;
    attributes.color = attribute(
      corners.flatMap((corner) => new Color(colorOf(corner)).toArray()),
      3,
    );
  }

  let start = 0;
  const groups = byMaterial.map(([materialIndex, { length }]) => ({
    start: (start += length) - length,
    count: length,
    materialIndex,
  }));
  const morphs = asList(data.morphTargets)
    .map(asObject)
    .map(({ name, vertices }) => ({ ...attribute(positionsIn(vertices), 3), name: asString(name) }));
  return {
    attributes,
    ...(groups.length && { groups }),
    ...(morphs.length && { morphAttributes: { position: morphs } }),
  };
}

/** Cached, because a document is checked after each edit and no edit changes packed faces. */
const problems = new WeakMap<JsonObject, string>();

/** Why the faces cannot be unpacked. Empty if they can. */
export function problemInFaces(data: JsonObject): string {
  return getOrInsert(problems, data, () => {
    try {
      unpackFaces(data);
      return '';
    } catch (error) {
      return messageOf(error);
    }
  });
}

/** Three corners for each triangle, by the index of its material. */
function readFaces(faces: Json[], uvLayers: number): [number, Corner[]][] {
  const byMaterial = new Map<number, Corner[]>();
  let at = 0;
  const next = (): number => {
    const value = faces[at++];
    if (Number.isInteger(value)) return value as number;
    throw new UserError(value === undefined ? 'Its last face is cut off.' : `faces[${at - 1}] must be a whole number.`);
  };
  while (at < faces.length) {
    const bits = next();
    const count = bits & HAS.fourCorners ? 4 : 3;
    const one = (bit: number): number | undefined => (bits & bit ? next() : undefined);
    const each = (bit: number): (number | undefined)[] => Array.from({ length: count }, () => one(bit));
    const layers = <T>(read: () => T): T[] => Array.from({ length: uvLayers }, read);

    const vertices = Array.from({ length: count }, next);
    const material = one(HAS.material) ?? 0;
    const [faceUvs, uvs] = [layers(() => one(HAS.uv)), layers(() => each(HAS.cornerUvs))];
    const [normal, normals] = [one(HAS.normal), each(HAS.cornerNormals)];
    const [color, colors] = [one(HAS.color), each(HAS.cornerColors)];

    const corners = getOrInsert(byMaterial, material, () => []);
    for (const i of count === 4 ? TRIANGLES_OF_QUAD.flat() : [0, 1, 2]) {
      corners.push({
        vertex: vertices[i]!,
        uvs: uvs.map((layer, n) => layer[i] ?? faceUvs[n]),
        normal: normals[i] ?? normal,
        color: colors[i] ?? color,
      });
    }
  }
  return [...byMaterial].sort(([a], [b]) => a - b);
}

/** A face that names no normal is flat. */
function normalsOf(corners: Corner[], normals: Json | undefined, positions: number[]): number[] {
  const point = (index: number): Vector3 => new Vector3().fromArray(positions, 3 * index);
  return corners.flatMap(({ normal }, i) => {
    if (normal !== undefined) return itemAt(normals, normal, 3, 'normal');
    const first = i - (i % 3);
    return new Triangle(point(first), point(first + 1), point(first + 2)).getNormal(new Vector3()).toArray();
  });
}

const isFloat32 = (value: Json): boolean => typeof value === 'number' && Number.isFinite(Math.fround(value));

function itemAt(list: Json | undefined, index: number, size: number, what: string): number[] {
  const item = index < 0 ? [] : asList(list).slice(index * size, (index + 1) * size);
  if (item.length === size && item.every(isFloat32)) return item as number[];
  throw new UserError(`It uses ${what} ${index}, which is missing or is not made of numbers.`);
}

function attribute(array: number[], itemSize: number): JsonObject {
  return { itemSize, type: 'Float32Array', array, normalized: false };
}
