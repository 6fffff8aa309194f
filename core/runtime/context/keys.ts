const NAMED_KEYS = new Map([
  ['SPACE', 'Space'],
  ['UP', 'ArrowUp'],
  ['DOWN', 'ArrowDown'],
  ['LEFT', 'ArrowLeft'],
  ['RIGHT', 'ArrowRight'],
  ['ENTER', 'Enter'],
  ['TAB', 'Tab'],
  ['ESC', 'Escape'],
  ['ESCAPE', 'Escape'],
  ['SHIFT', 'ShiftLeft'],
  ['CTRL', 'ControlLeft'],
  ['CONTROL', 'ControlLeft'],
]);

/** From the name that a script uses to a `KeyboardEvent.code`, which means the same place on every layout. */
export function keyCodeOf(name: string): string | undefined {
  const upper = name.toUpperCase();
  if (/^[A-Z]$/.test(upper)) return `Key${upper}`;
  if (/^\d$/.test(upper)) return `Digit${upper}`;
  return /^(KP|NUM|NUMPAD)\d$/.test(upper) ? `Numpad${upper.at(-1)}` : NAMED_KEYS.get(upper);
}
