import { useId } from 'preact/hooks';
import { entriesOf } from '../../../core/model/components/component';
import { choice, type Field } from '../../../core/model/components/fields';
import type { Node } from '../../../core/model/nodes/format';
import { storedClipName } from '../../../core/model/scene-format/clip-entries';
import { clipNamed, clipsOf } from '../../../core/scene/clips';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { FieldRow } from '../../../kit/editor/controls/field-row';
import { Section } from '../../../kit/editor/controls/section';
import { settingOf } from '../../../kit/editor/controls/setting';
import type { Editor } from '../../../kit/editor/editor';
import type { Inspected } from '../../../kit/editor/extension-points';
import { devicesOf } from '../../behavior/model/devices';
import { animation, unknownClip } from '../model/component';
import { ClipPreview } from './clip-preview';

/** Whether all the selected nodes have clips, and can store settings for them. */
export function hasClips({ editor, format, nodes }: Inspected): boolean {
  const { graph, view } = editor.viewport;
  // A linked model's clips arrive after the document.
  void view.loads.value;
  return nodes.every((node) => format.can(node, 'components') && graph && clipsOf(graph, node).length);
}

/** For nodes that have clips, whether or not they store any settings. */
export function AnimationSection({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const graph = editor.viewport.graph!;
  const last = nodes.at(-1)!;
  const [clips, entries] = [clipsOf(graph, last), entriesOf(format, last)];
  const { clip: wanted } = animation.read(entries);
  const clip = clipNamed(clips, wanted) ?? clips[0]!;
  const names = clips.map(({ name }) => name);
  const options = Object.fromEntries(names.map((name) => [storedClipName(name), name || 'Unnamed']));
  const { autoplay, loop, speed } = animation.fields;
  const fields: Record<string, Field> = {
    clip: choice({ label: 'Clip', default: '', options }),
    // A behavior says when and how its clips play.
    ...(!nodes.some((node) => devicesOf(graph, node).length) && { autoplay, loop, speed }),
  };
  const valuesOf = (node: Node) => {
    const values = animation.read(entriesOf(format, node));
    return { ...values, clip: values.clip || storedClipName(clipsOf(graph, node)[0]!.name) };
  };
  const problems = [...animation.problems(entries), wanted && !clipNamed(clips, wanted) && unknownClip(wanted, names)];

  const setting = (name: string, field: Field) =>
    settingOf(
      field,
      nodes,
      (node) => valuesOf(node)[name as keyof typeof animation.fields],
      (alike, value) =>
        alike.map(({ handle }) => ({ kind: 'field', node: handle, component: 'animation', field: name, value })),
    );

  return (
    <Section title={animation.label}>
      {problems.map((problem) => problem && <p class="summary warning">{problem}</p>)}
      {Object.entries(fields).map(([name, field]) => (
        <FieldRow key={name} setting={setting(name, field)} />
      ))}
      {nodes.length === 1 && <Scrubber editor={editor} node={last} duration={clip.duration} />}
    </Section>
  );
}

function Scrubber({ editor, node, duration }: { editor: Editor; node: Node; duration: number }) {
  const [{ playback }, clipPreview] = [editor, editor.get(ClipPreview)];
  const id = useId();
  const [time, isRunning] = [clipPreview.time.value, clipPreview.isRunning.value];
  const disabled = playback.state.value !== 'stopped';
  return (
    <>
      <div class="field" title="Shows the clip in the viewport. The file is not changed">
        <label for={id}>Preview</label>
        <span class="with-buttons">
          <CommandButton
            icon={isRunning ? 'debug-pause' : 'play'}
            label={isRunning ? 'Pause Clip' : 'Preview Clip'}
            disabled={disabled}
            command="previewClip"
            onlyReads
          />
          <CommandButton
            icon="debug-stop"
            label="End Preview"
            disabled={!clipPreview.node.value}
            command="endClipPreview"
            onlyReads
          />
          <span class="reading truncated">
            {time.toFixed(2)} / {duration.toFixed(2)} s
          </span>
        </span>
      </div>
      <input
        id={id}
        type="range"
        aria-label="Clip time"
        min={0}
        max={duration}
        step="any"
        value={time}
        disabled={disabled}
        onInput={({ currentTarget }) => clipPreview.seek(node, currentTarget.valueAsNumber)}
      />
    </>
  );
}
