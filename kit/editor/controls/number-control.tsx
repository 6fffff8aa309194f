import { useRef } from 'preact/hooks';
import { clamped, parseCalculated, stepOf } from '../../../core/model/components/fields';
import { shortestText } from '../../../core/model/components/number-text';
import { useEditor } from '../editor';
import { DraftInput } from './draft-input';
import { useGesture } from './gesture';
import { store, textOf, type ControlProps } from './setting';

const PIXELS_PER_STEP = 5;
/** A press that moves fewer pixels than this is a click. */
const SLACK_PIXELS = 3;
const DIRECTIONS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

const speedFactorOf = ({ shiftKey, ctrlKey, metaKey }: PointerEvent | KeyboardEvent): number =>
  shiftKey ? 0.1 : ctrlKey || metaKey ? 10 : 1;

/** A number's text field, and the attributes of the label or strip that scrubs it. */
export function useNumber({ setting, name }: ControlProps, id: string, placeholder = 'Mixed') {
  const editor = useEditor();
  const { field } = setting;
  const [gesture, live] = useGesture(setting);
  const wasDragged = useRef(false);
  const canEdit = editor.canEdit.value;

  /** Values that differ across the selection each move by the same amount. */
  function nudge(steps: number): void {
    const { origin } = gesture;
    gesture.offset += steps * stepOf(field);
    if (typeof origin === 'number') gesture.offset = clamped(field, origin + gesture.offset) - origin;
    const grain = field.type === 'integer' ? 1 : stepOf(field) / 50;
    const offset = Math.round(gesture.offset / grain) * grain;
    // Twelve decimals drop the noise of binary fractions.
    const moved = (start: number) => clamped(field, Number((Number(shortestText(start)) + offset).toFixed(12)));
    gesture.update(
      (start) => (offset ? moved(Number(start)) : start),
      `${offset < 0 ? '' : '+'}${shortestText(offset)}`,
    );
  }

  function onPointerDown(press: PointerEvent): void {
    wasDragged.current = false;
    if (press.button !== 0 || !canEdit) return;
    let x = press.clientX;
    gesture.drag(press, (move) => {
      const pixels = Math.round(move.clientX - x);
      if (!wasDragged.current && Math.abs(pixels) < SLACK_PIXELS) return;
      wasDragged.current = true;
      x += pixels;
      nudge((pixels * speedFactorOf(move)) / PIXELS_PER_STEP);
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const direction = DIRECTIONS[event.key];
    if (event.key === 'Escape') gesture.cancel();
    if (!direction || !canEdit || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    nudge(direction * Math.max(speedFactorOf(event), field.type === 'integer' ? 1 : 0));
  }

  const input = (
    <DraftInput
      id={id}
      label={name ?? field.label}
      value={live ?? textOf(setting)}
      placeholder={setting.value === undefined ? placeholder : undefined}
      disabled={!canEdit}
      onCommit={(typed) => store(editor, setting, parseCalculated(field, typed))}
      onIdleKey={onKeyDown}
      onRelease={() => gesture.finishKeys()}
    />
  );
  const onClick = (event: Event): void => void (wasDragged.current && event.preventDefault());
  return { input, handle: { for: id, 'data-scrubs': canEdit || undefined, onPointerDown, onClick } };
}
