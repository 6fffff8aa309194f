// The boxes that fill a closed surface, each cut into five tetrahedra.
import { Box3, Triangle, Vector3 } from 'three';
import { getOrInsert } from '../../../core/collections';
import type { Surface } from './surface';

/** A box's five tetrahedra, the middle one first. Its corners are numbered by the bits x, y and z. */
// prettier-ignore
const TETRAHEDRA = [[1, 2, 4, 7], [0, 1, 2, 4], [3, 2, 1, 7], [5, 1, 4, 7], [6, 4, 2, 7]];
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2));

/** For each vertex, eight particles and how much it follows each. */
export interface Binding {
  particles: Uint16Array;
  weights: Float32Array;
}

export class Lattice {
  readonly points: number[] = [];
  /** Four particles each. */
  readonly tetrahedra: number[] = [];
  /** Each particle's share of the mass. */
  readonly shares: number[] = [];
  readonly cell: Vector3;
  private readonly counts: Vector3;
  private readonly boxes = new Map<string, { place: Vector3; particles: number[] }>();

  /** @param resolution The boxes along the longest side. */
  constructor(
    surface: Surface,
    private readonly bounds: Box3,
    resolution: number,
  ) {
    const size = bounds.getSize(new Vector3());
    this.counts = size
      .clone()
      .multiplyScalar(resolution / Math.max(...size))
      .round()
      .clampScalar(1, resolution);
    this.cell = size.divide(this.counts);
    const triangles = Array.from({ length: surface.indices.length / 3 }, (_, i) => {
      const corner = (k: number) => new Vector3().fromArray(surface.points, 3 * surface.indices[3 * i + k]!);
      return new Triangle(corner(0), corner(1), corner(2));
    });
    const particles = new Map<string, number>();
    const { x: wide, y: tall, z: deep } = this.counts;
    for (let i = 0; i < wide * tall * deep; i++) {
      const place = new Vector3(i % wide, Math.floor(i / wide) % tall, Math.floor(i / wide / tall));
      if (this.isFilled(place, triangles)) this.addBox(place, particles);
    }
    for (const { particles: corners } of this.boxes.values())
      for (const corner of corners) this.shares[corner] = (this.shares[corner] ?? 0) + 1 / 8 / this.boxes.size;
  }

  get volume(): number {
    return this.boxes.size * this.cell.x * this.cell.y * this.cell.z;
  }

  bind(points: ArrayLike<number>): Binding {
    const count = points.length / 3;
    const binding = { particles: new Uint16Array(8 * count), weights: new Float32Array(8 * count) };
    const [point, last] = [new Vector3(), this.counts.clone().subScalar(1)];
    for (let vertex = 0; vertex < count; vertex++) {
      point
        .fromArray(points, 3 * vertex)
        .sub(this.bounds.min)
        .divide(this.cell);
      const own = this.boxes.get(point.clone().floor().min(last).toArray().join());
      const { place, particles } = own ?? this.nearestBox(point);
      const { x, y, z } = point.sub(place);
      const weights = CORNERS.map((at) => (at.x ? x : 1 - x) * (at.y ? y : 1 - y) * (at.z ? z : 1 - z));
      binding.particles.set(particles, 8 * vertex);
      binding.weights.set(weights, 8 * vertex);
    }
    return binding;
  }

  private nearestBox(point: Vector3) {
    const corner = point.clone().subScalar(0.5);
    const gap = ({ place }: { place: Vector3 }): number => place.distanceToSquared(corner);
    return [...this.boxes.values()].reduce((best, box) => (gap(box) < gap(best) ? box : best));
  }

  private pointAt(place: Vector3): Vector3 {
    return place.clone().multiply(this.cell).add(this.bounds.min);
  }

  private isFilled(place: Vector3, triangles: Triangle[]): boolean {
    const center = this.pointAt(place.clone().addScalar(0.5));
    // A little smaller, so that a face which only touches it does not count.
    const box = new Box3().setFromCenterAndSize(center, this.cell.clone().multiplyScalar(0.999));
    return triangles.some((triangle) => box.intersectsTriangle(triangle)) || isInside(center, triangles);
  }

  private addBox(place: Vector3, known: Map<string, number>): void {
    const particles = CORNERS.map((corner) => {
      const at = corner.clone().add(place);
      return getOrInsert(known, at.toArray().join(), () => this.points.push(...this.pointAt(at)) / 3 - 1);
    });
    this.boxes.set(place.toArray().join(), { place, particles });
    // Every other box is mirrored, so that neighbors cut their shared face along the same diagonal.
    const mirror = (place.x + place.y + place.z) % 2;
    for (const corners of TETRAHEDRA) {
      const [a, b, c, d] = corners.map((corner) => corner ^ mirror) as [number, number, number, number];
      const edge = (to: number): Vector3 => CORNERS[to]!.clone().sub(CORNERS[a]!);
      const ordered = edge(b).cross(edge(c)).dot(edge(d)) > 0 ? [a, b, c, d] : [a, c, b, d];
      this.tetrahedra.push(...ordered.map((corner) => particles[corner]!));
    }
  }
}

/** A winding number test, by the solid angle that the surface covers. It also holds where parts overlap. */
function isInside(point: Vector3, triangles: Triangle[]): boolean {
  const [p, q, r] = [new Vector3(), new Vector3(), new Vector3()];
  let angle = 0;
  for (const { a, b, c } of triangles) {
    [a, b, c].forEach((corner, i) => [p, q, r][i]!.subVectors(corner, point).normalize());
    const spread = 1 + p.dot(q) + q.dot(r) + r.dot(p);
    angle += 2 * Math.atan2(p.dot(q.cross(r)), spread);
  }
  return Math.abs(angle) > 2 * Math.PI;
}

/** Where the bound vertices are, when the particles are at `particles`. */
export function follow({ particles: corners, weights }: Binding, particles: Float32Array): Float32Array {
  const points = new Float32Array((3 * corners.length) / 8);
  for (let at = 0; at < points.length; at++) {
    const first = 8 * Math.floor(at / 3);
    let sum = 0;
    for (let k = first; k < first + 8; k++) sum += weights[k]! * particles[3 * corners[k]! + (at % 3)]!;
    points[at] = sum;
  }
  return points;
}
