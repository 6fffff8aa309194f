import type { Vector3Like } from 'three';
import type { Surface } from '../../../core/model/components/derivation';

/** Collects vertices and triangles. */
export class SurfaceBuilder {
  count = 0;
  private position = new Float32Array(3 * 4096);
  private normal = new Float32Array(3 * 4096);
  private color = new Float32Array(3 * 4096);
  private uv = new Float32Array(2 * 4096);
  private readonly index: number[] = [];

  /** @param warmth Tints a positive shade towards yellow. */
  vertex(position: Vector3Like, normal: Vector3Like, u: number, v: number, shade: number, warmth = 0): void {
    const at = 3 * this.count;
    if (at === this.position.length) this.makeRoom();
    put(this.position, at, position.x, position.y, position.z);
    put(this.normal, at, normal.x, normal.y, normal.z);
    const light = Math.min(shade, 1 / (1 + Math.abs(warmth)));
    put(this.color, at, light * (1 + warmth), light * (1 + warmth / 3), light * (1 - warmth));
    this.uv[2 * this.count] = u;
    this.uv[2 * this.count++ + 1] = v;
  }

  /** Anticlockwise, seen from the front. */
  triangle(a: number, b: number, c: number): void {
    this.index.push(a, b, c);
  }

  quad(a: number, b: number, c: number, d: number): void {
    this.index.push(a, b, c, a, c, d);
  }

  finish(): Surface {
    const { count, index } = this;
    const [position, normal, color] = [this.position, this.normal, this.color].map((all) => all.subarray(0, 3 * count));
    return { position: position!, normal: normal!, color, uv: this.uv.subarray(0, 2 * count), index, isRough: true };
  }

  private makeRoom(): void {
    for (const name of ['position', 'normal', 'color', 'uv'] as const) {
      const larger = new Float32Array(2 * this[name].length);
      larger.set(this[name]);
      this[name] = larger;
    }
  }
}

function put(array: Float32Array, at: number, x: number, y: number, z: number): void {
  array[at] = x;
  array[at + 1] = y;
  array[at + 2] = z;
}
