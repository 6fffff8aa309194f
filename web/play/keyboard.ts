/** Keys that would scroll the page under a game that reads them. */
const SCROLLING = /^(Space|Arrow)/;

/** The page's held keys, as `KeyboardEvent.code` values. A tap shorter than a frame lasts for one. */
export class Keyboard {
  /** Whether Play reads keys at all. Until then, the page keeps their usual meanings. */
  isRead = false;
  private readonly held = new Set<string>();
  private readonly tapped = new Set<string>();

  constructor(signal: AbortSignal) {
    const { held, tapped } = this;
    const press = (event: KeyboardEvent): void => {
      // macOS reports no release of a key that was pressed with Command.
      if (event.metaKey || event.altKey || isForControl(event)) return;
      held.add(event.code);
      tapped.add(event.code);
      if (this.isRead && SCROLLING.test(event.code)) event.preventDefault();
    };
    window.addEventListener('keydown', press, { signal });
    window.addEventListener('keyup', ({ code }) => held.delete(code), { signal });
    window.addEventListener('blur', () => held.clear(), { signal });
  }

  take(): string[] {
    const keys = [...this.held, ...this.tapped];
    this.tapped.clear();
    return keys;
  }
}

function isForControl(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  return target instanceof HTMLElement && (target.isContentEditable || target.matches('input, textarea, select'));
}
