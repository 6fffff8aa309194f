import { computed, signal } from '@preact/signals';
import type { Handle } from '../../../core/document/record-tree';
import { nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import type { Mirror, MirrorObserver } from '../../../viewer/mirror';

/** The selected nodes, and the branches of the hierarchy that are open. Both outlast a reload from disk. */
export class Selection implements MirrorObserver {
  /** In the order of their selection. */
  readonly nodes = signal<readonly Node[]>([]);
  /** The active node: the one selected last. */
  readonly node = computed(() => this.nodes.value.at(-1));
  readonly handles = computed<ReadonlySet<Handle>>(() => new Set(this.nodes.value.map(({ handle }) => handle)));
  /** One instance of the selected InstancedMesh, if that is what was clicked. */
  readonly instance = signal<number | undefined>(undefined);
  readonly expanded = signal<ReadonlySet<Handle>>(new Set());
  /** The selected handles, including deleted nodes', so that Undo brings those back selected. */
  private wanted = new Set<Handle>();

  constructor(private readonly mirror: Mirror) {
    mirror.observe(this);
  }

  select(handle: Handle | undefined, instance?: number): void {
    this.selectAll(handle === undefined ? [] : [handle]);
    this.instance.value = instance;
  }

  selectAll(handles: Iterable<Handle>): void {
    this.wanted = new Set(handles);
    this.instance.value = undefined;
    this.settled();
    this.reveal(this.node.peek());
  }

  toggle(handle: Handle): void {
    const handles = new Set(this.handles.peek());
    if (!handles.delete(handle)) handles.add(handle);
    this.selectAll(handles);
  }

  setExpanded(handle: Handle, isExpanded: boolean): void {
    if (this.expanded.peek().has(handle) === isExpanded) return;
    const handles = new Set(this.expanded.peek());
    if (isExpanded) handles.add(handle);
    else handles.delete(handle);
    this.expanded.value = handles;
  }

  /** Makes an edit that replaces what is under a node, and reopens the branches that come back with the same ids. */
  async keepingOpen(parent: Handle, edit: () => Promise<unknown>): Promise<void> {
    const branches = (): [Handle, string | undefined][] => {
      const format = this.mirror.format.peek();
      const node = format?.tree.find(parent);
      return format && node ? nodesUnder(format, node).map((each) => [each.handle, format.idOf(each)]) : [];
    };
    const open = new Set(branches().flatMap(([handle, id]) => (id && this.expanded.peek().has(handle) ? [id] : [])));
    await edit();
    const back = branches().flatMap(([handle, id]) => (id && open.has(id) ? [handle] : []));
    this.expanded.value = new Set([...this.expanded.peek(), ...back]);
  }

  settled(): void {
    const tree = this.mirror.format.peek()?.tree;
    const [before, nodes] = [this.nodes.peek(), [...this.wanted].flatMap((handle) => tree?.find(handle) ?? [])];
    if (nodes.length !== before.length || nodes.some((node, i) => node !== before[i])) this.nodes.value = nodes;
  }

  replaced(format: Format | undefined, previous: Format | undefined): void {
    const successorOf = successors(format, previous);
    const open = [...this.expanded.peek()].flatMap((handle) => successorOf(handle) ?? []);
    this.expanded.value = new Set(format ? [format.root.handle, ...open] : []);
    this.selectAll([...this.handles.peek()].flatMap((handle) => successorOf(handle) ?? []));
  }

  private reveal(node: Node | undefined): void {
    const parent = node && this.mirror.format.peek()?.parentOf(node);
    if (!parent) return;
    this.setExpanded(parent.handle, true);
    this.reveal(parent);
  }
}

/** Finds a node again after a reload, which gives out new handles. */
export function successors(format: Format | undefined, previous: Format | undefined) {
  const keyOf = (owner: Format, node: Node): string => owner.idOf(node) || owner.nameOf(node);
  const handles = new Map(format && previous && nodesUnder(format).map((node) => [keyOf(format, node), node.handle]));
  return (handle: Handle): Handle | undefined => {
    const node = previous?.tree.find(handle);
    return node && handles.get(keyOf(previous!, node));
  };
}
