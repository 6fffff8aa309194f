// The user changes objects and tells nobody, so each render looks at them all and groups them afresh.
import { Frustum, Matrix4, Mesh, Sphere } from 'three';
import type { BufferGeometry, Camera, Group, Material, Object3D, PointLight } from 'three';
import { getOrInsert } from '../../core/collections';
import { NOTHING } from '../../viewer/batch';
import { isInstanceMatrix, isPlainMesh } from '../../viewer/instancing-rules';
import { LevelLayers, type RenderPass } from '../objects/layers';
import { Instances } from './instances';

/** Fewer meshes than this draw themselves, since instancing needs a shader of its own. */
const MIN_INSTANCES = 8;
/** The near and far planes depend on the renderer's depth range, and cull little. */
const SIDE_PLANES = 4;

interface StandIn {
  geometry: BufferGeometry;
  /** The geometry that it stands for. It lapses when the user gives the mesh another. */
  original: BufferGeometry;
  /** Draws it where instances cannot. */
  proxy?: Mesh;
}

const [projection, frustum, sphere] = [new Matrix4(), new Frustum(), new Sphere()];

export class Batcher {
  /** The point lights that the last `collect` met. */
  readonly pointLights: PointLight[] = [];
  private readonly batches = new Map<Material, Map<number, Instances>>();
  private readonly standIns = new Map<Object3D, StandIn>();
  private drawn: Object3D[] = [];
  private last: { mesh: Mesh; geometry: BufferGeometry; batch: Instances } | undefined;
  private camera!: Camera;
  private pass!: RenderPass;

  /** @param onDraw Called before each batch is drawn to a camera. */
  constructor(
    private readonly isInstancing: boolean,
    private readonly onDraw: () => void,
  ) {}

  substitute(part: Object3D, geometry: BufferGeometry | undefined): boolean {
    if (this.standIns.get(part)?.geometry === geometry) return false;
    if (geometry) this.standIns.set(part, { geometry, original: (part as Mesh).geometry });
    else this.standIns.delete(part);
    return true;
  }

  /** Takes meshes out of the pass. @returns What is to be drawn in their place. */
  collect(root: Object3D, camera: Camera, pass: RenderPass): Object3D[] {
    [this.camera, this.pass, this.drawn, this.last] = [camera, pass, [], undefined];
    this.pointLights.length = 0;
    frustum.setFromProjectionMatrix(projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    this.visit(root, this.isInstancing);
    for (const [material, siblings] of this.batches) {
      for (const [key, batch] of siblings) {
        if (batch.size >= MIN_INSTANCES || batch.hasStandIns) this.draw(batch);
        else if (!batch.size && siblings.delete(key)) batch.dispose();
        batch.clear();
      }
      if (!siblings.size) this.batches.delete(material);
    }
    return this.drawn;
  }

  dispose(): void {
    for (const siblings of this.batches.values()) for (const batch of siblings.values()) batch.dispose();
    this.batches.clear();
    this.standIns.clear();
  }

  private visit(object: Object3D, mayInstance: boolean): void {
    // An LOD has yet to choose among its children.
    if (!object.visible || object.type === 'LOD') return;
    if (object.layers instanceof LevelLayers && object.layers.mask & this.camera.layers.mask) {
      if (object.type === 'PointLight') this.pointLights.push(object as PointLight);
      else if ((object as Mesh).isMesh) this.add(object as Mesh, mayInstance);
    }
    const { children } = object;
    if (!children.length) return;
    const isUnordered = !(object as Group).isGroup || !object.renderOrder;
    for (const child of children) this.visit(child, mayInstance && isUnordered);
  }

  private add(mesh: Mesh, mayInstance: boolean): void {
    const found = this.standIns.size ? this.standIns.get(mesh) : undefined;
    const standIn = found?.original === mesh.geometry ? found : undefined;
    if (standIn?.geometry === NOTHING) return this.skip(mesh);
    if (!mayInstance || !isPlainMesh(mesh) || isCustomized(mesh) || !isInstanceMatrix(mesh.matrixWorld))
      return standIn && this.drawProxy(mesh, standIn);
    const batch = this.batchFor(mesh, standIn?.geometry ?? mesh.geometry);
    (this.isInView(mesh) ? batch.inView : batch.outOfView).push(mesh);
    if (standIn) batch.hasStandIns = true;
  }

  private batchFor(mesh: Mesh & { material: Material }, geometry: BufferGeometry): Instances {
    const { last } = this;
    const { material, castShadow, receiveShadow } = mesh;
    const isLikeLast = last?.geometry === geometry && last.mesh.material === material;
    if (isLikeLast && last.mesh.castShadow === castShadow && last.mesh.receiveShadow === receiveShadow)
      return last.batch;
    const siblings = getOrInsert(this.batches, material, () => new Map<number, Instances>());
    const key = 4 * geometry.id + (castShadow ? 2 : 0) + (receiveShadow ? 1 : 0);
    const batch = getOrInsert(siblings, key, () => new Instances(geometry, material, this.onDraw));
    this.last = { mesh, geometry, batch };
    return batch;
  }

  private isInView({ frustumCulled, geometry, matrixWorld }: Mesh): boolean {
    if (!frustumCulled) return true;
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    const { center, radius } = sphere.copy(geometry.boundingSphere!).applyMatrix4(matrixWorld);
    for (let i = 0; i < SIDE_PLANES; i++) if (frustum.planes[i]!.distanceToPoint(center) < -radius) return false;
    return true;
  }

  private draw(batch: Instances): void {
    this.drawn.push(batch.write(this.camera));
    for (const mesh of batch.inView) this.skip(mesh);
    for (const mesh of batch.outOfView) this.skip(mesh);
  }

  private drawProxy(mesh: Mesh, standIn: StandIn): void {
    const { material, matrixWorld, castShadow, receiveShadow, renderOrder, frustumCulled } = mesh;
    const proxy = (standIn.proxy ??= new Mesh(standIn.geometry));
    Object.assign(proxy, { material, matrixWorld, castShadow, receiveShadow, renderOrder, frustumCulled });
    proxy.layers.mask = mesh.layers.mask;
    this.drawn.push(proxy);
    this.skip(mesh);
  }

  private skip({ layers }: Object3D): void {
    (layers as LevelLayers).skippedIn = this.pass;
  }
}

/** Whether the user has given it an order, a callback or shader code, which may not suit instancing. */
function isCustomized(mesh: Mesh & { material: Material }): boolean {
  const { prototype } = Mesh;
  return (
    mesh.renderOrder !== 0 ||
    mesh.onBeforeRender !== prototype.onBeforeRender ||
    mesh.onAfterRender !== prototype.onAfterRender ||
    mesh.onBeforeShadow !== prototype.onBeforeShadow ||
    Boolean(mesh.customDepthMaterial ?? mesh.customDistanceMaterial) ||
    Object.hasOwn(mesh.material, 'onBeforeCompile')
  );
}
