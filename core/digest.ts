// Hashes and uuids that follow from content. Files store them, so no result may change.

const DIGEST_LANES = [0x01000193, 0x5bd1e995];
const UUID_LANES = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];

/** 8 hex digits. */
function hashOf(text: string, multiplier: number, hash: number): string {
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), multiplier);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** 16 hex digits that tell texts apart by accident, but not against an attacker. Web Crypto's digests cannot be had without waiting. */
export const digestOf = (text: string): string => DIGEST_LANES.map((lane) => hashOf(text, lane, text.length)).join('');

/** The same text always gives the same uuid. Unlike `uuidFrom` it is synchronous, so it can run inside an edit. */
export function stableUuid(text: string): string {
  // Three extra rounds mix the last characters into all the bits.
  const words = UUID_LANES.map((lane) => hashOf(`${text}\0\0\0`, lane, lane));
  return words.join('').replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12})$/, '$1-$2-8$3-a$4-$5');
}

/** A version 8 uuid, the kind that is left to an application, from the SHA-256 of `bytes`. */
export async function uuidFrom(bytes: Uint8Array): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>));
  const hex = Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
}
