// Grips on the selected river, water or conveyor corner. The inspector has a field or a button for all that they do.
import { Plane, Vector3 } from 'three';
import type { Intent } from '../../../core/model/intents';
import type { Node } from '../../../core/model/nodes/format';
import { RIVER_WIDTH } from '../../../core/model/world-format/landscape-fields';
import { readRiver, riverSamples, STEPS_PER_SPAN } from '../../../core/model/world-format/river';
import { toMillimeter } from '../../../core/model/world-format/terrain';
import type { Editor } from '../editor';
import { trackDrag } from '../tools/pointer';
import { cornerGrips } from '../../../features/conveyor/editor/corner-grip';
import { levelAt, rayAt, storable } from '../ground';
import { SHORTEST_SHORE } from '../../../features/landscape/editor/water-tool';

export interface Grip {
  kind: 'point' | 'edge' | 'insert';
  label: string;
  hint: string;
  at: Vector3;
  /** What dragging it to there would do. */
  drag?: (to: Vector3) => Intent[];
  /** Whether a drag with Alt goes up and down. */
  lifts?: boolean;
  click?: Intent;
  remove?: Intent;
}

export function Handles({ editor }: { editor: Editor }) {
  const { movable, canEdit, toolbox, gizmo, flight, viewport, preferences } = editor;
  const [node, other] = movable.value;
  const isIdle = canEdit.value && !toolbox.active.value && !gizmo.isDragging && !flight.isOn.value;
  if (!node || other || !isIdle || preferences.tool.value === 'ruler') return null;
  void viewport.frames.value;
  const grips =
    node.kind === 'river' ? riverGrips(node) : (node.kind === 'water' ? waterGrips : cornerGrips)(editor, node);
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
    // VS Code would delete the whole river.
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

function riverGrips({ value, handle: node }: Node): Grip[] {
  const river = readRiver(value);
  const samples = riverSamples(river);
  return (samples.length ? river.points : []).flatMap((point, item): Grip[] => {
    const { centre, side } = samples[item * STEPS_PER_SPAN]!;
    const middle = samples[(item + 0.5) * STEPS_PER_SPAN];
    const set = (field: string, to: number): Intent => ({
      kind: 'landscapeField',
      node,
      table: 'point',
      item,
      field,
      value: to,
    });
    const bank = (sign: number, name: string): Grip => ({
      kind: 'edge',
      label: `${name} bank at point ${item + 1}`,
      hint: 'Drag to change the width here',
      at: centre.clone().addScaledVector(side, sign),
      drag: (to) => [set('width', Math.max(RIVER_WIDTH.min!, toMillimeter(2 * to.distanceTo(centre))))],
    });
    const own: Grip = {
      kind: 'point',
      label: `River point ${item + 1}`,
      hint: 'Drag to move it, with Alt up and down. Delete removes it',
      at: centre,
      lifts: true,
      drag: (to) =>
        storable(to, river.depth).flatMap((value, axis) =>
          value === toMillimeter(point[axis]!) ? [] : set(`position${'XYZ'[axis]}`, value),
        ),
      remove: { kind: 'removeRiverPoint', node, point: item },
    };
    const between: Grip | undefined = middle && {
      kind: 'insert',
      label: `Add a point between ${item + 1} and ${item + 2}`,
      hint: 'Add a point here',
      at: middle.centre,
      click: { kind: 'insertRiverPoint', node, point: item },
    };
    return [bank(-1, 'Left'), bank(1, 'Right'), ...(between ? [between] : []), own];
  });
}

function waterGrips({ mirror }: Editor, node: Node): Grip[] {
  const { position, scale } = mirror.format.peek()!.transformOf(node);
  return [0, 1, 2, 3].map((corner): Grip => {
    const reach = new Vector3((corner & 1 ? 0.5 : -0.5) * scale[0], 0, (corner & 2 ? 0.5 : -0.5) * scale[2]);
    const opposite = new Vector3(...position).sub(reach);
    return {
      kind: 'edge',
      label: `Water corner ${corner + 1}`,
      hint: 'Drag to resize',
      at: new Vector3(...position).add(reach),
      drag(to) {
        const [x, , z] = storable(to.clone().lerp(opposite, 0.5));
        const sides = storable(to.clone().sub(opposite)).map((side) => Math.max(Math.abs(side), SHORTEST_SHORE));
        const change = { position: [x, null, z], scale: [sides[0]!, null, sides[2]!] };
        return [{ kind: 'transform', node: node.handle, change }];
      },
    };
  });
}
