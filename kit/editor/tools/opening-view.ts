import { effect } from '@preact/signals';
import type { Format } from '../../../core/model/nodes/format';
import type { Viewpoint } from '../../../core/model/nodes/viewpoint';
import { overviewOf } from '../../../viewer/camera-rules';
import { Editor } from '../editor';
import { recall, remember } from '../state/host';
import { ownViewpoint } from './viewpoint';

/** Places the camera once, when the document first arrives: where this tab last had it, or where the file asks. */
export function placeCameraOnOpen({ mirror, viewport, selection, follower, log }: Editor): void {
  const { orbit, view } = viewport;
  let isOpen = false;

  /** Keeps the whole scene framed until it has loaded, or the user moves the camera. */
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
