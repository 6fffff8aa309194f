// A node field holds a name. `Wheel` is the first node of that name, depth first, and `Wheel#2` the second.
// A prefab instance is a scope of its own: a name inside it finds its nodes first, and `West/Wheel` reaches into it.
import { getOrInsert, groupBy } from '../../collections';
import { nodesUnder, type Format, type Node } from '../nodes/format';
import { ancestry } from '../nodes/placement';
import { INSTANCE } from '../nodes/instances';
import type { NodeField } from './fields';

const isInstance = ({ value }: Node): boolean => value[INSTANCE] !== undefined;

/** Resolves node fields. It indexes names on first need, so make a new one after an edit. */
export class NodeNames {
  private readonly scopes = new Map<Node, Map<string, Node[]>>();
  private readonly instances = new Map<Node, Node[]>();

  constructor(private readonly format: Format) {}

  /** What the field of `node` names, if anything. */
  picked(node: Node, field: NodeField): Node | undefined {
    const reference = this.format.entryOf(node, field.pick.entry);
    return typeof reference === 'string' ? this.resolve(node, field, reference) : undefined;
  }

  resolve(node: Node, field: NodeField, reference: string): Node | undefined {
    const tops = this.topsOf(node, field);
    for (const top of tops) {
      const found = this.find(top, reference);
      if (found) return found;
    }
    const inside = this.instancesIn(tops.at(-1)!).flatMap((top) => this.scopeOf(top).get(reference) ?? []);
    return inside.length === 1 ? inside[0] : undefined;
  }

  /** What the field of `node` must hold to name `target`. Nothing, if no text would. */
  referenceTo(node: Node, field: NodeField, target: Node): string | undefined {
    const tops = this.topsOf(node, field);
    const steps: string[] = [];
    let inner = target;
    for (const top of ancestry(this.format, target)
      .slice(1)
      .filter((each) => tops.includes(each) || isInstance(each))) {
      const name = this.format.nameOf(inner);
      const place = this.scopeOf(top).get(name)?.indexOf(inner) ?? -1;
      steps.unshift(place > 0 ? `${name}#${place + 1}` : name);
      if (tops.includes((inner = top))) break;
    }
    const reference = steps.join('/');
    return this.resolve(node, field, reference) === target ? reference : undefined;
  }

  /** What the picker lists, in the order of the hierarchy. */
  choices(node: Node, field: NodeField): { target: Node; reference: string }[] {
    return nodesUnder(this.format, this.topsOf(node, field).at(-1))
      .slice(1)
      .flatMap((target) => {
        const isOffered = field.pick.offers?.(this.format, target, node) ?? true;
        const reference = isOffered && this.referenceTo(node, field, target);
        return reference ? [{ target, reference }] : [];
      });
  }

  /** The scopes to look in, from the innermost outward. */
  private topsOf(node: Node, { pick }: NodeField): Node[] {
    if (pick.isBelow) return [node];
    const { format } = this;
    return [...ancestry(format, node).slice(1, -1).filter(isInstance), format.root];
  }

  /** A node that is really called `Wheel#2` comes before the second `Wheel`. */
  private find(top: Node, reference: string): Node | undefined {
    const named = this.scopeOf(top);
    const own = (step: string): Node | undefined => {
      const [, name = '', ordinal] = /^(.+)#(\d+)$/s.exec(step) ?? [];
      return named.get(step)?.[0] ?? named.get(name)?.[Number(ordinal) - 1];
    };
    let found = own(reference);
    for (let at = reference.indexOf('/'); !found && at > 0; at = reference.indexOf('/', at + 1)) {
      const instance = own(reference.slice(0, at));
      if (instance && isInstance(instance)) found = this.find(instance, reference.slice(at + 1));
    }
    return found;
  }

  private instancesIn(top: Node): Node[] {
    return getOrInsert(this.instances, top, () => nodesUnder(this.format, top).slice(1).filter(isInstance));
  }

  private scopeOf(top: Node): Map<string, Node[]> {
    const { format } = this;
    const membersOf = (parent: Node, into: Node[] = []): Node[] => {
      for (const child of format.childrenOf(parent)) if (into.push(child) && !isInstance(child)) membersOf(child, into);
      return into;
    };
    return getOrInsert(this.scopes, top, () => groupBy(membersOf(top), (each) => format.nameOf(each) || undefined));
  }
}
