// Expands ROS's macro language. The xacro-parser package has no `^` defaults, namespaces, YAML, Python conditionals or
// line numbers, and most makers' descriptions need those.
import { UserError } from '../../../../core/errors';
import type { TextFile, XacroFiles } from './file-cache';
import { isTrue, literalOf, textOf, type Value } from './python-values';
import { FROM_DOCUMENT, GLOB } from './robot-files';
import { parametersOf, Scope } from './xacro-scope';
import { Substitutions } from './xacro-text';
import { errorAt, parseXml, PlacedError, type Tag } from './xml';

const MAX_DEPTH = 400;
const MAX_TAGS = 500_000;
const PREFIX = 'xacro:';

export class Xacro {
  readonly text: Substitutions;
  private depth = 0;
  private tags = 0;

  constructor(
    path: string,
    given: ReadonlyMap<string, string>,
    private readonly files: XacroFiles,
    private readonly warn: (message: string) => void,
  ) {
    this.text = new Substitutions(path, given, files.texts, warn);
  }

  expand(root: Tag): Tag {
    const [scope, expanded] = [new Scope(), { ...root, attributes: new Map<string, string>(), children: [] }];
    this.expandAll(root.children, scope, expanded);
    // Last, because the robot's name may use an argument that is declared inside it.
    const [named] = this.expanded([{ ...root, children: [] }], scope);
    return { ...expanded, attributes: named!.attributes };
  }

  private expanded(tags: readonly Tag[], scope: Scope): Tag[] {
    const holder: Tag = { name: '', attributes: new Map(), children: [], file: '', line: 0 };
    this.expandAll(tags, scope, holder);
    return holder.children;
  }

  private expandAll(tags: readonly Tag[], scope: Scope, into: Tag): void {
    for (const tag of tags) {
      if (++this.depth > MAX_DEPTH || ++this.tags > MAX_TAGS)
        throw errorAt(tag, 'This never ends. Look for a macro or an include that uses itself.');
      try {
        this.expandOne(tag, scope, into);
      } catch (error) {
        throw error instanceof UserError && !(error instanceof PlacedError) ? errorAt(tag, error.message) : error;
      }
      this.depth--;
    }
  }

  private expandOne(tag: Tag, scope: Scope, into: Tag): void {
    const valueOf = (name: string): Value => this.text.valueOf(required(tag, name), scope);
    const textIn = (name: string): string => textOf(valueOf(name));
    const copy = (name: string, skipped = ''): void => {
      const kept = [...tag.attributes.keys()].filter((key) => key !== skipped);
      const made = { ...tag, name, attributes: new Map(kept.map((key) => [key, textIn(key)])), children: [] };
      into.children.push(made);
      this.expandAll(tag.children, scope, made);
    };
    if (!tag.name.startsWith(PREFIX)) return copy(tag.name);

    const word = tag.name.slice(PREFIX.length);
    switch (word) {
      case 'property':
        return this.define(tag, textIn('name'), scope);
      case 'arg':
        if (this.text.declared.get(textIn('name')) === undefined)
          this.text.declared.set(textIn('name'), tag.attributes.has('default') ? textIn('default') : undefined);
        return;
      case 'macro': {
        const parameters = parametersOf(tag.attributes.get('params') ?? '');
        return void scope.macros.set(required(tag, 'name').replace(PREFIX, ''), { parameters, body: tag.children });
      }
      case 'if':
      case 'unless':
        return this.expandAll(holds(valueOf('value')) === (word === 'if') ? tag.children : [], scope, into);
      case 'include':
        return this.namesIn(tag, textIn('filename')).forEach((name) => this.include(tag, name, scope, into));
      case 'insert_block': {
        const block = scope.lookUp(({ blocks }) => blocks.get(textIn('name')));
        if (!block) throw new UserError(`There is no block "${textIn('name')}".`);
        return this.expandAll(block, scope, into);
      }
      case 'element':
        return copy(textIn('xacro:name'), 'xacro:name');
      case 'attribute':
        return void into.attributes.set(textIn('name'), textIn('value'));
      default:
        return this.call(tag, word === 'call' ? textIn('macro') : word, scope, into);
    }
  }

