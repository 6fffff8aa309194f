import type { ComponentChildren } from 'preact';
import { isOpenByChoice, setOpen } from '../state/folds';
import { Icon } from './icon';

interface Props {
  title: string;
  startsFolded?: boolean;
  /** Text beside the title that sums up the content. */
  badge?: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

function Fold({ title, startsFolded, badge, action, children, kind }: Props & { kind: string }) {
  const isOpen = isOpenByChoice(title) ?? !startsFolded;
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

/** A subsection that starts folded, for seldom used rows. */
export const Group = (props: Props) => <Fold startsFolded {...props} kind="subsection" />;
