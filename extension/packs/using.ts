// Brings a pack's items into a document, so that it needs the pack no more.
import { extensionOf } from '../../core/asset-kinds';
import { folderOf } from '../../core/assets';
import { sameBytes } from '../../core/document/bytes';
import { asList, asObject, type JsonObject } from '../../core/document/json';
import type { Handle } from '../../core/document/record-tree';
import { SceneFormat } from '../../core/formats/scene/scene-format';
import { newFile } from '../../core/formats/starters';
import type { Pose } from '../../core/formats/transform';
import { linkOf, projectValue } from '../../core/formats/world/project';
import { importModel } from '../../core/node/converter';
import { hashOf } from '../../core/node/packs/downloads';
import { contentToGlb } from '../../core/node/packs/glb';
import { correctedCreditFile, newCreditFile, readCreditFile } from '../../core/packs/credit-file';
import { withMaterialAsModel } from '../../core/packs/material';
import { factsOf, isGlb, isWholeGlb } from '../../core/packs/model-facts';
import type { Pack, PackItem } from '../../core/packs/pack';
import { isWebAddress, linkOfRef, refOf, slugOf } from '../../core/packs/paths';
import { sceneCopies, userDataOf, worldCopies } from '../../core/packs/placing';
import { CREDIT_SUFFIX, packRefOf } from '../../core/packs/provenance';
import { showNotes } from '../messages';
import type { SceneView } from '../scene-view';
import { linkTo, readIfPresent, writeWithFolder } from '../workspace-files';
import { projectAround, uriIn, type FoundProject } from '../worlds/project-files';
import { packLibraryOf } from './library';
import { transferring } from './transfers';

const SOUNDS_FOLDER = 'assets/sounds';
const MOST_CONVERTED = 8;

/** An item whose files are on this machine. */
interface Fetched {
  pack: Pack;
  item: PackItem;
  link: string;
  bytes: Uint8Array;
  /** A model or a material as the importer gives it, where the document will need that. */
  content?: JsonObject;
}

/** The last few, since one model tends to be placed many times. */
const converted = new Map<string, JsonObject>();
/** A click on a tile and the click that places it wait for one download. */
const underWay = new Map<string, Promise<Fetched | undefined>>();

/** @returns Nothing, if the user cancels. */
export function fetchItem(view: SceneView, packId: string, itemId: string): Promise<Fetched | undefined> {
  const library = packLibraryOf(view.context);
  const isScene = view.document.file?.format.kind === 'scene';
  const key = JSON.stringify([packId, itemId, isScene]);
  if (underWay.has(key)) return underWay.get(key)!;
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
      for (const old of [...converted.keys()].slice(0, -MOST_CONVERTED)) converted.delete(old);
    }
    return { pack, item, link, bytes, content: converted.get(version) };
  }).finally(() => underWay.delete(key));
  underWay.set(key, fetching);
  return fetching;
}

export async function placeItem(view: SceneView, packId: string, itemId: string, poses: Pose[]): Promise<Handle[]> {
  const fetched = await fetchItem(view, packId, itemId);
  const format = view.document.file?.format;
  if (!fetched || !format) return [];
  const { pack, item, bytes, content } = fetched;
  const userData = userDataOf(
    pack,
    item,
    isGlb(bytes) || extensionOf(item.file) === 'gltf' ? factsOf(bytes) : undefined,
    content,
  );
  const correction = { kind: 'correctCredits', packRef: packRefOf(pack, item) } as const;
  if (format instanceof SceneFormat) {
    const copies = sceneCopies(format, content!, item.name, userData, poses);
    return view.apply([
      ...copies.map((copy) => ({ kind: 'insert', verb: 'Place', content: copy }) as const),
      correction,
    ]);
  }
  const project = await projectAround(view.document.uri);
  const glb = content ? await contentToGlb(content, view.surroundings) : bytes;
  const { ref, isNew } = await copyInto(project, projectValue(project, 'modelsDir'), fetched, 'glb', glb);
  if (isNew) view.post({ type: 'linksChanged', links: [linkOf(project, ref)] });
  return view.applyPrepared([
    { kind: 'insert', verb: 'Place', content: worldCopies(ref, item.name, userData, poses) },
    correction,
  ]);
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
  const { ref } = await copyInto(project, SOUNDS_FOLDER, fetched, extensionOf(fetched.item.file), fetched.bytes);
  return linkTo(uriIn(project, ref), view.document.uri);
}

/** The root of a world's project, or a scene's own folder. */
export async function homeOf({ document: { file, uri } }: SceneView): Promise<FoundProject> {
  return file?.format.kind === 'scene'
    ? { root: '', settings: {}, hasFile: false, faults: [], anchor: uri }
    : projectAround(uri);
}

/** It replaces no file, but corrects a copy's credit. The pack's name comes first, which makes it a category of the catalog. */
async function copyInto(
  project: FoundProject,
  folder: string,
  { pack, item }: Fetched,
  extension: string,
  bytes: Uint8Array,
) {
  const prefix = folder
    .replaceAll('\\', '/')
    .replace(/\/*$/, '/')
    .replace(/^\.\/$/, '');
  const stem = `${prefix}${slugOf(pack.id) || 'pack'}_${slugOf(item.id) || 'item'}`;
  const packRef = packRefOf(pack, item);
  for (let n = 1; ; n++) {
    const ref = `${stem}${n > 1 ? `-${n}` : ''}.${extension}`;
    const [uri, credit] = [uriIn(project, ref), uriIn(project, ref + CREDIT_SUFFIX)];
    const present = await readIfPresent(uri);
    if (present && !sameBytes(present, bytes)) continue;
    const stored = await readIfPresent(credit);
    const earlier = stored && readCreditFile(stored, ref + CREDIT_SUFFIX);
    if (earlier && (earlier.pack !== pack.id || earlier.item !== item.id)) continue;
    const credited = earlier ? correctedCreditFile(earlier, packRef) : newCreditFile(packRef);
    if (!present) await writeWithFolder(uri, bytes);
    if (credited) await writeWithFolder(credit, newFile(credited));
    return { ref, isNew: !present };
  }
}
