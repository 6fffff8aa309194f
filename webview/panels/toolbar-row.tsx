import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A toolbar with a roving tab index. The arrows, Home and End move among its buttons. */
export function ToolbarRow({ label, children }: { label: string; children: ComponentChildren }) {
  const row = useRef<HTMLDivElement>(null);
  const lastFocused = useRef<EventTarget | null>(null);
  const buttons = () => [...row.current!.querySelectorAll('button')].filter(({ disabled }) => !disabled);

  function chooseStop(): void {
    const all = buttons();
    const stop = all.find((button) => button === lastFocused.current) ?? all[0];
    for (const button of all) button.tabIndex = button === stop ? 0 : -1;
  }
  useLayoutEffect(chooseStop);
  // A feature's button may come or go without this row being rendered again.
  useLayoutEffect(() => {
    const observer = new MutationObserver(chooseStop);
    observer.observe(row.current!, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);

  function onFocusIn({ target }: FocusEvent): void {
    lastFocused.current = target;
    chooseStop();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const all = buttons();
    const index = all.findIndex((button) => button === event.target);
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % all.length, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    all.at(next)?.focus();
  }

  return (
    <div ref={row} class="toolbar" role="toolbar" aria-label={label} onFocusIn={onFocusIn} onKeyDown={onKeyDown}>
      {children}
    </div>
  );
}
