import * as vscode from 'vscode';
import { portableBytes } from '../../../core/document/bytes';
import { defineFeature } from '../../../core/facet';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import type { Answers } from '../../../kit/host/answers';
import { ASSET_LAYERS, HOST_CALLS } from '../../../kit/host/extension-points';
import { askModal, plain } from '../../../kit/host/messages';
import type { SceneView } from '../../../kit/host/scene-view';
import type { PackCalls } from '../model/calls';
import { packRefOf } from '../model/pack';
import { isWebAddress } from '../model/paths';
import { writeCredits } from './credits';
import { askingWhenNeeded } from './import-questions';
import { packLibraryOf, setSource } from './library';
import { copyLayerTexture, copySound, fetchItem, materialOf, placeItem, transferring } from './using';

function packAnswers(view: SceneView): Pick<Answers, keyof PackCalls> {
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
      const isFetched = await askingWhenNeeded((choices) =>
        transferring(`Getting ${pack}`, (transfer) => library.fetchPack(pack, transfer, choices).then(() => true)),
      );
      return isFetched ?? false;
    },
    async fetchPackSource(url) {
      const isFetched = await transferring(`Fetching ${url}`, (transfer) =>
        library.fetchIndex(url, transfer).then(() => true),
      );
      if (isFetched) await setSource(url, true);
      return isFetched ?? false;
    },
    async removePackSource(url) {
      const isLast = (await library.list()).sources.every((source) => source.url === url);
      const loss = isLast ? 'It is the last source here, so all downloads are deleted, in every workspace. ' : '';
      if (!(await confirm(`Remove the source ${url}?`, loss))) return;
      await setSource(url, false);
      if (isLast) await library.forgetDownloads();
    },
    async importPack(link) {
      const [name, zip] = [fileNameOf(link), await view.surroundings.assets.read(link)];
      const progress = { title: plain(`Importing ${name}`), location: vscode.ProgressLocation.Window };
      return askingWhenNeeded(async (choices) =>
        vscode.window.withProgress(progress, () => library.importZip(zip, name, choices)),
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
    copyPackTexture: (pack, item) => copyLayerTexture(view, pack, item),
    writeCredits: () => writeCredits(view),
  };
}

const confirm = (question: string, loss = '') =>
  askModal(question, `${loss}What you have placed stays in your documents.`, 'Remove');

export default defineFeature(
  HOST_CALLS.of([packAnswers]),
  ASSET_LAYERS.of([{ over: (assets, view) => packLibraryOf(view.context).over(assets) }]),
);
