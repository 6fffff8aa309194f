// Turns the TypeScript declarations of Python's requests into a stub, against which pyright checks each call.
import path from 'node:path';
import ts from 'typescript';
import { fromRoot, ROOT } from '../project.mjs';

const HEAD = `# Written by scripts/make-python-types.mjs from each defineRequests() and defineHostFunctions().
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, Protocol, TypedDict

type Number = int
"""A number from TypeScript, which does not tell int from float. Pyright accepts an int as either."""
`;
const KEYWORDS =
  /^(and|as|assert|async|await|def|del|elif|except|from|global|is|lambda|nonlocal|not|or|pass|raise|self)$/;
const ABSENT = ts.TypeFlags.Undefined | ts.TypeFlags.Void;

/** @param {string} name */
const pascalCase = (name) => name.replace(/(?:^|[\W_]+)(\w?)/g, (_, /** @type {string} */ next) => next.toUpperCase());

/** Writes the types of arguments, or those of results, in Python. */
class TypeWriter {
  /** @type {Map<ts.Type, string>} */
  names = new Map();

  /**
   * @param {ts.TypeChecker} checker
   * @param {Map<string, string>} definitions The named types of the stub, by name.
   * @param {boolean} isResult
   */
  constructor(checker, definitions, isResult) {
    this.checker = checker;
    this.definitions = definitions;
    this.isResult = isResult;
  }

  /**
   * @param {ts.Type} type
   * @param {string} hint The name for an object type that has none.
   * @returns {string}
   */
  write(type, hint) {
    const { checker, isResult } = this;
    if (type.flags & ts.TypeFlags.Unknown) return isResult ? 'Any' : 'object';
    if (type.flags & (ts.TypeFlags.Null | ABSENT)) return 'None';
    if (type.isStringLiteral()) return `Literal[${JSON.stringify(type.value)}]`;
    if (type.flags & ts.TypeFlags.BooleanLike) return 'bool';
    if (type.flags & ts.TypeFlags.StringLike) return 'str';
    if (type.flags & ts.TypeFlags.NumberLike) return isResult ? 'Number' : 'float';
    if (type.isUnion()) {
      if (!type.aliasSymbol) return this.union(type.types, hint);
      return this.named(type, hint, (name) => `type ${name} = ${this.union(type.types, name)}`);
    }
    if (checker.isTupleType(type) || checker.isArrayType(type))
      return this.list(/** @type {ts.TypeReference} */ (type), hint);
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) || this.isBehavior(type))
      throw new Error(`${checker.typeToString(type)} cannot cross as JSON. Use plain values, lists and objects.`);
    const item = type.getStringIndexType();
    if (item)
      return this.named(type, hint, (name) => `type ${name} = Mapping[str, ${this.present(item, `${name}Item`)}]`);
    return this.named(type, hint, (name) => `${name} = TypedDict("${name}", {${this.members(type, name)}})`);
  }

  /**
   * Without `undefined`, which JSON leaves out of an object and Python cannot send.
   * @param {ts.Type} type
   * @param {string} hint
   */
  present(type, hint) {
    const types = type.isUnion() ? type.types : [type];
    const kept = types.filter(({ flags }) => !(flags & ABSENT));
    return kept.length === types.length ? this.write(type, hint) : this.union(kept, hint);
  }

  /**
   * Whether it is a function, or an object with methods.
   * @param {ts.Type} type
   */
  isBehavior(type) {
    const members = type.getProperties().map((member) => this.checker.getTypeOfSymbol(member));
    return [type, ...members].some((each) => each.getCallSignatures().length);
  }

  /**
   * @param {readonly ts.Type[]} types
   * @param {string} hint
   */
  union(types, hint) {
    return [...new Set(types.map((each) => this.write(each, hint)))].join(' | ') || 'None';
  }

  /**
   * @param {ts.TypeReference} type
   * @param {string} hint
   */
  list(type, hint) {
    const items = this.checker.getTypeArguments(type).map((item) => this.write(item, hint));
    if (
      this.checker.isTupleType(type) &&
      !(/** @type {ts.TupleType} */ (type.target).combinedFlags & ts.ElementFlags.NonRequired)
    )
      return `tuple[${items.join(', ') || '()'}]`;
    const item = [...new Set(items)].join(' | ');
    // A list is invariant, so one of Number would pass for no list of float.
    return this.isResult && item !== 'Number' ? `list[${item}]` : `Sequence[${item}]`;
  }

  /**
   * @param {ts.Type} type
   * @param {string} owner
   */
  members(type, owner) {
    const members = type.getProperties().map((member) => {
      const held = this.checker.getTypeOfSymbol(member);
      const text = this.present(held, owner + pascalCase(member.name));
      const isOptional = held.isUnion() && held.types.some(({ flags }) => flags & ABSENT);
      return `${JSON.stringify(member.name)}: ${isOptional ? `NotRequired[${text}]` : text}`;
    });
    return members.join(', ');
  }

  /**
   * The name is taken before the definition is written, since a type may refer to itself.
   * @param {ts.Type} type
   * @param {string} hint
   * @param {(name: string) => string} define
   */
  named(type, hint, define) {
    const known = this.names.get(type);
    if (known) return known;
    const own = type.aliasTypeArguments ? undefined : (type.aliasSymbol ?? type.getSymbol())?.name;
    const base = own && !own.startsWith('__') ? own : hint;
    let name = base;
    for (let count = 2; this.definitions.has(name); count++) name = `${base}${count}`;
    this.names.set(type, name);
    this.definitions.set(name, '');
    this.definitions.set(name, define(name));
    return name;
  }
}

