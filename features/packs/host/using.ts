// Brings a pack's items into a document, so that it needs the pack no more.
import { asList, asObject, type JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { extensionOf } from '../../../core/model/files/asset-kinds';
import { folderOf } from '../../../core/model/files/assets';
import type { Pose } from '../../../core/model/nodes/transform';
import { linkOf, refIn } from '../../../core/model/world-format/project';
import { importModel } from '../../../core/node/converter';
import { withProgress } from '../../../kit/host/conversions';
import { showNotes } from '../../../kit/host/messages';
import { projectAround, uriIn, type FoundProject } from '../../../kit/host/project-files';
import type { SceneView } from '../../../kit/host/scene-view';
import { linkTo, writableAssetsOf } from '../../../kit/host/workspace-files';
import { withMaterialAsModel } from '../model/material';
import { isWholeGlb } from '../model/model-facts';
import { packRefOf } from '../model/pack';
import { copyPackFile } from '../model/pack-copies';
import { isWebAddress, linkOfRef, refOf } from '../model/paths';
import { hashOf, type Transfer } from '../node/downloads';
import { contentToGlb } from '../node/glb';
import { placingIntents, type Fetched } from '../node/items';
import { packLibraryOf } from './library';

const SOUNDS_FOLDER = 'assets/sounds/';
const MAX_CONVERTED = 8;

/** The delay before progress is shown, so that reading a cached file flashes no notification. */
const QUIET_MILLISECONDS = 600;

export const transferring = <T>(title: string, work: (transfer: Transfer) => Promise<T>) =>
  withProgress(title, work, QUIET_MILLISECONDS);

/** The last few, since one model tends to be placed many times. */
const converted = new Map<string, JsonObject>();
/** A click on a tile and the click that places it wait for one download. */
const pending = new Map<string, Promise<Fetched | undefined>>();

/** @returns Nothing, if the user cancels. */
export function fetchItem(view: SceneView, packId: string, itemId: string): Promise<Fetched | undefined> {
  const library = packLibraryOf(view.context);
  const isScene = view.document.file?.format.kind === 'scene';
  const key = JSON.stringify([packId, itemId, isScene]);
  if (pending.has(key)) return pending.get(key)!;
  const fetching = transferring(`Getting ${itemId}`, async (transfer): Promise<Fetched> => {
    const { pack, item } = await library.item(packId, itemId, transfer);
    const [link, { dist, assets: own }] = [linkOfRef(refOf(pack.id, item.file)), view.surroundings];
    const under = linkOfRef(isWebAddress(item.file) ? folderOf(item.file) : pack.id);
    const assets = library.over(own, { under, transfer, warn: (message) => showNotes([message]) });
    const bytes = await assets.read(link);
    const needsContent = item.kind === 'material' || (item.kind === 'object' && (isScene || !isWholeGlb(bytes)));
    if (!needsContent) return { pack, item, link, bytes };
    const version = link + hashOf(bytes);
    if (!converted.has(version)) {
      const source = item.kind === 'material' ? withMaterialAsModel(assets, link) : assets;
      const { content, warnings } = await importModel(link, { ...transfer, assets: source, dist });
      showNotes(warnings);
      converted.set(version, content);
      for (const old of [...converted.keys()].slice(0, -MAX_CONVERTED)) converted.delete(old);
    }
    return { pack, item, link, bytes, content: converted.get(version) };
  }).finally(() => pending.delete(key));
  pending.set(key, fetching);
  return fetching;
}

export async function placeItem(view: SceneView, packId: string, itemId: string, poses: Pose[]): Promise<Handle[]> {
  const fetched = await fetchItem(view, packId, itemId);
  const { format } = view.document;
  if (!fetched || !format) return [];
  const intents = await placingIntents(format, fetched, poses, async () => {
    const project = await projectAround(view.document.uri);
    const glb = fetched.content ? await contentToGlb(fetched.content, view.surroundings) : fetched.bytes;
    return copyItem(view, project, refIn(project, 'modelsDir', ''), { ...fetched, bytes: glb }, 'glb');
  });
  // A scene's copies leave out the entries that it has now, so no other edit may come between.
  return format.kind === 'scene' ? view.apply(intents) : view.applyPrepared(intents);
}

export async function materialOf(view: SceneView, packId: string, itemId: string): Promise<JsonObject | undefined> {
  const { pack, item, content } = (await fetchItem(view, packId, itemId)) ?? {};
  if (!pack || !item || !content) return undefined;
  const credited = (entry: JsonObject): JsonObject => ({
    ...entry,
    userData: { ...asObject(entry.userData), packRef: packRefOf(pack, item) },
  });
  return { ...content, materials: asList(content.materials).map(asObject).map(credited) };
}

export async function copySound(view: SceneView, packId: string, itemId: string): Promise<string | undefined> {
  const fetched = await fetchItem(view, packId, itemId);
  if (!fetched) return undefined;
  const project = await homeOf(view);
  const ref = await copyItem(view, project, SOUNDS_FOLDER, fetched);
  return linkTo(uriIn(project, ref), view.document.uri);
}

export async function copyLayerTexture(view: SceneView, packId: string, itemId: string): Promise<string | undefined> {
  const [fetched, project] = [await fetchItem(view, packId, itemId), await projectAround(view.document.uri)];
  return fetched && copyItem(view, project, refIn(project, 'texturesDir', ''), fetched);
}

/** The root of a world's project, or a scene's own folder. */
export async function homeOf({ document: { file, uri } }: SceneView): Promise<FoundProject> {
  return file?.format.kind === 'scene'
    ? { root: '', settings: {}, hasFile: false, problems: [], anchor: uri }
    : projectAround(uri);
}

/** @param folder From the project's root. It ends in a slash, unless it is the root. */
async function copyItem(
  view: SceneView,
  project: FoundProject,
  folder: string,
  { pack, item, bytes }: Fetched,
  extension = extensionOf(item.file),
): Promise<string> {
  const into = { project, assets: writableAssetsOf(project.anchor) };
  const { ref, isNew } = await copyPackFile(into, folder, packRefOf(pack, item), extension, bytes);
  if (isNew) view.post({ type: 'linksChanged', links: [linkOf(project, ref)] });
  return ref;
}
