import { getOrInsert } from '../core/collections';
import { messageOf } from '../core/errors';
import type { AssetSource } from '../core/model/files/assets';
import { RUNTIME_FILES, type LogEntry } from '../core/runtime/context/protocol';
import { Supervisor } from '../core/runtime/supervisor';
import { fetchPacked } from './packed-files';
import type { FromWorker, ToWorker } from './worker-messages';

/** Starts a player in a worker of its own. */
export type SpawnWorker = (log: (entry: LogEntry) => void) => Promise<Supervisor>;

/** @param dist The address of the build's folder. @param assets The files that the document links to. */
export function workerSpawner(dist: string, assets: AssetSource): SpawnWorker {
  // Each file is fetched once, because in a remote workspace it crosses the network.
  const fetched = new Map<string, Promise<Blob>>();
  const packedFile = (name: string): Promise<Blob> =>
    getOrInsert(fetched, name, () => {
      const file = fetchPacked(dist, name);
      file.catch(() => fetched.delete(name));
      return file;
    });
  return async (log) => {
    // A webview may start a worker only from a blob.
    const url = URL.createObjectURL(new Blob([await packedFile('play-worker.js')], { type: 'text/javascript' }));
    const worker = new Worker(url, { type: 'module', name: 'Play' });
    const send = (message: ToWorker): void => worker.postMessage(message);
    const kill = (): void => {
      worker.terminate();
      URL.revokeObjectURL(url);
    };
    const supervisor = new Supervisor({ send, kill }, assets, log);
    worker.onerror = ({ message }) => supervisor.end(`The player failed. ${message || 'It could not be started.'}`);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.type !== 'file') return supervisor.receive(data);
      if (!RUNTIME_FILES.includes(data.name))
        return supervisor.end('The player asked for a file that it does not have.');
      packedFile(data.name).then(
        (content) => send({ ...data, content }),
        (error: unknown) => supervisor.end(messageOf(error)),
      );
    };
    return supervisor;
  };
}
