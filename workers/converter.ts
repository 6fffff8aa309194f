// The thread that runs one import, export, check or comparison.
import { parentPort, workerData } from 'node:worker_threads';
import { toUtf8 } from '../core/document/bytes';
import { UserError } from '../core/errors';
import { documentReaderFor } from '../core/io/import/document-readers';
import { Warnings, type ConvertServices } from '../core/io/import/services';
import { extensionOf } from '../core/model/files/asset-kinds';
import { remoteAssets } from '../core/model/files/remote-assets';
import { kindOf } from '../core/model/formats/kind';
import { codecs } from '../core/node/codecs';
import type { Job, WorkerMessage } from '../core/node/converter';
import type { Packet } from '../core/rpc';
import '../registry/io';
import { resolveObjectURL } from 'node:buffer';
import { format } from 'node:util';
import { hookLoaders } from '../core/io/import/loader-hooks';

const port = parentPort!;
const send = (message: WorkerMessage): void => port.postMessage(message);

// The port keeps the thread alive only while an answer is due, so a loader that waits for itself ends and does not hang.
let unanswered = 0;
const assets = remoteAssets((packet) => {
  if (!unanswered++) port.ref();
  send({ kind: 'asset', packet });
});
port.on('message', (packet: Packet) => {
  if (!--unanswered) port.unref();
  void assets.receive(packet);
});
port.unref();

const warnings = new Warnings();
const services: ConvertServices = {
  assets,
  codecs,
  warn: (message) => warnings.add(message),
  progress: (message) => send({ kind: 'progress', message }),
};

/**
 * Lends three.js's loaders the little of a browser that they need. It changes globals, so it is only for a thread that
 * does nothing else.
 */
function standInForBrowser(warn: (message: string) => void): void {
  Object.defineProperty(globalThis, 'self', { value: globalThis });
  hookLoaders((url) => resolveObjectURL(url) as Blob | undefined, format, warn);
}

async function run(job: Job): Promise<unknown> {
  if (job.kind === 'check' || job.kind === 'mark') {
    const { openFile } = await import('../core/model/formats/open');
    if (job.kind === 'check') {
      const [{ checkExpanded }, { ExpandedFile }] = await Promise.all([
        import('../core/prefabs/check'),
        import('../core/prefabs/expanded-file'),
      ]);
      return checkExpanded(await ExpandedFile.open(openFile(job.utf8), assets), job.schemas, assets);
    }
    const [{ diff }, { marksOf }] = await Promise.all([
      import('../core/compare/diff/diff'),
      import('../core/compare/diff/marks'),
    ]);
    return marksOf(diff(openFile(job.before).format, openFile(job.after, job.handles).format));
  }
  standInForBrowser(services.warn);
  if (job.kind === 'describe')
    return documentReaderFor(extensionOf(job.path))!.describe(job.path, job.options ?? {}, assets);
  if (job.kind === 'import') {
    const { importFile } = await import('../core/io/archive/import-file');
    const content = await importFile(job.path, { ...services, purpose: job.purpose }, job.options);
    return { bytes: toUtf8(JSON.stringify(content)), warnings: warnings.list() };
  }
  if (job.kind === 'level') {
    const { writeLevel } = await import('../core/node/level/write-level');
    return { ...(await writeLevel(job.file, job.settings, services)), warnings: warnings.list() };
  }
  if (job.source.asScene && kindOf(job.source.file) === 'scene') {
    const { bakeScene } = await import('../core/io/export/bake/bake-scene');
    return { bytes: await bakeScene(job.source, services), warnings: warnings.list() };
  }
  if (job.source.asScene) {
    const { worldToScene } = await import('../core/io/export/export-scene');
    return { bytes: await worldToScene(job.source, services), warnings: warnings.list() };
  }
  const { documentToGlb } = await import('../core/io/export/export-glb');
  return { bytes: await documentToGlb(job.source, services), warnings: warnings.list() };
}

try {
  send({ kind: 'done', result: await run(workerData as Job) });
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  send({ kind: 'refused', message: error.message });
}
