import { signal } from '@preact/signals';
import { remoteAssets } from '../../../core/model/files/remote-assets';
import { connect } from '../../../core/rpc';
import type { Choice, FromView, HostCalls } from '../../../protocol/editor';
import type { FromReview } from '../../../protocol/review';
import { workerSpawner } from '../../../viewer/spawn-worker';

type Memory = Record<string, object | undefined>;

const api = acquireVsCodeApi<Memory>();

export function post(message: FromView | FromReview): void {
  api.postMessage(message);
}

/** The files that the document links to. */
export const assets = remoteAssets((packet) => post({ type: 'asset', packet }));

export const connection = connect<HostCalls>((packet) => post({ type: 'call', packet }));

/** Resolves with nothing if the call fails. The host has then told the user why. */
export const call: typeof connection.remote.$callOptional = connection.remote.$call;

/**
 * Shows VS Code's file dialog.
 * @returns The path by which the document refers to the file, and `assets` reads it. Nothing if the user cancels.
 */
export function pickFile(title: string, kind: string, extensions: readonly string[]): Promise<string | undefined> {
  return call('pickFile', title, kind, extensions);
}

/** Shows a Quick Pick, and resolves with nothing on Cancel. */
export async function choose<T extends Choice>(question: string, choices: readonly T[]): Promise<T | undefined> {
  const shown = choices.map(({ label, description, section }) => ({ label, description, section }));
  return choices[(await call('choose', question, shown)) ?? -1];
}

/** Asks only if a command's argument has not named the choice already. */
export async function chooseOne<T extends Choice & { id: string }>(
  question: string,
  choices: readonly T[],
  id: unknown,
) {
  return choices.find((choice) => choice.id === id) ?? choose(question, choices);
}

/** The tab's saved state. It survives a reload of the window, and the host passes it to the tab that Save As opens. */
export const memory = signal(
  api.getState() ?? (JSON.parse(decodeURIComponent(document.body.dataset.memory ?? '{}')) as Memory),
);

export function recall<T extends object>(key: string): Partial<T> {
  return memory.peek()[key] ?? {};
}

export function remember(key: string, value: object): void {
  api.setState((memory.value = { ...memory.peek(), [key]: value }));
}

/** The address of the extension's dist/ folder. */
export const DIST = document.body.dataset.dist!;

export const spawnWorker = workerSpawner(DIST, assets);
