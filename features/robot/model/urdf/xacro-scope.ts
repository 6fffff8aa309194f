import { UserError } from '../../../../core/errors';
import type { Value } from './python-values';
import type { Tag } from './xml';

/** A property is worked out when it is first used, so it may name one that is defined after it. */
type Property = { value: Value } | { work: (() => Value) | undefined };

export interface Macro {
  parameters: Parameter[];
  body: Tag[];
  /** The namespace that it was included into, whose names its body can use. */
  home?: Scope;
}

export interface Parameter {
  name: string;
  /** One star takes an element, and two take what is inside one. */
  stars: number;
  /** `^`: the caller's property of the same name is the default. */
  inherits: boolean;
  fallback?: string;
}

/** The names of a file, a namespace or one call of a macro. */
export class Scope {
  readonly properties = new Map<string, Property>();
  readonly blocks = new Map<string, Tag[]>();
  readonly macros = new Map<string, Macro>();
  readonly namespaces = new Map<string, Scope>();

  constructor(
    readonly parent?: Scope,
    private readonly home?: Scope,
  ) {}

  get top(): Scope {
    return this.parent?.top ?? this;
  }

  lookUp<T>(pick: (scope: Scope) => T | undefined): T | undefined {
    return pick(this) ?? (this.home && pick(this.home)) ?? this.parent?.lookUp(pick);
  }

  valueOf(name: string): Value | undefined {
    const owner = this.lookUp((scope) => (scope.properties.has(name) ? scope : undefined));
    const property = owner?.properties.get(name);
    if (!property) return this.lookUp(({ namespaces }) => namespaces.get(name))?.asValue();
    if ('value' in property) return property.value;
    const { work } = property;
    if (!work) throw new UserError(`The property "${name}" depends on itself.`);
    property.work = undefined;
    const value = work();
    owner!.properties.set(name, { value });
    return value;
  }

  macroNamed(name: string): Macro | undefined {
    const [, first = '', rest = ''] = /^([^.]+)\.(.+)$/.exec(name) ?? [];
    const namespace = this.lookUp(({ namespaces }) => namespaces.get(first));
    const inside = namespace?.macroNamed(rest);
    return inside ? { home: namespace, ...inside } : this.lookUp(({ macros }) => macros.get(name));
  }

  private asValue(): Value {
    return new Map([...this.properties.keys(), ...this.namespaces.keys()].map((name) => [name, this.valueOf(name)!]));
  }
}

export function parametersOf(text: string): Parameter[] {
  const pattern = /(\*{0,2})([^\s:=]+)(?:\s*:?=\s*(\^\|?)?((?:\$\{.*?\}|\$\(.*?\)|'.*?'|".*?"|[^\s'"])*))?/gs;
  return [...text.matchAll(pattern)].map(([, stars = '', name = '', caret, fallback]) => ({
    name,
    stars: stars.length,
    inherits: Boolean(caret),
    fallback: caret === '^' ? undefined : fallback,
  }));
}
