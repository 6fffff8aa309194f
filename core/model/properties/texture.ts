import {
  ClampToEdgeWrapping,
  EquirectangularReflectionMapping,
  RepeatWrapping,
  UVMapping,
} from 'three/src/constants.js';
import { getOrInsert } from '../../collections';
import type { Draft } from '../../document/draft';
import { withExactNumbers } from '../../document/exact-numbers';
import { asList, asString, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { isHdrPath, type ImageFile } from '../files/image-file';
import { THREEPP_LINEAR, THREEPP_SRGB, withConstants } from '../scene-format/constants';
import { FILE_KEYS } from '../scene-format/key-order';
import type { SceneFormat } from '../scene-format/scene-format';
import { entryFor } from './entries';
import { angle, constant, pair, subjectIn, table, type Properties, type Property, type Subject } from './property';

function wrap(axis: number): Property {
  const both = (texture: JsonObject) => [0, 1].map((i) => asList(texture.wrap)[i] ?? ClampToEdgeWrapping);
  const options = { [RepeatWrapping]: 'Repeat', [ClampToEdgeWrapping]: 'Clamp', 1002: 'Mirror' };
  return constant('wrap', `Wrap ${'XY'[axis]}`, ClampToEdgeWrapping, options, {
    read: ({ value, modern = value }) => JSON.stringify(both(modern)[axis]),
    write: (value, subject) => [[['wrap'], both(subject.value).with(axis, Number(value))]],
  });
}

const TILING = table(
  pair('repeat', 'Repeat', 1),
  pair('offset', 'Offset', 0, { step: 0.05 }),
  angle('rotation', 'Angle', 0),
  {
    wrapX: wrap(0),
    wrapY: wrap(1),
  },
);
const PROJECTION = table(
  constant(
    'mapping',
    'Projection',
    UVMapping,
    { [UVMapping]: 'Flat', 301: 'Cube', [EquirectangularReflectionMapping]: 'Panorama' },
    { keptOptions: ['301'] },
  ),
);

function propertiesFor({ image, keys }: Property): Properties {
  if (image !== 'panorama') return TILING;
  return keys.includes('background') ? PROJECTION : {};
}

/** The texture in one of a subject's slots. */
export function textureIn(subject: Subject, slot: Property): Subject | undefined {
  const record = entryFor(subject.format, 'textures', slot.read(subject));
  return record && subjectIn(subject.format, record, propertiesFor(slot), withConstants);
}

export const imageOf = ({ format, value }: Pick<Subject, 'format' | 'value'>): JsonObject | undefined =>
  entryFor(format, 'images', value.image)?.value;

/** threepp reads `flipY` from the image, and three.js from the texture. */
export function isFlipped(texture: Pick<Subject, 'format' | 'value'>): boolean {
  if (!texture.format.isFromThreepp) return texture.value.flipY !== false;
  const { flipY, url } = imageOf(texture) ?? {};
  return typeof flipY === 'boolean' ? flipY : !asString(url).startsWith('data:');
}

/** Makes the textures of one edit, which all show the same file. */
export class TextureMaker {
  private readonly images = new Map<boolean, string>();

  constructor(
    private readonly format: SceneFormat,
    private readonly draft: Draft,
    private readonly file: ImageFile,
  ) {}

  /** The new texture is tiled like the one that it replaces. @returns Its uuid. */
  textureFor(subject: Subject, slot: Property, wantedFlip?: boolean): string {
    const { name, url, userData } = this.file;
    const [isHdr, isPanorama] = [isHdrPath(url), slot.image === 'panorama'];
    if (isHdr && !isPanorama)
      throw new UserError(`${name} can only be a panorama. Use a PNG or JPEG as the ${slot.label.toLowerCase()}.`);
    const old = textureIn(subject, slot);
    const flipY = wantedFlip ?? (isPanorama || flipLikeNeighbors(subject, slot));
    const isSame = old && imageOf(old)?.url === url;
    if (isSame && isFlipped(old) === flipY) return asString(old.value.uuid);

    const uuid = crypto.randomUUID();
    const image = getOrInsert(this.images, flipY, () => this.equalImage(flipY) ?? this.newImage(flipY));
    const isSrgb = slot.image !== 'data' && !isHdr;
    const {
      repeat = [1, 1],
      offset = [0, 0],
      wrap = [RepeatWrapping, RepeatWrapping],
      center,
      rotation,
      channel,
    } = old?.value ?? {};
    const fresh = {
      ...{ uuid, name },
      ...(isPanorama
        ? { mapping: EquirectangularReflectionMapping }
        : { mapping: UVMapping, channel, repeat, offset, center, rotation, wrap }),
      encoding: isSrgb ? THREEPP_SRGB : THREEPP_LINEAR,
      colorSpace: isSrgb ? 'srgb' : isHdr ? 'srgb-linear' : '',
      userData,
    };
    this.draft.append(
      this.format.holder,
      ['textures'],
      { ...(isSame ? withExactNumbers(old.value) : fresh), uuid, flipY, image },
      [FILE_KEYS],
    );
    return uuid;
  }

  /** An image with the other `flipY` cannot be shared, because threepp stores that on the image. */
  private equalImage(flipY: boolean): string | undefined {
    const { format } = this;
    const found = format.entries('images').find((record) => {
      const { uuid, url, flipY: stated } = record.value;
      if (url !== this.file.url || entryFor(format, 'images', uuid) !== record) return false;
      const users = format.entries('textures').filter(({ value }) => value.image === uuid);
      return (
        stated === flipY || (stated === undefined && users.every(({ value }) => isFlipped({ format, value }) === flipY))
      );
    });
    if (found) this.draft.set(found, ['flipY'], flipY);
    return found && asString(found.value.uuid);
  }

  private newImage(flipY: boolean): string {
    const uuid = crypto.randomUUID();
    this.draft.append(this.format.holder, ['images'], { uuid, url: this.file.url, flipY }, [FILE_KEYS]);
    return uuid;
  }
}

/** A model from glTF has its UVs the other way up, which shows in the textures that it came with. */
function flipLikeNeighbors(subject: Subject, slot: Property): boolean {
  const slots = [slot, ...Object.values(subject.properties)].filter(({ image }) => image && image !== 'panorama');
  const neighbor = slots.map((other) => textureIn(subject, other)).find(Boolean);
  // threepp flips the images that it embeds, so such an image says nothing about the UVs.
  if (!neighbor || (subject.format.isFromThreepp && imageOf(neighbor)?.flipY === undefined)) return true;
  return isFlipped(neighbor);
}
