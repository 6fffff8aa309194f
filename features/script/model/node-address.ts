import { groupBy } from '../../../core/collections';
import { nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';

/** Finds a node again once its handle is gone, as it is after a reload. */
export interface NodeAddress {
  id: string;
  /** Where the id is missing or shared: the node is the `nth` of the `count` that have this name too. */
  twin?: { name: string; nth: number; count: number };
}

/** The addresses of a document's nodes at one revision. */
export class NodeAddresses {
  private readonly byId: Map<string, Node[]>;

  constructor(private readonly format: Format) {
    this.byId = groupBy(nodesUnder(format), (node) => format.idOf(node));
  }

  of(node: Node): NodeAddress {
    const [id, name] = [this.format.idOf(node), this.format.nameOf(node)];
    if (id && this.byId.get(id)?.length === 1) return { id };
    const twins = this.named(id, name);
    return { id, twin: { name, nth: twins.indexOf(node), count: twins.length } };
  }

  /** Gives nothing in place of a guess, since a wrong one would overwrite another node's script. */
  find({ id, twin }: NodeAddress): Node | undefined {
    const candidates = twin ? this.named(id, twin.name) : (this.byId.get(id) ?? []);
    return candidates.length === (twin?.count ?? 1) ? candidates[twin?.nth ?? 0] : undefined;
  }

  private named(id: string, name: string): Node[] {
    return (this.byId.get(id) ?? []).filter((node) => this.format.nameOf(node) === name);
  }
}
