import { UserError } from '../../core/errors';
import { BUILD_THE_LEVEL, type AssetSource } from '../../core/model/files/assets';
import { serveAssets } from '../../core/model/files/remote-assets';
import type { FromImporter, ToImporter } from '../../protocol/importer';

/** Not inside `new Worker`, where a bundler would bundle the worker again. */
const IMPORTER = new URL('../packed/importer.js', import.meta.url);

/** It lasts for as long as models are waiting. */
let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** A linked model as self-contained Object JSON. */
export function importModel(path: string, assets: AssetSource): Promise<Uint8Array> {
  const result = queue.then(() => convert(path, assets));
  const endIfIdle = (): void => void (queue === turn && endWorker());
  const turn: Promise<void> = (queue = result.then(endIfIdle, endIfIdle));
  return result;
}

function endWorker(): void {
  worker?.terminate();
  worker = undefined;
}

function convert(path: string, assets: AssetSource): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const fail = (): void => {
      endWorker();
      const remedy = globalThis.SCENEWRIGHT_RUNTIME_HINT ?? `Serve that file from this host, or ${BUILD_THE_LEVEL}`;
      reject(new UserError(`It must be converted, and ${IMPORTER.href} could not be run. ${remedy}`));
    };
    try {
      worker ??= new Worker(IMPORTER, { type: 'module' });
    } catch {
      return fail();
    }
    const send = (message: ToImporter): void => worker?.postMessage(message);
    const answer = serveAssets(
      () => assets,
      (packet) => send({ packet }),
    );
    worker.onerror = fail;
    worker.onmessage = ({ data }: MessageEvent<FromImporter>) => {
      if ('packet' in data) answer(data.packet).catch(reject);
      else if ('bytes' in data) resolve(data.bytes);
      else reject(new UserError(data.problem));
    };
    send({ path });
  });
}
