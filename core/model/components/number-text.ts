// Numbers as people read and type them.

/** The fewest digits that mean the same number. threepp widens 32-bit floats, so 0.26 is stored as 0.25999999046325684. */
export function shortestText(value: number): string {
  if (Number.isInteger(value)) return String(value);
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

const TOKEN = /(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?|[a-zπ]+|\S/g;
const CONSTANTS = new Map([
  ['pi', Math.PI],
  ['π', Math.PI],
  ['tau', 2 * Math.PI],
]);
const MAX_EXPRESSION_LENGTH = 200;

/** Evaluates `+ - * / ^`, brackets, `pi` and `sqrt`. A comma is a decimal point. Nothing for any other text. */
export function calculate(typed: string): number | undefined {
  if (typed.length > MAX_EXPRESSION_LENGTH) return undefined;
  const tokens: string[] = typed.toLowerCase().replaceAll('−', '-').replaceAll('×', '*').match(TOKEN) ?? [];
  const take = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());

  function sum(): number {
    for (let value = product(); ;) {
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
    }
  }

  function product(): number {
    for (let value = signed(); ;) {
      if (take('*')) value *= signed();
      else if (take('/')) value /= signed();
      else return value;
    }
  }

  function signed(): number {
    if (take('-')) return -signed();
    if (take('+')) return signed();
    const base = operand();
    return take('^') ? base ** signed() : base;
  }

  function operand(): number {
    if (take('sqrt')) return Math.sqrt(operand());
    if (take('(')) {
      const value = sum();
      return take(')') ? value : NaN;
    }
    const token = tokens.shift() ?? '?';
    return CONSTANTS.get(token) ?? Number(token.replace(',', '.'));
  }

  const value = sum();
  if (tokens.length || !Number.isFinite(value)) return undefined;
  // Fifteen digits make 0.1 + 0.2 come to 0.3.
  return Number.isInteger(value) ? value + 0 : Number(value.toPrecision(15));
}
