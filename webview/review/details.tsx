// What the chosen change or conflict is, under the panes.
import type { Choices } from '../../core/compare/merge/conflict';
import type { Conflict } from '../../core/compare/merge/explain';
import { SIDES, type Side } from '../../core/compare/merge/items';
import { lineDiff } from '../../core/compare/records/lines';
import { Button } from '../../kit/editor/controls/button';
import { Icon } from '../../kit/editor/controls/icon';
import { post } from '../../kit/editor/state/host';
import type { Review } from './review';
import type { Row } from './rows';

const MAX_LINES = 300;
const LINE_CLASSES = { '+': 'added', '-': 'removed', '@': 'place', ' ': '' };

function Heading({ row }: { row: Row }) {
  return (
    <h2>
      {row.subject}
      {row.section && <span class="part"> › {row.section}</span>}
      <span class="what">{row.text}</span>
    </h2>
  );
}

function Value({ label, text }: { label: string; text: string }) {
  return (
    <div class="value">
      <dt>{label}</dt>
      <dd>
        {/^#[\da-f]{6}$/.test(text) && <span class="chip" style={{ background: text }} />}
        {text}
      </dd>
    </div>
  );
}

export function ChangeDetails({ review, row, canRevert }: { review: Review; row: Row; canRevert: boolean }) {
  const { from, to, lines } = row.change!;
  return (
    <>
      <header>
        <Heading row={row} />
        {lines && <Button label="Open Script Diff" onClick={() => review.ask('openScript', row)} />}
        {canRevert && !row.change!.isInOtherFile && (
          <Button label="Revert Change" onClick={() => review.ask('revert', row)} />
        )}
      </header>
      {from !== undefined && to !== undefined && (
        <dl class="values">
          <Value label="Before" text={from} />
          <Icon name="arrow-right" />
          <Value label="After" text={to} />
        </dl>
      )}
      {lines && (
        <pre class="code" tabIndex={0}>
          {lineDiff(lines.before, lines.after)
            .slice(0, MAX_LINES)
            .map(({ sign, text }, i) => (
              <div key={i} class={LINE_CLASSES[sign]}>
                {sign === '@' ? text : `${sign} ${text}`}
              </div>
            ))}
        </pre>
      )}
    </>
  );
}

export function ConflictDetails({ review, row, choices }: { review: Review; row: Row; choices: Choices }) {
  const conflict: Conflict = row.conflict!;
  const take = (side: Side): void => {
    post({ type: 'choose', choices: { [conflict.key]: side } });
    // Goes on to the next open conflict, unless the user has only changed an earlier choice.
    const next = review.rows.value.find(({ key }) => key !== conflict.key && !choices[key]);
    if (next && !choices[conflict.key]) review.choose(next);
  };
  return (
    <>
      <header>
        <Heading row={row} />
      </header>
      <div class="sides">
        {SIDES.map((side) => {
          const isTaken = choices[conflict.key] === side;
          const { text, code } = conflict[side];
          return (
            <div key={side} class={isTaken ? 'side is-taken' : 'side'}>
              {code ? <pre class="code">{code}</pre> : <p>{text}</p>}
              <button
                class={choices[conflict.key] && !isTaken ? 'button secondary' : 'button'}
                aria-pressed={isTaken}
                onClick={() => take(side)}
              >
                {isTaken && <Icon name="check" />}
                {side === 'ours' ? 'Take Ours' : 'Take Theirs'}
              </button>
            </div>
          );
        })}
      </div>
    </>
  );
}
