import { asObject, asString } from '../../../core/document/json';
import { entriesOf } from '../../../core/model/components/component';
import { contextOf, warningsOf } from '../../../core/model/components/context';
import { text, toggle } from '../../../core/model/components/fields';
import { labelOf, nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { isInside } from '../../../core/model/nodes/placement';
import { runCommand } from '../../../kit/editor/commands';
import { Button } from '../../../kit/editor/controls/button';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { FieldRow } from '../../../kit/editor/controls/field-row';
import { Group, Section } from '../../../kit/editor/controls/section';
import { looseSetting } from '../../../kit/editor/controls/setting';
import { useAsync } from '../../../kit/editor/controls/use-async';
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
export function RobotSection({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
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
          <Button kind="link" label={labelOf(format, root)} onClick={() => editor.selection.select(root.handle)} />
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
      setting={looseSetting(toggle({ label, hint, default: false }), isOn, () => runCommand(editor, command))}
    />
  );
  const values = Object.entries({ ...asObject(tableOf(root)?.arguments), ...argumentsOf(entries) });

  return (
    <Section
      title="Robot"
      action={<CommandButton icon="folder-opened" label="Re-import from Another File…" command="reimportRobotFrom" />}
    >
      {file && <p class="summary">{file}</p>}
      {problems.map((problem) => problem && <p class="summary warning">{problem}</p>)}
      <div class="section-buttons">
        {joints.length > 0 && <CommandButton label="Home" command="homeRobot" title="Put every joint at zero" />}
        <CommandButton
          label="Re-import"
          command="reimportRobot"
          title="Read the file again. The pose and what you added to links are kept"
        />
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
            return <FieldRow key={name} setting={looseSetting(field, asString(value), keep)} />;
          })}
        </Group>
      )}
      {sliders(joints)}
    </Section>
  );
}

/** The table that a robot's URDF gives, where the file has only the reference. */
function useFoundTable(format: Format, root: Node | undefined): FoundTable {
  const key = root && !tableOf(root) ? JSON.stringify([root.handle, format.entryOf(root, 'urdf')]) : undefined;
  return useAsync(key, async () => (key ? call('findJointTable', root!.handle) : undefined)) ?? {};
}
