import { Vector3, type Box3 } from 'three';
import type { Node } from '../../../core/model/nodes/format';
import { rayOf } from '../../../viewer/picking';
import type { Aim, NodeTest, View } from '../../../viewer/view';

/** Computes the translation that snaps nodes to a surface or a vertex under the pointer. Make it before they move. */
export class SnapSolver {
  private readonly bounds: Box3;
  private readonly vertices: Vector3[];

  /** @param isCarried Whether a node is being dragged too, and so cannot be snapped to. */
  constructor(
    private readonly view: View,
    nodes: readonly Node[],
    private readonly isCarried: NodeTest,
  ) {
    this.bounds = view.boundsOf(nodes, true);
    this.vertices = view.verticesOf(nodes);
    if (!this.vertices.length) this.vertices.push(this.bounds.getCenter(new Vector3()));
  }

  /** Rests the nodes against the surface, centered on the pointer. */
  toSurface(aim: Aim): Vector3 | undefined {
    const { point, normal } = this.view.cast(rayOf(aim), this.isCarried) ?? {};
    if (!point || !normal) return undefined;
    const centre = this.bounds.getCenter(new Vector3());
    const lowest = this.vertices.reduce((least, vertex) => Math.min(least, vertex.dot(normal)), Infinity);
    return point.sub(centre).addScaledVector(normal, centre.dot(normal) - lowest);
  }

  /** Moves the nodes' nearest vertex onto the vertex under the pointer. */
  toVertex(aim: Aim): Vector3 | undefined {
    const { vertex } = this.view.cast(rayOf(aim), this.isCarried) ?? {};
    if (!vertex) return undefined;
    const nearest = this.vertices.reduce((best, own) =>
      own.distanceToSquared(vertex) < best.distanceToSquared(vertex) ? own : best,
    );
    return vertex.sub(nearest);
  }
}
