import { getOrInsert } from '../../collections';
import { asString } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { pathLabelOf } from '../../model/nodes/find-node';
import type { Format, Node } from '../../model/nodes/format';
import { entryName, nounOf } from '../describe/properties';
import { entriesIn, isEntry, usersOf } from '../records/records';

/** Who uses each material, geometry and texture of one version. Nothing is looked up until it is asked for. */
export class Usage {
  private users: Map<string, JsonRecord[]> | undefined;
  private readonly nodes = new Map<JsonRecord, Node[]>();

  /** @param otherIds The other version's entry ids, which this version may still refer to. */
  constructor(
    private readonly format: Format,
    private readonly otherIds: () => string[] = () => [],
  ) {}

  usersOf({ value }: JsonRecord): JsonRecord[] {
    const { format } = this;
    this.users ??= usersOf(format, new Set([...entryIds(format), ...this.otherIds()]));
    return this.users.get(asString(value.uuid)) ?? [];
  }

  /** The nodes that show a record. */
  nodesOf(record: JsonRecord): Node[] {
    if (!isEntry(record)) return this.format.isNode(record) ? [record] : [];
    return getOrInsert(this.nodes, record, () => {
      const reached = new Set([record]);
      for (const one of reached) if (isEntry(one)) for (const user of this.usersOf(one)) reached.add(user);
      return [...reached].filter((one) => this.format.isNode(one));
    });
  }

  /** An entry that one node uses is a part of that node, to the user. */
  titleOf(record: JsonRecord): { subject: string; section?: string } {
    const { format } = this;
    if (!isEntry(record)) return { subject: format.isNode(record) ? pathLabelOf(format, record, ' › ') : 'File' };
    const [nodes, section] = [this.nodesOf(record), nounOf(record)];
    if (nodes.length === 1) return { subject: pathLabelOf(format, nodes[0]!, ' › '), section };
    return { subject: entryName(format, record) || section, section };
  }
}

export const entryIds = (format: Format): string[] => entriesIn(format).map(({ value }) => asString(value.uuid));
