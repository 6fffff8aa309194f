// `key=value;key=value`, the form in which threepp keeps settings in userData. It has no trimming and no escapes.
import type { Field, FieldValue } from './fields';

const PLAIN_DIGITS = new Intl.NumberFormat('en-US', { useGrouping: false, maximumFractionDigits: 20 });

export function splitFlat(flat: string): [key: string, text: string][] {
  return flat.split(';').flatMap((piece) => {
    const at = piece.indexOf('=');
    return at < 0 ? [] : [[piece.slice(0, at), piece.slice(at + 1)]];
  });
}

/** Changes one key and keeps every other piece as it is spelled, known or not. */
export function withFlatValue(flat: string, key: string, text: string): string {
  const pieces = flat ? flat.split(';') : [];
  const matches = (piece: string): boolean => piece.startsWith(`${key}=`);
  if (pieces.some(matches)) return pieces.map((piece) => (matches(piece) ? `${key}=${text}` : piece)).join(';');
  return `${flat}${!flat || flat.endsWith(';') ? '' : ';'}${key}=${text}`;
}

/** `undefined` for invalid text, so that the default applies. */
export function decodeFlatValue(field: Field, text: string): FieldValue | undefined {
  if (field.decode) return field.decode(text);
  if (field.type === 'text') return text;
  if (field.type === 'choice') return Object.hasOwn(field.options ?? {}, text) ? text : undefined;
  const value = field.type === 'number' ? Number.parseFloat(text) : Number.parseInt(text, 10);
  if (!Number.isFinite(value)) return undefined;
  return field.type === 'toggle' ? value !== 0 : value;
}

export function encodeFlatValue(value: FieldValue, field?: Field): string {
  if (field?.encode) return field.encode(value);
  if (typeof value === 'boolean') return value ? '1' : '0';
  if (typeof value === 'string') return value;
  // The digits as typed, never an exponent. threepp reads any length, though it writes six decimals.
  return PLAIN_DIGITS.format(value);
}
