// Reads Python as text. None of it is run.

export const STRING = String.raw`"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`;
const STRING_OR_COMMENT = new RegExp(`${STRING}|#.*`, 'g');
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', '\\': '\\', '"': '"', "'": "'" };

/** The value of what stands between a string's quotes. */
export const unescaped = (quoted: string): string =>
  quoted.replace(/\\(.)/g, (escape, letter: string) => ESCAPES[letter] ?? escape);

/** Comments and the insides of strings become spaces, so that offsets stay as they are. */
export function codeOnly(source: string): string {
  return source.replace(STRING_OR_COMMENT, (token) => {
    const blank = token.replace(/[^\n]/g, ' ');
    return token.startsWith('#') ? blank : `"${blank.slice(2)}"`;
  });
}

/** Whether two words are equal but for one added, dropped, changed or swapped letter. */
export function isOneTypoApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const rests = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  return rests(1, 1) || rests(1, 0) || rests(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rests(2, 2));
}
