import { resolveObjectURL } from 'node:buffer';
import { format } from 'node:util';
import { hookLoaders } from '../io/import/loader-hooks';

/**
 * Lends three.js's loaders the little of a browser that they need. It changes globals, so it is only for a thread that
 * does nothing else.
 */
export function standInForBrowser(warn: (message: string) => void): void {
  Object.defineProperty(globalThis, 'self', { value: globalThis });
  hookLoaders((url) => resolveObjectURL(url) as Blob | undefined, format, warn);
}
