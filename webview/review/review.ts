// The state of the page: which versions it shows, their changes or conflicts, and the one that is chosen.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { diff } from '../../core/compare/diff/diff';
import { fileChanges } from '../../core/compare/diff/linked-files';
import type { Node } from '../../core/model/nodes/format';
import { post, recall, remember } from '../../kit/editor/state/host';
import type { ToReview } from '../../protocol/review';
import { onClick } from '../../viewer/clicks';
import { LinkedCameras } from './cameras';
import { alone, boundsOf, overlay } from './painting';
import { Pane } from './pane';
import { changeRows, conflictRows, type Row } from './rows';

/** In a merge, `together` shows the result. */
export type Layout = 'together' | 'apart';
type State = Extract<ToReview, { type: 'problem' | 'review' | 'conflicts' }>;

export class Review {
  readonly panes = { left: new Pane('left'), right: new Pane('right'), result: new Pane('result') };
  readonly state = signal<State | undefined>(undefined);
  readonly listWidth = signal(recall<{ width: number }>('list').width ?? 300);
  private readonly wantedLayout = signal(recall<{ layout: Layout }>('view').layout);
  private readonly chosenKey = signal<string | undefined>(undefined);
  private readonly theme = signal(0);
  private readonly cameras = new LinkedCameras(Object.values(this.panes));
  private readonly isMerge = computed(() => this.state.value?.type === 'conflicts');
  private readonly conflicts = computed(() =>
    this.state.value?.type === 'conflicts' ? this.state.value.conflicts : [],
  );

  readonly comparison = computed(() => {
    const { left, right } = this.panes;
    return !this.isMerge.value && (left.format ?? right.format) ? diff(left.format, right.format) : undefined;
  });
  readonly rows = computed((): Row[] => {
    const comparison = this.comparison.value;
    const [state, { format }] = [this.state.value, this.panes.right];
    const files = format && state?.type === 'review' ? fileChanges(format, state.files) : [];
    return comparison
      ? changeRows({ ...comparison, changes: [...comparison.changes, ...files] })
      : conflictRows(this.conflicts.value, this.panes.left.format, this.panes.right.format);
  });
  readonly chosen = computed(() => this.rows.value.find(({ key }) => key === this.chosenKey.value));
  readonly layout = computed(() => this.wantedLayout.value ?? (this.isMerge.value ? 'apart' : 'together'));
  readonly isOverlay = computed(() => this.layout.value === 'together' && !this.isMerge.value);
  readonly inSight = computed((): Pane[] => {
    const { left, right, result } = this.panes;
    if (this.layout.value === 'apart') return [left, right];
    // A deleted file has only its old version to draw the ghosts over.
    return [this.isMerge.value ? result : right.format ? right : left];
  });
  readonly isLoading = computed(() =>
    Object.values(this.panes).some(({ format, viewport }) => format && viewport.isLoading.value),
  );

  constructor() {
    new MutationObserver(() => this.theme.value++).observe(document.documentElement, { attributeFilter: ['style'] });
    effect(() => this.paint());
    // Until the user takes the camera, it keeps its subject in view while models arrive and panes change shape.
    effect(() => {
      void [this.isLoading.value, this.inSight.value[0]!.viewport.size.value];
      if (!this.cameras.hasBeenMoved) untracked(() => this.frame(false));
    });
    for (const pane of Object.values(this.panes)) onClick(pane.viewport.canvas, (event) => this.chooseAt(pane, event));
  }

  receive(message: ToReview): void {
    if (message.type === 'address') return remember('address', message.address);
    if (message.type === 'paneAsset') return void this.panes[message.pane].assets.receive(message.packet);
    const index = this.rows.peek().indexOf(this.chosen.peek()!);
    batch(() => {
      this.state.value = message;
      for (const pane of Object.values(this.panes)) {
        const version = message.type === 'problem' ? { label: '' } : message.versions[pane.name];
        if (version) pane.show(version);
      }
    });
    const rows = this.rows.peek();
    // After a revert, the next change takes its place.
    if (!this.chosen.peek() && (index >= 0 || message.type === 'conflicts'))
      this.choose(rows[Math.min(Math.max(index, 0), rows.length - 1)]);
  }

  setLayout(layout: Layout): void {
    this.wantedLayout.value = layout;
    remember('view', { layout });
  }

  /** Without a row, all changes are highlighted alike. */
  choose(row: Row | undefined): void {
    this.chosenKey.value = row?.key;
    this.cameras.hasBeenMoved = false;
    this.frame(true);
  }

  ask(type: 'revert' | 'openScript', { change, line }: Row): void {
    if (change) post({ type, change: { index: change.index, line } });
  }

  private frame(isAnimated: boolean): void {
    const chosen = this.chosen.peek();
    this.cameras.frame(this.inSight.peek()[0]!, boundsOf(this.panes, chosen ? [chosen] : this.rows.peek()), isAnimated);
  }

  private nodesIn(pane: Pane, row: Row): Node[] {
    if (pane.name !== 'result') return row.nodes[pane.name];
    // The result is our version, edited.
    return row.nodes.left.flatMap(({ handle }) => pane.format?.tree.find(handle) ?? []);
  }

  private paint(): void {
    const { left, right } = this.panes;
    const [rows, chosen] = [this.rows.value, this.chosen.value];
    void [this.theme.value, ...Object.values(this.panes).map(({ viewport }) => viewport.view.loads.value)];
    if (this.isOverlay.value) {
      const pane = this.inSight.value[0]!;
      pane.viewport.view.highlight([]);
      return pane.paint(overlay(left, right, rows, chosen), rows.length ? veilColor() : undefined);
    }
    for (const pane of this.inSight.value) {
      const nodesOf = (row: Row): Node[] => this.nodesIn(pane, row);
      pane.paint(alone(pane, rows, chosen, nodesOf));
      pane.viewport.view.highlight(chosen?.tone === 'changed' && !chosen.cells ? nodesOf(chosen) : []);
    }
  }

  private chooseAt(pane: Pane, event: PointerEvent): void {
    const { left } = this.panes;
    const aim = pane.viewport.aimOf(event);
    const rowsAt = (one: Pane): Row[] => {
      const node = one.viewport.view.pick(aim)?.node;
      return this.rows.peek().filter((row) => node && this.nodesIn(one, row).includes(node));
    };
    const ghosts = this.isOverlay.peek() ? rowsAt(left).filter(({ tone }) => tone === 'removed') : [];
    const found = [...rowsAt(pane), ...ghosts];
    // Another click goes on to the node's next change. The camera stays, since the thing is in sight.
    const next = found[(found.indexOf(this.chosen.peek()!) + 1) % found.length];
    if (next ?? !this.isMerge.peek()) this.chosenKey.value = next?.key;
  }
}

const veilColor = (): string =>
  getComputedStyle(document.body).backgroundColor.replace(/^rgba(\(.*),[^,]*\)$/, 'rgb$1)');
