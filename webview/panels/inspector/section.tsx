import type { ComponentChildren } from 'preact';
import { signal } from '@preact/signals';
import { Icon } from '../icon';

/** By title, so that a section stays folded from one node to the next. */
const folded = signal<readonly string[]>([]);

interface Props {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, action, children }: Props) {
  const isOpen = !folded.value.includes(title);
  const toggle = (): void =>
    void (folded.value = isOpen ? [...folded.value, title] : folded.value.filter((other) => other !== title));
  return (
    <div class="section" role="group" aria-label={title}>
      <div class="section-header">
        <button aria-expanded={isOpen} onClick={toggle}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
          {title}
        </button>
        {action}
      </div>
      {isOpen && <div class="fields">{children}</div>}
    </div>
  );
}
