import { BufferAttribute, BufferGeometry, type Mesh, type SkinnedMesh } from 'three';
import { getOrInsert } from '../../core/collections';
import { posedPoints } from '../../core/scene/three/skins';

/** Cached for good, since a version under review never changes its pose. */
const known = new WeakMap<Mesh, BufferGeometry>();

/**
 * A mesh's shape as it is drawn, with its bones and morph targets applied. An instanced copy of its own geometry would
 * stand in the rest pose, and three.js throws on one that has morph targets.
 */
export function posedGeometry(mesh: Mesh): BufferGeometry {
  const { morphAttributes, index, drawRange } = mesh.geometry;
  const isDeformed = (mesh as SkinnedMesh).isSkinnedMesh || Object.keys(morphAttributes).length > 0;
  if (!isDeformed) return mesh.geometry;
  return getOrInsert(known, mesh, () => {
    const posed = new BufferGeometry().setAttribute('position', new BufferAttribute(posedPoints(mesh), 3));
    return Object.assign(posed, { index: index?.clone() ?? null, drawRange });
  });
}
