// glTF stretches texture coordinates and then turns them, and three.js turns them first. Where one order cannot say
// what the other does, the transform is applied to the coordinates themselves.
import { BufferAttribute, Texture, type BufferGeometry, type Material, type Matrix3, type Object3D } from 'three';
import { floatsOf } from './geometry-entry';
import { drawnUnder } from './surfaces';

/** Texture coordinates that are made from those of the channel `from`. */
export interface BakedSet {
  from: number;
  matrix: Matrix3;
}

export interface UvPlan {
  sets: Map<number, BakedSet>;
  /** The new channel of each texture whose transform is baked. */
  channels: Map<Texture, number>;
}

const MAX_CHANNEL = 3;

export const uvName = (channel: number): string => `uv${channel || ''}`;

export const arePerpendicular = (ax: number, ay: number, bx: number, by: number): boolean =>
  Math.abs(ax * bx + ay * by) <= 1e-6 * Math.hypot(ax, ay) * Math.hypot(bx, by);

/** @param bakedMatrixOf Gives the transform of each of one material's textures that needs baking. */
export function planUvSets(
  textures: readonly Texture[],
  bakedMatrixOf: (texture: Texture) => Matrix3 | undefined,
): UvPlan {
  const { sets, channels }: UvPlan = { sets: new Map(), channels: new Map() };
  const kept = new Set(textures.filter((texture) => !bakedMatrixOf(texture)).map(({ channel }) => channel));
  for (const texture of textures) {
    const [from, matrix] = [texture.channel, bakedMatrixOf(texture)];
    if (!matrix) continue;
    let channel = [...sets].find(([, set]) => set.from === from && set.matrix.equals(matrix))?.[0];
    if (channel === undefined) for (channel = from; kept.has(channel) || sets.has(channel);) channel++;
    sets.set(channel, { from, matrix });
    channels.set(texture, channel);
  }
  return { sets, channels };
}

export function transformUvs(uvs: Float32Array<ArrayBuffer>, { elements: m }: Matrix3): Float32Array<ArrayBuffer> {
  return uvs.map((_, i) =>
    i % 2 ? m[1] * uvs[i - 1]! + m[4] * uvs[i]! + m[7] : m[0] * uvs[i]! + m[3] * uvs[i + 1]! + m[6],
  );
}

/** Object JSON has no place for the matrix that GLTFLoader gives a turned texture. */
export function settleTextureMatrices(root: Object3D, warn: (message: string) => void): void {
  const plans = new Map<Material, UvPlan>();
  const geometries = new Map<string, BufferGeometry>();
  for (const part of drawnUnder(root)) {
    const { material, geometry } = part;
    if (Array.isArray(material)) continue;
    if (!plans.has(material)) plans.set(material, settleMaterial(material));
    const { sets } = plans.get(material)!;
    if (!sets.size) continue;
    if ([...sets.keys()].some((channel) => channel > MAX_CHANNEL))
      warn(`The maps of "${material.name || part.name}" are skewed in more than four ways, so some are misplaced.`);
    const key = geometry.id + JSON.stringify([...sets]);
    if (!geometries.has(key)) geometries.set(key, withSets(geometry, sets));
    part.geometry = geometries.get(key)!;
  }
}

function settleMaterial(material: Material): UvPlan {
  const slots = Object.entries(material).filter((slot): slot is [string, Texture] => slot[1] instanceof Texture);
  const plan = planUvSets(
    slots.map(([, texture]) => texture),
    ({ matrix, matrix: { elements: m }, matrixAutoUpdate }) =>
      matrixAutoUpdate || arePerpendicular(m[0], m[3], m[1], m[4]) ? undefined : matrix,
  );
  for (const [slot, texture] of slots) {
    if (texture.matrixAutoUpdate || texture.repeat.x === texture.repeat.y) continue;
    // Other materials may share the texture.
    const settled = Object.assign(texture.clone(), { matrixAutoUpdate: true });
    const channel = plan.channels.get(texture);
    if (channel === undefined) {
      const [a, b, , c, d] = texture.matrix.elements;
      settled.rotation = a || c ? Math.atan2(c, a) : Math.atan2(-b, d);
      settled.repeat.set(Math.hypot(a, c), d * Math.cos(settled.rotation) - b * Math.sin(settled.rotation));
    } else {
      Object.assign(settled, { channel: Math.min(channel, MAX_CHANNEL), rotation: 0 });
      settled.repeat.set(1, 1);
      settled.offset.set(0, 0);
    }
    Object.assign(material, { [slot]: settled });
  }
  return plan;
}

function withSets(geometry: BufferGeometry, sets: UvPlan['sets']): BufferGeometry {
  const copy = geometry.clone();
  for (const [channel, { from, matrix }] of sets) {
    const uvs = geometry.attributes[uvName(from)];
    if (uvs) copy.setAttribute(uvName(channel), new BufferAttribute(transformUvs(floatsOf(uvs, 2), matrix), 2));
  }
  return copy;
}
