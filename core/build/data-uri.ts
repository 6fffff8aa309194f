import { UserError } from '../errors';

export function readDataUri(uri: string): { bytes: Uint8Array<ArrayBuffer>; type: string } {
  const comma = uri.indexOf(',');
  const head = uri.slice('data:'.length, comma);
  const type = head.split(';')[0]!;
  if (comma < 0) throw new UserError('An embedded file is damaged.');
  const body = uri.slice(comma + 1);
  if (!head.endsWith(';base64')) return { type, bytes: new TextEncoder().encode(decodeURIComponent(body)) };
  const binary = atob(body);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return { type, bytes };
}
