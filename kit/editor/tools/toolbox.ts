import { batch, computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Format } from '../../../core/model/nodes/format';
import type { Mirror } from '../../../viewer/mirror';
import { captureInput } from './pointer';
import type { ToolOptions } from './tool-options';

/** Follows one press of a tool, until the button comes up. */
export interface Stroke {
  move?(event: PointerEvent): void;
  finish(event: PointerEvent): void;
  /** Called on Escape, or when the tool is deactivated. It must undo all that the stroke has shown. */
  cancel?(): void;
}

/** A tool that takes the left button from selection and the gizmo. With Alt that button still orbits. */
export interface ViewportTool {
  /** The argument of the command `useTool`. */
  readonly id: string;
  readonly label: string;
  readonly icon: string;
  /** For the tooltip. The binding itself is in package.json. */
  readonly shortcut?: string;
  /** One line of instructions for the tool's card. A getter may read signals. */
  readonly hint: string;
  readonly options?: ToolOptions;
  /** The card shows `modes` above the options, and `panel` under them. */
  modes?(): ComponentChildren;
  panel?(): ComponentChildren;
  /** Laid over the canvas. */
  overlay?(): ComponentChildren;
  isOffered(format: Format): boolean;
  /** Called on activation and on deactivation. */
  begin?(): void;
  end?(): void;
  /** Called on pointer moves between strokes, and without an event when the pointer leaves the viewport. */
  hover?(event?: PointerEvent): void;
  press(event: PointerEvent): Stroke | undefined;
  /** @returns Whether it has used the key. An Escape that it does not use deactivates the tool. */
  key?(event: KeyboardEvent): boolean;
}

/** Knows which viewport tool is active, if any, and gives it the pointer and the keys. */
export class Toolbox {
  private readonly tools = signal<readonly ViewportTool[]>([]);
  private readonly held = signal<ViewportTool | undefined>(undefined);
  readonly active: ReadonlySignal<ViewportTool | undefined> = this.held;
  /** The tools that suit the open file. */
  readonly offered: ReadonlySignal<readonly ViewportTool[]>;
  private stroke: { listeners: Stroke; stopListening: () => void } | undefined;

  /** @param isAllowed The tool is deactivated when this turns false. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    mirror: Mirror,
    private readonly isAllowed: ReadonlySignal<boolean>,
  ) {
    this.offered = computed(() => {
      const format = mirror.format.value;
      return this.tools.value.filter((tool) => format && tool.isOffered(format));
    });
    effect(() => {
      const tool = this.held.value;
      if (tool && !(isAllowed.value && this.offered.value.includes(tool))) untracked(() => this.deactivate());
    });
    // A stroke refers to the document's records, which a reload replaces.
    mirror.observe({ replaced: () => this.cancelStroke() });
    canvas.addEventListener('pointerdown', (event) => this.press(event), { capture: true });
    canvas.addEventListener('pointermove', (event) => this.stroke ?? this.held.peek()?.hover?.(event));
    canvas.addEventListener('pointerleave', () => this.stroke ?? this.held.peek()?.hover?.());
  }

  /** The toolbar lists tools in the order in which they were added. */
  add(...tools: ViewportTool[]): void {
    this.tools.value = [...this.tools.peek(), ...tools];
  }

  activate(id: string): void {
    const tool = this.offered.peek().find((each) => each.id === id);
    if (!tool || tool === this.held.peek() || !this.isAllowed.peek()) return;
    batch(() => {
      this.deactivate();
      tool.begin?.();
      this.held.value = tool;
    });
  }

  deactivate(): void {
    const tool = this.held.peek();
    this.cancelStroke();
    this.held.value = undefined;
    tool?.hover?.();
    tool?.end?.();
  }

  /** @returns Whether the key was handled. During a stroke all are, since Undo would change what it is editing. */
  key(event: KeyboardEvent): boolean {
    const [tool, isEscape] = [this.held.peek(), event.key === 'Escape'];
    if (this.stroke) {
      if (isEscape) this.cancelStroke();
      return true;
    }
    if (!tool) return false;
    if (tool.key?.(event)) return true;
    if (isEscape) this.deactivate();
    return isEscape;
  }

  private press(press: PointerEvent): void {
    const tool = this.held.peek();
    if (!tool || press.button !== 0 || press.altKey || this.stroke) return;
    press.stopImmediatePropagation();
    this.canvas.focus();
    const listeners = tool.press(press);
    if (!listeners) return;
    const finish = (event: PointerEvent): void => this.endStroke()?.finish(event);
    const stopListening = captureInput({
      pointermove: (move) => (move.buttons ? listeners.move?.(move) : finish(move)),
      pointerup: finish,
      pointercancel: () => this.cancelStroke(),
    });
    this.stroke = { listeners, stopListening };
    this.canvas.setPointerCapture(press.pointerId);
  }

  private cancelStroke(): void {
    this.endStroke()?.cancel?.();
  }

  private endStroke(): Stroke | undefined {
    const { stroke } = this;
    this.stroke = undefined;
    stroke?.stopListening();
    return stroke?.listeners;
  }
}
