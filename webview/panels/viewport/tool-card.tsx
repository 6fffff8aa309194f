import { Button } from '../../../kit/editor/controls/button';
import { FieldRow } from '../../../kit/editor/controls/field-row';
import { Icon } from '../../../kit/editor/controls/icon';
import { looseSetting } from '../../../kit/editor/controls/setting';
import type { Editor } from '../../../kit/editor/editor';

/** The active viewport tool's hint, options and close button. */
export function ToolCard({ editor }: { editor: Editor }) {
  const { toolbox } = editor;
  const tool = toolbox.active.value;
  if (!tool) return null;
  const { options } = tool;
  const shown = Object.entries(options?.fields ?? {}).filter(([, field]) => field.shown?.(options!.values) ?? true);
  return (
    <section key={tool.id} class="tool-card" aria-label={`${tool.label} options`}>
      <header>
        <Icon name={tool.icon} />
        <b>{tool.label}</b>
        <Button icon="close" label="Put Tool Down" shortcut="Escape" onClick={() => toolbox.deactivate()} />
      </header>
      <div class="fields">
        {tool.modes?.()}
        <p class="summary">{tool.hint}</p>
        {shown.map(([name, field]) => (
          <FieldRow
            key={name}
            setting={looseSetting(field, options!.values[name]!, (value) => options!.set(name, value))}
          />
        ))}
        {tool.panel?.()}
      </div>
    </section>
  );
}

export function ToolOverlay({ editor }: { editor: Editor }) {
  return <>{editor.toolbox.active.value?.overlay?.()}</>;
}
