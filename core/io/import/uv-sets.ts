// glTF, FBX and Maya scale texture coordinates and then rotate them, and three.js rotates first. Where one order cannot express
// the other, the transform is applied to the coordinates themselves.
import {
  BufferAttribute,
  Matrix3,
  Texture,
  type BufferGeometry,
  type GeometryGroup,
  type Material,
  type Object3D,
} from 'three';
import { getOrInsert } from '../../collections';
import { textureSlotsOf, texturesOf } from '../../scene/models/contents';
import { floatsOf } from '../../scene/objects/geometry-entry';
import { drawnUnder } from './surfaces';

/** Texture coordinates that are made from those of the channel `from`. */
interface BakedSet {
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

export const aboutPivot = (matrix: Matrix3, u: number, v: number): Matrix3 =>
  new Matrix3().makeTranslation(u, v).multiply(matrix).multiply(new Matrix3().makeTranslation(-u, -v));

const fitsTexture = ({ elements: m }: Matrix3): boolean => arePerpendicular(m[0], m[3], m[1], m[4]);

/** Sets rotation, repeat and offset where they can express the matrix. Otherwise it is left for `settleTextureMatrices`. */
export function setUvMatrix(texture: Texture, matrix: Matrix3): void {
  const [a, b, , c, d, , u, v] = matrix.elements;
  texture.matrix.copy(matrix);
  texture.matrixAutoUpdate = fitsTexture(matrix);
  const rotation = !b && !c ? 0 : a || c ? Math.atan2(c, a) : Math.atan2(-b, d);
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  texture.rotation = rotation;
  texture.repeat.set(a * cos + c * sin, d * cos - b * sin);
  texture.offset.set(u, v);
}

/** Bakes the texture matrices that Object JSON cannot hold into UVs. A mesh of several materials must not be welded yet. */
export function settleTextureMatrices(root: Object3D, warn: (message: string) => void): void {
  const plans = new Map<Material, UvPlan>();
  const geometries = new Map<string, BufferGeometry>();
  for (const part of drawnUnder(root)) {
    const { geometry } = part;
    const setsOfEach = [part.material].flat().map((material) => {
      const { sets } = getOrInsert(plans, material, () => settleMaterial(material));
      if ([...sets.keys()].some((channel) => channel > MAX_CHANNEL))
        warn(`The maps of "${material.name || part.name}" are skewed in more than four ways, so some are misplaced.`);
      return [...sets];
    });
    if (!setsOfEach.flat().length) continue;
    const groups = Array.isArray(part.material) ? geometry.groups : [{ start: 0, count: Infinity }];
    const key = geometry.id + JSON.stringify(setsOfEach);
    part.geometry = getOrInsert(geometries, key, () => withSets(geometry, groups, setsOfEach));
  }
}

function settleMaterial(material: Material): UvPlan {
  const plan = planUvSets(texturesOf(material), ({ matrix, matrixAutoUpdate }) =>
    matrixAutoUpdate || fitsTexture(matrix) ? undefined : matrix,
  );
  for (const [slot, texture] of textureSlotsOf(material)) {
    const channel = plan.channels.get(texture);
    if (texture.matrixAutoUpdate || (channel === undefined && texture.repeat.x === texture.repeat.y)) continue;
    // Other materials may share the texture.
    const settled = texture.clone();
    setUvMatrix(settled, channel === undefined ? texture.matrix : new Matrix3());
    settled.channel = Math.min(channel ?? texture.channel, MAX_CHANNEL);
    Object.assign(material, { [slot]: settled });
  }
  return plan;
}

/** A copy with baked UVs. @param setsOfEach The UV sets of each material, for the vertices of its groups. */
function withSets(
  geometry: BufferGeometry,
  groups: GeometryGroup[],
  setsOfEach: [number, BakedSet][][],
): BufferGeometry {
  const copy = geometry.clone();
  const made = new Map<number, Float32Array>();
  for (const { start, count, materialIndex = 0 } of groups) {
    for (const [channel, { from, matrix }] of setsOfEach[materialIndex] ?? []) {
      const source = geometry.attributes[uvName(from)];
      if (!source) continue;
      const uvs = getOrInsert(made, channel, () => floatsOf(geometry.attributes[uvName(channel)] ?? source, 2).slice());
      uvs.set(transformUvs(floatsOf(source, 2).slice(2 * start, 2 * (start + count)), matrix), 2 * start);
    }
  }
  for (const [channel, uvs] of made) copy.setAttribute(uvName(channel), new BufferAttribute(uvs, 2));
  return copy;
}
