import { effect } from '@preact/signals';
import { Vector3, type Box3 } from 'three';
import { asString } from '../../../core/document/json';
import { nodesUnder, type Format } from '../../../core/model/nodes/format';
import { parseViewpoint, type Viewpoint } from '../../../core/model/nodes/viewpoint';
import { projectViewpoint } from '../../../core/model/scene-format/project';
import { terrainNodeOf } from '../../../core/model/world-format/terrain';
import type { Mirror } from '../../../viewer/mirror';
import type { Viewport } from '../../../viewer/viewport';
import { recall, remember } from '../state/host';
import type { Log } from '../state/log';
import type { Selection } from '../state/selection';
import type { Follower } from './follower';

interface Parts {
  mirror: Mirror;
  viewport: Viewport;
  selection: Selection;
  follower: Follower;
  log: Pick<Log, 'warnOnce'>;
}

/** Where the file asks the camera to be. It also starts the chase that the file asks for. */
export function ownViewpoint(
  format: Format,
  { selection, follower, log }: Omit<Parts, 'mirror' | 'viewport'>,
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

/** A sea or a sky dome may reach far beyond a terrain, whose corners matter little too. */
export function overviewOf(format: Format, view: Viewport['view']): Box3 {
  const terrain = terrainNodeOf(format);
  const bounds = view.boundsOf([terrain ?? format.root]);
  return terrain ? bounds.expandByVector(bounds.getSize(new Vector3()).multiplyScalar(-0.2)) : bounds;
}

/** Places the camera once, when the document first arrives: where this tab last had it, or where the file asks. */
export function placeCameraOnOpen({ mirror, viewport, selection, follower, log }: Parts): void {
  const { orbit, view } = viewport;
  let isOpen = false;

  /** Until all has loaded, or the user has moved the camera. */
  function keepEverythingInView(format: Format): void {
    let isDone = false;
    orbit.controls.addEventListener('control', () => (isDone = true));
    effect(() => {
      if (isDone) return;
      isDone = viewport.size.value.x > 0 && !viewport.isLoading.value;
      orbit.frame(overviewOf(format, view), false);
    });
  }

  mirror.observe({
    replaced(format) {
      if (isOpen || !format) return;
      isOpen = true;
      const { eye, target } = recall<Viewpoint>('viewpoint');
      const viewpoint = eye && target ? { eye, target } : ownViewpoint(format, { selection, follower, log });
      if (viewpoint) orbit.viewpoint = viewpoint;
      else keepEverythingInView(format);
      orbit.controls.addEventListener('sleep', () => remember('viewpoint', orbit.viewpoint));
    },
  });
}
