import { printParseErrorCode, visit } from 'jsonc-parser';
import { messageOf } from '../errors';
import { fromUtf8 } from './bytes';
import { decodeFile, type Decoded, type Encoding } from './encoding';
import { parseJson } from './exact-numbers';
import type { Json } from './json';
import { MAX_FILE_BYTES, MAX_FILE_MEGABYTES } from './limits';
import { UnreadableError } from './unreadable';

const MAX_POINTER_BYTES = 1024;

/** What git stores in place of a file that is in Git LFS. Two of them that git has merged as text are none. */
export function isLfsPointer(bytes: Uint8Array): boolean {
  return bytes.length < MAX_POINTER_BYTES && /^version https:\/\/git-lfs(?![^]*\n<{7})/.test(fromUtf8(bytes));
}

export interface ParsedFile {
  value: Json;
  utf8: Uint8Array;
  encoding: Encoding;
  /** In bytes, as the file is encoded. */
  size: number;
}

const EXCERPT_RADIUS = 48;
const ZIP_SIGNATURE = [0x50, 0x4b, 3, 4];
const NOT_TEXT = 'This is a zip archive, and only JSON will do here. If it is a .tpz, save it as a .scene.json first.';

const REMEDIES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'This is not JSON. Text needs double quotes, and numbers must be finite.',
  InvalidNumberFormat: 'This number is malformed.',
  UnexpectedEndOfNumber: 'This number is incomplete.',
  PropertyNameExpected: 'A key in double quotes is expected here.',
  ValueExpected: 'A value is expected here.',
  ColonExpected: 'A colon is missing here.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing brace is missing here.',
  CloseBracketExpected: 'A closing bracket is missing here.',
  EndOfFileExpected: 'Text follows the end of the document. Remove it.',
  InvalidCommentToken: 'JSON has no comments. Remove this one.',
  UnexpectedEndOfString: 'This string has no closing quote.',
  InvalidUnicode: 'A \\u escape in this string needs four hexadecimal digits.',
  InvalidEscapeCharacter: 'This string has a stray backslash. Write \\\\ for one backslash.',
  InvalidCharacter: 'This string holds a raw tab or control character. Write it as an escape, such as \\t.',
};

export function parseFile(bytes: Uint8Array): ParsedFile {
  if (ZIP_SIGNATURE.every((byte, i) => bytes[i] === byte)) throw new UnreadableError('broken', NOT_TEXT);
  if (isLfsPointer(bytes))
    throw new UnreadableError('broken', 'This is a Git LFS pointer. Run "git lfs pull" to get the real file.');
  if (bytes.length > MAX_FILE_BYTES) {
    throw new UnreadableError(
      'broken',
      `The file is over ${MAX_FILE_MEGABYTES} MB. Split the scene into smaller ones.`,
    );
  }
  let decoded: Decoded;
  try {
    decoded = decodeFile(bytes);
  } catch (error) {
    throw new UnreadableError('broken', messageOf(error));
  }
  try {
    const { text, utf8, encoding } = decoded;
    return { value: parseJson(text), utf8, encoding, size: bytes.length };
  } catch (error) {
    throw explain(decoded.text, messageOf(error));
  }
}

function explain(text: string, engineMessage: string): UnreadableError {
  if (!text.trim()) return new UnreadableError('empty', 'The file is empty.');
  const marker = text.search(/^<{7}( |\r?$)/m);
  if (marker >= 0) return errorAt(text, marker, 'The file holds merge conflict markers. Resolve the conflict first.');

  try {
    visit(
      text,
      {
        onError(code, offset) {
          throw firstError(text, printParseErrorCode(code), offset);
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof UnreadableError) return error;
  }
  return errorAt(text, Number(/position (\d+)/.exec(engineMessage)?.[1] ?? 0), 'This is not valid JSON.');
}

function firstError(text: string, code: ReturnType<typeof printParseErrorCode>, offset: number): UnreadableError {
  const before = text.slice(0, offset).trimEnd();
  if (offset >= text.length) return errorAt(text, before.length, 'The file ends too early. It may have been cut off.');
  if (before.endsWith(',') && ']}'.includes(text.charAt(offset))) {
    return errorAt(text, before.length - 1, 'JSON allows no comma after the last item. Remove it.');
  }
  if (text.startsWith('```', offset)) return errorAt(text, offset, 'This is a Markdown code fence. Remove it.');
  const [invisible] = /^[^\P{C}\t\r\n]|^[^\P{Z} ]/u.exec(text.slice(offset, offset + 2)) ?? [];
  if (invisible) {
    const number = invisible.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
    return errorAt(text, offset, `There is an invisible character here, U+${number}. Remove it.`);
  }
  return errorAt(text, offset, REMEDIES[code] ?? 'This is not valid JSON.');
}

function errorAt(text: string, offset: number, message: string): UnreadableError {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  const start = lines.at(-1) ?? '';
  const rest = text.slice(offset, offset + EXCERPT_RADIUS).replace(/[\r\n][^]*/, '');
  const position = { line: lines.length, column: start.length + 1 };
  return new UnreadableError('broken', message, position, [start.slice(-EXCERPT_RADIUS).trimStart(), rest]);
}
