import { UserError } from '../../errors';

const BASE64_CHUNK_BYTES = 3 * 8192;

export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += BASE64_CHUNK_BYTES) {
    pieces.push(
      btoa(String.fromCharCode.apply(null, bytes.subarray(at, at + BASE64_CHUNK_BYTES) as unknown as number[])),
    );
  }
  return pieces.join('');
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export const dataUriOf = ({ bytes, type }: { bytes: Uint8Array; type: string }): string =>
  `data:${type};base64,${toBase64(bytes)}`;

export function readDataUri(uri: string): { bytes: Uint8Array<ArrayBuffer>; type: string } {
  const comma = uri.indexOf(',');
  const head = uri.slice('data:'.length, comma);
  const type = head.split(';')[0]!;
  if (comma < 0) throw new UserError('An embedded file is damaged.');
  const body = uri.slice(comma + 1);
  return {
    type,
    bytes: head.endsWith(';base64') ? fromBase64(body) : new TextEncoder().encode(decodeURIComponent(body)),
  };
}
