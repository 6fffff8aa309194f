import type { FromPlayer, RuntimeFile, ToPlayer } from '../core/runtime/context/protocol';

// A worker's own requests for the extension's files can hang, so the page fetches them.
export type FromWorker = FromPlayer | { type: 'file'; name: RuntimeFile };
export type ToWorker = ToPlayer | { type: 'file'; name: RuntimeFile; content: Blob };
