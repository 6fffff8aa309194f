import type { JsonObject } from '../../../core/document/json';
import { choice, toggle, type Field, type FieldValue } from '../../../core/model/components/fields';
import type { Intent } from '../../../core/model/intents';
import { nestedEntryOf } from '../../../core/model/nodes/nested-entries';
import { clipsOf } from '../../../core/scene/clips';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { FieldRow } from '../../../kit/editor/controls/field-row';
import { Section } from '../../../kit/editor/controls/section';
import { singleSetting } from '../../../kit/editor/controls/setting';
import type { Inspected } from '../../../kit/editor/extension-points';
import { setOpen } from '../../../kit/editor/state/folds';
import { ClipPreview } from '../../animation/editor/clip-preview';
import { EFFECTS, SILENT } from '../../sound/model/effects';
import { explainBehavior, storedBehavior } from '../model/behavior';
import { devicesInModels, devicesOf, problemOf } from '../model/devices';
import { goesBothWays } from '../model/state';

const TITLE = 'Behavior';
const TYPES = { none: 'Nothing', door: 'Door', toggle: 'Toggle', oneshot: 'One shot', loop: 'Loop' };
const TRIGGERS = { click: 'Click', proximity: 'Proximity', knock: 'Knock' };
const SOUNDS = Object.fromEntries(
  [SILENT, ...Object.keys(EFFECTS)].map((name) => [name, name[0]!.toUpperCase() + name.slice(1)]),
);
const FOLLOW_HINT = 'The frame is solid around the opening, and a box goes with each moving part';

/** For one node that has clips. An edit keeps the keys that it does not know. */
export function BehaviorSection({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const [node, graph] = [nodes[0]!, editor.viewport.graph!];
  const own = nestedEntryOf(format, node, 'behavior');
  const [device] = devicesOf(graph, node);
  // A prefab's parts keep their models' behaviors, and another program may have the key for something else.
  const isForeign = !device && format.entryOf(node, 'behavior') !== undefined && own?.type !== 'none';
  if (nodes.length > 1 || node.value.prefabRef || isForeign) return null;
  const behavior = device?.behavior;
  const names = clipsOf(graph, node).flatMap(({ name }) => name || []);
  const clips = Object.fromEntries(names.map((name) => [name, name]));
  if (!behavior && !names.length) return null;

  const store = (value: JsonObject | undefined): Intent[] => [
    { kind: 'entry', node: node.handle, key: 'behavior', value },
  ];
  const change = (changes: JsonObject): Intent[] => {
    const all = { ...(behavior && (own ?? storedBehavior(behavior))), ...changes };
    return store(Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)));
  };
  const setType = (type: FieldValue): Intent[] => {
    if (type !== 'none') return change({ type, clip: behavior?.clip ?? names[0] });
    setOpen(TITLE, true);
    // Without a behavior, the node would play its first clip in a loop.
    const still: Intent = { kind: 'field', node: node.handle, component: 'animation', field: 'autoplay', value: false };
    return [...store(devicesInModels(graph, node).length ? { type } : undefined), still];
  };
  const row = (field: Field, value: FieldValue, write: (next: FieldValue) => Intent[]) => (
    <FieldRow setting={singleSetting(field, value, write)} />
  );
  const select = (label: string, options: Record<string, string>, value: string, key: string) =>
    row(choice({ label, default: '', options }), value, (next) => change({ [key]: next || undefined }));
  const problem = device && problemOf(device);

  return (
    <Section title={TITLE} badge={behavior && TYPES[behavior.type]} startsFolded={!behavior}>
      <p class="summary">
        {behavior ? explainBehavior(behavior) : 'Make it a door, a lever or a fan that works in Play.'}
      </p>
      {problem && <p class="summary warning">{problem}</p>}
      {row(choice({ label: 'Acts as', default: 'none', options: TYPES }), behavior?.type ?? 'none', setType)}
      {behavior && (
        <>
          {select('Plays', clips, behavior.clip, 'clip')}
          {goesBothWays(behavior) &&
            select('Closes with', { '': 'Its reverse', ...clips }, behavior.closeClip ?? '', 'closeClip')}
          {behavior.type === 'loop' &&
            row(toggle({ label: 'Always runs', default: false }), behavior.autoplay, (autoplay) =>
              change({ autoplay }),
            )}
          {!behavior.autoplay && select('Set off by', TRIGGERS, behavior.trigger, 'trigger')}
          {!behavior.autoplay && select('Sound effect', SOUNDS, behavior.sound ?? SILENT, 'sound')}
          {row(toggle({ label: 'Follow colliders', default: false, hint: FOLLOW_HINT }), behavior.follows, (follows) =>
            change({ collider: follows ? 'follow' : false }),
          )}
          <div class="section-buttons">
            <CommandButton
              label={editor.get(ClipPreview).isRehearsing.value ? 'Put Back at Rest' : 'Preview Behavior'}
              title="Show it once in the viewport. The file is not changed"
              disabled={!device.clip || editor.playback.state.value !== 'stopped'}
              command="previewBehavior"
              onlyReads
            />
          </div>
        </>
      )}
    </Section>
  );
}
