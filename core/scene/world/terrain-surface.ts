import type { Intersection, Raycaster } from 'three';
import { Box3, BufferAttribute, BufferGeometry, Color, Mesh, Sphere, SRGBColorSpace, Triangle, Vector3 } from 'three';
import { asNumber, type JsonObject } from '../../document/json';
import { looseTerrain, normalAt, readTerrain, type GridSize, type Terrain } from '../../model/world-format/terrain';
import { castOnTerrain } from '../../model/world-format/terrain-ray';
import { splatAttribute, splatMaterial, type Splat } from './splat-material';
import { plainColorAt } from './terrain-colors';

/** Meters added to a hit's distance, so that picking prefers a floor that is level with the ground. */
const RAY_BIAS = 1e-4;

/** A terrain as one stock mesh, relative to its origin. A change costs as much as the vertices that it touches. */
export class TerrainSurface {
  readonly mesh: Mesh;
  private readonly geometry = new BufferGeometry();
  private readonly bounds = new Box3();
  private readonly textured: number[];
  private readonly size: GridSize;

  constructor(
    private readonly value: JsonObject,
    splats: readonly Splat[],
  ) {
    const { geometry } = this;
    const terrain = (this.size = readTerrain(value));
    const { width, depth, cellSize, heights } = terrain;
    this.textured = splats.map(({ layer }) => layer);
    const add = (name: string, size: number): BufferAttribute => {
      const attribute = new BufferAttribute(new Float32Array(size * heights.length), size);
      geometry.setAttribute(name, attribute);
      return attribute;
    };
    const [position, uv] = [add('position', 3), add('uv', 2)];
    for (const name of ['normal', 'color']) add(name, 3);
    for (let slot = 0; slot < splats.length; slot += 4) add(splatAttribute(slot), 4);
    for (let i = 0; i < heights.length; i++) {
      const [x, z] = [i % width, Math.floor(i / width)];
      position.setXYZ(i, x * cellSize, 0, z * cellSize);
      uv.setXY(i, x / (width - 1 || 1), z / (depth - 1 || 1));
    }
    geometry.setIndex(trianglesOf(terrain));
    Object.assign(geometry, { boundingBox: this.bounds, boundingSphere: new Sphere() });
    const rows = new Map(Array.from({ length: depth }, (_, z): [number, Run] => [z, [0, width - 1]]));
    this.shape(terrain, rows);
    this.paint(terrain, rows);

    this.mesh = new Mesh(geometry, splatMaterial(splats));
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.mesh.raycast = (caster, hits) => this.raycast(caster, hits);
  }

  /** Shows new heights, or new weights, at these vertices. */
  refresh(list: 'heights' | 'weights', vertices: readonly number[]): void {
    const terrain = this.current();
    if (!terrain) return;
    // A normal depends on the neighbors' heights.
    if (list === 'heights') this.shape(terrain, runsOver(terrain, vertices, 1));
    else this.paint(terrain, runsOver(terrain, vertices, 0));
  }

  /** Nothing halfway through a resize, which ends in a new surface. */
  private current(): Terrain | undefined {
    const terrain = looseTerrain(this.value);
    return terrain.width === this.size.width && terrain.depth === this.size.depth ? terrain : undefined;
  }

  private shape(terrain: Terrain, rows: Rows): void {
    const { position, normal } = this.geometry.attributes;
    const point = new Vector3();
    this.rewrite(rows, ['position', 'normal'], (i, x, z) => {
      position!.setY(i, asNumber(terrain.heights[i], 0));
      normal!.setXYZ(i, ...normalAt(terrain, x, z));
      // The bounds only grow, since shrinking them would mean looking at every vertex.
      this.bounds.expandByPoint(point.fromBufferAttribute(position!, i));
    });
    this.bounds.getBoundingSphere(this.geometry.boundingSphere!);
  }

  private paint({ layers }: Terrain, rows: Rows): void {
    const { attributes } = this.geometry;
    const names = this.textured.map((_, slot) => splatAttribute(slot));
    const color = new Color();
    this.rewrite(rows, ['color', ...new Set(names)], (i) => {
      const { r, g, b } = color.setRGB(...plainColorAt(layers, this.textured, i), SRGBColorSpace);
      attributes.color!.setXYZ(i, r, g, b);
      this.textured.forEach((layer, slot) =>
        attributes[names[slot]!]!.setComponent(i, slot % 4, asNumber(layers[layer]!.weights[i], 0)),
      );
    });
  }

  /** Only the changed runs of vertices are uploaded again. */
  private rewrite(rows: Rows, names: string[], write: (vertex: number, x: number, z: number) => void): void {
    const attributes = names.map((name) => this.geometry.getAttribute(name) as BufferAttribute);
    for (const [z, [first, last]] of rows) {
      const start = z * this.size.width;
      for (let x = first; x <= last; x++) write(start + x, x, z);
      // Before there is a mesh, nothing has been uploaded.
      for (const each of this.mesh ? attributes : [])
        each.addUpdateRange((start + first) * each.itemSize, (last - first + 1) * each.itemSize);
    }
    for (const attribute of attributes) attribute.needsUpdate = true;
  }

  private raycast({ ray, near, far }: Raycaster, hits: Intersection[]): void {
    const { mesh } = this;
    const terrain = this.current();
    const hit = terrain && castOnTerrain(terrain, ray.clone().applyMatrix4(mesh.matrixWorld.clone().invert()));
    if (!hit) return;
    const point = hit.point.applyMatrix4(mesh.matrixWorld);
    const distance = point.distanceTo(ray.origin) + RAY_BIAS;
    const [a, b, c] = hit.corners;
    const triangle = new Triangle().setFromAttributeAndIndices(this.geometry.attributes.position!, a, b, c);
    const face = { a, b, c, normal: triangle.getNormal(new Vector3()), materialIndex: 0 };
    if (distance >= near && distance <= far) hits.push({ object: mesh, point, distance, face });
  }
}

type Run = [first: number, last: number];
/** From a row's z to the columns in it. */
type Rows = ReadonlyMap<number, Run>;

function runsOver({ width, depth }: GridSize, vertices: readonly number[], margin: number): Rows {
  const rows = new Map<number, Run>();
  for (const vertex of vertices) {
    const [x, z] = [vertex % width, Math.floor(vertex / width)];
    const [first, last] = [Math.max(0, x - margin), Math.min(width - 1, x + margin)];
    for (let row = Math.max(0, z - margin); row <= Math.min(depth - 1, z + margin); row++) {
      const run = rows.get(row);
      if (run) [run[0], run[1]] = [Math.min(run[0], first), Math.max(run[1], last)];
      else rows.set(row, [first, last]);
    }
  }
  return rows;
}

/** Splits each cell along Bloom's diagonal, which is not that of PlaneGeometry. */
function trianglesOf({ width, depth }: GridSize): BufferAttribute {
  const corners = new (width * depth > 0xffff ? Uint32Array : Uint16Array)(6 * (width - 1) * (depth - 1));
  const offsets = [0, width, width + 1, 0, width + 1, 1];
  for (let z = 0, at = 0; z < depth - 1; z++)
    for (let x = 0; x < width - 1; x++) for (const offset of offsets) corners[at++] = z * width + x + offset;
  return new BufferAttribute(corners, 1);
}
