import { Box3, Vector3 } from 'three';
import type { Pane } from './pane';

/** The margin round what is framed, as a share of its size. */
const MARGIN = 0.2;
/** In meters, round something that has no size. */
const POINT_MARGIN = 2;

/** Gives all the panes one camera. The pane that was last touched leads. */
export class LinkedCameras {
  /** Until the user moves the camera, it reframes as models load. */
  hasBeenMoved = false;
  private leader: Pane | undefined;

  constructor(private readonly panes: readonly Pane[]) {
    for (const pane of panes) {
      const { canvas, orbit } = pane.viewport;
      const lead = (): void => void ([this.leader, this.hasBeenMoved] = [pane, true]);
      for (const type of ['pointerdown', 'wheel'])
        canvas.addEventListener(type, lead, { capture: true, passive: true });
      canvas.addEventListener('keydown', (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey || !orbit.steer(event)) return;
        lead();
        event.preventDefault();
      });
      orbit.controls.addEventListener('update', () => pane === this.leader && this.follow(pane));
    }
  }

  /** @param pane A visible pane, whose aspect ratio the framing fits. */
  frame(pane: Pane, bounds: Box3, isAnimated: boolean): void {
    if (bounds.isEmpty()) return;
    this.leader = pane;
    const size = bounds.getSize(new Vector3()).length();
    const margin = size ? (MARGIN * size) / 2 : POINT_MARGIN;
    pane.viewport.orbit.frame(bounds.clone().expandByScalar(margin), isAnimated);
  }

  private follow({ viewport: { orbit } }: Pane): void {
    const eye = orbit.controls.getPosition(new Vector3(), false).toArray();
    const target = orbit.controls.getTarget(new Vector3(), false).toArray();
    for (const { viewport } of this.panes) if (viewport.orbit !== orbit) viewport.orbit.viewpoint = { eye, target };
  }
}
