import path from 'node:path';
import { fileOfLink } from '../archive/names';
import { UserError } from '../errors';
import { isRemotePath, RecordingAssets, type AssetSource } from '../model/files/assets';
import type { Format } from '../model/nodes/format';
import { filesUsedBy } from '../model/used-files';
import { assetsBeside } from './disk-assets';
import type { PathAllowlist } from './path-allowlist';
import { isSameFile } from './real-path';

/** The files that an output is made from, and so must not replace. */
export class Inputs {
  private readonly linked: { folder: string; links: Iterable<string> }[] = [];

  /** @param named Those that the user gave. */
  constructor(private readonly named: readonly string[] = []) {}

  /** As `assetsBeside`. Whatever is asked of them becomes an input. */
  assetsBeside(file: string, allowlist?: PathAllowlist): AssetSource {
    const assets = new RecordingAssets(assetsBeside(file, allowlist));
    this.addLinks(path.dirname(file), assets.paths);
    return assets;
  }

  addLinks(folder: string, links: Iterable<string>): void {
    this.linked.push({ folder, links });
  }

  /** Adds all that the document in `file` uses, whether or not this output needs it. */
  async addUsedBy(format: Format, file: string): Promise<void> {
    this.addLinks(path.dirname(file), await filesUsedBy(format, assetsBeside(file)));
  }

  /** Refuses an output that is one of them, under any name. */
  async requireApart(output: string, name = output): Promise<void> {
    const isAmong = async (files: Iterable<string>): Promise<boolean> =>
      (await Promise.all([...files].map((file) => isSameFile(file, output)))).includes(true);
    const refusal = (what: string) => new UserError(`${name}: ${what}, so nothing was written. Choose another name.`);
    if (await isAmong(this.named)) throw refusal('This is the input file');
    const linked = this.linked.flatMap(({ folder, links }) =>
      [...links]
        .filter((link) => !isRemotePath(link))
        .flatMap((link) => [link, fileOfLink(link)])
        .flatMap((link) => [link, link.normalize('NFC'), link.normalize('NFD')])
        .map((link) => path.resolve(folder, link.replaceAll('\\', '/'))),
    );
    if (await isAmong(new Set(linked))) throw refusal('The input uses this file');
  }
}