/**
 * @param {ts.Node} node
 * @param {string} callee
 * @returns {ts.Expression[]} The argument of each call of that function.
 */
function argumentsOf(node, callee) {
  if (ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === callee)
    return [...node.arguments];
  /** @type {ts.Expression[]} */
  const found = [];
  node.forEachChild((child) => void found.push(...argumentsOf(child, callee)));
  return found;
}

/** @param {ts.Node} node */
function placeOf(node) {
  const file = node.getSourceFile();
  return `${path.relative(ROOT, file.fileName)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}

/**
 * @param {string[]} files TypeScript files. The requests in them, and in all that they import, are written.
 * @returns {string} The text of `_requests.pyi`.
 * @throws If a name is taken twice, or a type cannot cross as JSON.
 */
export function requestStub(files) {
  const config = ts.readJsonConfigFile(fromRoot('tsconfig.json'), (file) => ts.sys.readFile(file));
  const program = ts.createProgram(files, ts.parseJsonSourceFileConfigFileContent(config, ts.sys, ROOT).options);
  const checker = program.getTypeChecker();
  const sources = program.getSourceFiles().filter(({ isDeclarationFile }) => !isDeclarationFile);
  /** @type {Map<string, string>} */
  const definitions = new Map();
  const [given, results] = [new TypeWriter(checker, definitions, false), new TypeWriter(checker, definitions, true)];

  /**
   * @param {ts.Symbol} member
   * @param {string[]} first Parameters that TypeScript does not have.
   */
  function definitionOf(member, first) {
    const [signature] = checker.getTypeOfSymbol(member).getCallSignatures();
    if (!signature) throw new Error('It is not a function.');
    const hint = pascalCase(member.name);
    const [named, rest] = [[...first], /** @type {string[]} */ ([])];
    for (const parameter of signature.parameters) {
      const node = /** @type {ts.ParameterDeclaration} */ (parameter.valueDeclaration);
      const type = checker.getTypeOfSymbol(parameter);
      const name = parameter.name.replace(KEYWORDS, '$&_');
      const text = given.present((node.dotDotDotToken && type.getNumberIndexType()) || type, hint + pascalCase(name));
      if (node.dotDotDotToken) rest.push(`*${name}: ${text}`);
      else named.push(`${name}: ${text}${checker.isOptionalParameter(node) ? ' = ...' : ''}`);
    }
    const parameters = [...named, ...(named.length ? ['/'] : []), ...rest].join(', ');
    return `def ${member.name}(${parameters}) -> ${results.write(signature.getReturnType(), `${hint}Result`)}: ...`;
  }

  /**
   * @param {string} callee
   * @param {string[]} first
   */
  function definitionsOf(callee, first) {
    /** @type {Map<string, string>} */
    const places = new Map();
    const objects = sources.flatMap((file) => (file.text.includes(callee) ? argumentsOf(file, callee) : []));
    return objects.flatMap((object) =>
      checker
        .getTypeAtLocation(object)
        .getProperties()
        .map((member) => {
          const [place, other] = [placeOf(member.valueDeclaration ?? object), places.get(member.name)];
          places.set(member.name, place);
          try {
            if (other) throw new Error(`${other} has that name too. Rename one.`);
            return `${definitionOf(member, first)}  # ${place}`;
          } catch (error) {
            const { message } = /** @type {Error} */ (error);
            throw new Error(`${place}: the request ${member.name}: ${message}`, { cause: error });
          }
        }),
    );
  }

  const requests = definitionsOf('defineRequests', []);
  const host = ['"""The functions that skip JSON."""', ...definitionsOf('defineHostFunctions', ['self'])];
  const hostClass = ['class Host(Protocol):', ...host.map((line) => `    ${line}`)];
  return [HEAD, ...definitions.values(), '', ...requests, '', ...hostClass, ''].join('\n');
}
