// A small kit for modelling in code: bevelled boxes and turned shapes, colored by vertex, written as GLB.
import { Document, WebIO, type Material, type Node } from '@gltf-transform/core';
import {
  BoxGeometry,
  Color,
  Euler,
  LatheGeometry,
  Matrix4,
  Quaternion,
  Vector2,
  Vector3,
  type BufferGeometry,
} from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import type { JsonObject } from '../../core/document/json';
import { toRadians, type Vec3 } from '../../core/model/nodes/transform';

export interface Paint {
  color: number;
  finish?: 'metal' | 'glow' | 'glaze';
  /** How much one piece may differ from the next in lightness. */
  varies?: number;
}

/** A node, the property that moves, and its values at times. Turns are in degrees. */
type Track = [part: Part, property: 'rotation' | 'translation', keys: [time: number, value: Vec3][]];

export interface Design {
  name: string;
  tags: string[];
  behavior?: JsonObject;
  /** How many coarser versions `build` can make. */
  levels?: number;
  build(model: Model): void;
}

const CREASE = toRadians(40);
const STRIDE = 11;
const LAYOUT = [
  ['POSITION', 'VEC3', 0, 3],
  ['NORMAL', 'VEC3', 3, 3],
  ['COLOR_0', 'VEC3', 6, 3],
  ['TEXCOORD_0', 'VEC2', 9, 2],
] as const;
// Only partly metal, because a bare scene has nothing to reflect.
const FINISHES = { matte: [0.88, 0], metal: [0.42, 0.45], glaze: [0.25, 0], glow: [0.6, 0] } as const;

const turnOf = (degrees: Vec3): Quaternion =>
  new Quaternion().setFromEuler(new Euler(...(degrees.map(toRadians) as Vec3), 'YXZ'));

/** The same numbers on every run, from -1 to 1. */
export function noise(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 31 - 1;
}

/** The pieces that move as one. They are placed from the model's origin, whatever the pivot. */
export class Part {
  /** For each finish, the corners of its triangles. */
  readonly corners = new Map<keyof typeof FINISHES, number[][]>();

  constructor(
    private readonly model: Model,
    readonly name: string,
    readonly pivot: Vec3,
  ) {}

  box(size: Vec3, at: Vec3, paint: Paint, turn?: Vec3, bevel = 0.012): this {
    if (this.model.level || !bevel) return this.add(new BoxGeometry(...size), at, paint, turn, 0);
    const cut = Math.min(bevel, Math.min(...size) / 3);
    const points = Array.from({ length: 24 }, (_, i) =>
      new Vector3().fromArray(
        size.map((side, axis) => ((i >> axis) & 1 ? 1 : -1) * (side / 2 - (axis === i >> 3 ? 0 : cut))),
      ),
    );
    return this.add(new ConvexGeometry(points), at, paint, turn, 0);
  }

  /** @param profile Radii and heights, from the bottom up. */
  turned(profile: [number, number][], at: Vec3, paint: Paint, turn?: Vec3, sides = 16): this {
    const points = profile.map((point) => new Vector2(...point));
    return this.add(new LatheGeometry(points, Math.max(4, sides >> this.model.level)), at, paint, turn);
  }

  /** A slice of a turned shape, in degrees. */
  sector(profile: [number, number][], from: number, width: number, paint: Paint): this {
    const points = profile.map((point) => new Vector2(...point));
    return this.add(
      new LatheGeometry(points, this.model.level ? 1 : 2, toRadians(from), toRadians(width)),
      [0, 0, 0],
      paint,
    );
  }

  rod(radius: number, length: number, at: Vec3, paint: Paint, turn?: Vec3, sides = 12): this {
    const half = length / 2;
    return this.turned(
      [
        [0, -half],
        [radius, -half],
        [radius, half],
        [0, half],
      ],
      at,
      paint,
      turn,
      sides,
    );
  }

  add(
    shape: BufferGeometry,
    at: Vec3,
    { color, finish, varies = 0 }: Paint,
    turn: Vec3 = [0, 0, 0],
    crease = CREASE,
  ): this {
    const place = new Vector3(...at).sub(new Vector3(...this.pivot));
    // toCreasedNormals takes points within a centimeter for one.
    const placed = shape
      .applyMatrix4(new Matrix4().compose(place, turnOf(turn), new Vector3(1, 1, 1)))
      .scale(100, 100, 100);
    const { position, normal } = toCreasedNormals(placed, Math.max(crease, toRadians(1))).attributes;
    const shade = new Color(color).multiplyScalar(1 + varies * this.model.random()).toArray();
    const corners = this.corners.get(finish ?? 'matte') ?? [];
    this.corners.set(finish ?? 'matte', corners);
    for (let i = 0; i < position!.count; i += 3) {
      const points = [0, 1, 2].map((k) => new Vector3().fromBufferAttribute(position!, i + k).divideScalar(100));
      const facing = points[1]!.clone().sub(points[0]!).cross(points[2]!.clone().sub(points[0]!));
      if (facing.length() < 1e-9) continue;
      const [x, y, z] = facing.toArray().map(Math.abs) as Vec3;
      points.forEach((point, k) => {
        const uv = y > x && y > z ? [point.x, point.z] : [x > z ? point.z : point.x, -point.y];
        const values = [
          ...point,
          ...new Vector3().fromBufferAttribute(normal!, i + k),
          ...shade.map((each) => Math.min(1, each)),
          ...uv,
        ];
        corners.push(values.map((value) => Number(value.toFixed(3)) + 0));
      });
    }
    return this;
  }
}

