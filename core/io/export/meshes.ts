import type { Accessor, GLTF, Mesh as GltfMesh, Primitive, TypedArray } from '@gltf-transform/core';
import { Line, LineLoop, LineSegments, Points, type BufferGeometry, type Mesh } from 'three';
import { getOrInsert } from '../../collections';
import { transformUvs, uvName } from '../import/uv-sets';
import type { Materials, WrittenMaterial } from './materials';
import { idOf, labelOf, within, type Output } from './output';
import { finiteValues, skinning, unitVectors, type Floats } from './vertex-data';

export type Drawable = Mesh | Line | Points;

/** A glTF primitive mode, the fewest indices that it can draw, and how many each further element takes. */
type Topology = [mode: GLTF.MeshPrimitiveMode, minIndices: number, step: number];

const KNOWN_ATTRIBUTES = /^(position|normal|tangent|color|uv\d?|skinIndex|skinWeight|lineDistance)$/;
const TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'] as const;
/** The largest 16-bit index means primitive restart. */
const MAX_SHORT_VERTICES = 0xffff;

function topologyOf(object: Drawable): Topology {
  if (object instanceof Points) return [0, 1, 1];
  if (object instanceof LineSegments) return [1, 2, 2];
  if (object instanceof LineLoop) return [2, 2, 1];
  return object instanceof Line ? [3, 2, 1] : [4, 3, 3];
}

/** Objects that look the same share a mesh, and meshes share their vertex data. */
export class Meshes {
  private readonly written = new Map<string, Promise<GltfMesh | undefined>>();
  private readonly accessors = new Map<string, Accessor>();

  constructor(
    private readonly output: Output,
    private readonly materials: Materials,
  ) {}

  /** Nothing if it draws nothing. @param bones How many its skeleton has, if it is to be skinned. */
  meshOf(object: Drawable, bones = 0): Promise<GltfMesh | undefined> {
    const materials = [object.material].flat().map(idOf);
    const key = [object.geometry.id, Array.isArray(object.material), materials, topologyOf(object), bones].join('/');
    return getOrInsert(this.written, key, () => this.write(object, bones));
  }

  private async write(object: Drawable, bones: number): Promise<GltfMesh | undefined> {
    const { geometry } = object;
    const count = Math.floor(geometry.attributes.position?.count ?? 0);
    const label = labelOf(object);
    if (geometry.index?.array.some((corner) => corner >= count)) {
      return void this.output.lose('A geometry with faces that use missing vertices is left out', label);
    }
    const [mode, minIndices, step] = topologyOf(object);
    const total = geometry.index?.count ?? count;
    const groups = Array.isArray(object.material) ? geometry.groups : [{ start: 0, count: total, materialIndex: 0 }];
    const { drawRange } = geometry;
    let mesh: GltfMesh | undefined;
    for (const group of groups) {
      const material = [object.material].flat()[group.materialIndex ?? 0];
      const start = Math.max(group.start, drawRange.start);
      const end = Math.min(group.start + (group.count ?? Infinity), drawRange.start + drawRange.count, total);
      const length = end - start - ((end - start) % step);
      if (material?.visible === false) this.output.lose('Faces with a hidden material are left out of', label);
      if (!material?.visible || !(length >= minIndices)) continue;

      const primitive = this.output.gltf.createPrimitive().setMode(mode);
      // glTF asks for flat shading by leaving normals out.
      const hasNormals = geometry.hasAttribute('normal') && !('flatShading' in material && material.flatShading);
      const hasTangents = hasNormals && geometry.attributes.tangent?.itemSize === 4;
      const written = await this.materials.materialOf(material, hasTangents, label);
      const wanted = { hasNormals, hasTangents, hasColors: material.vertexColors, bones };
      this.addAttributes(primitive.setMaterial(written.material), geometry, written, wanted);
      for (const [name, { itemSize }] of Object.entries(geometry.attributes))
        if (itemSize > 4) this.output.lose(`glTF cannot hold the vertex attribute "${name}" of`, label);
      this.addMorphs(primitive, geometry, hasNormals, label);
      if (geometry.index || length < count) {
        const Corners = count > MAX_SHORT_VERTICES ? Uint32Array : Uint16Array;
        const corners = () => new Corners(length).map((_, i) => geometry.index?.getX(start + i) ?? start + i);
        primitive.setIndices(this.shared(geometry, `${start}+${length}`, 1, corners));
      }
      mesh ??= this.output.gltf.createMesh(geometry.name || object.name);
      mesh.addPrimitive(primitive.setExtras(geometry.userData));
    }
    const names = Object.entries(object.morphTargetDictionary ?? {});
    for (const [i, target] of mesh?.listPrimitives().flatMap((primitive) => [...primitive.listTargets().entries()]) ??
      [])
      target.setName(names.find(([, index]) => index === i)?.[0] ?? String(i));
    return mesh;
  }

