// Keys are `KeyboardEvent.code` values.

/** Each is up, left, down and right. */
export const DIRECTION_KEYS = [
  ['KeyW', 'KeyA', 'KeyS', 'KeyD'],
  ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'],
];
const FIRST = [...DIRECTION_KEYS.flat(), 'Space', 'ShiftLeft'];
const LABELS: Record<string, string> = {
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowDown: '↓',
  ArrowRight: '→',
  ShiftLeft: 'Shift',
  ControlLeft: 'Ctrl',
  Escape: 'Esc',
};

export const labelOfKey = (code: string): string =>
  LABELS[code] ?? code.replace(/^(Key|Digit)/, '').replace('Numpad', 'Num');

/** The most used first, and the others as they came. One Shift stands for both. */
export const sortedKeys = (codes: readonly string[]): string[] => [
  ...FIRST.filter((code) => codes.includes(code)),
  ...codes.filter((code) => !FIRST.includes(code) && code !== 'ShiftRight'),
];
