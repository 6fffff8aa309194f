import { DIRECTION_KEYS } from './key-labels';

/** In CSS pixels: how far the knob moves, and how far before it presses a key. */
const [STICK_REACH, DEAD_ZONE] = [40, 14];
/** The sine of 22.5°, which gives each of eight directions the same angle. */
const MIN_SHARE = 0.38;

/** A stick and buttons on the screen, which hold keys down. */
export class TouchPad {
  private readonly element = Object.assign(document.createElement('div'), { id: 'pad' });
  private readonly buttons = Object.assign(document.createElement('div'), { className: 'buttons' });
  /** The keys that have a control. */
  private readonly shown = new Set<string>();
  /** A key leaves `keys` only after a frame, so that a shorter tap is seen. */
  private readonly held = new Set<string>();
  private hasStick = false;

  constructor(private readonly keys: Set<string>) {
    this.element.append(this.buttons);
    // A long press would open a menu.
    this.element.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  /** Call it after each frame. It adds controls for the keys that have none, and leaves the others where they are. */
  show(codes: readonly string[], labelOf: (code: string) => string): void {
    for (const code of this.keys) if (!this.held.has(code)) this.keys.delete(code);
    const directions = DIRECTION_KEYS.find((four) => four.filter((code) => codes.includes(code)).length > 1);
    if (directions && !this.hasStick) this.addStick(directions);
    for (const code of codes) if (!this.shown.has(code)) this.addButton(code, labelOf(code));
    if (codes.length && !this.element.isConnected) document.body.append(this.element);
  }

  private addStick(codes: readonly string[]): void {
    const stick = Object.assign(document.createElement('div'), { className: 'stick' });
    this.hasStick = true;
    for (const code of codes) this.shown.add(code);
    this.element.prepend(stick);
    followFinger(stick, (offset) => {
      const [x, y] = offset ?? [0, 0];
      const length = Math.hypot(x, y);
      const scale = STICK_REACH / Math.max(length, STICK_REACH);
      stick.style.setProperty('--x', `${x * scale}px`);
      stick.style.setProperty('--y', `${y * scale}px`);
      [-y, -x, y, x].forEach((along, i) => this.set(codes[i]!, length > DEAD_ZONE && along > MIN_SHARE * length));
    });
  }

  private addButton(code: string, label: string): void {
    const button = Object.assign(document.createElement('button'), { textContent: label, tabIndex: -1 });
    this.shown.add(code);
    this.buttons.append(button);
    followFinger(button, (offset) => this.set(code, button.classList.toggle('down', offset !== undefined)));
  }

  private set(code: string, isDown: boolean): void {
    if (!isDown) return void this.held.delete(code);
    for (const set of [this.held, this.keys]) set.add(code);
  }
}

/** @param onChange Gets the finger's offset from the element's middle, and nothing once it is lifted. */
function followFinger(element: HTMLElement, onChange: (offset?: [x: number, y: number]) => void): void {
  let finger: number | undefined;
  const move = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    const { left, top, width, height } = element.getBoundingClientRect();
    if (pointerId === finger) onChange([clientX - left - width / 2, clientY - top - height / 2]);
  };
  element.addEventListener('pointerdown', (event) => {
    // The canvas keeps the focus.
    event.preventDefault();
    element.setPointerCapture((finger = event.pointerId));
    move(event);
  });
  element.addEventListener('pointermove', move);
  for (const type of ['pointerup', 'pointercancel'] as const)
    element.addEventListener(type, ({ pointerId }) => pointerId === finger && onChange((finger = undefined)));
}
