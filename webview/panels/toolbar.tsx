import { runCommand, showMenu } from '../../kit/editor/commands';
import { PIVOTS, SNAPS } from '../../kit/editor/commands/view';
import { Button } from '../../kit/editor/controls/button';
import { CommandButton, EditButton } from '../../kit/editor/controls/command-button';
import { Icon } from '../../kit/editor/controls/icon';
import { Parts } from '../../kit/editor/controls/parts';
import type { Editor } from '../../kit/editor/editor';
import { TOOLBAR_BUTTONS } from '../../kit/editor/extension-points';
import { call } from '../../kit/editor/state/host';
import { ToolbarRow } from './toolbar-row';

const TOOLS = [
  { tool: 'select', icon: 'inspect', label: 'Select', shortcut: 'B' },
  { tool: 'move', icon: 'move', label: 'Move', shortcut: 'W' },
  { tool: 'rotate', icon: 'rotate', label: 'Rotate', shortcut: 'E' },
  { tool: 'scale', icon: 'scale', label: 'Scale', shortcut: 'R' },
  { tool: 'ruler', icon: 'symbol-ruler', label: 'Ruler', shortcut: 'M' },
] as const;

const AXES = {
  local: { icon: 'symbol-method', label: 'Local axes: switch to world', text: 'Local' },
  world: { icon: 'globe', label: 'World axes: switch to local', text: 'World' },
};

export function Toolbar({ editor }: { editor: Editor }) {
  const { preferences, playback, mirror, toolbox } = editor;
  const [isLocal, state] = [preferences.usesLocalAxes.value, playback.state.value];
  const whilePlaying = { onlyReads: true, disabled: state === 'stopped' };
  const hasHelpers = preferences.showsHelpers.value;
  const held = toolbox.active.value;
  const snap = SNAPS.find(({ id }) => id === preferences.snap.value)!;
  const pivot = PIVOTS.find(({ id }) => id === preferences.pivot.value)!;
  const panelToggle = (icon: string, name: 'Hierarchy' | 'Console' | 'Inspector') => {
    const shows = preferences[`shows${name}`];
    const look = shows.value ? { icon, label: `Hide ${name}` } : { icon: `${icon}-off`, label: `Show ${name}` };
    return <Button {...look} onClick={() => (shows.value = !shows.value)} />;
  };

  return (
    <ToolbarRow label="Scene tools">
      <div class="tools">
        {TOOLS.map(({ tool, ...look }) => (
          <CommandButton
            key={tool}
            {...look}
            pressed={!held && tool === preferences.tool.value}
            command={`${tool}Tool`}
            onlyReads={tool === 'select' || tool === 'ruler'}
          />
        ))}
        {toolbox.offered.value.length > 0 && <span class="divider" />}
        {toolbox.offered.value.map((tool) => (
          <EditButton
            key={tool.id}
            icon={tool.icon}
            label={tool.label}
            shortcut={tool.shortcut}
            pressed={tool === held}
            edit={() => (tool === held ? toolbox.deactivate() : runCommand(editor, 'useTool', tool.id))}
          />
        ))}
        <span class="divider" />
        <CommandButton {...AXES[isLocal ? 'local' : 'world']} shortcut="Q" command="toggleSpace" />
        <CommandButton
          icon="magnet"
          label={`Snap: ${snap.label}`}
          text={snap.id === 'off' ? 'Snap' : snap.label}
          pressed={snap.id !== 'off'}
          command="chooseSnap"
        />
        <CommandButton icon="pivot" label={`Pivot: ${pivot.label}`} text={pivot.label} command="choosePivot" />
        <span class="divider" />
        <CommandButton icon="add" label="Add" text="Add" command="add" />
        <EditButton icon="layers" label="Arrange" text="Arrange" edit={() => showMenu(editor, 'Arrange')} />
        <Button icon="eye" label="View" text="View" onClick={() => showMenu(editor, 'View')} />
        {mirror.isReadOnly.value && (
          <span class="note">
            <Icon name="lock-small" /> Read-only
          </span>
        )}
      </div>
      <div class="tools transport">
        <Button icon="play" label="Play" onClick={() => void call('play')} />
        <CommandButton
          icon="debug-pause"
          label="Pause"
          pressed={state === 'paused'}
          command="pause"
          {...whilePlaying}
        />
        <CommandButton icon="debug-step-over" label="Step" command="step" {...whilePlaying} />
        <CommandButton icon="debug-stop" label="Stop" command="stop" {...whilePlaying} />
        <Parts of={TOOLBAR_BUTTONS} editor={editor} />
      </div>
      <div class="tools">
        <CommandButton icon="screen-full" label="Frame Selection" shortcut="F" command="frameSelection" onlyReads />
        <CommandButton icon="grid" label="Grid and Helpers" pressed={hasHelpers} command="toggleHelpers" onlyReads />
        <span class="divider" />
        {panelToggle('layout-sidebar-left', 'Hierarchy')}
        {panelToggle('layout-panel', 'Console')}
        {panelToggle('layout-sidebar-right', 'Inspector')}
      </div>
    </ToolbarRow>
  );
}
