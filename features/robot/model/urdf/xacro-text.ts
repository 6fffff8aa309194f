// The `${…}` and `$(…)` in a xacro file's attributes.
import { parse as parseYaml, type Tags } from 'yaml';
import { messageOf, UserError } from '../../../../core/errors';
import { folderOf } from '../../../../core/model/files/assets';
import { needsArgument } from './arguments';
import { evaluate } from './expression';
import { NotCached, type FileCache, type TextFile } from './file-cache';
import { LIBRARY, moduleOf } from './python-library';
import { bounded, literalOf, numberOf, textOf, type Value } from './python-values';
import { FROM_DOCUMENT, FROM_WORKING_FOLDER } from './robot-files';
import type { Scope } from './xacro-scope';

const PIECE = /\$\$+[{(]|\$\{[^}]*\}|\$\((?:[^()]|\([^()]*\))*\)|\$[{(]/g;
/** The YAML tags that xacro adds, with what each multiplies by. */
const UNITS = { radians: 1, degrees: Math.PI / 180, meters: 1, millimeters: 0.001, foot: 0.3048, inches: 0.0254 };

/** PyYAML's other words for true and false. YAML 1.1 also has `y` and `n`, which PyYAML leaves as text, as a key `y` needs. */
const BOOLEANS = {
  tag: 'tag:yaml.org,2002:bool',
  default: true,
  test: /^(?:yes|Yes|YES|on|On|ON|no|No|NO|off|Off|OFF)$/,
  resolve: (word: string) => /^(yes|on)$/i.test(word),
};

/** PyYAML's whole numbers that YAML 1.2 reads otherwise: `010` is 8, `0b11` is 3 and `1_000` is 1000. */
const INTEGERS = {
  tag: 'tag:yaml.org,2002:int',
  default: true,
  test: /^[-+]?(?:0b[01_]+|0[0-7_]+|[1-9][\d_]*)$/,
  resolve: (text: string) =>
    (text.startsWith('-') ? -1n : 1n) * BigInt(text.replace(/[-+_]/g, '').replace(/^0(?=\d)/, '0o')),
};

export class Substitutions {
  /** Each argument that the files declare or use, with its default. */
  readonly declared = new Map<string, string | undefined>();
  private readonly xacro: Record<string, Value>;

  /** @param file The one being expanded, which changes with each include. */
  constructor(
    public file: string,
    private readonly given: ReadonlyMap<string, string>,
    private readonly cache: FileCache<TextFile>,
    warn: (message: string) => void,
  ) {
    const said = (args: Value[]): string => args.map((each) => textOf(each)).join(' ');
    const report = (args: Value[]): Value => (warn(said(args)), '');
    this.xacro = {
      load_yaml: ([name = '']) => this.yaml(textOf(name)),
      abs_filename: ([name = '']) => (/^\w+:|^\//.test(textOf(name)) ? name : `${this.folder()}/${textOf(name)}`),
      dotify: ([value = null]) => value,
      arg: ([name = '']) => this.argument(textOf(name)),
      tokenize: ([text = '']) =>
        textOf(text)
          .split(/[,; ]+/)
          .filter(Boolean),
      message: () => '',
      print_location: () => '',
      warning: report,
      error: report,
      fatal(args) {
        throw new UserError(said(args));
      },
    };
  }

  /** Text that is one expression and nothing else keeps that expression's type. */
  valueOf(text: string, scope: Scope): Value {
    const values: Value[] = [];
    const joined = text.replace(PIECE, (piece) => {
      if (piece.startsWith('$$')) return piece.slice(1);
      if (piece.length === 2) throw new UserError(`"${text}" has a ${piece} that is never closed.`);
      const inside = textOf(this.valueOf(piece.slice(2, -1), scope));
      const value = piece[1] === '{' ? this.expression(inside, scope) : this.command(inside, scope);
      if (piece === text) values.push(value);
      return piece === text ? '' : textOf(value);
    });
    return values.length ? values[0]! : bounded(joined);
  }

  private expression(source: string, scope: Scope): Value {
    const names = (name: string): Value => {
      const own = scope.valueOf(name);
      if (own !== undefined) return own;
      const found = name === 'xacro' ? moduleOf(this.xacro) : moduleOf(this.xacro).get(name);
      if (found === undefined && !LIBRARY.has(name)) throw new UserError(`There is no property "${name}".`);
      return found ?? LIBRARY.get(name)!;
    };
    try {
      return evaluate(source, names);
    } catch (error) {
      if (error instanceof NotCached) throw error;
      throw new UserError(`In \${${source.slice(0, 120)}}: ${messageOf(error)}`);
    }
  }

  private command(source: string, scope: Scope): Value {
    const [command = '', name = '', ...rest] = source.trim().split(/\s+/);
    switch (command) {
      case 'arg':
      case 'var':
      case 'env':
        return this.argument(name);
      // The environment is not read, so that one file gives one robot on every machine. An argument stands in for it.
      case 'optenv':
        this.declared.set(name, rest.join(' '));
        return this.argument(name);
      // A package is looked for only when a file in it is needed. Most are named for Gazebo's sake.
      case 'find':
      case 'find-pkg-share':
        return `package://${name}`;
      case 'dirname':
        return this.folder();
      case 'cwd':
        return `${FROM_WORKING_FOLDER}.`;
      case 'eval':
        return this.expression(source.trim().slice(command.length), scope);
      default:
        throw new UserError(`$(${command}) is not known. Use arg, find, optenv, env, dirname, cwd or eval.`);
    }
  }

  private folder(): string {
    return `${FROM_DOCUMENT}${folderOf(this.file)}.`;
  }

  private argument(name: string): string {
    const value = this.given.get(name) ?? this.declared.get(name);
    if (value === undefined) throw new UserError(needsArgument(name));
    if (!this.declared.has(name)) this.declared.set(name, undefined);
    return value;
  }

  private yaml(name: string): Value {
    const { path, text } = this.cache.take(name, this.file);
    const customTags = Object.entries(UNITS).map(([unit, factor]) => ({
      tag: `!${unit}`,
      resolve: (sum: string) => factor * numberOf(literalOf(evaluate(sum, (each) => LIBRARY.get(each) ?? null))),
    }));
    try {
      const options = {
        customTags: (standard: Tags): Tags => [INTEGERS, ...standard, ...customTags, BOOLEANS],
        intAsBigInt: true,
        mapAsMap: true,
        merge: true,
        uniqueKeys: false,
      };
      return parseYaml(text, { ...options, logLevel: 'error' }) as Value;
    } catch (error) {
      throw new UserError(`${path} is not valid YAML. ${messageOf(error).split(':\n')[0]}.`);
    }
  }
}
