// Between a user's page and the worker that converts the models of an unbuilt level, one at a time.
import type { Packet } from '../core/rpc';

export type ToImporter = { packet: Packet } | { path: string };

export type FromImporter = { packet: Packet } | { bytes: Uint8Array } | { problem: string };
