import { portableBytes } from '../../../core/document/bytes';
import type { BuildServices } from '../../../core/scene/objects/builder';
import { inTurn, ofModel, ofSound, portrait } from '../../../kit/editor/controls/asset-thumbnails';
import { failedPicture, shrink, type SmallPicture } from '../../../kit/editor/controls/thumbnail';
import { assets, call } from '../../../kit/editor/state/host';
import { context2d } from '../../../viewer/images';
import { loadSpecimen } from '../../../viewer/specimen';
import { ballWearing } from '../model/material';
import type { ListedPack } from '../model/pack';
import { linkOfRef, refOf } from '../model/paths';
import { keyOf, packBrowser, type Entry } from './browser';
import { pictureRequests } from './picture-requests';

const MAX_SIDE = 136;
const MAX_CACHED = 600;

const cache = new Map<string, SmallPicture>();

export const linkOfEntry = ({ pack, item }: Entry): string => linkOfRef(refOf(pack.id, item.file));

async function cached(name: string, make: () => Promise<SmallPicture>): Promise<SmallPicture> {
  const key = `${packBrowser.version.peek()} ${name}`;
  const picture = cache.get(key) ?? (await make());
  cache.delete(key);
  if (picture.canvas) cache.set(key, picture);
  if (cache.size > MAX_CACHED) cache.delete(cache.keys().next().value!);
  return picture;
}

async function shipped(pack: string, item: string | null, mayDownload: boolean): Promise<SmallPicture | undefined> {
  const bytes = await call('packPicture', pack, item, mayDownload);
  const image = bytes && (await createImageBitmap(new Blob([portableBytes(bytes)])).catch(() => undefined));
  if (!image) return undefined;
  const scale = Math.min(1, MAX_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(scale * side)) as [number, number];
  const pen = Object.assign(context2d(width, height), { imageSmoothingQuality: 'high' });
  pen.drawImage(image, 0, 0, width, height);
  image.close();
  return { canvas: pen.canvas };
}

export function coverOf({ id }: ListedPack): Promise<SmallPicture> {
  return cached(id, async () => (await shipped(id, null, false)) ?? {});
}

/** The pack's own picture, or else one drawn from the item's file once that is on this machine. */
export function pictureOf(entry: Entry, services: BuildServices, isWanted: () => boolean): Promise<SmallPicture> {
  const { pack, item } = entry;
  const drawn = async (): Promise<SmallPicture> => {
    const link = linkOfEntry(entry);
    if (!isWanted()) return {};
    const isRemote = pack.origin === 'remote' || link.includes('://');
    if (isRemote && !(await assets.exists(link))) return {};
    if (item.kind === 'object') return ofModel(link, services);
    if (item.kind === 'audio') return ofSound(link);
    if (item.kind === 'texture') return shrink({ url: link });
    const ball = await loadSpecimen(ballWearing(await assets.read(link)), services);
    const { canvas } = portrait(ball.object);
    ball.dispose();
    return { canvas };
  };
  return cached(keyOf(entry), async () => {
    const mayDownload = packBrowser.pack.peek()?.id === pack.id;
    const ask = async () => (isWanted() ? shipped(pack.id, item.id, mayDownload) : {});
    const own = item.thumbnails.length ? await pictureRequests.add(ask) : undefined;
    return own ?? inTurn(() => drawn().catch(failedPicture));
  });
}
