import type { ComponentChildren } from 'preact';
import { pathOf, pathThrough } from '../../../core/model/derive/points';
import { labelOf } from '../../../core/model/nodes/format';
import type { Inspected } from '../extension-points';
import { CommandButton } from './command-button';
import { Section } from './section';

/** The buttons at the top of the section of a component that has a path. */
export function PathTools({ inspected, children }: { inspected: Inspected; children?: ComponentChildren }) {
  const { editor, format, nodes } = inspected;
  const path = nodes.length === 1 && pathOf(format, nodes[0]);
  if (!path) return null;
  return (
    <div class="section-buttons">
      <CommandButton editor={editor} command="insertPointAfter" title="Continue the path past its last point">
        Add {path.declared.name}
      </CommandButton>
      {children}
    </div>
  );
}

export function PointSection({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const path = nodes.length === 1 && pathThrough(format, nodes[0]!);
  if (!path) return null;
  const { owner, points, declared } = path;
  return (
    <Section title={declared.name}>
      <p class="summary">
        {points.indexOf(nodes[0]!) + 1} of {points.length} in{' '}
        <button class="link" onClick={() => editor.selection.select(owner.handle)}>
          {labelOf(format, owner)}
        </button>
      </p>
      <div class="section-buttons">
        <CommandButton editor={editor} command="insertPointBefore" title="Add one halfway to the one before">
          Insert Before
        </CommandButton>
        <CommandButton editor={editor} command="insertPointAfter" title="Add one halfway to the next">
          Insert After
        </CommandButton>
      </div>
    </Section>
  );
}
