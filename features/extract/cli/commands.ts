import path from 'node:path';
import { openStored } from '../../../core/archive/open';
import type { OpenFile } from '../../../core/model/formats/open';
import { assetsBeside, writableAssetsBeside } from '../../../core/node/disk-assets';
import { allowlistAround, explainRefusal } from '../../../kit/cli/allowlists';
import {
  about,
  parseArguments,
  printable,
  readBytes,
  SWITCH,
  TEXTS,
  UsageError,
  type Command,
} from '../../../kit/cli/command';
import { printWarnings } from '../../../kit/cli/converting';
import { writeDocument } from '../../../kit/cli/outputs';
import { embed } from '../node/embed';
import { extract, folderFor } from '../node/extract';
import { applyTransfer, newTransfer, summaryOf, type Transfer } from '../node/transfer';

const LOADER_NOTE =
  "three.js's ObjectLoader does not read vertices from files. Load the scene with loadScene, or embed them first.";

function sceneAmong([file, ...others]: string[]): string {
  if (!file || others.length) throw new UsageError('Name one scene.');
  return file;
}

async function carryOut(file: string, plan: (opened: OpenFile) => Promise<Transfer>): Promise<Transfer> {
  let transfer = newTransfer();
  await writeDocument({ from: file }, (current) =>
    about(file, async () => {
      const opened = await openStored(current ?? (await readBytes(file)));
      applyTransfer(opened, '', (transfer = await plan(opened)));
      return opened.document.bytes();
    }),
  );
  printWarnings(file, transfer.warnings);
  return transfer;
}

export const extractCommand: Command = {
  usage: `Usage: scenewright extract FILE [--images]

Moves the images and vertices that a scene holds to files in a folder beside it, and links to them.

  --images   Leave the vertices, so that three.js's ObjectLoader still loads the scene`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { images: SWITCH });
    const file = sceneAmong(positionals);
    const options = { folder: folderFor(path.basename(file)), hasVertices: !values.images };
    const transfer = await carryOut(file, (opened) => extract(opened, writableAssetsBeside(file), options));
    const [moved, folder] = [summaryOf(transfer), path.join(path.dirname(file), options.folder)];
    console.log(printable(moved ? `Moved ${moved} to ${folder}` : 'There is nothing to extract.'));
    if (transfer.geometries) printWarnings(file, [LOADER_NOTE]);
    return 0;
  },
};

export const embedCommand: Command = {
  usage: `Usage: scenewright embed FILE

Puts the images and vertices that a scene links to into it. Their files are not deleted.

  --allow DIR   Embed linked files from DIR too`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { allow: TEXTS });
    const file = sceneAmong(positionals);
    const allowlist = await allowlistAround(file, values.allow ?? []);
    const plan = (opened: OpenFile) => allowlist.around(embed(opened, assetsBeside(file, allowlist)), explainRefusal);
    const moved = summaryOf(await carryOut(file, plan));
    console.log(moved ? `Embedded ${moved}` : 'Nothing was embedded.');
    return 0;
  },
};
