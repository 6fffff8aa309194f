// Writes a value in the many ways that people and programs do. It shares no code with the product's writer.
import fc from 'fast-check';

const marked = (text) => `\ufeff${text}`;
const utf16 = (text) => Buffer.from(text, 'utf16le');
const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0').toUpperCase()}`;
const escapeFrom = (pattern) => (text) => text.replace(pattern, escapeUnit);

export const ENCODINGS = {
  'UTF-8': { encode: (text) => Buffer.from(text), charset: 'utf-8' },
  'UTF-8 with a BOM': { encode: (text) => Buffer.from(marked(text)), charset: 'utf-8' },
  'UTF-16 LE': { encode: (text) => utf16(marked(text)), charset: 'utf-16le' },
  'UTF-16 BE': { encode: (text) => utf16(marked(text)).swap16(), charset: 'utf-16be' },
  'UTF-16 LE without a BOM': { encode: utf16, charset: 'utf-16le' },
  'UTF-16 BE without a BOM': { encode: (text) => utf16(text).swap16(), charset: 'utf-16be' },
};

export function decode(bytes, encoding) {
  const { charset } = ENCODINGS[encoding];
  const isSwapped = charset === 'utf-16be';
  return new TextDecoder(isSwapped ? 'utf-16le' : charset).decode(isSwapped ? Buffer.from(bytes).swap16() : bytes);
}

export const formattings = fc.record({
  encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r', ''),
  indent: fc.constantFrom('  ', '\t', '    ', '   ', ' \t', ''),
  colon: fc.constantFrom(': ', ':', ' : '),
  comma: fc.constantFrom(', ', ',', ' , '),
  margin: fc.constantFrom('', '\n ', '\t'),
  ending: fc.constantFrom('', '\n', '\r\n', ' \n\n'),
  inlinesLists: fc.boolean(),
  commasFirst: fc.boolean(),
  isRagged: fc.boolean(),
  respells: fc.boolean(),
  repeatsKeys: fc.boolean(),
  reversesKeys: fc.boolean(),
  dice: fc.array(fc.nat(999), { minLength: 7, maxLength: 23 }),
});

const STRING_SPELLINGS = [
  (text) => text,
  escapeFrom(/[\u0080-\uffff]/g),
  escapeFrom(/[aeio]/g),
  (text) => text.replaceAll('/', '\\/'),
];
const SHADOWED_VALUES = ['null', '"old"', '[1,2]', '{"uuid":"old","children":[{}]}'];

export function formatted(value, how) {
  let rolls = 0;
  const pick = (options) => options[how.dice[rolls++ % how.dice.length] % options.length];
  const slack = () => (how.isRagged ? pick(['', '', ' ', '\t', how.lineEnd]) : '');
  const spell = (plain, ...others) => (how.respells ? pick([plain, ...others]) : plain);
  const string = (text) => spell(...STRING_SPELLINGS)(JSON.stringify(text));

  function number(n) {
    const padded = /e/.test(n) ? String(n) : Number.isInteger(n) ? `${n}.0` : `${n}00`;
    return spell(String(n), padded, n.toExponential().replace('+', ''), n.toExponential().toUpperCase());
  }

  function enclose([opener, closer], items, indent, isInline) {
    if (!items.length) return opener + slack() + closer;
    const line = isInline || !how.lineEnd ? '' : how.lineEnd + indent;
    const inner = line && line + how.indent;
    const comma = !line ? how.comma : how.commasFirst ? `${inner}, ` : `,${inner}`;
    return opener + inner + items.map((item) => slack() + item + slack()).join(comma) + line + closer;
  }

  function write(item, indent) {
    if (typeof item === 'string') return string(item);
    if (typeof item === 'number') return number(item);
    if (typeof item !== 'object' || !item) return String(item);
    const deeper = indent + how.indent;
    if (Array.isArray(item)) {
      const isInline = how.inlinesLists && item.every((each) => typeof each !== 'object');
      const items = item.map((each) => write(each, deeper));
      return enclose('[]', items, indent, isInline);
    }
    const head = (key) => string(key) + slack() + how.colon;
    const entries = Object.entries(item).filter(([, member]) => member !== undefined);
    if (how.reversesKeys) entries.reverse();
    const repeated = how.repeatsKeys ? entries.filter(() => pick([false, false, true])) : [];
    const members = [
      ...repeated.map(([key]) => head(key) + pick(SHADOWED_VALUES)),
      ...entries.map(([key, member]) => head(key) + write(member, deeper)),
    ];
    return enclose('{}', members, indent, false);
  }

  return ENCODINGS[how.encoding].encode(how.margin + write(value, '') + how.ending);
}
