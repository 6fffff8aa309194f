// All the rays of a scan leave one point in a grid. So each triangle can work out which rays meet it, which is several
// times quicker than each ray searching a tree, and leaves nothing to rebuild when a mesh moves or bends.
import type { Fan } from './patterns';

const BUCKETS_IN_A_QUARTER = 2048;
const HALF_TURN = 2 * BUCKETS_IN_A_QUARTER;
const TURN = 2 * HALF_TURN;

/** A pseudo-angle from 0 to `TURN`, which grows with the azimuth. Opposite directions are `HALF_TURN` apart. */
function bucketOf(x: number, z: number): number {
  const forward = z / (Math.abs(x) + Math.abs(z));
  return ((x <= 0 ? 1 - forward : 3 + forward) * BUCKETS_IN_A_QUARTER) | 0;
}

/** Finds the nearest triangle along each ray of a fan. */
export class FanCaster {
  /** The length of each ray's direction. */
  readonly lengths: Float64Array;
  private readonly columnStride: number;
  private readonly rowStride: number;
  /** How many columns come before each bucket. */
  private readonly columnsBefore = new Int32Array(TURN + 2);
  private points = new Float64Array();
  private buckets = new Int32Array();
  /** The inward normals of the three planes through the origin and an edge of the current triangle. */
  private readonly planes = new Float64Array(9);

  /** @param ranges One for each ray. A hit between `near` and what is there replaces it. */
  constructor(
    readonly fan: Fan,
    readonly ranges: Float64Array,
    private readonly near: number,
  ) {
    const { xs, ys, zs, isImage } = fan;
    [this.columnStride, this.rowStride] = isImage ? [1, xs.length] : [ys.length, 1];
    this.lengths = new Float64Array(ranges.length);
    xs.forEach((x, column) => {
      ys.forEach((y, row) => (this.lengths[this.rayAt(column, row)] = Math.sqrt(x * x + y * y + zs[column]! ** 2)));
      this.columnsBefore[bucketOf(x, zs[column]!) + 1]!++;
    });
    for (let i = 1; i < this.columnsBefore.length; i++) this.columnsBefore[i]! += this.columnsBefore[i - 1]!;
  }

  rayAt(column: number, row: number): number {
    return column * this.columnStride + row * this.rowStride;
  }

  /** Transforms a mesh's vertices for the next calls of `cast`. @param m From their frame to the fan's. */
  place(corners: ArrayLike<number>, m: ArrayLike<number>): void {
    if (this.points.length < corners.length)
      [this.points, this.buckets] = [new Float64Array(corners.length), new Int32Array(Math.ceil(corners.length / 3))];
    const { points, buckets } = this;
    for (let at = 0, i = 0; at < corners.length; at += 3, i++) {
      const x = corners[at]!;
      const y = corners[at + 1]!;
      const z = corners[at + 2]!;
      points[at] = m[0]! * x + m[4]! * y + m[8]! * z + m[12]!;
      points[at + 1] = m[1]! * x + m[5]! * y + m[9]! * z + m[13]!;
      points[at + 2] = m[2]! * x + m[6]! * y + m[10]! * z + m[14]!;
      buckets[i] = bucketOf(points[at]!, points[at + 2]!);
    }
  }

  /** @param hiddenSide 1 to pass through triangles that look clockwise, -1 for the others, and 0 for none. */
  cast(indices: Uint32Array, start: number, end: number, hiddenSide: number): void {
    const { points, buckets, planes, columnsBefore } = this;
    const nearSquared = this.near * this.near;
    for (let at = start; at + 2 < end; at += 3) {
      const a = indices[at]!;
      const b = indices[at + 1]!;
      const c = indices[at + 2]!;
      const least = Math.min(buckets[a]!, buckets[b]!, buckets[c]!);
      const most = Math.max(buckets[a]!, buckets[b]!, buckets[c]!);
      const isNarrow = most - least < HALF_TURN - 1;
      const first = columnsBefore[Math.max(least - 1, 0)]!;
      const last = columnsBefore[Math.min(most + 2, TURN + 1)]!;
      if (isNarrow && first === last) continue;

      // prettier-ignore
      const ax = points[3 * a]!, ay = points[3 * a + 1]!, az = points[3 * a + 2]!,
        bx = points[3 * b]!, by = points[3 * b + 1]!, bz = points[3 * b + 2]!,
        cx = points[3 * c]!, cy = points[3 * c + 1]!, cz = points[3 * c + 2]!;
      const volume = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
      if (!volume || volume * hiddenSide > 0) continue;
      if (Math.max(ax * ax + ay * ay + az * az, bx * bx + by * by + bz * bz, cx * cx + cy * cy + cz * cz) < nearSquared)
        continue;
      // Two triangles get exactly opposite numbers for an edge that they share, so no ray slips between them.
      const sign = Math.sign(volume);
      planes[0] = sign * (by * cz - bz * cy);
      planes[1] = sign * (bz * cx - bx * cz);
      planes[2] = sign * (bx * cy - by * cx);
      planes[3] = sign * (cy * az - cz * ay);
      planes[4] = sign * (cz * ax - cx * az);
      planes[5] = sign * (cx * ay - cy * ax);
      planes[6] = sign * (ay * bz - az * by);
      planes[7] = sign * (az * bx - ax * bz);
      planes[8] = sign * (ax * by - ay * bx);
      if (isNarrow) this.sweep(first, last, sign * volume);
      else this.sweepWide(least, buckets[a]! + buckets[b]! + buckets[c]! - least - most, most, sign * volume);
    }
  }

  /** For a triangle across the place where the columns start, or over the fan's axis. Takes its corners' buckets. */
  private sweepWide(least: number, middle: number, most: number, volume: number): void {
    const [gapStart, gapEnd] = middle - least > most - middle ? [least, middle] : [middle, most];
    const columns = this.fan.xs.length;
    if (gapEnd - gapStart <= HALF_TURN + 1) return this.sweep(0, columns, volume);
    this.sweep(0, this.columnsBefore[gapStart + 2]!, volume);
    this.sweep(this.columnsBefore[gapEnd - 1]!, columns, volume);
  }

  /** In each column the three planes leave one stretch of rows, whose rays all meet the triangle. */
  private sweep(first: number, last: number, volume: number): void {
    const { planes, ranges, lengths, near, columnStride, rowStride } = this;
    const { xs, ys, zs } = this.fan;
    const rise = planes[1]! + planes[4]! + planes[7]!;
    let firstRow = ys.length >> 1;
    for (let column = first; column < last; column++) {
      let low = ys[0]!;
      let high = ys[ys.length - 1]!;
      let level = 0;
      for (let at = 0; at < 9; at += 3) {
        const side = planes[at]! * xs[column]! + planes[at + 2]! * zs[column]!;
        const slope = planes[at + 1]!;
        level += side;
        if (slope > 0) low = Math.max(low, -side / slope);
        else if (slope < 0) high = Math.min(high, -side / slope);
        else if (side < 0) low = Infinity;
      }
      if (!(low <= high)) continue;
      while (firstRow > 0 && ys[firstRow - 1]! >= low) firstRow--;
      while (ys[firstRow]! < low) firstRow++;
      for (let row = firstRow; row < ys.length && ys[row]! <= high; row++) {
        const ray = column * columnStride + row * rowStride;
        const range = (volume * lengths[ray]!) / (level + rise * ys[row]!);
        if (range >= near && range < ranges[ray]!) ranges[ray] = range;
      }
    }
  }
}
