import type { PyodideAPI } from 'pyodide';
import { getOrInsert } from '../../../core/collections';
import { decodeFile } from '../../../core/document/encoding';
import { messageOf } from '../../../core/errors';
import { defineFeature } from '../../../core/facet';
import { script } from '../../../core/model/components/script';
import { scriptFolderOf } from '../../../core/model/nodes/instances';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import { PythonHost } from '../../../core/runtime/python/python-host';
import type { ScriptSource } from '../../../core/runtime/python/script-files';

interface Source extends ScriptSource {
  node: number;
  label: string;
  fields: Record<string, string>;
}

async function startScripts(
  play: PlayContext,
  { python }: { python: PyodideAPI },
  earlier: readonly System[],
): Promise<System | undefined> {
  const actors = play.actorsWith(script);
  const host = new PythonHost(python, play, 'script', earlier);
  const sources = await readSources(actors, play, host);
  await host.connect(sources);
  const { runner } = host;
  return {
    start() {
      host.call(() => runner.load(JSON.stringify(sources)));
      host.call(runner.start);
    },
    beforeStep: () => host.call(runner.fixed_update),
    afterStep: () => host.callsAfterSteps && host.call(runner.after_step),
    update: () => host.call(runner.update),
    stop() {
      host.call(runner.stop);
      host.sendWrittenFiles();
    },
    stats: () => ({ scripts: actors.length }),
  };
}

async function readSources(actors: Actor[], { services }: PlayContext, host: PythonHost): Promise<Source[]> {
  const sources: Source[] = [];
  const files = new Map<string, Promise<string>>();
  const read = (path: string) =>
    getOrInsert(files, path, async () => decodeFile(await services.assets.read(path)).text);
  for (const actor of actors) {
    const { entries, index, label } = actor;
    const path = script.linkedFile(entries);
    try {
      const text = path ? await read(path) : script.inlineSource(entries);
      sources.push({
        node: index,
        label,
        path,
        text,
        folder: scriptFolderOf(actor.node!),
        fields: Object.fromEntries(script.storedFields(entries)),
      });
    } catch (error) {
      host.fail(actor, `could not be loaded. ${messageOf(error)} Restore the file or choose another.`);
    }
  }
  return sources;
}

export default defineFeature(
  defineSystem({
    name: 'scripts',
    after: ['*'],
    component: script,
    needs: { python: ({ services }) => services.python() },
    create: startScripts,
  }),
);
