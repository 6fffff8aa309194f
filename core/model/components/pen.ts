import type { Matrix4, Vector3Like } from 'three';
import { Vector3 } from 'three/src/math/Vector3.js';

const SEGMENTS_IN_A_TURN = 48;
export const SQUARE = [-1, 1, 1, -1].map((x, i) => [x, i < 2 ? -1 : 1] as const);

/** Collects the lines of overlays. */
export class Pen {
  /** In sRGB, for the lines that follow. */
  color = 0xffffff;
  /** Six numbers for each line. */
  readonly ends: number[] = [];
  /** One for each line. */
  readonly colors: number[] = [];

  line(from: Vector3Like, to: Vector3Like): void {
    this.ends.push(from.x, from.y, from.z, to.x, to.y, to.z);
    this.colors.push(this.color);
  }

  path(points: readonly Vector3Like[], isClosed = false): void {
    for (let i = 1; i < points.length; i++) this.line(points[i - 1]!, points[i]!);
    if (isClosed && points.length > 2) this.line(points.at(-1)!, points[0]!);
  }

  /** Turns `spoke` about `axis`, between two angles in radians. */
  arc(centre: Vector3Like, axis: Vector3Like, spoke: Vector3Like, from: number, to: number): void {
    const unit = new Vector3().copy(axis).normalize();
    const turns = Math.min(Math.abs(to - from) / (2 * Math.PI), 2);
    const segments = Math.max(Math.ceil(turns * SEGMENTS_IN_A_TURN), 1);
    const at = (i: number) => new Vector3().copy(spoke).applyAxisAngle(unit, from + ((to - from) * i) / segments);
    this.path(Array.from({ length: segments + 1 }, (_, i) => at(i).add(centre)));
  }

  circle(centre: Vector3Like, axis: Vector3Like, radius: number): void {
    this.arc(centre, axis, across(axis).setLength(radius), 0, 2 * Math.PI);
  }

  arrow(from: Vector3Like, to: Vector3Like, head = new Vector3().subVectors(to, from).length() / 5): void {
    const back = new Vector3().subVectors(from, to).setLength(head);
    const barb = across(back).setLength(0.4 * head);
    const axis = back.clone().normalize();
    this.line(from, to);
    this.cone(to, back.add(to), axis, barb);
  }

  /** Four lines from the tip to the rim that `spoke` sweeps about `axis`, which is a unit vector. */
  cone(tip: Vector3Like, centre: Vector3Like, axis: Vector3, spoke: Vector3): void {
    for (const quarters of [1, 2, 3, 4]) {
      const turned = spoke.clone().applyAxisAngle(axis, (quarters * Math.PI) / 2);
      this.line(tip, turned.add(centre));
    }
  }

  /** The box from -1 to 1, placed by `matrix`. */
  box(matrix: Matrix4): void {
    const [near, far] = [-1, 1].map((z) => SQUARE.map(([x, y]) => new Vector3(x, y, z).applyMatrix4(matrix)));
    this.path(near!, true);
    this.path(far!, true);
    near!.forEach((corner, i) => this.line(corner, far![i]!));
  }
}

/** Some direction at right angles to `axis`. */
function across(axis: Vector3Like): Vector3 {
  return new Vector3().setComponent(Math.abs(axis.x) < Math.abs(axis.y) + Math.abs(axis.z) ? 0 : 1, 1).cross(axis);
}
