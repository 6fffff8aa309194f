import { signal } from '@preact/signals';
import { Box2, Vector2 } from 'three';
import type { Format, Node } from '../../../core/model/nodes/format';
import { onClick } from '../../../viewer/clicks';
import { Editor } from '../editor';
import { trackDrag } from './pointer';

const extendsSelection = ({ shiftKey, ctrlKey, metaKey }: MouseEvent): boolean => shiftKey || ctrlKey || metaKey;

/** Selects in the viewport, by a click or a box. */
export class Selector {
  /** The selection rectangle during a drag, in canvas pixels. */
  readonly box = signal<Box2 | undefined>(undefined);
  private wasOnGizmo = false;

  constructor(private readonly editor: Editor) {
    const { canvas } = editor.viewport;
    // Takes the focus before the gizmo gets the event, so that a half-typed field is committed first.
    canvas.addEventListener('pointerdown', () => canvas.focus(), { capture: true });
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    const isSelecting = (): boolean => editor.preferences.tool.peek() !== 'ruler' && !editor.toolbox.active.peek();
    onClick(canvas, (event) => isSelecting() && this.click(event));
  }

  private press(press: PointerEvent): void {
    const { viewport, gizmo, flight, preferences, selection, visibility } = this.editor;
    this.wasOnGizmo = gizmo.isDragging;
    const drawsBox = extendsSelection(press) || (preferences.tool.peek() === 'select' && !press.altKey);
    if (press.button !== 0 || !drawsBox || gizmo.isDragging || flight.isOn.peek()) return;
    // Disabling the camera controls for an instant makes them drop this press.
    viewport.orbit.hold(this, true);
    viewport.orbit.hold(this, false);
    const { left, top } = viewport.canvas.getBoundingClientRect();
    const pixelOf = ({ clientX, clientY }: PointerEvent): Vector2 => new Vector2(clientX - left, clientY - top);
    trackDrag(press, {
      move: (event) => (this.box.value = new Box2().setFromPoints([press, event].map(pixelOf))),
      end: (event) => {
        this.box.value = undefined;
        if (!event) return;
        const area = new Box2().setFromPoints([press, event].map((corner) => viewport.aimOf(corner).pointer));
        const skips = (node: Node): boolean => visibility.isLocked(node) || node.kind === 'terrain';
        const inside = viewport.view.nodesIn(viewport.orbit.camera, area, skips);
        const kept = extendsSelection(press) ? selection.nodes.peek() : [];
        selection.selectAll([...kept, ...inside].map(({ handle }) => handle));
      },
    });
  }

  /** The first click takes a whole model, and the next one the part that is under the pointer. */
  private click(event: PointerEvent): void {
    const { mirror, viewport, selection, visibility } = this.editor;
    const format = mirror.format.peek()!;
    const hit = viewport.view.pick(viewport.aimOf(event), visibility.isLocked);
    const top = hit && topOf(format, hit.node);
    const within = selection.nodes.peek().filter((node) => top && topOf(format, node) === top);
    // The gizmo covers the middle of what is selected, so a click on it may go deeper, but never elsewhere.
    if (this.wasOnGizmo && !within.length) return;
    if (!hit || !top) return extendsSelection(event) ? undefined : selection.select(undefined);
    const isExact = hit.isMarker ?? event.altKey;
    if (extendsSelection(event))
      selection.toggle((isExact || (within.length && !within.includes(top)) ? hit.node : top).handle);
    else if (isExact || hit.node === top || (within.length && within.length === selection.nodes.peek().length))
      selection.select(hit.node.handle, hit.instance);
    else selection.select(top.handle);
  }
}

/** The child of the root that a node is in. */
function topOf(format: Format, node: Node): Node {
  const parent = format.parentOf(node);
  return !parent || parent === format.root ? node : topOf(format, parent);
}
