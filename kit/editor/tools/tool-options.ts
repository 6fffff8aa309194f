import { signal, type Signal } from '@preact/signals';
import { accepts, type Fields, type FieldValue, type ValuesOf } from '../../../core/model/components/fields';
import { recall, remember } from '../state/host';

/** The settings of a viewport tool. They belong to the tab and not to the file, and are remembered. */
export class ToolOptions<F extends Fields = Fields> {
  private readonly chosen: Signal<Record<string, FieldValue>>;

  constructor(
    private readonly key: string,
    readonly fields: F,
  ) {
    const recalled = recall<Record<string, FieldValue>>(key);
    const entries = Object.entries(fields).map(([name, field]): [string, FieldValue] => {
      const value = recalled[name];
      return [name, value !== undefined && accepts(field, value) ? value : field.default];
    });
    this.chosen = signal(Object.fromEntries(entries));
  }

  /** Reading this subscribes to the underlying signal. */
  get values(): ValuesOf<F> {
    return this.chosen.value as ValuesOf<F>;
  }

  set(name: string, value: FieldValue): void {
    remember(this.key, (this.chosen.value = { ...this.chosen.peek(), [name]: value }));
  }
}
