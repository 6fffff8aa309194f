import { summaryOf } from '../../core/compare/diff/report';
import type { Side } from '../../core/compare/merge/items';
import { counted } from '../../core/compare/records/words';
import { Button } from '../../kit/editor/controls/button';
import { Icon } from '../../kit/editor/controls/icon';
import { post, remember } from '../../kit/editor/state/host';
import type { ToReview } from '../../protocol/review';
import { Sash } from '../panels/sash';
import { ToolbarRow } from '../panels/toolbar-row';
import { ViewportCanvas, ViewportFailure } from '../panels/viewport-canvas';
import { ChangeDetails, ConflictDetails } from './details';
import type { Pane } from './pane';
import type { Layout, Review } from './review';
import { RowList } from './row-list';

type State<T> = Extract<ToReview, { type: T }>;

export function Page({ review }: { review: Review }) {
  const state = review.state.value;
  if (!state) return <p class="hint">Loading…</p>;
  if (state.type === 'problem') return <Problem state={state} />;
  const { listWidth } = review;
  const [rows, chosen, comparison] = [review.rows.value, review.chosen.value, review.comparison.value];
  const isMerge = state.type === 'conflicts';
  const open = isMerge ? rows.filter(({ key }) => !state.choices[key]).length : 0;
  const progress = rows.length
    ? `${rows.length - open} of ${counted(rows.length, 'conflict')} resolved`
    : 'No conflicts';
  const notes = isMerge ? state.notes : (comparison?.notes ?? []);
  const idle = isMerge
    ? rows.length
      ? 'Choose a conflict.'
      : 'The two sides changed different things, so all of it merges. Save and Stage finishes the file.'
    : rows.length
      ? 'Choose a change, in the list or in the view, to see it before and after.'
      : 'These two versions are the same, apart from any formatting.';
  return (
    <div
      class="review"
      style={{ '--list-width': `${listWidth.value}px` }}
      data-vscode-context='{"preventDefaultContextMenuItems":true}'
    >
      <Toolbar review={review} state={state} open={open} />
      <section class="panel changes" aria-label={isMerge ? 'Conflicts' : 'Changes'}>
        <p class="summary" role="status">
          {isMerge ? progress : summaryOf(rows.flatMap(({ change }) => change ?? []))}
        </p>
        <RowList review={review} label={isMerge ? 'Conflicts' : 'Changes'} />
        {notes.map((note) => (
          <p key={note} class="hint">
            {note}
          </p>
        ))}
        <Sash
          label="List width"
          edge="right"
          size={listWidth}
          min={160}
          onResized={() => remember('list', { width: listWidth.value })}
        />
      </section>
      <main class="panes" aria-busy={review.isLoading.value}>
        {review.inSight.value.map((pane) => (
          <PaneView key={pane.name} pane={pane} isOverlay={review.isOverlay.value} />
        ))}
      </main>
      <section class="panel details" aria-label="Details">
        {!chosen ? (
          <p class="hint">{idle}</p>
        ) : isMerge ? (
          <ConflictDetails review={review} row={chosen} choices={state.choices} />
        ) : (
          <ChangeDetails review={review} row={chosen} canRevert={state.canRevert} />
        )}
      </section>
    </div>
  );
}

function Toolbar({ review, state, open }: { review: Review; state: State<'review' | 'conflicts'>; open: number }) {
  const { left, right } = review.panes;
  const isMerge = state.type === 'conflicts';
  const layoutButton = (layout: Layout, icon: string, label: string) => (
    <Button
      icon={icon}
      label={label}
      text={label}
      pressed={layout === review.layout.value}
      onClick={() => review.setLayout(layout)}
    />
  );
  const takeAllButton = (side: Side, icon: string, text: string) => {
    const rows = review.rows.value;
    const take = () => post({ type: 'choose', choices: Object.fromEntries(rows.map(({ key }) => [key, side])) });
    return <Button icon={icon} label={`Take ${text}`} text={text} disabled={!rows.length} onClick={take} />;
  };
  const version = ({ name, label }: Pane, which: string) => (
    <button
      class="icon-button version"
      title={`Choose the ${which} version`}
      aria-label={`${which} version: ${label.value}`}
      onClick={() => post({ type: 'pickVersion', pane: name })}
    >
      <span class="truncated">{label.value}</span>
      <Icon name="chevron-down" />
    </button>
  );
  return (
    <ToolbarRow label="Review">
      {isMerge ? (
        <div class="tools">
          {takeAllButton('ours', 'arrow-left', 'All Ours')}
          {takeAllButton('theirs', 'arrow-right', 'All Theirs')}
        </div>
      ) : (
        <div class="tools">
          {version(left, 'old')}
          <Icon name="arrow-right" />
          {version(right, 'new')}
        </div>
      )}
      <div class="tools">
        {isMerge ? layoutButton('together', 'git-merge', 'Result') : layoutButton('together', 'layers', 'Overlay')}
        {layoutButton('apart', 'split-horizontal', 'Side by Side')}
        <span class="divider" />
        {!isMerge && <Button icon="screen-full" label="Show All Changes" onClick={() => review.choose(undefined)} />}
        <Button icon="diff" label="Open Text Diff" text="Text Diff" onClick={() => post({ type: 'openText' })} />
        <Button
          icon="go-to-file"
          label="Open in Editor"
          disabled={!right.format}
          onClick={() => post({ type: 'openFile' })}
        />
        {!isMerge && state.canUndo && (
          <Button icon="discard" label="Undo Revert" text="Undo Revert" onClick={() => post({ type: 'undo' })} />
        )}
        {(isMerge || state.isUnsaved) && (
          <Button
            kind="primary"
            label={isMerge ? 'Save and Stage' : 'Save'}
            disabled={open > 0}
            title={open ? `${counted(open, 'conflict')} left to resolve` : undefined}
            onClick={() => post({ type: 'save' })}
          />
        )}
      </div>
    </ToolbarRow>
  );
}

function PaneView({ pane, isOverlay }: { pane: Pane; isOverlay: boolean }) {
  const label = pane.label.value;
  return (
    <div class="pane">
      <ViewportCanvas viewport={pane.viewport} label={label} />
      <p class="status">
        {isOverlay
          ? ['Added', 'Removed', 'Changed'].map((word) => (
              <span key={word} class="key" data-tone={word.toLowerCase()}>
                {word}
              </span>
            ))
          : `${label}${pane.format ? '' : ': no such file'}`}
      </p>
      <ViewportFailure viewport={pane.viewport} />
    </div>
  );
}

function Problem({ state: { title, message, canResolve } }: { state: State<'problem'> }) {
  return (
    <div class="unreadable" role="alert">
      <Icon name="info" />
      <div>
        <h1>{title}</h1>
        <p>{message}</p>
        <p class="hint">Nothing has been changed.</p>
      </div>
      <div class="actions">
        {canResolve && <Button kind="primary" label="Resolve Conflicts" onClick={() => post({ type: 'resolve' })} />}
        <Button label="Open Text Diff" onClick={() => post({ type: 'openText' })} />
      </div>
    </div>
  );
}
