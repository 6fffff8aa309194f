import { signal } from '@preact/signals';
import type { Effect, Handle } from '../../core/document/record-tree';
import { nodesUnder, type Format, type Node } from '../../core/formats/format';
import type { Mirror, MirrorObserver } from './mirror';

/** The selected node, and the branches of the hierarchy that are open. Both outlast a reload from disk. */
export class Selection implements MirrorObserver {
  readonly node = signal<Node | undefined>(undefined);
  readonly expanded = signal<ReadonlySet<Handle>>(new Set());
  /** Selected when it went, so that Undo brings it back selected. */
  private lost: Handle | undefined;

  constructor(private readonly mirror: Mirror) {
    mirror.observe(this);
  }

  select(handle: Handle | undefined): void {
    const format = this.mirror.format.peek();
    const node = handle === undefined ? undefined : format?.tree.find(handle);
    this.node.value = node;
    this.lost = undefined;
    for (let above = node && format!.parentOf(node); above; above = format!.parentOf(above)) {
      this.setExpanded(above.handle, true);
    }
  }

  setExpanded(handle: Handle, isExpanded: boolean): void {
    const handles = new Set(this.expanded.peek());
    if (handles.has(handle) === isExpanded) return;
    if (isExpanded) handles.add(handle);
    else handles.delete(handle);
    this.expanded.value = handles;
  }

  changed({ added, removed }: Effect): void {
    const node = this.node.peek();
    if (node && removed.includes(node)) {
      this.node.value = undefined;
      this.lost = node.handle;
    }
    if (added.some(({ handle }) => handle === this.lost)) this.select(this.lost);
  }

  replaced(format: Format | undefined, previous: Format | undefined): void {
    const keyOf = (owner: Format, node: Node): string => owner.idOf(node) || owner.nameOf(node);
    const handles = new Map(format && previous && nodesUnder(format).map((node) => [keyOf(format, node), node.handle]));
    const successorOf = (node: Node | undefined) => node && previous && handles.get(keyOf(previous, node));
    const open = [...this.expanded.peek()].flatMap((handle) => successorOf(previous?.tree.find(handle)) ?? []);
    this.expanded.value = new Set(format ? [format.root.handle, ...open] : []);
    this.select(successorOf(this.node.peek()));
  }
}
