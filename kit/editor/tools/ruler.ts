import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { Vector3 } from 'three';
import { onClick } from '../../../viewer/clicks';
import { rayOf } from '../../../viewer/picking';
import { Editor } from '../editor';

/** The ruler snaps to a vertex within this many pixels of the pointer. */
const CORNER_REACH = 12;

/** Measures between two clicks. */
export class Ruler {
  /** The two ends, in world space. The second follows the pointer until it is clicked. */
  readonly ends = signal<readonly Vector3[]>([]);
  readonly isOn: ReadonlySignal<boolean>;
  private isOpen = false;

  constructor(private readonly editor: Editor) {
    const { viewport, preferences, toolbox } = editor;
    this.isOn = computed(() => preferences.tool.value === 'ruler' && !toolbox.active.value);
    this.isOn.subscribe(() => this.clear());
    onClick(viewport.canvas, (event) => {
      if (!this.isOn.peek()) return;
      const point = this.pointAt(event);
      this.ends.value = [this.isOpen ? this.ends.peek()[0]! : point, point];
      this.isOpen = !this.isOpen;
    });
    viewport.canvas.addEventListener('pointermove', (event) => {
      if (this.isOpen && !event.buttons) this.ends.value = [this.ends.peek()[0]!, this.pointAt(event)];
    });
  }

  clear(): void {
    this.ends.value = [];
    this.isOpen = false;
  }

  private pointAt(event: PointerEvent): Vector3 {
    const { viewport } = this.editor;
    const aim = viewport.aimOf(event);
    const hit = viewport.view.pick(aim);
    if (!hit) return viewport.orbit.groundAlong(rayOf(aim));
    const [corner, pointer] = [hit.vertex && viewport.pixelOf(hit.vertex), viewport.pixelOf(hit.point)];
    return corner && pointer && corner.distanceTo(pointer) < CORNER_REACH ? hit.vertex! : hit.point;
  }
}
