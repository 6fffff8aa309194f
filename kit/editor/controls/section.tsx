import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { recall, remember } from '../state/host';
import { Icon } from './icon';

/** What the user has opened or folded, by title, so that it stays so from one node to the next. */
const choices = signal(recall<Record<string, boolean>>('folds'));

export function setOpen(title: string, isOpen: boolean): void {
  remember('folds', (choices.value = { ...choices.value, [title]: isOpen }));
}

interface Props {
  title: string;
  startsFolded?: boolean;
  /** Beside the title: what is inside that the user may want to know of. */
  badge?: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

function Fold({ title, startsFolded, badge, action, children, kind }: Props & { kind: string }) {
  const isOpen = choices.value[title] ?? !startsFolded;
  return (
    <div class={kind} role="group" aria-label={title}>
      <div class={`${kind}-header`}>
        <button aria-label={title} aria-expanded={isOpen} onClick={() => setOpen(title, !isOpen)}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
          {title}
          {badge && <span class="aside">{badge}</span>}
        </button>
        {action}
      </div>
      {isOpen && <div class="fields">{children}</div>}
    </div>
  );
}

export const Section = (props: Props) => <Fold {...props} kind="section" />;

/** Seldom used rows inside a section. */
export const Group = (props: Props) => <Fold startsFolded {...props} kind="subsection" />;
