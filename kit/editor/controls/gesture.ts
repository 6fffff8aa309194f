// A drag or a held key shows its value in the viewport as it goes, and makes one edit when it ends.
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { FieldValue } from '../../../core/model/components/fields';
import type { Mirror } from '../../../viewer/mirror';
import { useEditor } from '../editor';
import { captureInput } from '../tools/pointer';
import { commit, type Setting } from './setting';

type Change = (start: FieldValue) => FieldValue;

class Gesture {
  /** The change so far, for a number. */
  offset = 0;
  /** The setting before the gesture. It is kept until the host answers, so that a quick second key adds to the first. */
  private start: Setting | undefined;
  private change: Change | undefined;
  private frame = 0;
  private edits = 0;
  private stopListening: (() => void) | undefined;

  constructor(
    private readonly mirror: Mirror,
    public setting: Setting,
    private readonly show: (text: string | undefined) => void,
  ) {}

  /** The value before the gesture, unless the selection's values differ. */
  get origin(): FieldValue | undefined {
    return (this.start ?? this.setting).value;
  }

  update(change: Change, textIfMixed = ''): void {
    const start = (this.start ??= this.setting);
    const { origin } = this;
    this.change = change;
    this.show(origin === undefined ? textIfMixed : start.show(change(origin)));
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.mirror.preview(start.intents(change)));
  }

  finish(): void {
    const { start, change } = this;
    this.stop();
    if (!start || !change) return;
    const edit = ++this.edits;
    void commit(this.mirror, start, change).then(() => edit === this.edits && !this.change && this.reset());
  }

  /** Ends a gesture made with keys. A drag is not ended by a keyup. */
  finishKeys(): void {
    if (!this.stopListening) this.finish();
  }

  cancel(): void {
    const wasActive = Boolean(this.change);
    this.stop();
    if (wasActive) this.mirror.preview();
    this.reset();
  }

  /** Follows the pointer from this press until it is released, or until Escape. */
  drag({ currentTarget, pointerId }: PointerEvent, onMove: (event: PointerEvent) => void): void {
    this.finish();
    (currentTarget as Element).setPointerCapture(pointerId);
    this.stopListening = captureInput({
      pointermove: onMove,
      pointerup: () => this.finish(),
      pointercancel: () => this.cancel(),
      keydown: (event) => {
        // Undo or Delete in the middle of a drag would change the node that is being dragged.
        event.stopPropagation();
        if (event.key === 'Escape') this.cancel();
      },
    });
  }

  private stop(): void {
    this.stopListening?.();
    this.stopListening = undefined;
    cancelAnimationFrame(this.frame);
    this.change = undefined;
  }

  private reset(): void {
    this.start = undefined;
    this.offset = 0;
    this.show(undefined);
  }
}

/** @returns The gesture, and the text to show while it lasts. */
export function useGesture(setting: Setting): [Gesture, string | undefined] {
  const { mirror } = useEditor();
  const [text, setText] = useState<string>();
  const gesture = useMemo(() => new Gesture(mirror, setting, setText), []);
  gesture.setting = setting;
  useEffect(() => () => gesture.cancel(), []);
  return [gesture, text];
}
