import type { Signal } from '@preact/signals';
import { useRef } from 'preact/hooks';

const KEY_STEP = 16;
const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

interface Props {
  label: string;
  /** The side of its panel that it sits on. */
  edge: 'left' | 'right' | 'top';
  size: Signal<number>;
  min: number;
  /** Called at the end of a resize. */
  onResized: () => void;
}

/** A draggable border that resizes a panel. */
export function Sash({ label, edge, size, min, onResized }: Props) {
  const start = useRef({ at: 0, size: 0 });
  const isHorizontal = edge === 'top';
  const direction = edge === 'right' ? 1 : -1;
  const along = (event: PointerEvent): number => (isHorizontal ? event.clientY : event.clientX);
  // The layout may show a panel smaller than was asked.
  const shownSize = (sash: HTMLElement): number => sash.parentElement![isHorizontal ? 'offsetHeight' : 'offsetWidth'];
  const resize = (to: number): void => void (size.value = Math.round(Math.max(min, to)));

  return (
    <div
      class={`sash ${edge}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={isHorizontal ? 'horizontal' : 'vertical'}
      aria-valuenow={size.value}
      aria-valuemin={min}
      aria-valuemax={isHorizontal ? innerHeight : innerWidth}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        start.current = { at: along(event), size: shownSize(event.currentTarget) };
      }}
      onPointerMove={(event) => {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        resize(start.current.size + direction * (along(event) - start.current.at));
      }}
      onPointerUp={onResized}
      onKeyUp={({ key }) => KEYS[key] && onResized()}
      onKeyDown={({ key, currentTarget }) =>
        KEYS[key] && resize(shownSize(currentTarget) + direction * KEYS[key] * KEY_STEP)
      }
    />
  );
}
