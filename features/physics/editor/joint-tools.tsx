import { Vector3 } from 'three';
import { entriesOf } from '../../../core/model/components/component';
import type { Intent } from '../../../core/model/intents';
import { EditButton } from '../../../kit/editor/controls/command-button';
import type { Inspected } from '../../../kit/editor/extension-points';
import { joint } from '../model/joint';
import { JOINT_START, readStart, startText } from '../model/joint-start';

/** For joints that Keep Poses has left away from their zero. */
export function JointTools({ inspected: { format, nodes } }: { inspected: Inspected }) {
  const intents = nodes.flatMap((node): Intent[] => {
    const entries = entriesOf(format, node);
    const start = readStart(entries, joint.read(entries).type);
    const value = startText({ ...start, offset: new Vector3(), turn: new Vector3() });
    return value === startText(start) ? [] : [{ kind: 'entry', node: node.handle, key: JOINT_START, value }];
  });
  if (!intents.length) return null;
  return (
    <div class="section-buttons">
      <EditButton
        label="Set Zero Here"
        title="Count the limits and the target from where the bodies stand now"
        edit={intents}
      />
    </div>
  );
}
