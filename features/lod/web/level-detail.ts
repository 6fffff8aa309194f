import urls from 'scenewright:runtime-files';
import { Vector3, type BufferGeometry, type Camera, type Mesh, type Object3D } from 'three';
import type { DrawPlugin, LoadedLevel } from '../../../kit/web/extension-points';
import { isLarge } from '../model/triangles';
import { showsItsVertices } from '../view/automatic';
import { Levels } from '../view/levels';
import { Simplifier } from '../view/simplifier';

/** A mesh as it was at the last render. */
interface Seen {
  matrix: number[];
  geometry?: BufferGeometry;
  parent?: Object3D | null;
  isInLevel?: boolean;
  showsVertices?: boolean;
}

/** Levels of detail on a user's page. The user tells nobody of a change, so each render looks for them. */
export class LevelDetail implements DrawPlugin {
  // A content security policy may forbid a worker from a blob.
  private readonly simplifier = new Simplifier(() => new Worker(urls['levels-worker.js']!, { type: 'module' }));
  private readonly levels: Levels;
  /** The meshes that may have levels. */
  private readonly meshes = new Map<Mesh, Seen>();
  private readonly geometries = new Map<BufferGeometry, unknown[]>();
  /** Those that have been changed in place, and so keep their detail. */
  private readonly rewritten = new Set<BufferGeometry>();
  private readonly eye = new Vector3();

  constructor(private readonly level: LoadedLevel) {
    const { graph, nodes, parts, services } = level;
    const own = { simplify: this.simplifier.run, isAutomatic: () => true };
    const drawer = { ...level, usesOwnLayers: true };
    this.levels = new Levels(graph, drawer, services, own, () => level.requestFrame());
    const watch = (part: Object3D): unknown => 'geometry' in part && this.meshes.set(part as Mesh, { matrix: [] });
    for (const part of parts as Mesh[]) if (part.isMesh && isLarge(part)) watch(part);
    for (const node of nodes) {
      this.levels.read(node);
      if (graph.format.entryOf(node, 'lod') !== undefined) graph.objectOf(node.handle)!.traverse(watch);
    }
  }

  beforeDraw(camera: Camera): void {
    const { levels, rewritten } = this;
    for (const [mesh, seen] of this.meshes) {
      if (!this.hasChanged(mesh, seen)) continue;
      if (!this.geometries.has(mesh.geometry)) this.watchGeometry(mesh.geometry);
      if (seen.isInLevel) levels.update(mesh);
      else levels.remove(mesh);
    }
    for (const [geometry, before] of this.geometries) {
      const now = rewritten.has(geometry) ? before : contentOf(geometry);
      if (now.length !== before.length || now.some((each, i) => each !== before[i])) rewritten.add(geometry);
    }
    for (const geometry of rewritten) levels.reshape(geometry);
    levels.follow(camera, this.eye.setFromMatrixPosition(camera.matrixWorld));
  }

  reshape(geometry: BufferGeometry): void {
    this.levels.reshape(geometry);
  }

  endReshaping(): void {
    this.levels.endReshaping();
  }

  dispose(): void {
    for (const target of [...this.geometries.keys()]) this.forgetGeometry({ target });
    this.levels.dispose();
    this.simplifier.dispose();
  }

  private watchGeometry(geometry: BufferGeometry): void {
    this.geometries.set(geometry, contentOf(geometry));
    geometry.addEventListener('dispose', this.forgetGeometry);
  }

  private readonly forgetGeometry = ({ target }: { target: BufferGeometry }): void => {
    target.removeEventListener('dispose', this.forgetGeometry);
    this.geometries.delete(target);
    this.rewritten.delete(target);
    // A mesh may go on using it, and its generated levels have gone with its buffers.
    for (const [mesh, seen] of this.meshes) {
      if (seen.geometry !== target) continue;
      seen.geometry = undefined;
      this.levels.remove(mesh);
    }
  };

  /** It brings `seen` up to date. */
  private hasChanged(mesh: Mesh, seen: Seen): boolean {
    const { geometry, parent, material, matrixWorld } = mesh;
    let above = parent;
    while (above && above !== this.level.root) above = above.parent;
    const isInLevel = above !== null;
    const showsVertices = Array.isArray(material) ? material.some(showsItsVertices) : showsItsVertices(material);
    let isSame = geometry === seen.geometry && parent === seen.parent;
    isSame &&= isInLevel === seen.isInLevel && showsVertices === seen.showsVertices;
    for (let i = 0; isSame && i < 16; i++) isSame = matrixWorld.elements[i] === seen.matrix[i];
    if (isSame) return false;
    Object.assign(seen, { geometry, parent, isInLevel, showsVertices });
    matrixWorld.toArray(seen.matrix);
    return true;
  }
}

/** What a level was made from. It shares the attributes, so it follows a change of values other than positions. */
function contentOf({ index, attributes, drawRange, groups }: BufferGeometry): unknown[] {
  const { position } = attributes;
  const { version } = position && 'data' in position ? position.data : (position ?? { version: 0 });
  return [
    index,
    index?.version,
    version,
    drawRange.start,
    drawRange.count,
    groups.length,
    ...Object.values(attributes),
  ];
}
