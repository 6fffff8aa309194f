// Places an item of a pack that is on this machine. Nothing is fetched.
import fs from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../../core/errors';
import { findName, stemOf } from '../../../core/model/files/asset-kinds';
import type { Intent } from '../../../core/model/intents';
import type { Pose } from '../../../core/model/nodes/transform';
import { findProject, refIn } from '../../../core/model/world-format/project';
import { importModel } from '../../../core/node/converter';
import { assetsBeside, writableAssetsBeside } from '../../../core/node/disk-assets';
import { addToFile, PLACE_FLAGS, PLACE_USAGE } from '../../../kit/cli/adding';
import { about, DIST, OUTPUT, parseArguments, readBytes, UsageError, type Command } from '../../../kit/cli/command';
import type { AddTarget } from '../../../kit/cli/extension-points';
import { assetsIn, unpack } from '../model/archive';
import { ITEM_LIST, MANIFEST } from '../model/lists';
import { isWholeGlb } from '../model/model-facts';
import { packRefOf } from '../model/pack';
import { copyPackFile } from '../model/pack-copies';
import { linkOfRef, refOf } from '../model/paths';
import type { WorkspaceList } from '../node/find-packs';
import { contentToGlb } from '../node/glb';
import { placingIntents } from '../node/items';
import { PackLibrary } from '../node/library';

const STARTER = 'starter';
const MAX_LISTED = 40;

export const place: Command = {
  usage: `Usage: scenewright place PACK ITEM -o FILE [OPTION]...

Adds an object of a pack, with its behavior and its credit, and prints the new node's name.
PACK is "${STARTER}", a pack's folder, or its .zip. ITEM is the object's id.

  -o, --output FILE       The scene, world or prefab. It is made if it is not there
${PLACE_USAGE}`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { ...PLACE_FLAGS, output: OUTPUT });
    const [[pack, item, ...extra], { output = '' }] = [positionals, values];
    if (!pack || !item || extra.length) throw new UsageError('Name a pack and one of its objects.');
    if (!/\.json$/i.test(output)) throw new UsageError('-o takes a file name that ends in .json.');
    await addToFile(output, values, (target) => placeItem(pack, item, target));
    return 0;
  },
};

/** @param named `starter`, a pack's folder, or its zip. */
export async function placeItem(named: string, itemId: string, target: AddTarget): Promise<Intent[]> {
  const { file, format, at, parent, warn } = target;
  const { library, packId } = await openPack(named);
  const objects = (await library.items(packId)).filter(({ kind }) => kind === 'object').map(({ id }) => id);
  if (!objects.includes(itemId)) {
    const listed = objects.slice(0, MAX_LISTED).join(', ') + (objects.length > MAX_LISTED ? ', and more' : '');
    throw new UserError(`${named} has no object "${itemId}". It has ${listed || 'none'}.`);
  }
  const { pack, item } = await library.item(packId, itemId);
  const own = writableAssetsBeside(file);
  const [link, options] = [linkOfRef(refOf(pack.id, item.file)), { assets: library.over(own), dist: DIST }];
  const bytes = await options.assets.read(link);
  const { content, warnings = [] } =
    format.kind === 'scene' || !isWholeGlb(bytes) ? await importModel(link, options) : {};
  warnings.forEach(warn);

  async function copyModel(): Promise<string> {
    const [project, glb] = [await findProject(own), content ? await contentToGlb(content, options) : bytes];
    const folder = refIn(project, 'modelsDir', '');
    return (await copyPackFile({ project, assets: own }, folder, packRefOf(pack, item), 'glb', glb)).ref;
  }
  const pose: Pose = { position: at, quaternion: [0, 0, 0, 1], scale: [1, 1, 1] };
  return placingIntents(format, { pack, item, link, bytes, content }, [pose], copyModel, parent);
}

async function openPack(named: string): Promise<{ library: PackLibrary; packId: string }> {
  const lists = named === STARTER ? [] : [await about(named, () => listIn(named))];
  const library = new PackLibrary({
    // It is only read, and holds nothing.
    storage: path.join(DIST, 'no-packs'),
    starterFolder: path.join(DIST, '../media/starter-pack'),
    workspaceLists: () => Promise.resolve(lists),
    isWorkspaceTrusted: () => false,
    sources: () => [],
    fetch: () => Promise.reject(new UserError('Only local files are read.')),
    timeoutSeconds: () => 0,
  });
  const { packs, problems } = await library.list();
  const pack = packs.find(({ origin }) => origin === (lists.length ? 'workspace' : STARTER));
  if (pack) return { library, packId: pack.id };
  throw new UserError(
    problems[0] ?? `${named} is not a pack, or has the id "${STARTER}". Run "scenewright check" on it.`,
  );
}

async function listIn(named: string): Promise<WorkspaceList> {
  if (/\.zip$/i.test(named))
    return { path: MANIFEST, folderName: stemOf(named), assets: assetsIn(await unpack(await readBytes(named))) };
  const names = await fs.readdir(named).catch(() => []);
  const list = findName(names, MANIFEST) ?? findName(names, ITEM_LIST);
  if (!list)
    throw new UserError(
      `This is not a pack. Name "${STARTER}", a .zip, or a folder with a ${MANIFEST}. "scenewright pack build" makes one.`,
    );
  return { path: list, folderName: path.basename(path.resolve(named)), assets: assetsBeside(path.join(named, list)) };
}
