const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);
export const fromUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Node's `Buffer.compare` is ten times as fast as a loop. Browsers have no `Buffer`. */
const native = (globalThis as { Buffer?: { compare(a: Uint8Array, b: Uint8Array): number } }).Buffer;

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  if (native) return native.compare(a, b) === 0;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export const lengthOf = (pieces: readonly Uint8Array[]): number => pieces.reduce((sum, { length }) => sum + length, 0);

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(lengthOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    joined.set(piece, at);
    at += piece.length;
  }
  return joined;
}

const STEP_BYTES = 2 ** 21;

/** Passes the bytes to `use` in chunks of 2 MB, and yields to the event loop between chunks. */
export async function inSteps(
  pieces: readonly Uint8Array[],
  use: (bytes: Uint8Array) => void,
  signal?: AbortSignal,
): Promise<void> {
  let sincePause = 0;
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at += STEP_BYTES) {
      if (sincePause >= STEP_BYTES) {
        await new Promise((resolve) => setTimeout(resolve));
        signal?.throwIfAborted();
        sincePause = 0;
      }
      const step = piece.subarray(at, at + STEP_BYTES);
      use(step);
      sincePause += step.length;
    }
  }
}

/** `joinBytes` without blocking the thread, which that does for most of a second at 100 MB. */
export async function joinInSteps(
  pieces: readonly Uint8Array[],
  signal?: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  const joined = new Uint8Array(lengthOf(pieces));
  let at = 0;
  await inSteps(pieces, (step) => (joined.set(step, at), (at += step.length)), signal);
  return joined;
}

/**
 * A plain array that owns its whole buffer. Message channels turn a Node `Buffer` into a JSON object,
 * and send the entire buffer behind a view.
 */
export function portableBytes(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const { buffer } = bytes;
  return buffer instanceof ArrayBuffer && buffer.byteLength === bytes.length
    ? new Uint8Array(buffer)
    : new Uint8Array(bytes);
}
