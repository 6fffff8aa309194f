// What changes a landscape's picture without changing the document.
import { computed, effect } from '@preact/signals';
import { asNumber } from '../../../core/document/json';
import { terrainNodeOf } from '../../../core/model/world-format/terrain';
import { waterClock } from '../../../core/scene/world/water';
import type { Editor } from '../../../kit/editor/editor';
import { preference } from '../../../kit/editor/state/preferences';

export const showsCoverage = preference('showsCoverage', false);
export const animatesWater = preference('animatesWater', !matchMedia('(prefers-reduced-motion: reduce)').matches);

/** If two frames take longer than this, the water is drawn less often. */
const SLOW_MILLISECONDS = 50;

export function keepLandscapeLive(editor: Editor): void {
  const { mirror, viewport } = editor;
  showsCoverage.subscribe(() => {
    const format = mirror.format.peek();
    const terrain = format && terrainNodeOf(format);
    if (terrain) viewport.view.redraw(terrain);
  });
  animateWater(editor);
}

/** Moving water requests frames continuously. Nothing else does while the scene is idle. */
function animateWater({ mirror, viewport, playback }: Editor): void {
  const isMoving = computed(() => {
    const format = mirror.format.value;
    void mirror.revision.value;
    if (format?.kind !== 'world' || !animatesWater.value || playback.state.value === 'paused') return false;
    const waters = ['water', 'rivers'].flatMap((key) => format.tree.recordsAt(format.root, key));
    return waters.some(({ value }) =>
      asNumber(value.flowSpeed, asNumber(value.waveSpeed, 0) * asNumber(value.waveAmplitude, 0)),
    );
  });
  viewport.beforeFrame.push(() => {
    if (isMoving.peek()) waterClock.value = performance.now() / 1000;
    return false;
  });
  effect(() => {
    if (!isMoving.value) return;
    let isOn = true;
    void (async () => {
      while (isOn) {
        const start = performance.now();
        viewport.requestFrame();
        // The second callback waits for the frame to be drawn, which measures how long that took.
        for (let frames = 2; frames--;) await new Promise(requestAnimationFrame);
        const lateness = performance.now() - start - SLOW_MILLISECONDS;
        if (lateness > 0) await new Promise((resolve) => setTimeout(resolve, Math.min(2 * lateness, 1000)));
      }
    })();
    return () => (isOn = false);
  });
}
