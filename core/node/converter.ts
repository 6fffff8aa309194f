// The caller's side of import, export and other long work. It is bundled into the extension host, so it loads no converter itself.
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Mark } from '../compare/diff/marks';
import { fromUtf8, joinInSteps, lengthOf, toUtf8 } from '../document/bytes';
import { stringifyExact, withExactNumbers } from '../document/exact-numbers';
import type { JsonObject } from '../document/json';
import { VALUES_TOO_DEEP } from '../document/limits';
import type { Handle } from '../document/record-tree';
import { UserError } from '../errors';
import type { ExportSource } from '../io/export/export-glb';
import type { ImportOptions } from '../io/import/document-readers';
import type { LevelSettings } from '../io/level-steps';
import type { Problem } from '../model/check/problem';
import type { Schemas } from '../model/check/schema-errors';
import type { AssetSource } from '../model/files/assets';
import { serveAssets } from '../model/files/remote-assets';
import { kindOf } from '../model/formats/kind';
import type { OpenFile } from '../model/formats/open';
import type { Packet } from '../rpc';
import { codeOf } from './atomic-write';

export interface ConvertOptions {
  /** Stays on the caller's thread. For an export, paths start at the document's folder. */
  assets: AssetSource;
  /** The folder of the built files. */
  dist: string;
  /** Stops the work at once. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(message: string): void;
  importing?: ImportOptions;
  /** The model is drawn for a link to it. */
  purpose?: 'link';
}

export interface Imported {
  /** A three.js Object document, whose `object` is one Group. */
  content: JsonObject;
  warnings: string[];
  /** Of its text without white space, in bytes. */
  size: number;
}

export interface Exported {
  bytes: Uint8Array;
  warnings: string[];
}

export type Job =
  | { kind: 'import'; path: string; options?: ImportOptions; purpose?: 'link' }
  | { kind: 'describe'; path: string; options?: ImportOptions }
  | { kind: 'export'; source: ExportSource }
  | { kind: 'level'; file: JsonObject; settings: LevelSettings }
  | { kind: 'check'; utf8: Uint8Array; schemas: Schemas }
  | { kind: 'mark'; before: Uint8Array; after: Uint8Array; handles: Handle[] };

export type WorkerMessage =
  | { kind: 'asset'; packet: Packet }
  | { kind: 'progress'; message: string }
  | { kind: 'done'; result: unknown }
  | { kind: 'refused'; message: string };

const HEAP_MEGABYTES = 4096;
/** Up to here, checking or comparing a file takes less time than starting a thread. */
const [MAX_RECORDS, MAX_BYTES] = [2000, 4e6];

/** @throws UserError that names the file, if it is not a model that can be read. */
export async function importModel(path: string, options: ConvertOptions): Promise<Imported> {
  const job: Job = { kind: 'import', path, options: options.importing, purpose: options.purpose };
  // As text, because a structured clone boxes each number, which triples the memory of a model.
  const { bytes, warnings } = await convert<Exported>(job, path, options);
  return { content: JSON.parse(fromUtf8(bytes)) as JsonObject, warnings, size: bytes.length };
}

/** Lets whoever reads through `assets` draw a linked model of any format that can be imported. */
export function withModelConverter(assets: AssetSource, dist: string): AssetSource {
  return {
    ...assets,
    readModel: async (path) =>
      toUtf8(stringifyExact((await importModel(path, { assets, dist, purpose: 'link' })).content)),
  };
}

/** What the file's `DocumentReader` tells of it, without reading its parts. */
export function describeModel<T>(path: string, options: ConvertOptions): Promise<T> {
  return convert({ kind: 'describe', path, options: options.importing }, path, options);
}

export function exportGlb(source: ExportSource, options: ConvertOptions): Promise<Exported> {
  // A baked scene keeps the digits of numbers that a double cannot hold, which posting would round.
  const isBaked = source.asScene && kindOf(source.file) === 'scene';
  const file = isBaked ? withExactNumbers(source.file) : source.file;
  return convert({ kind: 'export', source: { ...source, file } }, 'The scene', options);
}

/** Whether work on the whole of a file belongs on a thread, where it stalls nothing. */
export function isLarge({ format, document }: OpenFile): boolean {
  return format.tree.size > MAX_RECORDS || lengthOf(document.utf8Pieces()) > MAX_BYTES;
}

/** As `checkFile`. */
export async function checkOnThread(file: OpenFile, schemas: Schemas, options: ConvertOptions): Promise<Problem[]> {
  const utf8 = await joinInSteps(file.document.utf8Pieces(), options.signal);
  return convert({ kind: 'check', utf8, schemas }, 'The scene', options, [utf8.buffer]);
}

/** As `marksOf`, for the changes since the bytes of another version. */
export async function markOnThread(
  old: Uint8Array,
  file: OpenFile,
  options: ConvertOptions,
): Promise<Map<Handle, Mark>> {
  const [pieces, handles] = [file.document.utf8Pieces(), file.format.tree.handles()];
  const [before, after] = [await joinInSteps([old], options.signal), await joinInSteps(pieces, options.signal)];
  return convert({ kind: 'mark', before, after, handles }, 'The scene', options, [before.buffer, after.buffer]);
}

/**
 * Each job has a thread of its own, so ending the thread cancels it and frees all that it held.
 * @param transferList The buffers in the job that the thread may take, and need not copy.
 */
export async function convert<T>(
  job: Job,
  subject: string,
  options: ConvertOptions,
  transferList: ArrayBuffer[] = [],
): Promise<T> {
  const { assets, dist, signal } = options;
  signal?.throwIfAborted();
  const worker = startWorker(dist, job, transferList);
  const answerAsset = serveAssets(
    () => assets,
    (packet) => worker.postMessage(packet),
  );
  let cancel = (): void => {};
  try {
    return await new Promise<T>((resolve, reject) => {
      cancel = () => reject(signal?.reason as Error);
      signal?.addEventListener('abort', cancel);
      worker.on('message', (message: WorkerMessage) => {
        if (signal?.aborted) return;
        if (message.kind === 'done') resolve(message.result as T);
        else if (message.kind === 'refused') reject(new UserError(message.message));
        else if (message.kind === 'progress') options.onProgress?.(message.message);
        else answerAsset(message.packet).catch(reject);
      });
      worker.on('error', (error) => {
        const isTooLarge = codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY';
        reject(isTooLarge ? new UserError(`${subject} is too large to convert. Split it into smaller parts.`) : error);
      });
      worker.on('exit', () => reject(new UserError(`${subject} could not be converted. Its parts may form a loop.`)));
    });
  } finally {
    signal?.removeEventListener('abort', cancel);
    await worker.terminate();
  }
}

function startWorker(dist: string, job: Job, transferList: ArrayBuffer[]): Worker {
  try {
    return new Worker(path.resolve(dist, 'converter/worker.mjs'), {
      workerData: job,
      transferList,
      // The host's own flags, such as a debugger's port, are not for this thread.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
    });
  } catch (error) {
    throw error instanceof RangeError ? new UserError(VALUES_TOO_DEEP) : error;
  }
}
