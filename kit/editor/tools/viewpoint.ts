import { Vector3, type Box3 } from 'three';
import { asString } from '../../../core/document/json';
import { nodesUnder, type Format } from '../../../core/model/nodes/format';
import { parseViewpoint, type Viewpoint } from '../../../core/model/nodes/viewpoint';
import { projectViewpoint } from '../../../core/model/scene-format/project';
import { terrainNodeOf } from '../../../core/model/world-format/terrain';
import { Viewport } from '../../../viewer/viewport';
import { Log } from '../state/log';
import type { Selection } from '../state/selection';
import { Follower } from './follower';

/** The file's stored view. It also starts to follow the node that `editorFollow` names. */
export function ownViewpoint(
  format: Format,
  { selection, follower, log }: { selection: Selection; follower: Follower; log: Pick<Log, 'warnOnce'> },
): Viewpoint | undefined {
  const [spec, name] = ['editorView', 'editorFollow'].map((key) => asString(format.entryOf(format.root, key)));
  const subject = name ? nodesUnder(format).find((node) => format.nameOf(node) === name) : undefined;
  if (name && !subject) log.warnOnce(`editorFollow names "${name}", which is not in the scene.`);
  if (subject) selection.select(subject.handle);
  follower.isOn.value = subject !== undefined;
  const viewpoint = parseViewpoint(spec!);
  if (spec && !viewpoint) log.warnOnce(`editorView is "${spec}" and not x,y,z@x,y,z, so it is ignored.`);
  return viewpoint ?? projectViewpoint(format);
}

/** The bounds to frame: the middle of the terrain if there is one, since a sea or a sky dome may be far larger. */
export function overviewOf(format: Format, view: Viewport['view']): Box3 {
  const terrain = terrainNodeOf(format);
  const bounds = view.boundsOf([terrain ?? format.root]);
  return terrain ? bounds.expandByVector(bounds.getSize(new Vector3()).multiplyScalar(-0.2)) : bounds;
}
