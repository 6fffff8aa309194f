import { createHash } from 'node:crypto';
import path from 'node:path';
import { fromUtf8 } from '../core/document/bytes';
import { entriesOf } from '../core/model/components/component';
import { nodesWithUserData } from '../core/model/components/context';
import { script } from '../core/model/components/script';
import { joinPath, type AssetSource } from '../core/model/files/assets';
import type { Format } from '../core/model/nodes/format';
import { filesUsedBy } from '../core/model/used-files';
import { assetsBeside } from '../core/node/disk-assets';
import { ScriptFiles } from '../core/runtime/python/script-files';
import { version } from '../package.json';
import type { PlayOptions } from './play-options';

/** A hash of all that determines a run's recording. Each shard computes the same one, on any machine. */
export async function runIdOf(bytes: Uint8Array, format: Format, options: PlayOptions): Promise<string> {
  const { file, episodes, frames, dt, keys, seed, wheelFolder } = options;
  const assets = assetsBeside(file);
  const hash = createHash('sha256');
  hash.update(JSON.stringify([version, episodes, frames, dt, keys.toSorted(), seed])).update(bytes);
  const wheelNames = wheelFolder ? (await assets.list(wheelFolder)).filter((name) => name.endsWith('.whl')) : [];
  const links = [
    ...new Set([...(await filesUsedBy(format, assets)), ...(await filesNamedByScripts(format, assets))].sort()),
    ...wheelNames.sort().map((name) => joinPath(wheelFolder!, name)),
  ];
  for (const link of links) hash.update(await assets.read(link).catch(() => 'missing'));
  return hash.digest('hex').slice(0, 16);
}

/** The modules and data files that scripts name. A file that merely lies beside a script, as a job's log may, is left out. */
async function filesNamedByScripts(format: Format, assets: AssetSource): Promise<string[]> {
  const sources = await Promise.all(
    nodesWithUserData(format).map(async (record) => {
      const entries = entriesOf(format, record);
      const path = script.linkedFile(entries);
      return { path, text: path ? await assets.read(path).then(fromUtf8, () => '') : script.inlineSource(entries) };
    }),
  );
  const { files } = await new ScriptFiles(assets).gather(sources.filter(({ text }) => text));
  const named = new Set<string>();
  const texts = new Set(sources.map(({ text }) => text));
  for (const text of texts) {
    for (const [link, content] of files) {
      const name = path.posix.basename(link.replace(/(\/__init__)?\.py$/, ''));
      if (!text.includes(name)) continue;
      named.add(link);
      if (link.endsWith('.py')) texts.add(fromUtf8(content));
    }
  }
  return [...named];
}
