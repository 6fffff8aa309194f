import { signal } from '@preact/signals';
import { Editor } from '../editor';
import { call } from './host';

/** Has the host watch the files that the scene links to, and reloads them when they change. */
export class LinkedFiles {
  /** The links of the latest change on disk. */
  readonly latest = signal<readonly string[]>([]);
  private readonly watched = new Set<string>();
  /** Changed files, which are reloaded only once Play has stopped. */
  private readonly changed = new Set<string>();

  constructor(private readonly editor: Editor) {
    const watch = (): void => void this.watch();
    editor.mirror.observe({ replaced: watch, settled: watch });
    editor.playback.state.subscribe(() => this.reload([]));
  }

  reload(links: readonly string[]): void {
    const { viewport, playback } = this.editor;
    if (links.length) this.latest.value = links;
    for (const link of links) this.changed.add(link);
    if (playback.state.peek() !== 'stopped' || !this.changed.size) return;
    for (const link of this.changed) viewport.graph?.reloadAsset(link);
    this.changed.clear();
    void this.watch();
  }

  private async watch(): Promise<void> {
    const { graph } = this.editor.viewport;
    await graph?.settled();
    const links = graph?.linkedPaths().filter((link) => !this.watched.has(link)) ?? [];
    for (const link of links) this.watched.add(link);
    if (links.length) await call('watch', links);
  }
}
