// The entry of the worker that `spawn-worker.ts` starts.
import type { RuntimeFile } from '../core/runtime/context/protocol';
import { createPlayer } from '../core/runtime/player';
import type { FromWorker, ToWorker } from '../viewer/worker-messages';
import '../registry/runtime';

/** Never contacted. It only tells Pyodide's requests for its own files from any other. */
const RUNTIME_LOCATION = 'https://runtime.invalid/';

const post = (message: FromWorker): void => postMessage(message);
const files = new Map<RuntimeFile, Promise<Blob>>();
const awaited = new Map<RuntimeFile, (content: Blob) => void>();

function fileNamed(name: RuntimeFile): Promise<Blob> {
  if (!files.has(name)) {
    files.set(name, new Promise((resolve) => awaited.set(name, resolve)));
    post({ type: 'file', name });
  }
  return files.get(name)!;
}

self.fetch = async (resource) => {
  const url = resource instanceof Request ? resource.url : String(resource);
  if (!url.startsWith(RUNTIME_LOCATION)) throw new TypeError('Play has no network.');
  const name = url.slice(RUNTIME_LOCATION.length) as RuntimeFile;
  const type = name.endsWith('.wasm') ? 'application/wasm' : 'application/octet-stream';
  return new Response(await fileNamed(name), { headers: { 'content-type': type } });
};

const receive = createPlayer({
  post,
  runtimeLocation: RUNTIME_LOCATION,
  runtimeFile: async (name) => new Uint8Array(await (await fileNamed(name)).arrayBuffer()),
});

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'file') awaited.get(data.name)?.(data.content);
  else void receive(data);
};
