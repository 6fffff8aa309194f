import type { ComponentChildren } from 'preact';
import { pathOf, pathThrough } from '../../../core/model/derive/points';
import { labelOf } from '../../../core/model/nodes/format';
import type { Inspected } from '../extension-points';
import { Button } from './button';
import { CommandButton } from './command-button';
import { Section } from './section';

/** The buttons at the top of the section of a component that has a path. */
export function PathTools({ inspected, children }: { inspected: Inspected; children?: ComponentChildren }) {
  const { format, nodes } = inspected;
  const path = nodes.length === 1 && pathOf(format, nodes[0]);
  if (!path) return null;
  return (
    <div class="section-buttons">
      <CommandButton
        label={`Add ${path.declared.name}`}
        command="insertPointAfter"
        title="Continue the path past its last point"
      />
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
        <Button kind="link" label={labelOf(format, owner)} onClick={() => editor.selection.select(owner.handle)} />
      </p>
      <div class="section-buttons">
        <CommandButton label="Insert Before" command="insertPointBefore" title="Add one halfway to the one before" />
        <CommandButton label="Insert After" command="insertPointAfter" title="Add one halfway to the next" />
      </div>
    </Section>
  );
}
