// A node field holds a name. `Wheel` is the first node of that name, depth first, and `Wheel#2` the second.
import { getOrInsert, groupBy } from '../../collections';
import { nodesUnder, type Format, type Node } from '../nodes/format';
import type { NodeField } from './fields';

/** Resolves node fields. It indexes names on first need, so make a new one after an edit. */
export class NodeNames {
  private readonly scopes = new Map<Node, Map<string, Node[]>>();

  constructor(private readonly format: Format) {}

  /** What the field of `node` names, if anything. */
  picked(node: Node, field: NodeField): Node | undefined {
    const reference = this.format.entryOf(node, field.pick.entry);
    return typeof reference === 'string' ? this.resolve(node, field, reference) : undefined;
  }

  /** A node that is really called `Wheel#2` comes before the second `Wheel`. */
  resolve(node: Node, field: NodeField, reference: string): Node | undefined {
    const named = this.scopeOf(node, field);
    const [, name = '', ordinal] = /^(.+)#(\d+)$/s.exec(reference) ?? [];
    return named.get(reference)?.[0] ?? named.get(name)?.[Number(ordinal) - 1];
  }

  /** What the field of `node` must hold to name `target`. Nothing, if no text would. */
  referenceTo(node: Node, field: NodeField, target: Node): string | undefined {
    const name = this.format.nameOf(target);
    const place = this.scopeOf(node, field).get(name)?.indexOf(target) ?? -1;
    const reference = place > 0 ? `${name}#${place + 1}` : name;
    return this.resolve(node, field, reference) === target ? reference : undefined;
  }

  /** What the picker lists, in the order of the hierarchy. */
  choices(node: Node, field: NodeField): { target: Node; reference: string }[] {
    return this.nodesIn(this.topOf(node, field)).flatMap((target) => {
      const isOffered = field.pick.offers?.(this.format, target, node) ?? true;
      const reference = isOffered && this.referenceTo(node, field, target);
      return reference ? [{ target, reference }] : [];
    });
  }

  private topOf(node: Node, { pick }: NodeField): Node {
    return pick.isBelow ? node : this.format.root;
  }

  private nodesIn(top: Node): Node[] {
    return nodesUnder(this.format, top).slice(1);
  }

  private scopeOf(node: Node, field: NodeField): Map<string, Node[]> {
    const top = this.topOf(node, field);
    const nameOf = (each: Node) => this.format.nameOf(each) || undefined;
    return getOrInsert(this.scopes, top, () => groupBy(this.nodesIn(top), nameOf));
  }
}
