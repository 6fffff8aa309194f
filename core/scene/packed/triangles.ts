// Codes a mesh's triangles against the edges of earlier ones. The order of triangles and of corners is kept exactly,
// since physics depends on both. Mesh compressors such as Draco and meshopt change them.

/** How many recent edges a triangle can start from. With its turn and its third corner, that fits one byte. */
export const RECENT_EDGES = 21;
/** The code of a triangle that shares no recent edge. */
export const LOOSE = RECENT_EDGES * 12;
/** The last of the four kinds of third corner. The others are `guesses`. */
export const SPELLED = 3;

const RING = 32;

/** What the writer and the reader both know after each triangle. */
export class TriangleWalk {
  /** The vertices in the order of first use, each as itself and the three corners of a parallelogram that predict it. */
  readonly steps: Int32Array;
  /** The vertex that is likely to be new next. */
  next = 0;
  private visited = 0;
  private edgeCount = 0;
  /** From, to, and the corner opposite. */
  private readonly edges = new Int32Array(3 * RING);
  private readonly isSeen: Uint8Array;
  /** Each vertex's neighbors along the open border. */
  private readonly after: Int32Array;
  private readonly before: Int32Array;

  constructor(private readonly vertices: number) {
    this.steps = new Int32Array(4 * vertices);
    this.isSeen = new Uint8Array(vertices);
    [this.after, this.before] = [new Int32Array(vertices), new Int32Array(vertices)];
  }

  /** Corner 0 and 1 of a triangle that lies against a recent edge, or with 2 the corner across that edge. */
  cornerAt(age: number, corner: number): number {
    return this.edges[3 * ((this.edgeCount - 1 - age) & (RING - 1)) + corner]!;
  }

  /** The third corner is most often a new vertex, or closes the border on one side. */
  guess(kind: number, a: number, b: number): number {
    return kind ? (kind === 1 ? this.before[b]! : this.after[a]!) : this.next;
  }

  attach(age: number, c: number): void {
    const [a, b] = [this.cornerAt(age, 0), this.cornerAt(age, 1)];
    const [closesLeft, closesRight] = [this.before[b] === c, this.after[a] === c];
    this.visit(c, a, b, this.cornerAt(age, 2));
    if (!closesLeft) this.open(b, c, a);
    if (!closesRight) this.open(c, a, b);
  }

  /** Call it for each corner of a loose triangle, and then `add`. */
  visitLoose(vertex: number): void {
    const last = this.steps[4 * this.visited - 4] ?? vertex;
    this.visit(vertex, last, last, last);
  }

  add(a: number, b: number, c: number): void {
    this.open(a, b, c);
    this.open(b, c, a);
    this.open(c, a, b);
  }

  /** Takes in the vertices that no triangle uses. */
  finish(): Int32Array {
    for (let vertex = 0; vertex < this.vertices; vertex++) this.visitLoose(vertex);
    return this.steps;
  }

  private visit(vertex: number, a: number, b: number, across: number): void {
    if (this.isSeen[vertex]) return;
    this.isSeen[vertex] = 1;
    this.next = vertex + 1;
    const [{ steps }, at] = [this, 4 * this.visited++];
    steps[at] = vertex;
    steps[at + 1] = a;
    steps[at + 2] = b;
    steps[at + 3] = across;
  }

  private open(from: number, to: number, across: number): void {
    this.after[from] = to;
    this.before[to] = from;
    const [{ edges }, at] = [this, 3 * (this.edgeCount++ & (RING - 1))];
    // A neighbor runs along the edge the other way.
    edges[at] = to;
    edges[at + 1] = from;
    edges[at + 2] = across;
  }
}

/** The steps of an array that has no triangles: each item is predicted by those before it. */
export function stepsInOrder(count: number): Int32Array {
  const steps = new Int32Array(4 * count);
  for (let i = 1; i < count; i++) {
    steps[4 * i] = i;
    steps[4 * i + 1] = steps[4 * i + 2] = i - 1;
    steps[4 * i + 3] = Math.max(i - 2, 0);
  }
  return steps;
}

/** For each vertex, the sum of its triangles' normals, by area. */
export function surfaceNormals(points: ArrayLike<number>, corners: ArrayLike<number>): Float64Array {
  const normals = new Float64Array(points.length);
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = [3 * corners[at]!, 3 * corners[at + 1]!, 3 * corners[at + 2]!];
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      const cross =
        (points[b + u]! - points[a + u]!) * (points[c + v]! - points[a + v]!) -
        (points[b + v]! - points[a + v]!) * (points[c + u]! - points[a + u]!);
      normals[a + axis]! += cross;
      normals[b + axis]! += cross;
      normals[c + axis]! += cross;
    }
  }
  return normals;
}
