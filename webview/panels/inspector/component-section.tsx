import { useEffect, useState } from 'preact/hooks';
import { entriesOf, type Component } from '../../../core/components/component';
import { decodeFile } from '../../../core/document/encoding';
import { messageOf } from '../../../core/errors';
import type { Format, Node } from '../../../core/formats/format';
import type { Editor } from '../../editor';
import { assets } from '../../host';
import { FieldRow } from './field-row';
import { IconButton } from '../icon';
import { Section } from './section';

interface Props {
  editor: Editor;
  format: Format;
  node: Node;
  component: Component;
  revision: number;
}

/** Any component, from its declaration. */
export function ComponentSection({ editor: { mirror, canEdit }, format, node, component }: Props) {
  const entries = entriesOf(format, node);
  const linked = useLinkedText(component.linkedFile?.(entries));
  const fields = component.fieldsOf(entries, linked.text);
  const values = component.valuesOf(entries, fields);
  const target = { node: node.handle, component: component.key };
  const shown = Object.entries(fields).filter(([, field]) => field.shown?.(values) ?? true);
  const summary = component.summary?.(entries);
  const remove = (): void => void mirror.edit({ kind: 'removeComponent', ...target });

  return (
    <Section
      title={component.label}
      action={
        <IconButton icon="trash" label={`Remove ${component.label}`} disabled={!canEdit.value} onClick={remove} />
      }
    >
      {summary && <p class="summary">{summary}</p>}
      {[linked.fault, ...component.faults(entries)].map((fault) => fault && <p class="summary warning">{fault}</p>)}
      {shown.map(([name, field]) => (
        <FieldRow
          key={name}
          field={field}
          value={values[name]!}
          disabled={!canEdit.value}
          onChange={(value) => mirror.edit({ kind: 'field', ...target, field: name, value })}
        />
      ))}
    </Section>
  );
}

/** Read again whenever the user comes back to this tab, perhaps from editing that file. */
function useLinkedText(path: string | undefined): { text?: string; fault?: string } {
  const [read, setRead] = useState<{ path?: string; text?: string; fault?: string }>({});
  useEffect(() => {
    if (!path) return;
    const load = (): void =>
      void assets
        .read(path)
        .then((bytes) => setRead({ path, text: decodeFile(bytes).text }))
        .catch((error: unknown) => setRead({ path, fault: messageOf(error) }));
    load();
    window.addEventListener('focus', load);
    return () => window.removeEventListener('focus', load);
  }, [path]);
  return read.path === path ? read : {};
}
