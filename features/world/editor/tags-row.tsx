import { tagsOf } from '../../../core/model/world-format/entities';
import { handlesOf } from '../../../kit/editor/commands/guards';
import { DraftInput } from '../../../kit/editor/controls/draft-input';
import { Icon } from '../../../kit/editor/controls/icon';
import type { Inspected } from '../../../kit/editor/extension-points';

/** Every tag in the selection. One that only some have is dimmed. */
export function TagsRow({ inspected: { editor, nodes } }: { inspected: Inspected }) {
  const counts = new Map<string, number>();
  for (const { value } of nodes) for (const tag of new Set(tagsOf(value))) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const disabled = !editor.canEdit.value;
  const change = (tags: string[], isOn: boolean) =>
    editor.mirror.editAll(tags.map((tag) => ({ kind: 'tag', nodes: handlesOf(nodes), tag, isOn })));
  return (
    <div class="field tags">
      <span class="label">Tags</span>
      <span class="tag-list">
        {[...counts].map(([tag, count]) => (
          <span
            key={tag}
            class="tag badge"
            title={count < nodes.length ? `${tag}: ${count} of ${nodes.length}` : tag}
            data-partial={count < nodes.length}
          >
            <span class="truncated">{tag}</span>
            <button aria-label={`Remove tag ${tag}`} disabled={disabled} onClick={() => void change([tag], false)}>
              <Icon name="close" />
            </button>
          </span>
        ))}
        <DraftInput
          label="Add tag"
          placeholder="Add a tag"
          value=""
          disabled={disabled}
          onCommit={(typed) =>
            change(
              typed.split(',').flatMap((tag) => tag.trim() || []),
              true,
            )
          }
        />
      </span>
    </div>
  );
}
