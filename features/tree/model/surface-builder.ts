import type { Vector3Like } from 'three';
import type { Surface } from '../../../core/model/components/derivation';

/** Collects vertices and triangles. */
export class SurfaceBuilder {
  count = 0;
  private readonly position: number[] = [];
  private readonly normal: number[] = [];
  private readonly color: number[] = [];
  private readonly uv: number[] = [];
  private readonly index: number[] = [];

  /** @param warmth Above 0, it tints the vertex color toward yellow. */
  vertex(position: Vector3Like, normal: Vector3Like, u: number, v: number, shade: number, warmth = 0): void {
    const light = Math.min(shade, 1 / (1 + Math.abs(warmth)));
    this.position.push(position.x, position.y, position.z);
    this.normal.push(normal.x, normal.y, normal.z);
    this.color.push(light * (1 + warmth), light * (1 + warmth / 3), light * (1 - warmth));
    this.uv.push(u, v);
    this.count++;
  }

  /** Counterclockwise, seen from the front. */
  triangle(a: number, b: number, c: number): void {
    this.index.push(a, b, c);
  }

  quad(a: number, b: number, c: number, d: number): void {
    this.index.push(a, b, c, a, c, d);
  }

  finish(): Surface {
    const [position, normal] = [new Float32Array(this.position), new Float32Array(this.normal)];
    const [color, uv] = [new Float32Array(this.color), new Float32Array(this.uv)];
    return { position, normal, color, uv, index: this.index, isRough: true };
  }
}
