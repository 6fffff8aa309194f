import * as vscode from 'vscode';
import { fileNameOf } from '../../core/asset-kinds';
import { portableBytes } from '../../core/document/bytes';
import { MissingFilesError } from '../../core/node/packs/library';
import type { PackCalls } from '../../core/packs/calls';
import { isWebAddress } from '../../core/packs/paths';
import { packRefOf } from '../../core/packs/provenance';
import type { Answers } from '../answers';
import { plain } from '../messages';
import type { SceneView } from '../scene-view';
import { writeCredits } from './credits';
import { packLibraryOf, setSource } from './library';
import { transferring } from './transfers';
import { copySound, fetchItem, materialOf, placeItem } from './using';

export function packAnswers(view: SceneView): Pick<Answers, keyof PackCalls> {
  const library = packLibraryOf(view.context);
  const portable = (bytes: Uint8Array | undefined) => bytes && portableBytes(bytes);
  const nothing = (): undefined => undefined;
  return {
    listPacks: () => library.list(),
    packItems: (pack, most) => library.items(pack, most ?? undefined),
    packItem: (pack, id) => library.item(pack, id).then(({ item }) => item, nothing),
    packPicture: (pack, item, mayDownload) =>
      library.picture(pack, item ?? undefined, mayDownload ? {} : undefined).then(portable, nothing),
    packAttribution: (pack) => library.attribution(pack).then(portable, nothing),
    async fetchPack(pack) {
      const fetch = (skipsMissing: boolean) =>
        transferring(`Getting ${pack}`, (transfer) => library.fetchPack(pack, transfer, skipsMissing).then(() => true));
      return (await offeringTheRest(fetch)) ?? false;
    },
    async fetchPackSource(url) {
      const isFetched = await transferring(`Fetching ${url}`, (transfer) =>
        library.fetchIndex(url, transfer).then(() => true),
      );
      if (isFetched) await setSource(url, true);
      return isFetched ?? false;
    },
    async removePackSource(url) {
      if (!(await confirm(`Remove the source ${url}?`))) return;
      await setSource(url, false);
      if (!(await library.list()).sources.length) await library.forgetDownloads();
    },
    async importPack(link) {
      const [name, zip] = [fileNameOf(link), await view.surroundings.assets.read(link)];
      const progress = { title: plain(`Importing ${name}`), location: vscode.ProgressLocation.Window };
      return offeringTheRest(async (skipsMissing) =>
        vscode.window.withProgress(progress, () => library.importZip(zip, name, { skipsMissing })),
      );
    },
    async removePack(pack) {
      if (await confirm(`Remove the pack "${pack}" from this machine?`)) await library.remove(pack);
    },
    openAddress: (url) => void (isWebAddress(url) && vscode.env.openExternal(vscode.Uri.parse(url))),
    async fetchPackItem(pack, item) {
      const fetched = await fetchItem(view, pack, item);
      return fetched && { link: fetched.link, packRef: packRefOf(fetched.pack, fetched.item) };
    },
    packMaterial: (pack, item) => materialOf(view, pack, item),
    placePackItem: (pack, item, poses) => placeItem(view, pack, item, poses),
    copyPackSound: (pack, item) => copySound(view, pack, item),
    writeCredits: () => writeCredits(view),
  };
}

async function confirm(question: string): Promise<boolean> {
  const options = { modal: true, detail: 'What you have placed stays in your documents.' };
  return (await vscode.window.showWarningMessage(question, options, 'Remove')) !== undefined;
}

async function offeringTheRest<T>(add: (skipsMissing: boolean) => Promise<T>): Promise<T | undefined> {
  try {
    return await add(false);
  } catch (error) {
    if (!(error instanceof MissingFilesError)) throw error;
    return (await vscode.window.showErrorMessage(plain(error.message), 'Import the Rest')) ? add(true) : undefined;
  }
}
