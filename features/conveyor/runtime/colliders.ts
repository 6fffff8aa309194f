// A conveyor's shapes in the world, and how their surfaces move at a speed of 1 m/s.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { isSkewed } from '../../../core/model/nodes/placement';
import { decompose } from '../../../core/model/nodes/transform';
import type { Collider } from '../../../core/runtime/physics/colliders';
import type { MeshCooker } from '../../../core/runtime/physics/cooking';
import { UP } from '../model/corners';
import { WALL_THICKNESS, type Layout } from '../model/layout';
import type { Place, Span, Station } from '../model/path';
import { beside } from '../model/surfaces';

const BELT_THICKNESS = 0.08;
const X = new Vector3(1, 0, 0);

/** What moves as one. Its colliders are placed about `origin`, with the world's axes. */
export interface Piece {
  origin: Vector3;
  colliders: Collider[];
  linear: Vector3;
  angular: Vector3;
}

export class ConveyorColliders {
  private readonly scale: Vector3;

  constructor(
    private readonly cooker: MeshCooker,
    private readonly layout: Layout,
    private readonly world: Matrix4,
  ) {
    this.scale = new Vector3().setFromMatrixScale(world);
  }

  /** One piece for each span, but one for a whole bend, unless a scale has stretched it out of round. */
  belts(): Piece[] {
    const isRound = !isSkewed(this.world.elements) && Math.abs(this.scale.x / this.scale.z - 1) < 1e-4;
    const pieces = new Map<object, Piece>();
    for (const { spans } of this.layout.belts) {
      for (const span of spans) {
        const key = (isRound && span.bend) || span;
        if (!pieces.has(key)) pieces.set(key, this.motionOf(span));
        const { colliders, origin } = pieces.get(key)!;
        colliders.push(...this.slab(span, origin));
      }
    }
    return [...pieces.values()];
  }

  rollers(): Piece[] {
    const { layout, world } = this;
    return layout.rollers.map(({ at, forward, up, side }: Place) => {
      const radius = layout.rollerRadius * this.stretched(up).length();
      const axle = this.stretched(side).multiplyScalar(layout.plan.width);
      const geometry = new this.cooker.engine.px.PxCapsuleGeometry(
        radius,
        Math.max((axle.length() - radius) / 2, 1e-3),
      );
      const spin = this.stretched(up).cross(this.stretched(forward));
      return {
        origin: at.clone().applyMatrix4(world),
        colliders: [{ geometry, quaternion: new Quaternion().setFromUnitVectors(X, axle.normalize()) }],
        linear: new Vector3(),
        angular: axle.setLength(Math.sign(spin.dot(axle)) / radius),
      };
    });
  }

  walls(origin: Vector3): Collider[] {
    return this.layout.walls.flatMap(({ stations, height }) =>
      stations
        .slice(1)
        .flatMap((to, i) => this.hull([stations[i]!, to], WALL_THICKNESS, UP.clone().setLength(height), origin)),
    );
  }

  /** @param matrix Takes a box with sides of 1 to its place in the world. */
  box(matrix: Matrix4): Required<Collider> {
    const { position, quaternion, scale } = decompose(matrix.elements);
    const [x, y, z] = scale.map((side) => Math.max(Math.abs(side) / 2, 1e-3));
    const geometry = new this.cooker.engine.px.PxBoxGeometry(x!, y!, z!);
    return { geometry, position: new Vector3(...position), quaternion: new Quaternion(...quaternion).normalize() };
  }

  private stretched(direction: Vector3): Vector3 {
    return direction.clone().applyMatrix4(this.world).sub(new Vector3().setFromMatrixPosition(this.world));
  }

  /** A curved span is a chord of a circle, and turns about its center. */
  private motionOf({ from, to, turn }: Span): Piece {
    const { world } = this;
    const chord = this.stretched(to.at.clone().sub(from.at));
    const rate = (Math.sign(world.determinant()) * 2 * Math.sin(turn / 2)) / chord.length();
    return {
      origin: from.at.clone().lerp(to.at, 0.5).applyMatrix4(world),
      colliders: [],
      linear: chord.setLength(Math.cos(turn / 2)),
      angular: this.stretched(UP).setLength(rate),
    };
  }

  /** A box where it can be. Wedges share their end faces, so that a bend has neither gaps nor steps. */
  private slab({ from, to }: Span, origin: Vector3): Collider[] {
    const { width } = this.layout.plan;
    const chord = to.at.clone().sub(from.at);
    const down = chord.clone().cross(from.side).setLength(BELT_THICKNESS);
    const matrix = new Matrix4()
      .makeBasis(chord, down.clone().negate(), from.side.clone().multiplyScalar(width))
      .setPosition(from.at.clone().add(to.at).add(down).divideScalar(2))
      .premultiply(this.world);
    if (from.side.distanceTo(to.side) > 1e-6 || isSkewed(matrix.elements))
      return this.hull([from, to], width, down, origin);
    const box = this.box(matrix);
    box.position.sub(origin);
    return [box];
  }

  private hull(ends: Station[], width: number, depth: Vector3, origin: Vector3): Collider[] {
    const face = ends.flatMap((end) => [beside(end, [-width / 2, 0]), beside(end, [width / 2, 0])]);
    const corners = [...face, ...face.map((corner) => corner.clone().add(depth))];
    // About its own middle, because cooking is less exact far from the origin.
    const middle = face[0]!.clone().lerp(corners[7]!, 0.5).applyMatrix4(this.world);
    const mesh = this.cooker.hull(
      Float32Array.from(corners.flatMap((corner) => corner.applyMatrix4(this.world).sub(middle).toArray())),
    );
    return mesh ? [{ geometry: this.cooker.geometryOf(mesh), position: middle.sub(origin) }] : [];
  }
}