export class Model {
  readonly random = noise(7);
  private readonly parts: Part[] = [];
  private readonly clips = new Map<string, Track[]>();

  /** @param level 0 is the finest. */
  constructor(
    private readonly design: Design,
    readonly level: number,
  ) {
    design.build(this);
  }

  part(name: string, pivot: Vec3 = [0, 0, 0]): Part {
    return this.parts[this.parts.push(new Part(this, name, pivot)) - 1]!;
  }

  clip(name: string, ...tracks: Track[]): void {
    this.clips.set(name, tracks);
  }

  toGlb(): Promise<Uint8Array> {
    const gltf = new Document();
    const [scene, buffer] = [gltf.createScene(), gltf.createBuffer()];
    const accessor = (
      type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4',
      array: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>,
    ) => gltf.createAccessor('', buffer).setType(type).setArray(array);
    if (this.design.behavior) scene.setExtras({ behavior: this.design.behavior });
    const [nodes, materials] = [new Map<Part, Node>(), new Map<string, Material>()];
    for (const part of this.parts) {
      const mesh = gltf.createMesh(part.name);
      for (const [finish, corners] of part.corners) {
        if (!materials.has(finish)) materials.set(finish, this.materialOf(gltf, finish));
        const { vertices, indices } = welded(corners);
        const primitive = gltf
          .createPrimitive()
          .setIndices(accessor('SCALAR', indices))
          .setMaterial(materials.get(finish)!);
        for (const [semantic, type, start, size] of LAYOUT)
          primitive.setAttribute(
            semantic,
            accessor(
              type,
              vertices.filter((_, i) => i % STRIDE >= start && i % STRIDE < start + size),
            ),
          );
        mesh.addPrimitive(primitive);
      }
      nodes.set(part, gltf.createNode(part.name).setMesh(mesh).setTranslation(part.pivot));
      scene.addChild(nodes.get(part)!);
    }
    for (const [name, tracks] of this.clips) {
      const clip = gltf.createAnimation(name);
      for (const [part, property, keys] of tracks) {
        const isTurn = property === 'rotation';
        const values = keys.flatMap(([, value]) =>
          isTurn ? turnOf(value).toArray() : value.map((shift, i) => shift + part.pivot[i]!),
        );
        const sampler = gltf
          .createAnimationSampler()
          .setInput(accessor('SCALAR', new Float32Array(keys.map(([time]) => time))))
          .setOutput(accessor(isTurn ? 'VEC4' : 'VEC3', new Float32Array(values)));
        clip
          .addSampler(sampler)
          .addChannel(
            gltf.createAnimationChannel().setSampler(sampler).setTargetNode(nodes.get(part)!).setTargetPath(property),
          );
      }
    }
    return new WebIO().writeBinary(gltf);
  }

  /** Named after the model, or a scene would share one material among the whole pack. */
  private materialOf(gltf: Document, finish: keyof typeof FINISHES): Material {
    const [roughness, metalness] = FINISHES[finish];
    const material = gltf
      .createMaterial(`${this.design.name} ${finish}`)
      .setRoughnessFactor(roughness)
      .setMetallicFactor(metalness);
    return finish === 'glow' ? material.setEmissiveFactor([1, 0.6, 0.18]) : material;
  }
}

function welded(corners: readonly number[][]) {
  const [known, vertices] = [new Map<string, number>(), [] as number[]];
  const indices = corners.map((corner) => {
    const key = corner.join();
    if (!known.has(key)) known.set(key, vertices.push(...corner) / STRIDE - 1);
    return known.get(key)!;
  });
  return { vertices: new Float32Array(vertices), indices: new Uint16Array(indices) };
}

/** Keys that follow `valueAt`, which is given the share of the time that has passed. */
export const keysOver = (seconds: number, steps: number, valueAt: (share: number) => Vec3): Track[2] =>
  Array.from({ length: steps + 1 }, (_, i) => [(seconds * i) / steps, valueAt(i / steps)]);

export const eased = (share: number): number => share * share * (3 - 2 * share);

export const count = (length: number): number[] => [...Array(length).keys()];

export const BOTH_SIDES = [-1, 1];

export const PAINTS = {
  stone: { color: 0xb9ae9c, varies: 0.2 },
  paleStone: { color: 0xd8cfbc, varies: 0.08 },
  slate: { color: 0x8c949b, varies: 0.22 },
  mortar: { color: 0x6f685e },
  oak: { color: 0xb47e48, varies: 0.16 },
  walnut: { color: 0x70472a, varies: 0.1 },
  teal: { color: 0x2f8a8a, varies: 0.12 },
  red: { color: 0xc2452f },
  iron: { color: 0x565c66, finish: 'metal' },
  brass: { color: 0xe8b84c, finish: 'metal' },
} satisfies Record<string, Paint>;
