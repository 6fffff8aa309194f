import { MAX_FILE_BYTES } from '../../document/limits';
import { UserError } from '../../errors';
import { TOO_LARGE } from '../../scene/objects/limits';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** How C libraries print the result of dividing by zero. */
const NOT_FINITE = /^[+-]?(nan(\(\w*\))?|inf(inity)?|1\.#\w+)$/i;

/** A comma in a number that cannot be a thousands separator. */
const DECIMAL_COMMA = /[\s>][+-]?(0,\d+|\d+,(\d{1,2}|\d{4,}))(e[+-]?\d+)?(?![^\s<])/i;
const COMMA_IN_NUMBER = /(?<=[\s>][+-]?\d+),(?=\d+(e[+-]?\d+)?(?![^\s<]))/gi;

const NOT_UTF8 = 'It is not UTF-8 text. Save it as UTF-8.';

/** Drops a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(NOT_UTF8);
  }
}

/** The text of a model file as its parser needs it: with LF line ends and no padding at the end. */
export function textOf(bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw new UserError(TOO_LARGE);
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  // UTF-16 without a byte order mark can be valid UTF-8, with a NUL beside each letter.
  if (/^.?\0/s.test(text)) throw new UserError(NOT_UTF8);
  if (/^<{7}( |$)/m.test(text)) throw new UserError('It holds merge conflict markers. Resolve the conflict first.');
  // Some writers end a file with a NUL or with Ctrl+Z.
  let end = text.length;
  while (end && '\0\x1a'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** For formats that put spaces between numbers. Some exporters write the decimal comma of their user's language. */
export function numericTextOf(bytes: Uint8Array): string {
  const text = textOf(bytes);
  return text.includes(',') && DECIMAL_COMMA.test(text) ? text.replace(COMMA_IN_NUMBER, '.') : text;
}

/** Calls `visit` with the words of each line that has any, and puts the line's number in front of its errors. */
export function eachLine(text: string, visit: (words: string[], line: string) => void, firstLine = 1): void {
  for (const [i, raw] of text.split('\n').entries()) {
    const line = raw.replace(/[\u200b\ufeff]/g, '').trim();
    try {
      if (line) visit(line.split(/\s+/), line);
    } catch (error) {
      throw error instanceof UserError ? new UserError(`Line ${firstLine + i}: ${error.message}`) : error;
    }
  }
}

export const isNumber = (word: string | undefined): boolean => NUMBER.test(word ?? '');
export const isNotFinite = (word: string): boolean => NOT_FINITE.test(word);

/** The loaders read `1,500` as 1 and carry on, so numbers are checked before they see them. */
export function requireNumbers(words: readonly string[], minCount: number): void {
  const wrong = words.find((word) => !NUMBER.test(word));
  if (wrong !== undefined) {
    const remedy = /\d,\d/.test(wrong) ? 'Export the model again with decimal points.' : 'The file may be damaged.';
    throw new UserError(`"${wrong.slice(0, 40)}" is not a number. ${remedy}`);
  }
  if (words.length < minCount)
    throw new UserError(`It needs ${minCount} numbers here. The file may have been cut off.`);
}

export const cutOff = (detail: string): UserError =>
  new UserError(`It has been cut off: ${detail}. Copy or export it again.`);
