// Numbers that only JSON text can hold, written without the code that is under test.
export const LONG_NUMBERS = [
  '76561198000000001',
  '76561198000000016',
  '-9007199254740993',
  '100000000000000000000000',
  '0.12345678901234567890123',
  '1.00000000000000000001',
  '1e400',
  '-2.5E-400',
];

export const raw = (text) => `<number ${text}>`;

/** JSON in which each `raw` is a number. */
export const withRawNumbers = (value, indent = 2) =>
  JSON.stringify(value, null, indent).replace(/"<number ([^>]+)>"/g, '$1');

/** The reverse, for JSON whose long numbers are among `LONG_NUMBERS`. */
export const parseRaw = (text) =>
  JSON.parse(
    String(text).replace(/"(?:[^"\\]|\\.)*"|-?\d[-+.\deE]*/g, (token) =>
      LONG_NUMBERS.includes(token) ? `"${raw(token)}"` : token,
    ),
  );
