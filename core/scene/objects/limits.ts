// A model's header can declare far more than its file holds, so each reader counts before it unpacks.
import { UserError } from '../../errors';

/** Written with spaces, more would make a scene that cannot be opened. */
export const MAX_MODEL_CHARACTERS = 350e6;
/** Coordinates, indices, instance matrices and keyframes. On its way into a scene, each takes about 50 bytes. */
const MAX_IMPORTED_NUMBERS = 60e6;
/** A linked glTF stays in typed arrays. */
export const MAX_LINKED_NUMBERS = 100e6;
const MAX_MODEL_NODES = 500_000;
const MAX_IMAGE_SIDE = 16_384;
/** The run-length codings of TGA and Radiance HDR hold no more pixels in a byte. */
const MAX_RUN_PIXELS_PER_BYTE = 64;

export const TOO_LARGE = 'It is too large to embed in a scene. Simplify it, or split it.';

const spelled = (count: number): string => Math.ceil(count).toLocaleString('en-US');

function requireAtMost(count: number, max: number, what: string): void {
  if (count <= max) return;
  throw new UserError(
    `It is too large: it unpacks to at least ${spelled(count)} ${what}, and the limit is ${spelled(max)}. Simplify it, or split it.`,
  );
}

export const requireNumberCount = (count: number, max = MAX_IMPORTED_NUMBERS): void =>
  requireAtMost(count, max, 'numbers');

export const requireNodeCount = (count: number): void => requireAtMost(count, MAX_MODEL_NODES, 'nodes');

/** @param runLengthBytes The length of a file that is at best run-length coded. */
export function requireImageSize(width: number, height: number, runLengthBytes = Infinity): void {
  const size = `${width} × ${height} pixels`;
  if (width * height > MAX_IMAGE_SIDE ** 2)
    throw new UserError(`It has ${size}, and the limit is ${MAX_IMAGE_SIDE} × ${MAX_IMAGE_SIDE}. Scale it down.`);
  if (width * height > runLengthBytes * MAX_RUN_PIXELS_PER_BYTE)
    throw new UserError(`It is too short for its ${size}. Copy or export it again.`);
}

export function requirePngSize(bytes: Uint8Array): void {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length >= 24 && String.fromCharCode(...bytes.subarray(12, 16)) === 'IHDR')
    requireImageSize(header.getUint32(16), header.getUint32(20));
}
