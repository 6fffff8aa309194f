import urls from 'scenewright:runtime-files';
import { getOrInsert } from '../../core/collections';
import { messageOf, UserError } from '../../core/errors';
import type { RuntimeFile } from '../../core/runtime/context/protocol';

/** Never contacted. It tells Pyodide's requests for its own files from any other. */
export const RUNTIME_LOCATION = 'https://runtime.invalid/';

/** All of a page's levels share them. A browser may keep a blob on disk. */
const files = new Map<string, Promise<Blob>>();

async function download(name: string, onBytes?: (count: number) => void): Promise<Blob> {
  const url = urls[name]!;
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform(part, output) {
        onBytes?.(part.length);
        output.enqueue(part);
      },
    });
    return await new Response(response.body!.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip'))).blob();
  } catch (error) {
    files.delete(name);
    const problem = `Play needs ${url.href}, which could not be loaded: ${messageOf(error)}.`;
    throw new UserError([problem, globalThis.SCENEWRIGHT_RUNTIME_HINT].join(' ').trim());
  }
}

/** @param onBytes Told of each part as it arrives, if this call starts the download. */
export const blobOf = (name: string, onBytes?: (count: number) => void): Promise<Blob> =>
  getOrInsert(files, name, () => download(name, onBytes));

export const runtimeFile = async (name: RuntimeFile): Promise<Uint8Array> =>
  new Uint8Array(await (await blobOf(name)).arrayBuffer());

/** Pyodide waits forever for a file that fails, so all of its files are fetched first. */
export async function prefetchPython(): Promise<void> {
  const names: RuntimeFile[] = ['pyodide.asm.wasm', 'pyodide-lock.json', 'python_stdlib.zip', 'python.snapshot'];
  await Promise.all(names.map((name) => blobOf(name)));
}

/** The build gives this to Pyodide in place of the page's `fetch`. */
export async function fetchForPython(resource: string | URL): Promise<Response> {
  const name = String(resource).replace(RUNTIME_LOCATION, '');
  if (!Object.hasOwn(urls, name)) throw new TypeError('Play has no network.');
  const type = name.endsWith('.wasm') ? 'application/wasm' : 'application/octet-stream';
  return new Response(await blobOf(name), { headers: { 'content-type': type } });
}
