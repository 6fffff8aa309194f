// Writes the packs that core/scene/packed reads. Nothing is lost: each value comes back with the same bits.
import { joinBytes, toUtf8 } from '../../document/bytes';
import { LOOSE, RECENT_EDGES, SPELLED, stepsInOrder, TriangleWalk } from '../../scene/packed/triangles';
import {
  predictorFor,
  type ArrayHeader,
  type GroupHeader,
  type Mesh,
  type Predictor,
} from '../../scene/packed/unpack-arrays';
import { formsOf, type Formed } from './find-form';

export interface NumberArray {
  values: Float32Array | Float64Array;
  /** Values in each item. */
  size: number;
}

export interface PackedGroup {
  header: GroupHeader;
  bytes: Uint8Array;
}

/** A run of unsigned integers with like statistics. */
type Stream = Int32Array;

const PREDICTORS: Predictor[] = [0, 1, 2, 3];
/** Ways of storing an array are compared on no more items than this. */
const TRIAL_ITEMS = 20_000;

const zigzag = (int: number): number => (int << 1) ^ (int >> 31);

export const joinGroups = (groups: readonly PackedGroup[]): Uint8Array =>
  joinBytes([toUtf8(`${JSON.stringify(groups.map(({ header }) => header))}\0`), ...groups.map(({ bytes }) => bytes)]);

/** @param corners Whole triangles, whose vertices are the items of `arrays`. */
export function packGroup(items: number, arrays: readonly NumberArray[], corners: readonly number[] = []): PackedGroup {
  const walk = corners.length ? new TriangleWalk(items) : undefined;
  const streams = walk ? triangleStreams(corners, walk) : [];
  const steps = walk?.finish() ?? stepsInOrder(items);
  const mesh: Mesh = { steps, corners };
  const headers = arrays.map((array, i) => {
    const { formed, header } = bestWay(array, mesh);
    streams.push(...tableStreams(formed), ...valueStreams(formed, header, mesh));
    if (!i && walk && array.size === 3) mesh.points = array.values;
    return header;
  });
  return { header: [items, corners.length / 3, ...headers], bytes: joinBytes(streams.map(planesOf)) };
}

function triangleStreams(corners: readonly number[], walk: TriangleWalk): Stream[] {
  const [codes, spelled] = [new Int32Array(corners.length / 3), [] as number[]];
  const codeOf = (at: number): number => {
    for (let age = 0; age < RECENT_EDGES; age++) {
      const [a, b] = [walk.cornerAt(age, 0), walk.cornerAt(age, 1)];
      // An edge that is not there yet has both ends at vertex 0.
      for (let turn = 0; turn < 3 && a !== b; turn++) {
        if (corners[at + turn] !== a || corners[at + ((turn + 1) % 3)] !== b) continue;
        const c = corners[at + ((turn + 2) % 3)]!;
        const kind = [0, 1, 2].find((each) => walk.guess(each, a, b) === c) ?? SPELLED;
        if (kind === SPELLED) spelled.push(zigzag(c - walk.next));
        walk.attach(age, c);
        return 12 * age + 4 * turn + kind;
      }
    }
    for (const corner of corners.slice(at, at + 3)) {
      spelled.push(zigzag(corner - walk.next));
      walk.visitLoose(corner);
    }
    walk.add(corners[at]!, corners[at + 1]!, corners[at + 2]!);
    return LOOSE;
  };
  for (let i = 0; i < codes.length; i++) codes[i] = codeOf(3 * i);
  return [codes, Int32Array.from(spelled)];
}

function bestWay({ values, size }: NumberArray, mesh: Mesh): { formed: Formed; header: ArrayHeader } {
  const { steps, points } = mesh;
  const trial = steps.subarray(0, 4 * TRIAL_ITEMS);
  const ways = formsOf(values, size).flatMap((formed) =>
    PREDICTORS.slice(0, points && formed.form[0] === 'octahedral' ? 4 : 3).flatMap((predictor) =>
      ([0, 1] as const).map((repeats) => {
        const header: ArrayHeader = [formed.width, formed.form, predictor, repeats];
        const stored = (bitsIn(valueStreams(formed, header, { ...mesh, steps: trial })) * steps.length) / trial.length;
        return { formed, header, bits: stored + bitsIn(tableStreams(formed)) + 4 * JSON.stringify(header).length };
      }),
    ),
  );
  return ways.reduce((best, way) => (way.bits < best.bits ? way : best));
}

const tableStreams = ({ table }: Formed): Stream[] =>
  table ? [table.map((bits, i) => zigzag(bits - (table[i - 1] ?? 0)))] : [];

function valueStreams({ ints }: Formed, header: ArrayHeader, mesh: Mesh): Stream[] {
  const [[width, , , repeats], { steps }, predict] = [header, mesh, predictorFor(ints, header, mesh)];
  const items = steps.length / 4;
  const lanes = Array.from({ length: width }, () => new Int32Array(items));
  const [distances, latest] = [new Int32Array(items), new Map<number, number>()];
  let stored = 0;
  for (let step = 0; step < items; step++) {
    const at = steps[4 * step]! * width;
    let [hash, errors] = [0, 0];
    for (let lane = 0; lane < width; lane++) {
      errors |= lanes[lane]![stored] = zigzag(ints[at + lane]! - predict(step, lane));
      hash = Math.imul(hash ^ (hash >>> 13) ^ ints[at + lane]!, 0x9e3779b1);
    }
    if (repeats) {
      // 23 bits keep the map within its limit, and its keys small integers.
      const earlier = latest.get(hash >>> 9);
      const isSame = (_: unknown, lane: number) => ints[steps[4 * earlier!]! * width + lane] === ints[at + lane];
      if (errors && earlier !== undefined && lanes.every(isSame)) distances[step] = step - earlier;
      latest.set(hash >>> 9, step);
    }
    if (!distances[step]) stored++;
  }
  return [...(repeats ? [distances] : []), ...lanes.map((lane) => lane.subarray(0, stored))];
}

function planesOf(stream: Stream): Uint8Array {
  const planes = Math.ceil((32 - Math.clz32(stream.reduce((all, int) => all | int, 0))) / 8);
  const bytes = new Uint8Array(1 + planes * stream.length);
  bytes[0] = planes;
  for (let plane = 0, at = 1; plane < planes; plane++)
    for (let i = 0; i < stream.length; i++) bytes[at++] = stream[i]! >>> (8 * plane);
  return bytes;
}

/** About what gzip will need. It is rounded, since engines differ in the last digit of a logarithm. */
function bitsIn(streams: readonly Stream[]): number {
  let bits = 0;
  for (const stream of streams) {
    const counts = new Int32Array(4 * 256);
    for (const int of stream)
      for (let plane = 0; plane < 4; plane++) counts[256 * plane + ((int >>> (8 * plane)) & 255)]!++;
    for (const count of counts) if (count) bits += 4 + Math.round(count * Math.log2(stream.length / count));
  }
  return bits;
}
