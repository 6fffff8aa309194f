const hint = document.getElementById('hint')!;

/** Whether the visitor is using a touch screen. A laptop may have both, so the first touch counts too. */
export let isTouch = matchMedia('(pointer: coarse)').matches;

window.addEventListener('pointerdown', ({ pointerType }) => (isTouch ||= pointerType === 'touch'), true);
// It fades a while after the visitor has begun.
for (const type of ['pointerdown', 'keydown', 'wheel'])
  window.addEventListener(type, () => hint.textContent && hint.classList.add('read'), { capture: true, passive: true });

export const orbitHints = (): string[] =>
  isTouch ? ['Drag to orbit', 'pinch to zoom'] : ['Drag to orbit', 'scroll to zoom', 'right-drag to pan'];

export function showHints(hints: readonly string[]): void {
  const text = hints.join(' · ');
  if (hint.textContent !== text) hint.textContent = text;
}
