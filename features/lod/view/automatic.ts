// Which meshes get automatic levels of detail.
import type { Material, Mesh } from 'three';
import type { SceneGraph } from '../../../core/scene/scene-graph';
import { isRigid } from '../model/matching';
import { isLarge } from '../model/triangles';

/** A brush changes these in place, and a walker is always near some part of them. */
const LANDSCAPE = new Set(['terrain', 'water', 'river']);

export function suitsAutomatic(part: Mesh, graph: SceneGraph): boolean {
  if (!isLarge(part) || !isRigid(part) || LANDSCAPE.has(graph.nodeOf(part)?.kind ?? '')) return false;
  for (let above = part.parent; above; above = above.parent) if (above.type === 'LOD') return false;
  return ![part.material].flat().some(showsItsVertices);
}

/** Whether the material would look different on a simplified mesh, at any distance. */
export function showsItsVertices(material: Material): boolean {
  const { wireframe, displacementMap, isShaderMaterial } = material as unknown as Record<string, unknown>;
  return Boolean(wireframe || displacementMap || isShaderMaterial);
}
