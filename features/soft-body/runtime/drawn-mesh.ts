import { BufferAttribute, BufferGeometry, type Object3D } from 'three';
import { getOrInsert } from '../../../core/collections';
import { pathTo, type Numbers } from '../../../core/runtime/changes/operations';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { floatsOf } from '../../../core/scene/objects/geometry-entry';
import { follow, type Binding } from '../model/lattice';
import { refined } from '../model/surface';
import type { SoftBodyMesh } from './soft-body-mesh';

/** One mesh of a soft body. It is given a geometry of its own, since others may share the one that it has. */
export class DrawnMesh {
  private readonly object: Object3D;
  private readonly binding: Binding;
  private readonly address: { id: number; path: number[] };
  private readonly scratch = new BufferGeometry();
  /** For each vertex, the first that has its place and its normal, so that a smooth seam stays smooth. */
  private readonly twins: number[];

  constructor(
    private readonly play: PlayContext,
    { mesh, points, indices }: SoftBodyMesh['meshes'][number],
    { lattice, longestEdge }: SoftBodyMesh,
  ) {
    const attributes: Record<string, { itemSize: number; numbers: number[] }> = {};
    for (const [name, attribute] of Object.entries(mesh.geometry.attributes))
      attributes[name] = { itemSize: attribute.itemSize, numbers: [...floatsOf(attribute)] };
    const { indices: corners, starts } = refined(points, indices, longestEdge, Object.values(attributes));
    const movedStart = (corner: number): number => starts[Math.floor(corner / 3)] ?? corners.length;
    const groups = mesh.geometry.groups.map(({ start, count, materialIndex }) => {
      return { start: movedStart(start), count: movedStart(start + count) - movedStart(start), materialIndex };
    });

    const owner = ownerOf(play, (this.object = mesh));
    this.address = { id: owner.index, path: pathTo(mesh, owner.object) };
    this.binding = lattice.bind(points);
    this.scratch.setIndex(corners);
    this.twins = twinsOf(points, attributes.normal?.numbers, longestEdge);
    const lists = Object.entries(attributes).map(([name, { itemSize, numbers }]) => ({
      name,
      itemSize,
      numbers: Float32Array.from(numbers),
    }));
    play.registerNode(owner);
    play.perform({ op: 'deform', ...this.address, attributes: lists, triangles: { corners, groups } });
  }

  get vertexCount(): number {
    return this.twins.length;
  }

  /** In the world. */
  pointsAt(particles: Float32Array): Float32Array {
    return follow(this.binding, particles);
  }

  show(particles: Float32Array, withNormals: boolean): void {
    const positions = new BufferAttribute(this.pointsAt(particles), 3);
    positions.applyMatrix4(worldMatrixOf(this.object).invert());
    const attributes: Numbers[] = [{ name: 'position', itemSize: 3, numbers: positions.array as Float32Array }];
    if (withNormals) attributes.push({ name: 'normal', itemSize: 3, numbers: this.normalsOf(positions) });
    this.play.perform({ op: 'deform', ...this.address, attributes });
  }

  private normalsOf(positions: BufferAttribute): Float32Array {
    const { scratch, twins } = this;
    scratch.setAttribute('position', positions).computeVertexNormals();
    const normals = scratch.getAttribute('normal').array as Float32Array;
    return normals.map((_, at) => normals[3 * twins[Math.floor(at / 3)]! + (at % 3)]!);
  }
}

const ownerOf = (play: PlayContext, object: Object3D): Actor => play.actorOf(object) ?? ownerOf(play, object.parent!);

function twinsOf(points: number[], normals: number[] | undefined, size: number): number[] {
  const firsts = new Map<string, number>();
  return Array.from({ length: points.length / 3 }, (_, vertex) => {
    const rounded = (numbers: number[], by: number) =>
      numbers.slice(3 * vertex, 3 * vertex + 3).map((n) => Math.round(n * by));
    const key = [rounded(points, 1e4 / size), normals ? rounded(normals, 37) : vertex].join();
    return getOrInsert(firsts, key, () => vertex);
  });
}
