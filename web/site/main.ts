// The page of a built site.
import type { Need } from '../../core/scene/built-level';
import '../../registry/web';
import { WebLevel } from '../level';
import { orbitHints, showHints } from './hint';
import { Progress } from './progress';
import { SiteViewport } from './site-viewport';

/** @param fail Takes an error that comes after the start. */
export async function start(fail: (error: unknown) => void): Promise<void> {
  const [viewport, progress] = [new SiteViewport(fail), new Progress()];
  let player: Promise<typeof import('./player')> | undefined;
  const onNeeds = (needs: readonly Need[]): void => {
    if (!needs.includes('play')) return;
    player = import('./prefetch').then(async ({ prefetch }) => {
      const [loaded] = await Promise.all([import('./player'), prefetch(needs, progress)]);
      return loaded;
    });
    // It is reported below, once the level has loaded.
    player.catch(() => {});
  };
  const level = await WebLevel.load(document.body.dataset.level!, {
    renderer: viewport.renderer,
    readsComponents: false,
    onProgress: (count) => progress.report('level', count),
    onNeeds,
  });
  viewport.open(level);
  showHints(orbitHints());
  await (await player)?.play(level, viewport);
  viewport.draw();
  viewport.canvas.focus({ preventScroll: true });
  document.body.dataset.state = 'playing';
}
