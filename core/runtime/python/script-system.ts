import { script } from '../../model/components/script';
import { decodeFile } from '../../document/encoding';
import { messageOf } from '../../errors';
import type { SessionFactory } from '../context/system';
import type { Actor, Stage } from '../context/play-context';
import { PythonHost } from './python-host';

interface Source {
  node: number;
  label: string;
  /** Absent for inline source. */
  path?: string;
  text: string;
  fields: Record<string, string>;
}

export const startScripts: SessionFactory = async (stage, earlier) => {
  const actors = stage.actors.filter(({ entries }) => script.isOn(entries));
  if (!actors.length) return undefined;
  const host = new PythonHost(await stage.services.python(), stage, 'script', earlier);
  const sources = await readSources(actors, stage, host);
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
    tally: () => ({ scripts: actors.length }),
  };
};

async function readSources(actors: Actor[], { services }: Stage, host: PythonHost): Promise<Source[]> {
  const sources: Source[] = [];
  const files = new Map<string, Promise<string>>();
  for (const actor of actors) {
    const { entries, index, label } = actor;
    const path = script.linkedFile(entries);
    if (path && !files.has(path))
      files.set(
        path,
        services.assets.read(path).then((bytes) => decodeFile(bytes).text),
      );
    try {
      const text = path ? await files.get(path)! : script.inlineSource(entries);
      sources.push({ node: index, label, path, text, fields: Object.fromEntries(script.storedFields(entries)) });
    } catch (error) {
      host.fail(actor, `could not be loaded. ${messageOf(error)} Restore the file or choose another.`);
    }
  }
  return sources;
}
