// Works out the Python expressions of a xacro file without Python, so that importing one runs none of its code.
import { UserError } from '../../../../core/errors';
import { call, memberOf } from './python-library';
import { calculate, COMPARISONS, isTrue, itemAt, itemsOf, numberOf, type Value } from './python-values';

/** Throws for a name that it does not know. */
export type Names = (name: string) => Value;
type Term = (names: Names) => Value;

const TOKEN =
  /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|not\s+in\b|is\s+not\b|[\p{L}_][\p{L}\w]*|\*\*|\/\/|[<>=!]=|\S/gu;

export function evaluate(source: string, names: Names): Value {
  const parser = new Parser(source);
  const term = parser.choice();
  parser.expect(undefined);
  return term(names);
}

/** One method for each level of precedence, from the loosest. */
class Parser {
  private readonly tokens: string[];

  constructor(source: string) {
    this.tokens = (source.match(TOKEN) ?? []).map((token) => token.replace(/^(not|is)\s+/, '$1 '));
  }

  expect(token: string | undefined): void {
    if (this.tokens[0] !== token) throw this.surprise();
    this.tokens.shift();
  }

  choice(): Term {
    const first = this.logical('or');
    if (!this.take('if')) return first;
    const test = this.logical('or');
    this.expect('else');
    const second = this.choice();
    return (names) => (isTrue(test(names)) ? first : second)(names);
  }

  private logical(word: 'or' | 'and'): Term {
    const left = word === 'or' ? this.logical('and') : this.negation();
    if (!this.take(word)) return left;
    const right = this.logical(word);
    return (names) => {
      const value = left(names);
      return isTrue(value) === (word === 'or') ? value : right(names);
    };
  }

  private negation(): Term {
    if (!this.take('not')) return this.comparison();
    const term = this.negation();
    return (names) => !isTrue(term(names));
  }

  private comparison(): Term {
    const sum = (): Term => this.chain(['+', '-'], () => this.chain(['*', '/', '//', '%'], () => this.signed()));
    const terms = [sum()];
    const operators: string[] = [];
    for (let operator; (operator = this.take(...Object.keys(COMPARISONS))); terms.push(sum())) operators.push(operator);
    if (!operators.length) return terms[0]!;
    return (names) => operators.every((operator, i) => COMPARISONS[operator]!(terms[i]!(names), terms[i + 1]!(names)));
  }

  private chain(operators: string[], operand: () => Term): Term {
    for (let term = operand(); ;) {
      const [left, operator] = [term, this.take(...operators)];
      if (!operator) return term;
      const right = operand();
      term = (names) => calculate(operator, left(names), right(names));
    }
  }

  private signed(): Term {
    const sign = this.take('-', '+');
    if (!sign) return this.power();
    const term = this.signed();
    return (names) => calculate(sign, 0n, term(names));
  }

  private power(): Term {
    const base = this.suffixed(this.atom());
    if (!this.take('**')) return base;
    const exponent = this.signed();
    return (names) => calculate('**', base(names), exponent(names));
  }

  private suffixed(owner: Term): Term {
    if (this.take('.')) {
      const name = this.word();
      return this.suffixed((names) => memberOf(owner(names), name));
    }
    if (this.take('[')) return this.suffixed(this.subscript(owner));
    if (!this.take('(')) return owner;
    const args = this.listed(')', () => {
      const name = this.tokens[1] === '=' ? this.tokens.splice(0, 2)[0] : undefined;
      return { name, term: this.comprehension() };
    });
    return this.suffixed((names) => {
      const plain = args.filter(({ name }) => !name).map(({ term }) => term(names));
      const named = new Map(args.flatMap(({ name, term }) => (name ? [[name, term(names)] as const] : [])));
      return call(owner(names), plain, named);
    });
  }

  private subscript(owner: Term): Term {
    const from = this.tokens[0] === ':' ? undefined : this.choice();
    const isSlice = this.take(':');
    const to = isSlice && this.tokens[0] !== ']' ? this.choice() : undefined;
    this.expect(']');
    return (names) => {
      const whole = owner(names);
      if (!isSlice) return itemAt(whole, from!(names));
      const ends = [from, to].map((end) => end && numberOf(end(names)));
      return (typeof whole === 'string' ? whole : itemsOf(whole)).slice(...ends);
    };
  }

  private atom(): Term {
    const [token = ''] = this.tokens;
    if (/^(['"].|\.?\d)/s.test(token)) {
      this.tokens.shift();
      const isText = /^['"]/.test(token);
      const value = isText
        ? token.slice(1, -1).replace(/\\(['"\\])/g, '$1')
        : /\D/.test(token)
          ? Number(token)
          : BigInt(token);
      return () => value;
    }
    const bracket = this.take('(', '[');
    if (!bracket) {
      const name = this.word();
      return (names) => names(name);
    }
    const end = bracket === '(' ? ')' : ']';
    if (this.take(end)) return () => [];
    const item = this.choice();
    const first = this.comprehension(item);
    if ((bracket === '(' || first !== item) && this.take(end)) return first;
    if (this.tokens[0] !== end) this.expect(',');
    const items = [first, ...this.listed(end, () => this.choice())];
    return (names) => items.map((each) => each(names));
  }

  /** `item` itself, unless `for` follows it. */
  private comprehension(item = this.choice()): Term {
    if (!this.take('for')) return item;
    const variables = this.take('(') ? this.listed(')', () => this.word()) : this.listed('in', () => this.word());
    this.take('in');
    const source = this.logical('or');
    const test = this.take('if') ? this.logical('or') : () => true;
    return (names) =>
      itemsOf(source(names))
        .map((value): Names => {
          const values = variables.length === 1 ? [value] : itemsOf(value);
          if (values.length !== variables.length)
            throw new UserError(`${values.length} values cannot be unpacked into ${variables.join(', ')}.`);
          return (name) => (variables.includes(name) ? values[variables.indexOf(name)]! : names(name));
        })
        .filter((inner) => isTrue(test(inner)))
        .map(item);
  }

  private listed<T>(end: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(end)) {
      items.push(item());
      if (this.tokens[0] !== end) this.expect(',');
    }
    return items;
  }

  private word(): string {
    if (!/^[\p{L}_]/u.test(this.tokens[0] ?? '')) throw this.surprise();
    return this.tokens.shift()!;
  }

  private take(...wanted: string[]): string | undefined {
    return wanted.includes(this.tokens[0]!) ? this.tokens.shift() : undefined;
  }

  private surprise(): UserError {
    return new UserError(this.tokens.length ? `"${this.tokens[0]}" was not expected.` : 'It ends too soon.');
  }
}
