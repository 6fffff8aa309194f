import { RemoteAssets } from '../core/assets';
import type { FromView } from '../core/protocol';

const api = acquireVsCodeApi<Record<string, unknown>>();

export function post(message: FromView): void {
  api.postMessage(message);
}

/** The files that the document links to. */
export const assets = new RemoteAssets((request) => post({ type: 'asset', request }));

const awaitedFiles: ((link: string | undefined) => void)[] = [];

/**
 * Shows VS Code's file dialog.
 * @returns The path by which the document refers to the file, and `assets` reads it. Nothing if the user cancels.
 */
export function pickFile(title: string, kind: string, extensions: readonly string[]): Promise<string | undefined> {
  post({ type: 'pickFile', title, kind, extensions });
  return new Promise((resolve) => awaitedFiles.push(resolve));
}

export const receivePickedFile = (link: string | undefined): void => awaitedFiles.shift()?.(link);

/** What this tab stored before the window was last reloaded. */
export function recall<T extends object>(key: string): Partial<T> {
  return api.getState()?.[key] ?? {};
}

export function remember(key: string, value: object): void {
  api.setState({ ...api.getState(), [key]: value });
}

/** One of the extension's large files, which the build compresses. */
export async function fetchPacked(name: string): Promise<Blob> {
  const response = await fetch(`${document.body.dataset.dist}/packed/${name}.gz`);
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status}). Reinstall Scenewright.`);
  return new Response(response.body!.pipeThrough(new DecompressionStream('gzip'))).blob();
}
