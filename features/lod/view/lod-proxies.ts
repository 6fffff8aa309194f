import type { BufferGeometry, Material, MeshStandardMaterial, Object3D } from 'three';
import { Group, Matrix4, Mesh } from 'three';
import { getOrInsert } from '../../../core/collections';
import { compose, quaternionOf } from '../../../core/model/nodes/transform';
import { isShown } from '../../../viewer/objects';
import type { Level, MaterialOverride } from '../model/group';

/** What a level draws when other geometries are not enough: it has an offset or material values, or is another object. */
export interface ProxySet {
  level: Level;
  /** Where it is drawn. */
  root: Object3D;
  /** Holds the meshes. It is `root`, or the other object. */
  frame: Object3D;
  meshes: Map<Mesh, BufferGeometry>;
  /** One of the meshes that another object is drawn for, whose layers it takes. */
  replaced?: Mesh;
}

const toWorld = new Matrix4();

/** Draws copies of meshes from outside the nodes' objects, where no pick, script or export meets them. */
export class LodProxies {
  readonly group = new Group();
  private readonly sets = new Map<Object3D, ProxySet & { offset: Matrix4; proxies: Map<Mesh, Mesh> }>();
  /** By the original, and then by the override as JSON. */
  private readonly overridden = new Map<Material, Map<string, Material>>();

  /** @returns Whether that may have changed the picture. */
  set(root: Object3D, set: ProxySet | undefined): boolean {
    const before = this.sets.get(root);
    for (const proxy of before?.proxies.values() ?? []) proxy.removeFromParent();
    if (!set) return this.sets.delete(root);
    const proxies = new Map([...set.meshes].map(([mesh, geometry]) => [mesh, new Mesh(geometry, mesh.material)]));
    for (const proxy of proxies.values()) this.group.add(proxy);
    this.sets.set(root, { ...set, offset: offsetOf(set.level), proxies });
    return true;
  }

  /** Call it before drawing. */
  follow(usesOwnLayers = false): void {
    const shows = usesOwnLayers ? (part: Object3D) => isVisibleWithin(null, part) : isShown;
    for (const { level, root, frame, offset, proxies, replaced } of this.sets.values()) {
      toWorld.copy(frame.matrixWorld).invert().premultiply(offset).premultiply(root.matrixWorld);
      for (const [mesh, proxy] of proxies) {
        const { castShadow, receiveShadow, renderOrder, morphTargetInfluences, material } = mesh;
        Object.assign(proxy, { castShadow, receiveShadow, renderOrder, morphTargetInfluences });
        proxy.matrixWorld.multiplyMatrices(toWorld, mesh.matrixWorld);
        proxy.visible = frame === root ? shows(mesh) : shows(root) && isVisibleWithin(frame, mesh);
        if (usesOwnLayers) proxy.layers.mask = (replaced ?? mesh).layers.mask;
        const materialFor = (own: Material): Material =>
          level.material ? this.withOverride(own, level.material) : own;
        proxy.material = Array.isArray(material) ? material.map(materialFor) : materialFor(material);
      }
    }
  }

  dispose(): void {
    for (const target of [...this.overridden.keys()]) this.dropOverrides({ target });
  }

  private withOverride(own: Material, override: MaterialOverride): Material {
    own.addEventListener('dispose', this.dropOverrides);
    const [known, key] = [getOrInsert(this.overridden, own, () => new Map()), JSON.stringify(override)];
    // Copied on every frame, because a script changes a material in place.
    const copy = known.get(key)?.copy(own) ?? own.clone();
    known.set(key, copy);
    const values = copy as Partial<MeshStandardMaterial>;
    if (override.color) values.color?.set(override.color);
    for (const name of ['roughness', 'metalness'] as const)
      if (name in copy) values[name] = override[name] ?? values[name];
    return copy;
  }

  private readonly dropOverrides = ({ target }: { target: Material }): void => {
    target.removeEventListener('dispose', this.dropOverrides);
    for (const copy of this.overridden.get(target)!.values()) copy.dispose();
    this.overridden.delete(target);
  };
}

function offsetOf({ offset }: Level): Matrix4 {
  if (!offset) return new Matrix4();
  return new Matrix4().fromArray(compose({ ...offset, quaternion: quaternionOf(offset.rotation, 'XYZ') }));
}

/** An object that serves only as a level is usually hidden itself. */
function isVisibleWithin(frame: Object3D | null, mesh: Object3D): boolean {
  for (let part: Object3D | null = mesh; part && part !== frame; part = part.parent) if (!part.visible) return false;
  return true;
}
