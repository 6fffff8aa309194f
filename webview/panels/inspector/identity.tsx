import { toggle } from '../../../core/model/components/fields';
import { labelOf } from '../../../core/model/nodes/format';
import { DraftInput } from '../../../kit/editor/controls/draft-input';
import { FieldRow, ReadingRow } from '../../../kit/editor/controls/field-row';
import { Icon, iconOf } from '../../../kit/editor/controls/icon';
import { settingOf } from '../../../kit/editor/controls/setting';
import { IDENTITY_ROWS, type Inspected } from '../../../kit/editor/extension-points';

/** The head of the inspector: the selection's name, type and flags. */
export function Identity({ inspected }: { inspected: Inspected }) {
  const { editor, format, nodes } = inspected;
  const node = nodes.at(-1)!;
  const types = new Set(nodes.map((each) => format.typeOf(each).label));
  const flagged = nodes.map((each) => ({ node: each.handle, flags: format.flagsOf(each) }));
  const common = flagged[0]!.flags.filter(({ key }) =>
    flagged.every(({ flags }) => flags.some((flag) => flag.key === key)),
  );
  return (
    <div class="fields">
      <div class="identity">
        <Icon name={types.size === 1 ? iconOf(format, node) : 'layers'} />
        {nodes.length > 1 ? (
          <strong>{nodes.length.toLocaleString('en-US')} nodes</strong>
        ) : (
          <span class="control">
            <DraftInput
              label="Name"
              value={format.nameOf(node)}
              placeholder={labelOf(format, node)}
              disabled={!editor.canEdit.value || !format.can(node, 'rename')}
              onCommit={(name) => editor.mirror.edit({ kind: 'rename', node: node.handle, name })}
            />
          </span>
        )}
      </div>
      <ReadingRow label="Type" text={[...types].join(', ')} />
      {IDENTITY_ROWS.all.map((Rows, i) => (
        <Rows key={i} inspected={inspected} />
      ))}
      {common.map(({ key, label }) => (
        <FieldRow
          key={key}
          setting={settingOf(
            toggle({ label, default: false }),
            flagged,
            ({ flags }) => flags.some((flag) => flag.key === key && flag.value),
            (alike, value) => alike.map(({ node }) => ({ kind: 'flag', node, flag: key, value: value === true })),
          )}
        />
      ))}
    </div>
  );
}
