import type { BufferGeometry, Material, MeshStandardMaterial, Object3D } from 'three';
import { Group, Matrix4, Mesh } from 'three';
import { compose, quaternionOf } from '../../../core/model/nodes/transform';
import { isShown } from '../../../viewer/objects';
import type { Finish, Level } from '../model/group';

/** What a level draws when other geometries are not enough: it has an offset or a finish, or is another object. */
export interface Cast {
  level: Level;
  /** Where it is drawn. */
  root: Object3D;
  /** Holds the meshes. It is `root`, or the other object. */
  frame: Object3D;
  meshes: Map<Mesh, BufferGeometry>;
}

const toPlace = new Matrix4();

/** Draws copies of meshes from outside the nodes' objects, where no pick, script or export meets them. */
export class LodProxies {
  readonly group = new Group();
  private readonly casts = new Map<Object3D, Cast & { offset: Matrix4; proxies: Map<Mesh, Mesh> }>();
  /** By the original, and then by the finish as JSON. */
  private readonly finished = new Map<Material, Map<string, Material>>();

  /** @returns Whether that may have changed the picture. */
  set(root: Object3D, cast: Cast | undefined): boolean {
    const before = this.casts.get(root);
    for (const double of before?.proxies.values() ?? []) double.removeFromParent();
    if (!cast) return this.casts.delete(root);
    const proxies = new Map([...cast.meshes].map(([mesh, geometry]) => [mesh, new Mesh(geometry, mesh.material)]));
    for (const double of proxies.values()) this.group.add(double);
    this.casts.set(root, { ...cast, offset: offsetOf(cast.level), proxies });
    return true;
  }

  /** Call it before drawing. */
  follow(): void {
    for (const { level, root, frame, offset, proxies } of this.casts.values()) {
      toPlace.copy(frame.matrixWorld).invert().premultiply(offset).premultiply(root.matrixWorld);
      for (const [mesh, double] of proxies) {
        const { castShadow, receiveShadow, renderOrder, morphTargetInfluences, material } = mesh;
        Object.assign(double, { castShadow, receiveShadow, renderOrder, morphTargetInfluences });
        double.matrixWorld.multiplyMatrices(toPlace, mesh.matrixWorld);
        double.visible = frame === root ? isShown(mesh) : isShown(root) && isVisibleWithin(frame, mesh);
        const wear = (own: Material): Material => (level.finish ? this.withFinish(own, level.finish) : own);
        double.material = Array.isArray(material) ? material.map(wear) : wear(material);
      }
    }
  }

  dispose(): void {
    for (const target of [...this.finished.keys()]) this.dropFinishes({ target });
  }

  private withFinish(own: Material, finish: Finish): Material {
    if (!this.finished.has(own)) {
      this.finished.set(own, new Map());
      own.addEventListener('dispose', this.dropFinishes);
    }
    const [known, key] = [this.finished.get(own)!, JSON.stringify(finish)];
    // Copied on every frame, because a script changes a material in place.
    const copy = known.get(key)?.copy(own) ?? own.clone();
    known.set(key, copy);
    const values = copy as Partial<MeshStandardMaterial>;
    if (finish.color) values.color?.set(finish.color);
    for (const name of ['roughness', 'metalness'] as const)
      if (name in copy) values[name] = finish[name] ?? values[name];
    return copy;
  }

  private readonly dropFinishes = ({ target }: { target: Material }): void => {
    target.removeEventListener('dispose', this.dropFinishes);
    for (const copy of this.finished.get(target)!.values()) copy.dispose();
    this.finished.delete(target);
  };
}

function offsetOf({ offset }: Level): Matrix4 {
  if (!offset) return new Matrix4();
  return new Matrix4().fromArray(compose({ ...offset, quaternion: quaternionOf(offset.rotation, 'XYZ') }));
}

/** An object that serves only as a level is usually hidden itself. */
function isVisibleWithin(frame: Object3D, mesh: Object3D): boolean {
  for (let part: Object3D | null = mesh; part && part !== frame; part = part.parent) if (!part.visible) return false;
  return true;
}
