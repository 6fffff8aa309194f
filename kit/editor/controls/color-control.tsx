import { useState } from 'preact/hooks';
import { Color, LinearSRGBColorSpace } from 'three';
import { parseTyped } from '../../../core/model/components/fields';
import { useEditor } from '../editor';
import { DraftInput } from './draft-input';
import { useGesture } from './gesture';
import { store, textOf, type ControlProps } from './setting';

/** Each component is from 0 to 1. */
type Hsv = readonly [hue: number, saturation: number, value: number];

/** A swatch that opens a color picker, and a hex field for keyboard users. */
export function ColorControl({ setting, id, name = setting.field.label }: ControlProps & { id: string }) {
  const editor = useEditor();
  const [gesture, live] = useGesture(setting);
  const [isOpen, setOpen] = useState(false);
  const canEdit = editor.canEdit.value;
  const hex = live ?? textOf(setting);
  // Grey has no hue and black no saturation, so the picker remembers what was last dragged to.
  const [dragged, setDragged] = useState<Hsv>([0, 0, 1]);
  const hsv = !hex || toHex(dragged) === hex ? dragged : toHsv(hex);
  const [hue, saturation, value] = hsv;

  const pickBy = (colorAt: (x: number, y: number) => Hsv) => (press: PointerEvent) => {
    if (press.button !== 0) return;
    const { left, top, width, height } = (press.currentTarget as Element).getBoundingClientRect();
    const within = (share: number): number => Math.min(1, Math.max(0, share));
    const pick = ({ clientX, clientY }: PointerEvent): void => {
      const color = colorAt(within((clientX - left) / width), within((clientY - top) / height));
      const picked = toHex(color);
      setDragged(color);
      gesture.update(() => picked, picked);
    };
    gesture.drag(press, pick);
    pick(press);
  };

  return (
    <>
      <span class="control">
        <button
          class="swatch"
          title={`Pick ${name}`}
          aria-label={`Pick ${name}`}
          aria-expanded={isOpen}
          disabled={!canEdit}
          style={{ background: hex }}
          onClick={() => setOpen(!isOpen)}
        />
        <DraftInput
          id={id}
          label={name}
          value={hex}
          placeholder="Mixed"
          disabled={!canEdit}
          onCommit={(typed) => store(editor, setting, parseTyped(setting.field, typed))}
        />
      </span>
      {isOpen && canEdit && (
        <div class="color-picker" style={{ '--hue': toHex([hue, 1, 1]) }}>
          <div class="shades" title="Saturation and brightness" onPointerDown={pickBy((x, y) => [hue, x, 1 - y])}>
            <span style={{ left: `${100 * saturation}%`, top: `${100 * (1 - value)}%` }} />
          </div>
          <div class="hues" title="Hue" onPointerDown={pickBy((_, y) => [y, saturation, value])}>
            <span style={{ top: `${100 * hue}%` }} />
          </div>
        </div>
      )}
    </>
  );
}

function toHex([hue, saturation, value]: Hsv): string {
  const channels = [0, 1, 2].map((channel) => {
    const turnsAway = Math.abs(((hue - channel / 3 + 1.5) % 1) - 0.5);
    const lack = Math.min(1, Math.max(0, 6 * turnsAway - 1));
    return value * (1 - saturation * lack);
  });
  return `#${new Color().fromArray(channels).getHexString(LinearSRGBColorSpace)}`;
}

function toHsv(hex: string): Hsv {
  const rgb = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  const most = Math.max(...rgb);
  const range = most - Math.min(...rgb);
  if (!range) return [0, 0, most];
  const top = rgb.indexOf(most);
  const lean = (rgb[(top + 1) % 3]! - rgb[(top + 2) % 3]!) / range;
  return [(top / 3 + lean / 6 + 1) % 1, range / most, most];
}
