import { computed, signal, type Signal } from '@preact/signals';
import type { Handle } from '../../../core/document/record-tree';
import type { Format, Node } from '../../../core/model/nodes/format';
import type { Mirror, MirrorObserver } from '../../../viewer/mirror';
import type { NodeTest } from '../../../viewer/view';
import { successors } from './selection';

type Marks = Signal<ReadonlySet<Handle>>;

/** What the user has hidden, isolated or locked in this tab. None of it is saved, and each covers a node's children. */
export class Visibility implements MirrorObserver {
  readonly hidden: Marks = signal(new Set());
  readonly isolated: Marks = signal(new Set());
  readonly locked: Marks = signal(new Set());

  /** Tests whether a node is hidden in this tab. Undefined while none is. */
  readonly isConcealed = computed((): NodeTest | undefined => {
    const [hidden, isolated, format] = [this.hidden.value, this.isolated.value, this.mirror.format.value];
    if (!format || (!hidden.size && !isolated.size)) return undefined;
    void this.mirror.outlineRevision.value;
    // Lights stay on during isolation, or the isolated nodes would be unlit.
    const givesLight = (node: Node): boolean => /^(light|root)$/.test(format.typeOf(node).role);
    return (node) =>
      this.covers(hidden, node) || (isolated.size > 0 && !this.covers(isolated, node) && !givesLight(node));
  });

  constructor(private readonly mirror: Mirror) {
    mirror.observe(this);
  }

  isLocked = (node: Node): boolean => this.covers(this.locked.value, node);

  /** Adds the nodes to the set, or removes them if all are in it already. */
  toggle(marks: Marks, nodes: readonly Node[]): void {
    const handles = new Set(marks.peek());
    const wasMarked = nodes.every(({ handle }) => handles.has(handle));
    for (const { handle } of nodes) handles[wasMarked ? 'delete' : 'add'](handle);
    marks.value = handles;
  }

  /** Adds new nodes to an active isolation, so that they are visible. */
  include(handles: readonly Handle[]): void {
    if (this.isolated.peek().size) this.isolated.value = new Set([...this.isolated.peek(), ...handles]);
  }

  showAll(): void {
    this.hidden.value = this.isolated.value = new Set();
  }

  replaced(format: Format | undefined, previous: Format | undefined): void {
    const used = [this.hidden, this.isolated, this.locked].filter((marks) => marks.peek().size);
    if (!used.length) return;
    const successorOf = successors(format, previous);
    for (const marks of used) marks.value = new Set([...marks.peek()].flatMap((handle) => successorOf(handle) ?? []));
  }

  private covers(handles: ReadonlySet<Handle>, node: Node | undefined): boolean {
    if (!node || !handles.size) return false;
    return handles.has(node.handle) || this.covers(handles, this.mirror.format.peek()?.parentOf(node));
  }
}