  private define({ attributes, children }: Tag, name: string, scope: Scope): void {
    const reach = attributes.get('scope');
    const owner = reach === 'global' ? scope.top : reach === 'parent' ? (scope.parent ?? scope) : scope;
    if (holds(attributes.get('remove') ?? false)) return void owner.properties.delete(name);
    const text = attributes.get('value') ?? attributes.get('default');
    if (text === undefined) return void owner.blocks.set(name, children);
    if (!attributes.has('value') && scope.lookUp(({ properties }) => properties.get(name))) return;
    const work = (): Value => (/\$[{(]/.test(text) ? literalOf(this.text.valueOf(text, scope)) : literalOf(text));
    const isLazy = owner === scope && holds(attributes.get('lazy_eval') ?? true);
    owner.properties.set(name, isLazy ? { work } : { value: work() });
  }

  /** The names of the files that an include refers to, with a glob expanded. */
  private namesIn(tag: Tag, name: string): string[] {
    if (!GLOB.test(name)) return [name];
    const paths = this.files.globs.take(name, this.text.file);
    if (paths.length) return paths.map((path) => FROM_DOCUMENT + path);
    // A folder's own name may have brackets.
    if (!/[*?]/.test(name)) return [name];
    this.warn(errorAt(tag, `No file matches ${name.replace(/^\w+:\/\//, '')}, so nothing is included.`).message);
    return [];
  }

  private include(tag: Tag, name: string, scope: Scope, into: Tag): void {
    const outer = this.text.file;
    let file: TextFile;
    try {
      file = this.files.texts.take(name, outer);
    } catch (error) {
      if (error instanceof UserError && holds(tag.attributes.get('optional') ?? false)) return;
      throw error;
    }
    const namespace = tag.attributes.get('ns');
    const inner = namespace ? new Scope(scope) : scope;
    if (namespace) scope.namespaces.set(textOf(this.text.valueOf(namespace, scope)), inner);
    this.text.file = file.path;
    this.expandAll(parseXml(file.text, file.path).children, inner, into);
    this.text.file = outer;
  }

  private call(tag: Tag, name: string, scope: Scope, into: Tag): void {
    const macro = scope.macroNamed(name);
    if (!macro) throw new UserError(`There is no macro "${name}". Define it, or include its file, before this line.`);
    const unknown = [...tag.attributes.keys()].find(
      (key) => !/^xmlns|^macro$/.test(key) && !macro.parameters.some((parameter) => parameter.name === key),
    );
    if (unknown) throw new UserError(`The macro "${name}" has no parameter "${unknown}".`);
    const inner = new Scope(scope, macro.home);
    const blocks = this.expanded(tag.children, scope);
    for (const { name: key, stars, inherits, fallback } of macro.parameters) {
      const missing = (): UserError => new UserError(`The macro "${name}" needs "${'*'.repeat(stars)}${key}".`);
      if (stars) {
        const block = blocks.shift();
        if (!block) throw missing();
        inner.blocks.set(key, stars === 1 ? [block] : block.children);
        continue;
      }
      const inherited = inherits && !tag.attributes.has(key) ? scope.valueOf(key) : undefined;
      const text = tag.attributes.get(key) ?? fallback;
      if (inherited === undefined && text === undefined) throw missing();
      inner.properties.set(key, { value: inherited ?? literalOf(this.text.valueOf(text!, scope)) });
    }
    this.expandAll(macro.body, inner, into);
  }
}

function required(tag: Tag, name: string): string {
  const text = tag.attributes.get(name);
  if (text === undefined) throw new UserError(`<${tag.name}> needs a "${name}" attribute.`);
  return text;
}

function holds(value: Value): boolean {
  const literal = literalOf(value);
  if (typeof literal === 'string') throw new UserError(`"${literal}" is neither true nor false.`);
  return isTrue(literal);
}
