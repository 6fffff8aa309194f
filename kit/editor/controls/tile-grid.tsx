import { useSignal, type Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TileFocus } from './tile';

/** As in dock.css, with the gap. */
const [MIN_TILE_WIDTH, ROW_HEIGHT] = [86, 80];
const SIDE_PADDING = 14;

interface Props {
  label: string;
  keys: readonly string[];
  /** The key of the tile that is in the tab order, for a caller that shows more about it. */
  currentKey?: Signal<string>;
  tile: (index: number, focus: TileFocus) => ComponentChildren;
  /** A hint after the tiles. */
  children?: ComponentChildren;
}

/** Holds only the tiles that are visible, with a row to spare on each side. */
export function TileGrid({ label, keys, currentKey, tile, children }: Props) {
  const ownKey = useSignal('');
  const current = (currentKey ??= ownKey).value;
  const box = useRef<HTMLDivElement>(null);
  const wantsFocus = useRef(false);
  const [visible, setVisible] = useState({ columns: 1, first: 0, rows: 0 });

  function measure(): void {
    const { clientWidth, clientHeight, scrollTop } = box.current!;
    const columns = Math.max(1, Math.floor((clientWidth - SIDE_PADDING) / MIN_TILE_WIDTH));
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - 1);
    const rows = Math.ceil(clientHeight / ROW_HEIGHT) + 3;
    setVisible((old) =>
      old.columns === columns && old.first === first && old.rows === rows ? old : { columns, first, rows },
    );
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(box.current!);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const chosen =
      wantsFocus.current && box.current!.querySelector<HTMLElement>(`[data-index="${keys.indexOf(current)}"] > *`);
    if (!chosen) return;
    wantsFocus.current = false;
    chosen.focus();
  });

  const { columns, first, rows } = visible;
  const allRows = Math.ceil(keys.length / columns);
  const top = Math.max(0, Math.min(first, allRows - 1));
  const shown = keys.slice(top * columns, (top + rows) * columns);
  const stop = shown.includes(current) ? current : (shown[top ? columns : 0] ?? shown[0]);

  function onKeyDown(event: KeyboardEvent): void {
    const page = columns * Math.max(1, rows - 4);
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    if (!Object.hasOwn(steps, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    const index = Math.max(0, Math.min(keys.length - 1, keys.indexOf(current) + steps[event.key]!));
    const [y, list] = [ROW_HEIGHT * Math.floor(index / columns), box.current!];
    list.scrollTop = Math.max(y + ROW_HEIGHT - list.clientHeight, Math.min(y, list.scrollTop));
    wantsFocus.current = true;
    measure();
    currentKey!.value = keys[index]!;
  }

  return (
    <div ref={box} class="tile-grid" role="listbox" aria-label={label} onScroll={measure} onKeyDown={onKeyDown}>
      <div
        role="presentation"
        style={{
          height: `${allRows * ROW_HEIGHT}px`,
          paddingTop: `${top * ROW_HEIGHT}px`,
          gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
        }}
      >
        {shown.map((key, i) => (
          <div key={key} role="presentation" data-index={top * columns + i}>
            {tile(top * columns + i, { isCurrent: key === stop, onFocus: () => (currentKey.value = key) })}
          </div>
        ))}
        {children}
      </div>
    </div>
  );
}
