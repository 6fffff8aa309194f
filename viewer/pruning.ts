import type { Object3D } from 'three';
import { getOrInsert } from '../core/collections';
import type { Instancer } from './instancer';

/** Scenes with fewer parts are not pruned: their traversal is cheap. */
const MIN_PARTS = 500;

/** Keeps three.js from traversing branches that hold only batched meshes, by swapping `children` during a render. */
export class Pruning {
  /** For each ancestor of an unbatched part, the children that lead to one. */
  private kept = new Map<Object3D, Object3D[]>();
  private revision = -1;

  constructor(private readonly instancer: Instancer) {}

  /** Under `root`, `render` meets only the parts that the instancer knows of. */
  during(root: Object3D, render: () => void): void {
    const { size, loose, looseRevision } = this.instancer;
    if (size < MIN_PARTS || 2 * loose.size > size) return render();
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
