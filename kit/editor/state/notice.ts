import { signal } from '@preact/signals';

const SHOWN_MILLISECONDS = 4000;

/** A line over the viewport that says why a command did nothing, or what it did. */
export class Notice {
  readonly text = signal<string | undefined>(undefined);
  private timer: number | undefined;

  show(text: string): void {
    clearTimeout(this.timer);
    this.text.value = text;
    this.timer = window.setTimeout(() => (this.text.value = undefined), SHOWN_MILLISECONDS);
  }
}
