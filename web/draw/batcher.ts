// The user changes objects and tells nobody, so each render looks at them all and groups them afresh.
// Nearly all of the cost is in cache misses, so each mesh is visited once.
import { Material, Mesh } from 'three';
import type { BufferGeometry, Camera, Group, Object3D, PointLight } from 'three';
import { NOTHING } from '../../viewer/batch';
import { isInstanceMatrix, isPlainMesh } from '../../viewer/instancing-rules';
import { blueOf, type Family } from '../../viewer/palette';
import { LevelLayers, type RenderPass } from '../objects/layers';
import { ViewSides } from './culling';
import { Instances } from './instances';
import { LiveMaterials } from './materials';

/** Fewer meshes than this draw themselves, since instancing needs a shader of its own. */
const MIN_INSTANCES = 8;

type PlainMesh = Mesh & { material: Material };

interface StandIn {
  geometry: BufferGeometry;
  /** The geometry that it stands for. It lapses when the user gives the mesh another. */
  original: BufferGeometry;
  /** Draws it where instances cannot. */
  proxy?: Mesh;
}

/** The meshes that share a geometry and their shadow flags. */
interface Shape {
  geometry: BufferGeometry;
  count: number;
  /** The first meshes of this render. They wait until there are enough, since the palette has a cost for each material. */
  waiting: PlainMesh[];
  /** While all of its meshes have had this material, it needs no palette. */
  material: Material | undefined;
  /** By the family of their materials, or by that one material. */
  batches: Map<Family | Material, Instances>;
}

export class Batcher {
  /** The point lights that the last `collect` met. */
  readonly pointLights: PointLight[] = [];
  /** By the geometry's id and the shadow flags. */
  private readonly shapes = new Map<number, Shape>();
  private readonly materials = new LiveMaterials();
  private readonly standIns = new Map<Object3D, StandIn>();
  private readonly view = new ViewSides();
  private drawn: Object3D[] = [];
  private camera!: Camera;
  private pass!: RenderPass;

  /** @param onDraw Called before each batch is drawn to a camera. */
  constructor(
    private readonly isInstancing: boolean,
    private readonly onDraw: () => void,
  ) {}

  substitute(part: Object3D, geometry: BufferGeometry | undefined): boolean {
    const before = this.standIns.get(part);
    if (before?.geometry === geometry && (!before || before.original === (part as Mesh).geometry)) return false;
    if (geometry) this.standIns.set(part, { geometry, original: (part as Mesh).geometry });
    else this.standIns.delete(part);
    return true;
  }

  /** Takes meshes out of the pass. @returns What is to be drawn in their place. */
  collect(root: Object3D, camera: Camera, pass: RenderPass): Object3D[] {
    [this.camera, this.pass, this.drawn] = [camera, pass, []];
    this.pointLights.length = 0;
    this.materials.review();
    this.view.setFrom(camera);
    this.visit(root, this.isInstancing);
    for (const [key, shape] of this.shapes) {
      if (!shape.count) this.shapes.delete(key);
      this.finish(shape);
    }
    return this.drawn;
  }

  dispose(): void {
    for (const { batches } of this.shapes.values()) for (const batch of batches.values()) batch.dispose();
    this.shapes.clear();
    this.materials.dispose();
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
    const geometry = this.standInOf(mesh)?.geometry ?? mesh.geometry;
    if (geometry === NOTHING) return this.setSkipped(mesh, true);
    if (!mayInstance || !isPlainMesh(mesh) || isCustomized(mesh) || !isInstanceMatrix(mesh.matrixWorld))
      return this.drawAlone(mesh);
    const key = 4 * geometry.id + (mesh.castShadow ? 2 : 0) + (mesh.receiveShadow ? 1 : 0);
    let shape = this.shapes.get(key);
    if (!shape)
      this.shapes.set(key, (shape = { geometry, count: 0, waiting: [], material: mesh.material, batches: new Map() }));
    if (shape.material !== mesh.material) shape.material = undefined;
    if (++shape.count < MIN_INSTANCES) return void shape.waiting.push(mesh);
    if (shape.count === MIN_INSTANCES) for (const each of shape.waiting.splice(0)) this.addInstance(shape, each);
    this.addInstance(shape, mesh);
  }

  private addInstance(shape: Shape, mesh: PlainMesh): void {
    const entry = shape.material ? undefined : this.materials.entryOf(mesh.material);
    const key = entry?.family ?? mesh.material;
    let batch = shape.batches.get(key);
    if (!batch) shape.batches.set(key, (batch = new Instances(shape.geometry, this.onDraw)));
    const { geometry } = mesh;
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    const isInView = !mesh.frustumCulled || this.view.meets(geometry.boundingSphere!, mesh.matrixWorld.elements);
    batch.add(mesh, isInView, entry ? blueOf(entry) : 1);
    this.setSkipped(mesh, true);
  }

  private finish(shape: Shape): void {
    const { materials } = this;
    for (const mesh of shape.waiting) this.drawAlone(mesh);
    shape.waiting.length = shape.count = 0;
    for (const [key, batch] of shape.batches) {
      if (batch.size >= MIN_INSTANCES) {
        // Where it can, a batch uses the user's own material.
        const material = batch.material ?? materials.drawnFor(materials.entryOf(batch.first!.material as Material));
        this.drawn.push(batch.finish(this.camera, material));
      } else if (batch.size) for (const mesh of [...batch.inView, ...batch.outOfView]) this.drawAlone(mesh);
      else if (shape.batches.delete(key)) batch.dispose();
      batch.clear();
    }
  }

  private standInOf(mesh: Mesh): StandIn | undefined {
    const found = this.standIns.size ? this.standIns.get(mesh) : undefined;
    return found?.original === mesh.geometry ? found : undefined;
  }

  private drawAlone(mesh: Mesh): void {
    const standIn = this.standInOf(mesh);
    this.setSkipped(mesh, standIn !== undefined);
    if (!standIn) return;
    const { material, matrixWorld, castShadow, receiveShadow, renderOrder, frustumCulled } = mesh;
    const proxy = (standIn.proxy ??= new Mesh(standIn.geometry));
    Object.assign(proxy, { material, matrixWorld, castShadow, receiveShadow, renderOrder, frustumCulled });
    proxy.layers.mask = mesh.layers.mask;
    this.drawn.push(proxy);
  }

  private setSkipped({ layers }: Object3D, isSkipped: boolean): void {
    (layers as LevelLayers).skippedIn = isSkipped ? this.pass : undefined;
  }
}

/** Whether the user has given it an order, a callback or shader code, which may not suit instancing. */
function isCustomized(mesh: PlainMesh): boolean {
  const { prototype } = Mesh;
  return (
    mesh.renderOrder !== 0 ||
    mesh.onBeforeRender !== prototype.onBeforeRender ||
    mesh.onAfterRender !== prototype.onAfterRender ||
    mesh.onBeforeShadow !== prototype.onBeforeShadow ||
    Boolean(mesh.customDepthMaterial ?? mesh.customDistanceMaterial) ||
    mesh.material.onBeforeCompile !== Material.prototype.onBeforeCompile
  );
}
