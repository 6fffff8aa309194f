import { UserError } from '../errors';
import { fromUtf8, joinBytes, toUtf8 } from './bytes';

export interface Encoding {
  charset: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  mark: readonly number[];
}

/** A file's content as UTF-8 with no byte order mark, and what it takes to get the file's own bytes back. */
export interface Decoded {
  encoding: Encoding;
  utf8: Uint8Array;
  text: string;
}

const MARKED: readonly Encoding[] = [
  { charset: 'utf-8', mark: [0xef, 0xbb, 0xbf] },
  { charset: 'utf-16le', mark: [0xff, 0xfe] },
  { charset: 'utf-16be', mark: [0xfe, 0xff] },
];

// Our own table, because some Node versions decode windows-1252 as Latin-1.
const WINDOWS_1252 = Array.from({ length: 256 }, (_, byte) =>
  byte >= 0x80 && byte < 0xa0
    ? '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ'.charAt(byte - 0x80)
    : String.fromCharCode(byte),
).join('');

export function decodeFile(bytes: Uint8Array): Decoded {
  const encoding = sniff(bytes);
  const body = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length).subarray(encoding.mark.length);
  if (encoding.charset === 'utf-8') {
    const text = decodeStrictly('utf-8', body);
    if (text !== undefined) return { encoding, utf8: body, text };
    return transcoded({ ...encoding, charset: 'windows-1252' }, decodeWindows1252(body));
  }
  const text = decodeStrictly(encoding.charset, body);
  if (text === undefined || text.startsWith('\0') || text[1] === '\0') {
    throw new UserError('The text encoding is damaged or not supported. Save the file as UTF-8 or UTF-16.');
  }
  return transcoded(encoding, text);
}

/** The inverse of `decodeFile`, for JSON text. */
export function encodeFile(utf8: Uint8Array, { charset, mark }: Encoding): Uint8Array {
  let body = utf8;
  if (charset === 'windows-1252') body = encodeWindows1252(fromUtf8(utf8));
  else if (charset !== 'utf-8') body = encodeUtf16(fromUtf8(utf8), charset === 'utf-16le');
  return mark.length ? joinBytes([Uint8Array.from(mark), body]) : body;
}

export function escapeJsonUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function sniff(bytes: Uint8Array): Encoding {
  const marked = MARKED.find(({ mark }) => mark.every((byte, i) => bytes[i] === byte));
  if (marked) return marked;
  // JSON starts with an ASCII character, so a zero beside it gives UTF-16 away.
  return { charset: bytes[0] === 0 ? 'utf-16be' : bytes[1] === 0 ? 'utf-16le' : 'utf-8', mark: [] };
}

function transcoded(encoding: Encoding, text: string): Decoded {
  return { encoding, text, utf8: toUtf8(text) };
}

function decodeStrictly(charset: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(charset, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function encodeUtf16(text: string, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let i = 0; i < text.length; i++) view.setUint16(i * 2, text.charCodeAt(i), littleEndian);
  return new Uint8Array(view.buffer);
}

function decodeWindows1252(bytes: Uint8Array): string {
  const units = new Uint16Array(bytes).map((byte) => WINDOWS_1252.charCodeAt(byte));
  return new TextDecoder('utf-16le').decode(units);
}

function encodeWindows1252(text: string): Uint8Array {
  // Outside ASCII, JSON text is always inside a string, where an escape can stand for any character.
  const narrow = text.replace(/[\u0080-\uffff]/g, (unit) => {
    const byte = WINDOWS_1252.indexOf(unit);
    return byte < 0 ? escapeJsonUnit(unit) : String.fromCharCode(byte);
  });
  return new Uint8Array(narrow.length).map((_, i) => narrow.charCodeAt(i));
}
