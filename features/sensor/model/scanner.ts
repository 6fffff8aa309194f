import { Matrix4, Quaternion, Vector3 } from 'three';
import { ONE } from '../../../core/runtime/physics/poses';
import type { SensorSettings } from './component';
import { FanCaster } from './fan-caster';
import type { Noise } from './noise';
import type { Pattern } from './patterns';
import type { Surface } from './surfaces';

type Ranging = Pick<SensorSettings, 'near' | 'far' | 'rangestddev' | 'rangepermetre' | 'rangebias'>;

export interface Scan {
  /** Where the sensor was in the world: a position and a quaternion. */
  pose: number[];
  /** One for each ray, and Infinity for one with no return. */
  ranges: Float32Array;
  /** x, y and z in the world for each return, in the order of the rays. */
  points: Float32Array;
}

/** A lidar or a depth sensor. */
export class Scanner {
  private readonly casters: FanCaster[];

  constructor(
    readonly pattern: Pattern,
    readonly ranging: Ranging,
    private readonly noise: Noise,
  ) {
    this.casters = pattern.fans.map(
      (fan) => new FanCaster(fan, new Float64Array(fan.xs.length * fan.ys.length), ranging.near),
    );
  }

  scan(surfaces: readonly Surface[], position: Vector3, quaternion: Quaternion): Scan {
    const ranges = new Float32Array(this.pattern.width * this.pattern.height);
    const points = new Float32Array(3 * ranges.length);
    let [ray, filled] = [0, 0];
    for (const caster of this.casters) {
      const toWorld = new Matrix4().compose(position, new Quaternion(...caster.fan.turn).premultiply(quaternion), ONE);
      this.cast(caster, surfaces, toWorld.clone().invert());
      filled += this.measure(caster, toWorld.elements, ranges.subarray(ray), points.subarray(filled));
      ray += caster.ranges.length;
    }
    return { pose: [...position, ...quaternion.toArray()], ranges, points: points.slice(0, filled) };
  }

  private cast(caster: FanCaster, surfaces: readonly Surface[], fromWorld: Matrix4): void {
    const [matrix, center] = [new Matrix4(), new Vector3()];
    caster.ranges.fill(Infinity);
    for (const surface of surfaces) {
      matrix.multiplyMatrices(fromWorld, surface.matrix);
      center.copy(surface.bounds.center).applyMatrix4(matrix);
      const radius = surface.bounds.radius * maxStretchOf(matrix);
      if (center.length() - radius > this.ranging.far || (caster.fan.isImage && center.z > radius)) continue;
      const handedness = Math.sign(matrix.determinant());
      caster.place(surface.points, matrix.elements);
      for (const { start, end, hiddenSide } of surface.runs)
        caster.cast(surface.indices, start, end, hiddenSide * handedness);
    }
  }

  /** Adds the noise, and places the returns. @returns How many numbers of `points` it has filled. */
  private measure(caster: FanCaster, m: number[], ranges: Float32Array, points: Float32Array): number {
    const { near, far, rangestddev, rangepermetre, rangebias } = this.ranging;
    const { xs, ys, zs, isImage } = caster.fan;
    const run = isImage ? xs.length : ys.length;
    let filled = 0;
    for (let ray = 0; ray < caster.ranges.length; ray++) {
      let range = caster.ranges[ray]!;
      ranges[ray] = Infinity;
      if (range > far) continue;
      const spread = Math.sqrt(rangestddev * rangestddev + range * range * rangepermetre * rangepermetre);
      range += rangebias + (spread && spread * this.noise.normal());
      if (range < near || range > far) continue;
      ranges[ray] = range;
      const outer = (ray / run) | 0;
      const inner = ray - outer * run;
      const reach = range / caster.lengths[ray]!;
      const x = reach * xs[isImage ? inner : outer]!;
      const y = reach * ys[isImage ? outer : inner]!;
      const z = reach * zs[isImage ? inner : outer]!;
      for (let i = 0; i < 3; i++) points[filled++] = m[i]! * x + m[4 + i]! * y + m[8 + i]! * z + m[12 + i]!;
    }
    return filled;
  }
}

/** An upper bound on how much a matrix stretches. Under a shear, the largest scale factor would be too small. */
function maxStretchOf({ elements: m }: Matrix4): number {
  let sum = 0;
  for (let i = 0; i < 11; i++) sum += m[i]! * m[i]!;
  return Math.sqrt(sum);
}
