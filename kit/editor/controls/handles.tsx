import { Plane, Vector3 } from 'three';
import type { Intent } from '../../../core/model/intents';
import type { Editor } from '../editor';
import { GRIPS, type Grip } from '../extension-points';
import { levelAt, rayAt } from '../ground';
import { trackDrag } from '../tools/pointer';

/** The grips of the one selected node, drawn over the canvas. */
export function Handles({ editor }: { editor: Editor }) {
  const { movable, canEdit, toolbox, gizmo, flight, viewport, preferences } = editor;
  const [node, other] = movable.value;
  const isIdle = canEdit.value && !toolbox.active.value && !gizmo.isDragging && !flight.isOn.value;
  if (!node || other || !isIdle || preferences.tool.value === 'ruler') return null;
  void viewport.frames.value;
  const grips = GRIPS.all.flatMap((gripsOf) => gripsOf(editor, node));
  if (!grips.length) return null;
  return (
    <div class="handles">
      {grips.map((grip) => (
        <Handle key={grip.label} editor={editor} grip={grip} />
      ))}
    </div>
  );
}

function Handle({ editor, grip }: { editor: Editor; grip: Grip }) {
  const { mirror, viewport } = editor;
  const { kind, label, hint, at, drag, click, remove } = grip;
  const pixel = viewport.pixelOf(at);
  if (!pixel) return null;

  function onPointerDown(press: PointerEvent): void {
    if (press.button !== 0 || !drag) return;
    const facing = viewport.orbit.camera.getWorldDirection(new Vector3()).setY(0).normalize();
    const upright = new Plane().setFromNormalAndCoplanarPoint(facing, at);
    const placeOf = (event: PointerEvent): Vector3 | undefined =>
      grip.lifts && press.altKey
        ? rayAt(editor, event).intersectPlane(upright, new Vector3())?.setX(at.x).setZ(at.z)
        : levelAt(editor, event, at.y);
    let intents: Intent[] = [];
    trackDrag(press, {
      move(event) {
        const to = placeOf(event);
        if (to) mirror.preview((intents = drag(to)));
      },
      end: (event) => (event ? void mirror.editAll(intents) : mirror.preview()),
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!remove || (event.key !== 'Delete' && event.key !== 'Backspace')) return;
    // VS Code would delete the whole node.
    event.stopPropagation();
    void mirror.edit(remove);
  }

  return (
    <button
      class={`handle ${kind}`}
      tabIndex={-1}
      aria-label={label}
      title={hint}
      style={{ left: `${pixel.x}px`, top: `${pixel.y}px` }}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
      onClick={() => click && void mirror.edit(click)}
    />
  );
}
