import type { Object3D } from 'three';
import { getOrInsert } from '../core/collections';
import type { Instancer } from './instancer';

/** A walk of fewer parts than this costs next to nothing. */
const FEWEST_PARTS = 500;

/** Spares the renderer its walks through the branches that hold only what batches draw. */
export class Pruning {
  /** For each object on the way to a loose part, its children that are on such a way too. */
  private kept = new Map<Object3D, Object3D[]>();
  private revision = -1;

  constructor(private readonly instancer: Instancer) {}

  /** Under `root`, `render` meets only the parts that the instancer knows of. */
  during(root: Object3D, render: () => void): void {
    const { size, loose, looseRevision } = this.instancer;
    if (size < FEWEST_PARTS || 2 * loose.size > size) return render();
    if (this.revision !== looseRevision || !this.kept.has(root)) this.kept = waysTo(loose, root);
    this.revision = looseRevision;
    this.swap();
    try {
      render();
    } finally {
      this.swap();
    }
  }

  private swap(): void {
    for (const [object, children] of this.kept) {
      this.kept.set(object, object.children);
      object.children = children;
    }
  }
}

function waysTo(parts: Iterable<Object3D>, root: Object3D): Map<Object3D, Object3D[]> {
  const kept = new Map<Object3D, Object3D[]>([[root, []]]);
  const keep = (object: Object3D): Object3D[] =>
    getOrInsert(kept, object, () => {
      if (object.parent && object.parent !== root.parent) keep(object.parent).push(object);
      return [];
    });
  for (const part of parts) keep(part);
  return kept;
}
