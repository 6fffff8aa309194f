import { useEffect, useState } from 'preact/hooks';
import { asObject, asString } from '../../../core/document/json';
import { entriesOf } from '../../../core/model/components/component';
import { contextOf, warningsOf } from '../../../core/model/components/context';
import { text, toggle } from '../../../core/model/components/fields';
import { labelOf, nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { isInside } from '../../../core/model/nodes/placement';
import { runCommand } from '../../../kit/editor/commands';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { FieldRow } from '../../../kit/editor/controls/field-row';
import { IconButton } from '../../../kit/editor/controls/icon';
import { Group, Section } from '../../../kit/editor/controls/section';
import { looseSetting } from '../../../kit/editor/controls/setting';
import type { Inspected } from '../../../kit/editor/extension-points';
import { call } from '../../../kit/editor/state/host';
import type { ViewCommand } from '../../../protocol/commands';
import type { FoundTable } from '../model/calls';
import { articulation, missingMesh, robot as robotEntries } from '../model/components';
import { collidersOf, movingJoints, robotAbove, robotOf, tableOf } from '../model/table';
import { argumentsOf } from '../model/urdf/arguments';
import { JointSlider } from './joint-slider';
import './robot.css';

/** A robot's joints and file. A part of a robot shows the joint that moves it. */
export function RobotSection({ inspected }: { inspected: Inspected }) {
  const { editor, format, nodes } = inspected;
  const node = nodes[0]!;
  const root = nodes.length === 1 ? robotAbove(format, node) : undefined;
  const found = useFoundTable(format, root);
  if (!root) return null;
  const joints = movingJoints(robotOf(format, root, tableOf(root) ?? found.table) ?? { joints: [] }).filter(
    (joint) => joint.node,
  );
  const sliders = (shown: typeof joints) =>
    shown.map((joint) => (
      <JointSlider key={joint.name} editor={editor} root={root} joint={joint} table={found.table} />
    ));

  if (node !== root) {
    const above = joints.filter((joint) => isInside(format, node, joint.node!));
    return (
      <Section title="Robot">
        <p class="summary">
          Part of{' '}
          <button class="link" onClick={() => editor.selection.select(root.handle)}>
            {labelOf(format, root)}
          </button>
        </p>
        {sliders(above.filter((joint) => above.every((other) => isInside(format, joint.node, other.node!))))}
      </Section>
    );
  }

  const entries = entriesOf(format, root);
  const file = asString(entries('urdf'));
  const missing = nodesUnder(format, root).filter((each) => missingMesh.isOn(entriesOf(format, each))).length;
  const problems = [
    found.problem && `${found.problem} Its joints cannot move until it is re-imported.`,
    missing > 0 &&
      `${missing === 1 ? 'A mesh is' : `${missing} meshes are`} missing. Problems lists where each was looked for.`,
    ...warningsOf(robotEntries, contextOf(format, root)).map((warning) => warning.text),
  ];
  const tick = (label: string, hint: string, isOn: boolean, command: ViewCommand) => (
    <FieldRow
      editor={editor}
      setting={looseSetting(toggle({ label, hint, default: false }), isOn, () => runCommand(editor, command))}
    />
  );
  const values = Object.entries({ ...asObject(tableOf(root)?.arguments), ...argumentsOf(entries) });

  return (
    <Section
      title="Robot"
      action={
        <IconButton
          icon="folder-opened"
          label="Re-import from Another File…"
          disabled={!editor.canEdit.value}
          onClick={() => runCommand(editor, 'reimportRobotFrom')}
        />
      }
    >
      {file && <p class="summary">{file}</p>}
      {problems.map((problem) => problem && <p class="summary warning">{problem}</p>)}
      <div class="section-buttons">
        {joints.length > 0 && (
          <CommandButton editor={editor} command="homeRobot" title="Put every joint at zero">
            Home
          </CommandButton>
        )}
        <CommandButton
          editor={editor}
          command="reimportRobot"
          title="Read the file again. The pose and what you added to links are kept"
        >
          Re-import
        </CommandButton>
      </div>
      {tick(
        'Simulate',
        'In Play, the joints are driven and the links collide',
        articulation.isOn(entries),
        'toggleRobotSimulation',
      )}
      {collidersOf(format, root).length > 0 &&
        tick('Show Colliders', 'Draws the collision shapes', entries('showColliders') === true, 'toggleRobotColliders')}
      {values.length > 0 && (
        <Group title="Xacro arguments" badge={String(values.length)}>
          {values.map(([name, value]) => {
            const field = text({ label: name, default: '', hint: 'Changing it re-imports the robot' });
            const keep = (typed: unknown): void =>
              void call('reimportRobot', root.handle, { [name]: String(typed) }, false);
            return <FieldRow key={name} editor={editor} setting={looseSetting(field, asString(value), keep)} />;
          })}
        </Group>
      )}
      {sliders(joints)}
    </Section>
  );
}

/** The table that a robot's URDF gives, where the file has only the reference. */
function useFoundTable(format: Format, root: Node | undefined): FoundTable {
  const [found, setFound] = useState<FoundTable & { key?: string }>({});
  const key = root && !tableOf(root) ? JSON.stringify([root.handle, format.entryOf(root, 'urdf')]) : undefined;
  useEffect(() => {
    if (key) void call('findJointTable', root!.handle).then((answer) => setFound({ ...answer, key }));
  }, [key]);
  return key && found.key === key ? found : {};
}
