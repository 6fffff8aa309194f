import { BufferAttribute, type BufferGeometry, type Object3D } from 'three';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { joinBytes, toUtf8 } from '../../document/bytes';
import { UserError } from '../../errors';
import { requireNumberCount } from '../../scene/objects/limits';
import { plainMesh, plainPoints } from './bare-geometry';
import { isConvex, stripTriangles, triangulate, type Point } from './polygons';
import type { ModelFile } from './services';
import { cutOff, eachLine, isNotFinite, numericTextOf, requireNumbers } from './text';

const TYPES = [
  [/^(char|int8)$/, 'getInt8', 1],
  [/^(uchar|uint8)$/, 'getUint8', 1],
  [/^(short|int16)$/, 'getInt16', 2],
  [/^(ushort|uint16)$/, 'getUint16', 2],
  [/^(int|int32)$/, 'getInt32', 4],
  [/^(uint|uint32)$/, 'getUint32', 4],
  [/^(float|float32)$/, 'getFloat32', 4],
  [/^(double|float64)$/, 'getFloat64', 8],
] as const;
type NumberType = (typeof TYPES)[number];

interface Element {
  name: string;
  count: number;
  /** A list has a type for its length. */
  properties: { name: string; type: NumberType; lengthType?: NumberType }[];
  /** The header's lines for the properties. */
  declarations: string[];
}

/** The next number of the body, or nothing at its end. */
type NextNumber = (type: NumberType) => number | undefined;

const HEADER = /^[^]*?end_header[ \t]*/;
const MAX_HEADER_BYTES = 0x10000;
const FACES = /^(face|tristrips)$/;
const CORNERS = /^vertex_ind(ices|ex)$/;

export function readPly({ bytes, stem, warn }: ModelFile): Object3D {
  const start = Array.from(bytes.subarray(0, MAX_HEADER_BYTES), (byte) => String.fromCharCode(byte)).join('');
  const binary = /^\s*format\s+(binary_(little|big)_endian)/m.exec(start);
  const text = binary ? start : numericTextOf(bytes);
  if (!/^\s*ply\b/i.test(text)) throw new UserError('It is not a PLY file.');
  const header = HEADER.exec(text)?.[0];
  if (!header) throw cutOff('it has no "end_header"');
  const elements = elementsOf(header.replace(/\r\n?/g, '\n'));
  for (const { name, count, properties } of elements) {
    if (count && FACES.test(name) && !properties.some((property) => CORNERS.test(property.name))) {
      throw new UserError('Its faces have no "vertex_indices" property.');
    }
    if (count && name === 'edge') warn('Its "edge" elements are left out.');
  }
  // A count that the file is too short for is reported later, as a file that was cut off.
  const rows = elements.filter(({ name, count }) => /^(vertex|face)$/.test(name) && count <= bytes.length);
  requireNumberCount(rows.reduce((numbers, { count }) => numbers + 3 * count, 0));
  const picture = /^comment\s+TextureFile\s+(.*\S)/m.exec(header)?.[1];

  let content: ArrayBuffer | string;
  if (binary) {
    const body = bytes.subarray(header.length + (/^ply\r\n/.test(text) ? 2 : 1));
    const numbers = (): NextNumber => binaryNumbers(body, binary[2] === 'little');
    const pointOf = positionsOf(elements, numbers());
    let needsTriangulation = false;
    eachRow(elements, numbers(), (element, row) => void (needsTriangulation ||= !suitsLoader(element, row, pointOf)));
    const whole = (): ArrayBuffer => joinBytes([toUtf8(headerText(binary[1]!, elements)), body]).buffer as ArrayBuffer;
    content = needsTriangulation ? asText(elements, numbers) : whole();
  } else content = asText(elements, textNumbers(text.slice(header.length), header.split('\n').length));

  const geometry = new PLYLoader().parse(content);
  if (!elements.some(({ name, count }) => FACES.test(name) && count)) return plainPoints(withoutGaps(geometry), stem);
  return plainMesh(geometry, stem, picture);
}

function elementsOf(header: string): Element[] {
  const elements: Element[] = [];
  const typeOf = (word = ''): NumberType => {
    const type = TYPES.find(([names]) => names.test(word));
    if (!type) throw new UserError(`"${word}" is not a type of number in PLY.`);
    return type;
  };
  eachLine(header, ([keyword, ...words], line) => {
    if (keyword !== 'comment' && /[^\P{Cc}\t]/u.test(line))
      throw new UserError('It holds a control character. Remove it.');
    if (keyword === 'element') {
      requireNumbers(words.slice(1, 2), 1);
      elements.push({ name: words[0]!, count: Number(words[1]), properties: [], declarations: [] });
    } else if (keyword === 'property') {
      const isList = words[0] === 'list';
      const [type, name = ''] = words.slice(isList ? 2 : 0);
      elements.at(-1)?.properties.push({ name, type: typeOf(type), lengthType: isList ? typeOf(words[1]) : undefined });
      elements.at(-1)?.declarations.push(`property ${words.join(' ')}`);
    }
  });
  return elements.filter(({ properties }) => properties.length);
}

