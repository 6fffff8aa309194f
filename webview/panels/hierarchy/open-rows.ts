import { getOrInsert, partitionPoint } from '../../../core/collections';
import type { Handle } from '../../../core/document/record-tree';
import type { Format, Node } from '../../../core/model/nodes/format';
import type { Row, Rows } from '../../../kit/editor/controls/rows';

interface Branch {
  children: Node[];
  /** The row offset of each child inside the branch. A last item holds the total. */
  starts: number[];
}

const known = new WeakMap<Format, OpenRows>();

export const openRows = (format: Format, expanded: ReadonlySet<Handle>): Rows =>
  getOrInsert(known, format, () => new OpenRows(format)).opening(expanded);

/** Makes rows on demand. After an edit it recounts only the ancestors of the edited node. */
class OpenRows implements Rows {
  private readonly branches = new Map<Node, Branch>();
  private expanded: ReadonlySet<Handle> = new Set();

  constructor(private readonly format: Format) {
    format.tree.observe(({ target, added, removed }) => {
      for (const node of removed) this.branches.delete(node);
      if (added.length || removed.length) this.forget(target);
    });
  }

  get length(): number {
    return this.sizeOf(this.format.root);
  }

  opening(expanded: ReadonlySet<Handle>): this {
    const before = this.expanded;
    if (expanded === before) return this;
    for (const handle of expanded) if (!before.has(handle)) this.forget(this.format.tree.find(handle));
    for (const handle of before) if (!expanded.has(handle)) this.forget(this.format.tree.find(handle));
    this.expanded = expanded;
    return this;
  }

  slice(start: number, end: number): Row[] {
    const rows: Row[] = [];
    const visit = (node: Node, index: number, depth: number, place: number, siblings: number): void => {
      const branch = this.branchOf(node);
      if (index >= start) {
        const hasChildren = (branch?.children ?? this.format.childrenOf(node)).length > 0;
        rows.push({ node, depth, isExpanded: hasChildren ? Boolean(branch) : undefined, place, siblings });
      }
      if (!branch) return;
      const { children, starts } = branch;
      const first = Math.max(0, partitionPoint(starts, (above) => index + 1 + above <= start) - 1);
      for (let i = first; i < children.length && index + 1 + starts[i]! < end; i++)
        visit(children[i]!, index + 1 + starts[i]!, depth + 1, i + 1, children.length);
    };
    if (end > 0) visit(this.format.root, 0, 0, 1, 1);
    return rows;
  }

  indexOf(node: Node | undefined): number {
    if (node === this.format.root) return 0;
    const parent = node && this.format.parentOf(node);
    const above = parent ? this.indexOf(parent) : -1;
    const branch = above < 0 ? undefined : this.branchOf(parent!);
    const place = branch?.children.indexOf(node!) ?? -1;
    return place < 0 ? -1 : above + 1 + branch!.starts[place]!;
  }

  private sizeOf(node: Node): number {
    return 1 + (this.branchOf(node)?.starts.at(-1) ?? 0);
  }

  private branchOf(node: Node): Branch | undefined {
    if (!this.expanded.has(node.handle)) return undefined;
    let branch = this.branches.get(node);
    if (branch) return branch;
    this.branches.set(node, (branch = { children: this.format.childrenOf(node), starts: [0] }));
    let total = 0;
    for (const child of branch.children) branch.starts.push((total += this.sizeOf(child)));
    return branch;
  }

  private forget(node: Node | undefined): void {
    for (let above = node; above; above = above.parent) this.branches.delete(above);
  }
}
