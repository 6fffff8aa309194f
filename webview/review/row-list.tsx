import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { FilterInput } from '../../kit/editor/controls/filter-input';
import { Icon } from '../../kit/editor/controls/icon';
import { searchable } from '../../kit/editor/controls/rows';
import type { Review } from './review';
import type { Row } from './rows';

const ROW_HEIGHT = 42;
const SPARE_ROWS = 5;
/** Shorter lists get no filter field. */
const MIN_ROWS_TO_FILTER = 8;

/** A virtual list: only the visible rows are rendered. */
export function RowList({ review, label }: { review: Review; label: string }) {
  const [filter, setFilter] = useState('');
  const [scrollTop, setScrollTop] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const [all, chosen, state] = [review.rows.value, review.chosen.value, review.state.value];
  const rows = useMemo(
    () => (filter.trim() ? all.filter(({ line }) => searchable(line).includes(searchable(filter.trim()))) : all),
    [all, filter],
  );
  const index = chosen ? rows.indexOf(chosen) : -1;
  const canRevert = (row: Row): boolean =>
    state?.type === 'review' && state.canRevert && Boolean(row.change) && !row.change!.isInOtherFile;

  useLayoutEffect(() => {
    const [element, top] = [list.current!, index * ROW_HEIGHT];
    if (index >= 0)
      element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight));
  }, [index]);

  function open(row: Row): void {
    review.choose(row);
    if (row.change?.lines) review.ask('openScript', row);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    const page = Math.floor(list.current!.clientHeight / ROW_HEIGHT);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[key];
    if (step) review.choose(rows[Math.max(0, Math.min(index + step, rows.length - 1))]);
    else if (key === 'Enter' && chosen) open(chosen);
    else if (key === 'Escape') review.choose(undefined);
    else return;
    event.preventDefault();
  }

  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const inSight = rows.slice(first, first + Math.ceil(screen.height / ROW_HEIGHT) + 2 * SPARE_ROWS);
  return (
    <>
      {(all.length >= MIN_ROWS_TO_FILTER || filter) && (
        <div class="filter">
          <FilterInput label="Filter" value={filter} onChange={setFilter} onLeave={() => list.current!.focus()} />
        </div>
      )}
      {!rows.length && all.length > 0 && <p class="hint">Nothing in the list has those words.</p>}
      <div
        ref={list}
        class="tree"
        role="listbox"
        aria-label={label}
        aria-activedescendant={index >= 0 ? `row-${index}` : undefined}
        tabIndex={0}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
        onKeyDown={onKeyDown}
      >
        <div role="none" style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          {inSight.map((row, i) => {
            const taken = state?.type === 'conflicts' ? state.choices[row.key] : undefined;
            return (
              <div
                key={row.key}
                id={`row-${first + i}`}
                class={`row change${row === chosen ? ' active' : ''}`}
                role="option"
                aria-label={row.line}
                aria-description={taken && `Taken: ${taken}`}
                aria-selected={row === chosen}
                aria-posinset={first + i + 1}
                aria-setsize={rows.length}
                title={row.line}
                data-tone={taken ? 'added' : row.tone}
                onClick={() => open(row)}
              >
                <Icon name={taken ? 'pass-filled' : row.icon} />
                <span class="words">
                  <span class="subject truncated">
                    {row.subject}
                    {row.section && <span class="part"> › {row.section}</span>}
                  </span>
                  <span class="what truncated">{row.text}</span>
                </span>
                {taken && <span class="taken badge">{taken}</span>}
                {canRevert(row) && (
                  <span
                    class="mark"
                    title="Revert Change"
                    onClick={(event) => {
                      event.stopPropagation();
                      review.ask('revert', row);
                    }}
                  >
                    <Icon name="discard" />
                  </span>
                )}
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
