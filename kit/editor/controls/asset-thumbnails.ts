import type { Object3D } from 'three';
import { Box3, NeutralToneMapping, PerspectiveCamera, Scene, Sphere, Vector3, WebGLRenderer } from 'three';
import { assetKindOf, type AssetKind } from '../../../core/model/files/asset-kinds';
import { instanceContent } from '../../../core/prefabs/new-instance';
import { disposeModel, loadModel } from '../../../core/scene/models/load-model';
import type { BuildServices } from '../../../core/scene/objects/builder';
import { serialQueue } from '../../../core/serial-queue';
import type { AssetFile } from '../../../protocol/editor';
import { decodeAudio } from '../../../viewer/audio';
import { workLight } from '../../../viewer/work-light';
import { context2d } from '../../../viewer/images';
import { loadSpecimen } from '../../../viewer/specimen';
import { assets } from '../state/host';
import { failedPicture, shrink, type SmallPicture } from './thumbnail';

const SIZE = 96;
/** Larger files get no thumbnail, since reading them would stall the editor. */
const MAX_BYTES = 24e6;

export type TileKind = AssetKind | 'prefab';

/** For a file that the Assets panel lists. */
export const tileKindOf = (link: string): TileKind => assetKindOf(link) ?? 'prefab';

type Maker = (link: string, services: BuildServices) => Promise<SmallPicture>;

const ofImage: Maker = (url) => shrink({ url });
const MAKERS: Partial<Record<TileKind, Maker>> = {
  prefab: ofPrefab,
  model: ofModel,
  image: ofImage,
  panorama: ofImage,
  sound: ofSound,
};

const made = new Map<string, SmallPicture>();
/** Draws thumbnails one at a time. */
export const inTurn = serialQueue();
let renderer: WebGLRenderer | undefined;

/** A file's thumbnail. The work is skipped if its tile has left the page before its turn. */
export function thumbnailOf({ link, size, modified }: AssetFile, services: BuildServices, isWanted: () => boolean) {
  const [key, make] = [`${modified} ${link}`, MAKERS[tileKindOf(link)]];
  const work = async (): Promise<SmallPicture> => {
    if (!make || size > MAX_BYTES || !isWanted()) return {};
    if (!made.has(key)) made.set(key, await make(link, services).catch(failedPicture));
    return made.get(key)!;
  };
  return made.has(key) ? work() : inTurn(work);
}

export async function ofModel(link: string, services: BuildServices): Promise<SmallPicture> {
  const model = await loadModel(link, { ...services, warn() {} });
  const picture = portrait(model);
  disposeModel(model);
  return picture;
}

async function ofPrefab(link: string, services: BuildServices): Promise<SmallPicture> {
  const specimen = await loadSpecimen(instanceContent(link), services);
  const picture = portrait(specimen.object);
  specimen.dispose();
  return picture;
}

/** Renders a thumbnail of an object, and gives its dimensions. */
export function portrait(model: Object3D): SmallPicture {
  try {
    renderer ??= new WebGLRenderer({ antialias: true, alpha: true });
    renderer.toneMapping = NeutralToneMapping;
  } catch {
    // Without WebGL the tile keeps its icon.
    return {};
  }
  const bounds = new Box3().setFromObject(model, true);
  if (bounds.isEmpty()) return {};
  const { center, radius } = bounds.getBoundingSphere(new Sphere());
  const camera = new PerspectiveCamera(30, 1, radius, 8 * radius);
  camera.position.copy(center).addScaledVector(new Vector3(1, 0.7, 1.4).normalize(), 3.5 * radius);
  camera.lookAt(center);
  renderer.setSize(SIZE, SIZE, false);
  renderer.render(new Scene().add(model, workLight()), camera);
  const pen = context2d(SIZE, SIZE);
  pen.drawImage(renderer.domElement, 0, 0);
  const sides = bounds.getSize(new Vector3()).toArray();
  return { canvas: pen.canvas, size: `${sides.map((side) => Number(side.toPrecision(3))).join(' × ')} m` };
}

export async function ofSound(link: string): Promise<SmallPicture> {
  const sound = await decodeAudio(assets, link);
  const samples = sound.getChannelData(0);
  const pen = context2d(SIZE, SIZE);
  pen.fillStyle = '#4a8cf7';
  for (let x = 4; x < SIZE - 4; x += 6) {
    const slice = samples.subarray((samples.length * x) / SIZE, (samples.length * (x + 6)) / SIZE);
    const height = Math.max(2, 0.8 * SIZE * slice.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0));
    pen.fillRect(x, (SIZE - height) / 2, 4, height);
  }
  return { canvas: pen.canvas, size: `${sound.duration.toFixed(1)} s` };
}
