import type { GLTF, Texture as GltfTexture, TextureInfo } from '@gltf-transform/core';
import { EXTTextureAVIF, EXTTextureWebP, KHRTextureTransform } from '@gltf-transform/extensions';
import * as three from 'three';
import { Matrix3, type Texture } from 'three';
import { getOrInsert } from '../../collections';
import { messageOf, UserError } from '../../errors';
import { readDataUri } from '../../model/files/data-uri';
import { browserImage, encodePng, type ImageFile, type Picture, type Pixels } from '../import/images';
import type { Codecs } from '../import/services';
import { arePerpendicular, planUvSets, type UvPlan } from '../import/uv-sets';
import { type Output } from './output';
import { blend, decodePixels, upsideDown } from './pixels';

/** The textures for one glTF slot: one as it is, or several whose channels `mix` packs into one image. */
export interface Recipe {
  layers: (Texture | null | undefined)[];
  mix?: Parameters<typeof blend>[1];
}

/** How the meshes of one material write their texture coordinates. */
export interface UvLayout extends UvPlan {
  /** three.js flips most images as it uploads them. Flipping V instead lets them keep their bytes. */
  flipsUv: boolean;
}

/** A glTF material or extension, with the accessors of one of its texture slots, such as `Normal`. */
export type WithSlot<Slot extends string> = Record<`set${Slot}Texture`, (texture: GltfTexture) => unknown> &
  Record<`get${Slot}TextureInfo`, () => TextureInfo | null>;

const WRAPS: Record<number, GLTF.TextureWrapMode> = {
  [three.RepeatWrapping]: 10497,
  [three.ClampToEdgeWrapping]: 33071,
  [three.MirroredRepeatWrapping]: 33648,
};
const FILTERS: Record<number, GLTF.TextureMinFilter> = {
  [three.NearestFilter]: 9728,
  [three.LinearFilter]: 9729,
  [three.NearestMipmapNearestFilter]: 9984,
  [three.LinearMipmapNearestFilter]: 9985,
  [three.NearestMipmapLinearFilter]: 9986,
  [three.LinearMipmapLinearFilter]: 9987,
};
const FLIP = new Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1);
const TOLERANCE = 1e-6;

/** @param primary The map whose `flipY` decides `flipsUv`. */
export function uvLayoutOf(maps: readonly Texture[], primary: Texture | undefined): UvLayout {
  const plan = planUvSets(maps, (texture) => {
    const matrix = imageMatrixOf(texture);
    const [a, b, , c, d] = matrix.elements;
    return arePerpendicular(a, b, c, d) ? undefined : matrix;
  });
  return { ...plan, flipsUv: primary?.flipY ?? false };
}

export class Textures {
  private readonly written = new Map<string, Promise<GltfTexture>>();

  constructor(
    private readonly output: Output,
    private readonly codecs: Codecs,
  ) {}

  /** Leaves the slot empty if the recipe has no texture. @param owner What warnings call the material. */
  async fill<Slot extends string>(
    holder: WithSlot<NoInfer<Slot>>,
    slot: Slot,
    recipe: Recipe,
    owner: string,
    layout: UvLayout,
  ) {
    const layers = recipe.layers.filter((layer) => layer instanceof three.Texture);
    const [primary] = layers;
    if (!primary) return;
    if (layers.some((layer) => layer.channel !== primary.channel || !matrixOf(layer).equals(matrixOf(primary)))) {
      this.output.lose(
        'Two maps that glTF keeps in one image are placed differently, and now both follow the first',
        owner,
      );
    }
    const sources = recipe.layers.map((layer) => layer && `${layer.source.uuid}/${layer.flipY === primary.flipY}`);
    const key = `${recipe.mix?.name}/${sources.join()}`;
    try {
      const texture = await getOrInsert(this.written, key, () => this.write(recipe, primary));
      const accessors = holder as WithSlot<string>;
      accessors[`set${slot as string}Texture`]!(texture);
      this.place(accessors[`get${slot as string}TextureInfo`]!()!, primary, layout);
    } catch (error) {
      this.output.lose(`${messageOf(error)} A texture is left out of`, owner);
    }
  }

  private async write({ layers, mix }: Recipe, primary: Texture): Promise<GltfTexture> {
    const pixelsOf = async (layer: Texture | null | undefined): Promise<Pixels | undefined> => {
      const pixels = layer ? decodePixels(await this.fileOf(layer)) : undefined;
      return pixels && layer!.flipY !== primary.flipY ? upsideDown(pixels) : pixels;
    };
    const { bytes, type } = mix
      ? encodePng(blend(await Promise.all(layers.map(pixelsOf)), mix))
      : await this.fileOf(primary);
    const { gltf } = this.output;
    if (type === 'image/webp') gltf.createExtension(EXTTextureWebP).setRequired(true);
    else if (type === 'image/avif') gltf.createExtension(EXTTextureAVIF).setRequired(true);
    else if (type !== 'image/png' && type !== 'image/jpeg') throw new UserError(`glTF has no ${type} images.`);
    const texture = gltf.createTexture(primary.name).setImage(bytes).setMimeType(type);
    if (hasSize(texture)) return texture;
    texture.dispose();
    throw new UserError('An image is damaged.');
  }

  private async fileOf(texture: Texture): Promise<ImageFile> {
    const { blob, link, data, width = 0, height = 0 } = texture.image as Picture & Partial<Pixels>;
    const file = blob
      ? { bytes: new Uint8Array(await blob.arrayBuffer()), type: blob.type }
      : link?.startsWith('data:') && readDataUri(link);
    if (file) return browserImage(file.bytes, file.type, this.codecs);
    if (data?.BYTES_PER_ELEMENT === 1 && data.length === width * height * 4) return encodePng({ width, height, data });
    throw new UserError('glTF holds only flat images of 8-bit colors.');
  }

  private place(info: TextureInfo, texture: Texture, { flipsUv, channels }: UvLayout): void {
    info
      .setTexCoord(channels.get(texture) ?? texture.channel)
      .setWrapS(WRAPS[texture.wrapS] ?? 10497)
      .setWrapT(WRAPS[texture.wrapT] ?? 10497)
      .setMagFilter(texture.magFilter === three.NearestFilter ? 9728 : 9729)
      .setMinFilter(FILTERS[texture.minFilter] ?? null);
    if (channels.has(texture)) return;
    const matrix = imageMatrixOf(texture);
    if (flipsUv) matrix.multiply(FLIP);
    const [a = 1, b = 0, , c = 0, d = 1, , x = 0, y = 0] = matrix.elements;
    if ([a - 1, b, c, d - 1, x, y].every((change) => Math.abs(change) < TOLERANCE)) return;
    const rotation = b ? Math.atan2(-b, a) : 0;
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const transform = this.output.gltf.createExtension(KHRTextureTransform).createTransform();
    transform
      .setOffset([x, y])
      .setRotation(rotation)
      .setScale([a * cos - b * sin, c * sin + d * cos]);
    info.setExtension(KHRTextureTransform.EXTENSION_NAME, transform);
  }
}

function matrixOf(texture: Texture): Matrix3 {
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  return texture.matrix.clone();
}

/** From a mesh's UVs to the image's, whose origin in glTF is the top left. */
function imageMatrixOf(texture: Texture): Matrix3 {
  return texture.flipY ? matrixOf(texture).premultiply(FLIP) : matrixOf(texture);
}

function hasSize(texture: GltfTexture): boolean {
  try {
    return !/png|jpeg/.test(texture.getMimeType()) || Boolean(texture.getSize()?.every((side) => side > 0));
  } catch {
    return false;
  }
}