function headerText(format: string, elements: readonly Element[]): string {
  const lines = elements.flatMap(({ name, count, declarations }) => [`element ${name} ${count}`, ...declarations]);
  return ['ply', `format ${format} 1.0`, ...lines, 'end_header\n'].join('\n');
}

function binaryNumbers(body: Uint8Array, isLittleEndian: boolean): NextNumber {
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  let at = 0;
  return ([, getter, size]) => ((at += size) > body.length ? undefined : view[getter](at - size, isLittleEndian));
}

function textNumbers(body: string, firstLine: number): () => NextNumber {
  const numbers: number[] = [];
  const read = (words: string[]): void => {
    if (/^(#|comment$)/.test(words[0]!)) return;
    requireNumbers(
      words.filter((word) => !isNotFinite(word)),
      0,
    );
    for (const word of words) numbers.push(Number(word));
  };
  eachLine(body, read, firstLine);
  return () => {
    let at = 0;
    return () => numbers[at++];
  };
}

type Row = (number | number[])[];

/** PLYLoader stops without a word where the numbers run out. */
function eachRow(elements: readonly Element[], next: NextNumber, visit: (element: Element, row: Row) => void): void {
  for (const element of elements) {
    for (let done = 0; done < element.count; done++) {
      const read = (type: NumberType): number => {
        const value = next(type);
        if (value === undefined) throw cutOff(`it has ${done} of its ${element.count} "${element.name}" elements`);
        return value;
      };
      const row = element.properties.map(({ type, lengthType }) => {
        if (!lengthType) return read(type);
        const list = [];
        for (let left = read(lengthType); left > 0; left--) list.push(read(type));
        return list;
      });
      visit(element, row);
    }
  }
}

function cornersOf({ name, properties }: Element, row: Row): number[] {
  const corners = FACES.test(name) && row[properties.findIndex((property) => CORNERS.test(property.name))];
  return Array.isArray(corners) ? corners : [];
}

function positionsOf(elements: readonly Element[], next: NextNumber): (vertex: number) => Point {
  const vertices = elements.find(({ name }) => name === 'vertex');
  const columns = [...'xyz'].map((axis) => vertices?.properties.findIndex(({ name }) => name === axis) ?? -1);
  const numbers: number[] = [];
  if (elements.some(({ name, count }) => FACES.test(name) && count)) {
    eachRow(elements.slice(0, elements.indexOf(vertices!) + 1), next, (element, row) => {
      if (element === vertices) for (const column of columns) numbers.push(Number(row[column]));
    });
  }
  return (vertex) => numbers.slice(3 * vertex, 3 * vertex + 3);
}

/** PLYLoader drops strips and faces of more than four sides, and takes each quad as convex. */
function suitsLoader(element: Element, row: Row, pointOf: (vertex: number) => Point): boolean {
  const corners = cornersOf(element, row);
  if (element.name === 'tristrips') return false;
  return corners.length < 4 || (corners.length === 4 && isConvex(corners.map(pointOf)));
}

/** Triangles as positions in `corners`. An index of -1 ends a strip, and a repeated one only turns it. */
function trianglesOfStrips(corners: readonly number[]): number[][] {
  const strips: number[][] = [[]];
  corners.forEach((vertex, at) => (vertex < 0 ? strips.push([]) : strips.at(-1)!.push(at)));
  return strips.flatMap(stripTriangles).filter((triangle) => new Set(triangle.map((at) => corners[at])).size === 3);
}

/** The file as text, with triangles in place of what the loader would misread. */
function asText(elements: readonly Element[], numbers: () => NextNumber): string {
  const pointOf = positionsOf(elements, numbers());
  const lines = new Map(elements.map((element) => [element, [] as string[]]));
  eachRow(elements, numbers(), (element, row) => {
    const write = (values: Row): unknown =>
      lines
        .get(element)!
        .push(values.flatMap((value) => (Array.isArray(value) ? [value.length, ...value] : value)).join(' '));
    if (suitsLoader(element, row, pointOf)) return void write(row);
    const corners = cornersOf(element, row);
    const triangles =
      element.name === 'face'
        ? triangulate([...corners.keys()], (at) => pointOf(corners[at]!))
        : trianglesOfStrips(corners);
    for (const triangle of triangles) {
      const ofTriangle = (list: number[], size = list.length / corners.length): number[] =>
        triangle.flatMap((at) => list.slice(at * size, (at + 1) * size));
      write(row.map((value) => (Array.isArray(value) ? ofTriangle(value) : value)));
    }
  });
  const counted = elements
    .map((element) => ({ ...element, name: element.name.replace(FACES, 'face'), count: lines.get(element)!.length }))
    .filter(({ count }) => count);
  return headerText('ascii', counted) + [...lines.values()].flat().join('\n');
}

/** A scanner writes NaN where a ray hit nothing. */
function withoutGaps(geometry: BufferGeometry): BufferGeometry {
  const { array, count } = geometry.getAttribute('position');
  if (array.every(Number.isFinite)) return geometry;
  const hits = Uint32Array.from({ length: count }, (_, i) => i).filter((i) =>
    array.subarray(3 * i, 3 * i + 3).every(Number.isFinite),
  );
  return geometry.setIndex(new BufferAttribute(hits, 1)).toNonIndexed();
}
