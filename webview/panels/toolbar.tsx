import { runCommand, showMenu } from '../../kit/editor/commands';
import { PIVOTS, SNAPS } from '../../kit/editor/commands/view';
import { Icon, IconButton, type IconButtonProps } from '../../kit/editor/controls/icon';
import { Parts } from '../../kit/editor/controls/parts';
import type { Editor } from '../../kit/editor/editor';
import { TOOLBAR_BUTTONS } from '../../kit/editor/extension-points';
import { call } from '../../kit/editor/state/host';
import type { ViewCommand } from '../../protocol/commands';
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
  const { preferences, playback, canEdit, mirror, toolbox } = editor;
  const run = (command: ViewCommand) => () => runCommand(editor, command);
  const editButton = (command: ViewCommand, look: Omit<IconButtonProps, 'onClick'>) => (
    <IconButton {...look} disabled={isLocked} onClick={run(command)} />
  );
  const [isLocal, state] = [preferences.usesLocalAxes.value, playback.state.value];
  const [isLocked, isStopped] = [!canEdit.value, state === 'stopped'];
  const held = toolbox.active.value;
  const snap = SNAPS.find(({ id }) => id === preferences.snap.value)!;
  const pivot = PIVOTS.find(({ id }) => id === preferences.pivot.value)!;
  const panelToggle = (icon: string, name: 'Hierarchy' | 'Console' | 'Inspector') => {
    const shows = preferences[`shows${name}`];
    return (
      <IconButton
        icon={shows.value ? icon : `${icon}-off`}
        label={`${shows.value ? 'Hide' : 'Show'} ${name}`}
        onClick={() => (shows.value = !shows.value)}
      />
    );
  };

  return (
    <ToolbarRow label="Scene tools">
      <div class="tools">
        {TOOLS.map(({ tool, ...look }) => (
          <IconButton
            key={tool}
            {...look}
            pressed={!held && tool === preferences.tool.value}
            disabled={isLocked && tool !== 'select' && tool !== 'ruler'}
            onClick={run(`${tool}Tool`)}
          />
        ))}
        {toolbox.offered.value.length > 0 && <span class="divider" />}
        {toolbox.offered.value.map((tool) => (
          <IconButton
            key={tool.id}
            icon={tool.icon}
            label={tool.label}
            shortcut={tool.shortcut}
            pressed={tool === held}
            disabled={isLocked}
            onClick={() => (tool === held ? toolbox.deactivate() : runCommand(editor, 'useTool', tool.id))}
          />
        ))}
        <span class="divider" />
        {editButton('toggleSpace', { ...AXES[isLocal ? 'local' : 'world'], shortcut: 'Q' })}
        {editButton('chooseSnap', {
          icon: 'magnet',
          label: `Snap: ${snap.label}`,
          text: snap.id === 'off' ? 'Snap' : snap.label,
          pressed: snap.id !== 'off',
        })}
        {editButton('choosePivot', { icon: 'pivot', label: `Pivot: ${pivot.label}`, text: pivot.label })}
        <span class="divider" />
        {editButton('add', { icon: 'add', label: 'Add', text: 'Add' })}
        <IconButton
          icon="layers"
          label="Arrange"
          text="Arrange"
          disabled={isLocked}
          onClick={() => showMenu(editor, 'Arrange')}
        />
        <IconButton icon="eye" label="View" text="View" onClick={() => showMenu(editor, 'View')} />
        {mirror.isReadOnly.value && (
          <span class="note">
            <Icon name="lock-small" /> Read-only
          </span>
        )}
      </div>
      <div class="tools transport">
        <IconButton icon="play" label="Play" onClick={() => void call('play')} />
        <IconButton
          icon="debug-pause"
          label="Pause"
          pressed={state === 'paused'}
          disabled={isStopped}
          onClick={run('pause')}
        />
        <IconButton icon="debug-step-over" label="Step" disabled={isStopped} onClick={run('step')} />
        <IconButton icon="debug-stop" label="Stop" disabled={isStopped} onClick={run('stop')} />
        <Parts of={TOOLBAR_BUTTONS} editor={editor} />
      </div>
      <div class="tools">
        <IconButton icon="screen-full" label="Frame Selection" shortcut="F" onClick={run('frameSelection')} />
        <IconButton
          icon="grid"
          label="Grid and Helpers"
          pressed={preferences.showsHelpers.value}
          onClick={run('toggleHelpers')}
        />
        <span class="divider" />
        {panelToggle('layout-sidebar-left', 'Hierarchy')}
        {panelToggle('layout-panel', 'Console')}
        {panelToggle('layout-sidebar-right', 'Inspector')}
      </div>
    </ToolbarRow>
  );
}
