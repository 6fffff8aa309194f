// Reads the packs that hold a built document's long arrays of numbers. A page loads this only for a level that has any.
import { fromUtf8 } from '../../document/bytes';
import { valueAt, type JsonObject, type Path } from '../../document/json';
import { nodesFrom, type NodeTable } from './node-table';
import { floatsFrom, octahedralInts, valuesOf, type NumberForm } from './number-forms';
import { LOOSE, SPELLED, stepsInOrder, surfaceNormals, TriangleWalk } from './triangles';

/**
 * 0 is nothing, 1 a neighbor, and 2 a parallelogram, or else the line through the last two items. 3 is for octahedral
 * normals: that of the surface, whose points are the group's first array.
 */
export type Predictor = 0 | 1 | 2 | 3;

/** What the arrays of a group are predicted from. */
export interface Mesh {
  steps: Int32Array;
  corners?: ArrayLike<number>;
  points?: ArrayLike<number>;
}

/** `width` is the integers in each item. An item that `repeats` an earlier one is stored as the distance to it. */
export type ArrayHeader = [width: number, form: NumberForm, predictor: Predictor, repeats: 0 | 1];

/** Arrays with equally many items. With triangles, those are a mesh's index, and the arrays are its attributes. */
export type GroupHeader = [items: number, triangles: number, ...arrays: ArrayHeader[]];

/** Gives the expected integer of an item, from those of the earlier steps in `ints`. */
export function predictorFor(
  ints: Int32Array,
  [width, form, predictor]: ArrayHeader,
  { steps, corners, points }: Mesh,
): (step: number, lane: number) => number {
  if (predictor === 3) {
    const normals = octahedralInts(surfaceNormals(points!, corners!), form[1]!);
    return (step, lane) => normals[2 * steps[4 * step]! + lane]!;
  }
  return (step, lane) => {
    if (!predictor || !step) return 0;
    const near = ints[steps[4 * step + 1]! * width + lane]!;
    if (predictor === 1) return near;
    return near + ints[steps[4 * step + 2]! * width + lane]! - ints[steps[4 * step + 3]! * width + lane]!;
  };
}

class PackReader {
  private at: number;
  readonly groups: GroupHeader[];

  constructor(private readonly bytes: Uint8Array) {
    this.at = bytes.indexOf(0) + 1;
    this.groups = JSON.parse(fromUtf8(bytes.subarray(0, this.at - 1))) as GroupHeader[];
  }

  *arrays(): Generator<ArrayLike<number>> {
    for (const [items, triangles, ...arrays] of this.groups) {
      const walk = triangles ? new TriangleWalk(items) : undefined;
      const corners = walk && this.corners(triangles, walk);
      if (corners) yield corners;
      const mesh: Mesh = { corners, steps: walk?.finish() ?? stepsInOrder(items) };
      for (const header of arrays) {
        const values = this.values(header, mesh);
        mesh.points ??= values;
        yield values;
      }
    }
  }

  /** A count of bytes for each number, and then all first bytes, all second bytes and so on, which gzip likes. */
  private unsigned(count: number): Int32Array {
    const { bytes } = this;
    const ints = new Int32Array(count);
    for (let plane = 0, planes = bytes[this.at++]!; plane < planes; plane++, this.at += count)
      for (let i = 0, at = this.at; i < count; i++) ints[i]! |= bytes[at++]! << (8 * plane);
    return ints;
  }

  private signed(count: number): Int32Array {
    return this.unsigned(count).map((int) => (int >>> 1) ^ -(int & 1));
  }

  private corners(triangles: number, walk: TriangleWalk): Int32Array {
    const codes = this.unsigned(triangles);
    const spelled = this.signed(codes.reduce((sum, code) => sum + (code === LOOSE ? 3 : +(code % 4 === SPELLED)), 0));
    const corners = new Int32Array(3 * triangles);
    for (let at = 0, used = 0; at < corners.length; at += 3) {
      const code = codes[at / 3]!;
      if (code === LOOSE) {
        for (let i = at; i < at + 3; i++) walk.visitLoose((corners[i] = walk.next + spelled[used++]!));
        walk.add(corners[at]!, corners[at + 1]!, corners[at + 2]!);
        continue;
      }
      const [age, turn, kind] = [Math.floor(code / 12), (code >> 2) % 3, code % 4];
      const a = (corners[at + turn] = walk.cornerAt(age, 0));
      const b = (corners[at + ((turn + 1) % 3)] = walk.cornerAt(age, 1));
      const c = kind === SPELLED ? walk.next + spelled[used++]! : walk.guess(kind, a, b);
      walk.attach(age, (corners[at + ((turn + 2) % 3)] = c));
    }
    return corners;
  }

  private values(header: ArrayHeader, mesh: Mesh): ArrayLike<number> {
    const [[width, form, , repeats], { steps }] = [header, mesh];
    const items = steps.length / 4;
    const table = form[0] === 'table' ? this.signed(form[1]) : undefined;
    table?.forEach((_, i) => (table[i]! += table[i - 1] ?? 0));
    const distances = repeats ? this.unsigned(items) : undefined;
    const stored = distances?.reduce((sum, distance) => sum + +!distance, 0) ?? items;
    const ints = new Int32Array(items * width);
    const predict = predictorFor(ints, header, mesh);
    for (let lane = 0; lane < width; lane++) {
      const errors = this.signed(stored);
      for (let step = 0, used = 0; step < items; step++) {
        const distance = distances?.[step];
        ints[steps[4 * step]! * width + lane] = distance
          ? ints[steps[4 * (step - distance)]! * width + lane]!
          : predict(step, lane) + errors[used++]!;
      }
    }
    return valuesOf(ints, form, table && floatsFrom(table));
  }
}

/** What a document's first file holds. */
export type Packed = [file: JsonObject, paths: Path[], nodes?: NodeTable];

/** Puts the nodes back, if they are in a table, and then each array of the packs at its path. */
export function unpackArrays([file, paths, nodes]: Packed, packs: Uint8Array[]): void {
  if (nodes) file.object = nodesFrom(nodes, new Float64Array(packs.pop()!.buffer));
  let next = 0;
  for (const pack of packs) {
    for (const values of new PackReader(pack).arrays()) {
      const [path, list] = [paths[next++]!, new Array<number>(values.length)];
      for (let i = 0; i < list.length; i++) list[i] = values[i]!;
      (valueAt(file, path.slice(0, -1)) as JsonObject)[path.at(-1)!] = list;
    }
  }
}
