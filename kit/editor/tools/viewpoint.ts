import { asString } from '../../../core/document/json';
import type { Format } from '../../../core/model/nodes/format';
import { parseViewpoint, type Viewpoint } from '../../../core/model/nodes/viewpoint';
import { projectViewpoint } from '../../../core/model/scene-format/project';
import { followedNodeOf } from '../../../viewer/camera-rules';
import { Log } from '../state/log';
import type { Selection } from '../state/selection';
import { Follower } from './follower';

/** The file's stored view. It also starts to follow the node that `editorFollow` names. */
export function ownViewpoint(
  format: Format,
  { selection, follower, log }: { selection: Selection; follower: Follower; log: Pick<Log, 'warnOnce'> },
): Viewpoint | undefined {
  const spec = asString(format.entryOf(format.root, 'editorView'));
  const subject = followedNodeOf(format, (text) => log.warnOnce(text));
  if (subject) selection.select(subject.handle);
  follower.isOn.value = subject !== undefined;
  const viewpoint = parseViewpoint(spec);
  if (spec && !viewpoint) log.warnOnce(`editorView is "${spec}" and not x,y,z@x,y,z, so it is ignored.`);
  return viewpoint ?? projectViewpoint(format);
}
