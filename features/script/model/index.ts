import type { Handle } from '../../../core/document/record-tree';
import { defineFeature } from '../../../core/facet';
import { entriesOf, type Entries, type EntryChanges } from '../../../core/model/components/component';
import { COMPONENTS } from '../../../core/model/components/registry';
import { script } from '../../../core/model/components/script';
import { storeEntries } from '../../../core/model/components/store-entries';
import { handleIntents } from '../../../core/model/feature-intents';
import { labelOf, nodeFor } from '../../../core/model/nodes/format';
import type { Work } from '../../../core/model/nodes/work';
import { SOURCE_LABELS, withScriptInFile, withScriptInline, withSource, type SourceKey } from './sources';

type ScriptIntent = { node: Handle } & (
  | { kind: 'source'; key: SourceKey; source: string }
  | { kind: 'scriptToFile'; file: string }
  | { kind: 'scriptToInline'; source: string }
);

declare module '../../../core/model/feature-intents' {
  interface FeatureIntents {
    script: ScriptIntent;
  }
}

/** @param label The start of the undo label. */
function changeEntries(
  work: Work,
  handle: Handle,
  label: string,
  change: (entries: Entries, name: string) => EntryChanges,
) {
  const node = nodeFor(work.format, handle);
  const name = labelOf(work.format, node);
  storeEntries(work, node, change(entriesOf(work.format, node), name));
  return { label, nodes: [name] };
}

export default defineFeature(
  COMPONENTS.of([script], 120),
  handleIntents<ScriptIntent>({
    source: (work, { node, key, source }) =>
      changeEntries(work, node, `Edit ${SOURCE_LABELS[key]} of`, (entries, name) => {
        const file = key === 'scriptSource' && source.trim() && script.linkedFile(entries);
        if (file) work.note(`"${name}" now plays its inline script, and no longer ${file}.`);
        return withSource(entries, key, source);
      }),
    scriptToFile: (work, { node, file }) =>
      changeEntries(work, node, 'Move to a File the Script of', (entries) => withScriptInFile(entries, file)),
    scriptToInline: (work, { node, source }) =>
      changeEntries(work, node, 'Move Inline the Script of', (entries) => withScriptInline(entries, source)),
  }),
);
