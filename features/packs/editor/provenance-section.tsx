import { readProvenance } from '../../../core/model/credits/provenance';
import { nestedEntryOf } from '../../../core/model/nodes/nested-entries';
import { ReadingRow } from '../../../kit/editor/controls/field-row';
import { Section } from '../../../kit/editor/controls/section';
import type { Inspected } from '../../../kit/editor/extension-points';
import { licenseLabel } from '../model/pack';

/** Where a placed model came from, as the document itself says it. */
export function ProvenanceSection({ inspected: { format, nodes } }: { inspected: Inspected }) {
  const from = nodes.length === 1 ? readProvenance(nestedEntryOf(format, nodes[0]!, 'packRef')) : undefined;
  if (!from) return null;
  const rows = {
    Pack: from.packTitle,
    Item: from.title,
    License: licenseLabel(from.license),
    Author: from.author,
    Source: from.source,
  };
  return (
    <Section title="From a Pack" badge={from.license} startsFolded>
      {Object.entries(rows).map(([label, text]) => text && <ReadingRow key={label} label={label} text={text} />)}
    </Section>
  );
}