  private addAttributes(
    primitive: Primitive,
    geometry: BufferGeometry,
    { layout: { flipsUv, sets: bakedSets }, uvSets }: WrittenMaterial,
    wanted: { hasNormals: boolean; hasTangents: boolean; hasColors: boolean; bones: number },
  ): void {
    const { hasNormals, hasTangents, hasColors, bones } = wanted;
    const { attributes } = geometry;
    const count = Math.floor(attributes.position!.count);
    const add = (semantic: string, name: string, size: number, fix = (values: Floats) => values, variant = '') => {
      const values = () => fix(finiteValues(attributes[name], count, size));
      primitive.setAttribute(semantic, this.shared(geometry, semantic + variant, size, values));
    };

    add('POSITION', 'position', 3);
    if (hasNormals) add('NORMAL', 'normal', 3, (values) => unitVectors(values, 3));
    if (hasTangents) add('TANGENT', 'tangent', 4, (values) => unitVectors(values, 4));
    if (hasColors && attributes.color) {
      add('COLOR_0', 'color', attributes.color.itemSize > 3 ? 4 : 3, (values) => values.map((value) => within(value)));
    }
    // glTF allows no gap among the sets, and no map without its set.
    const sets = Math.max(uvSets, ...['uv', 'uv1', 'uv2', 'uv3'].map((name, i) => (attributes[name] ? i + 1 : 0)));
    for (let set = 0; set < sets; set++) {
      const flip = (values: Floats) => values.map((value, i) => (i % 2 ? 1 - value : value));
      const baked = bakedSets.get(set);
      if (baked)
        add(`TEXCOORD_${set}`, uvName(baked.from), 2, (uvs) => transformUvs(uvs, baked.matrix), JSON.stringify(baked));
      else add(`TEXCOORD_${set}`, uvName(set), 2, flipsUv ? flip : undefined, String(flipsUv));
    }
    if (bones) {
      let skin: ReturnType<typeof skinning> | undefined;
      const made = () => (skin ??= skinning(geometry, count, bones));
      const joints = this.shared(geometry, `joints of ${bones}`, 4, () => made().joints);
      const weights = this.shared(geometry, `weights of ${bones}`, 4, () => made().weights);
      primitive.setAttribute('JOINTS_0', joints).setAttribute('WEIGHTS_0', weights);
    }
    for (const [name, { itemSize }] of Object.entries(attributes)) {
      if (!KNOWN_ATTRIBUTES.test(name) && itemSize <= 4)
        add(`_${name.replace(/^_/, '').toUpperCase()}`, name, itemSize);
    }
  }

  private addMorphs(primitive: Primitive, geometry: BufferGeometry, hasNormals: boolean, label: string): void {
    const { position = [], normal = [], color = [] } = geometry.morphAttributes;
    const count = Math.floor(geometry.attributes.position!.count);
    if (color.length) this.output.lose('Morphs of vertex colors are left out', label);
    for (let i = 0; i < Math.max(position.length, normal.length); i++) {
      const target = this.output.gltf.createPrimitiveTarget();
      for (const name of hasNormals && normal.length ? (['position', 'normal'] as const) : (['position'] as const)) {
        const morphed = geometry.morphAttributes[name]?.[i];
        const origin = morphed && !geometry.morphTargetsRelative ? geometry.attributes[name] : undefined;
        const offsets = () => {
          const base = finiteValues(origin, count, 3);
          return finiteValues(morphed, count, 3).map((value, at) => value - base[at]!);
        };
        target.setAttribute(name.toUpperCase(), this.shared(geometry, `${name} of morph ${i}`, 3, offsets));
      }
      primitive.addTarget(target);
    }
  }

  private shared(geometry: BufferGeometry, part: string, size: number, make: () => TypedArray): Accessor {
    return getOrInsert(this.accessors, `${geometry.id}/${part}`, () => this.output.accessor(make(), TYPES[size - 1]!));
  }
}
