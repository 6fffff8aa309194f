import { signal } from '@preact/signals';
import { MathUtils, Ray, Vector3 } from 'three';
import { number, toggle } from '../../core/model/components/fields';
import type { Node } from '../../core/model/nodes/format';
import { worldMatrixOf } from '../../core/model/nodes/placement';
import type { Pose } from '../../core/model/nodes/transform';
import { Scatter, type Spot } from '../../core/model/scatter';
import { present } from '../../kit/editor/commands/placing';
import { Trace } from '../../kit/editor/controls/trace';
import type { Editor } from '../../kit/editor/editor';
import { levelAt, rayAt } from '../../kit/editor/ground';
import { poseAt, randomYaw, UP } from '../../kit/editor/tools/placement';
import { restingPoseOn } from '../../kit/editor/tools/resting';
import { ToolOptions } from '../../kit/editor/tools/tool-options';
import type { Stroke, ViewportTool } from '../../kit/editor/tools/toolbox';
import { ALIGN, hintFor, placing } from './place-tool';

const MAX_PER_STROKE = 2000;
const RING_POINTS = 32;
const DOWN = UP.clone().negate();

/** A stroke keeps to the surface that it starts on, or else to the plane of the grid. */
export function scatterTool(editor: Editor): ViewportTool {
  const { placement, viewport, notice } = editor;
  const options = new ToolOptions('scatterTool', {
    radius: number({ label: 'Radius', default: 4, min: 0.1, max: 100, unit: 'm', step: 0.5 }),
    spacing: number({ label: 'Spacing', default: 2, min: 0.05, unit: 'm', hint: 'The least distance between two' }),
    isRandom: toggle({ label: 'Random yaw', default: true }),
    smallest: number({ label: 'Smallest scale', default: 0.8, min: 0.001, step: 0.05 }),
    largest: number({ label: 'Largest scale', default: 1.2, min: 0.001, step: 0.05 }),
    aligns: ALIGN,
  });
  const ring = signal<Vector3[]>([]);

  const surfaceAt = (event: PointerEvent): Node | undefined => viewport.view.cast(rayAt(editor, event))?.node;
  const dropAt = ([x, z]: Spot, centre: Vector3): Ray =>
    new Ray(new Vector3(x, centre.y + 2 * options.values.radius, z), DOWN);

  /** Moves the ring to the pointer. @returns Its centre. */
  function aim(event: PointerEvent, ground: Node | undefined): Vector3 | undefined {
    const onGround = (ray: Ray) => ground && viewport.view.cast(ray, (node) => node !== ground)?.point;
    const centre = ground ? onGround(rayAt(editor, event)) : levelAt(editor, event, 0);
    const rim = (from: Vector3, i: number): Vector3 => {
      const point = new Vector3()
        .setFromCylindricalCoords(options.values.radius, (2 * Math.PI * i) / RING_POINTS, 0)
        .add(from);
      return onGround(dropAt([point.x, point.z], from)) ?? point;
    };
    ring.value = centre ? Array.from({ length: RING_POINTS }, (_, i) => rim(centre, i)) : [];
    return centre;
  }

  function press(start: PointerEvent): Stroke | undefined {
    const [chosen, ground] = [placement.chosen.peek(), surfaceAt(start)];
    if (!chosen) return undefined;
    const { radius, spacing, isRandom, smallest, largest, aligns } = options.values;
    const [format, positions] = [editor.mirror.format.peek()!, chosen.positions()];
    const taken = new Set(positions.map(String));
    // The spacing alone keeps copies apart, so that the crowns of trees may mingle.
    const isInCopy = (node?: Node): boolean =>
      node !== undefined &&
      node !== format.root &&
      (taken.has(String(worldMatrixOf(format, node).elements.slice(12, 15))) || isInCopy(format.parentOf(node)));
    const scatter = new Scatter(
      spacing,
      positions.map(([x, , z]): Spot => [x, z]),
    );
    const poses: Pose[] = [];
    let last: Vector3 | undefined;

    const sow = (centre: Vector3): void =>
      scatter.sow([centre.x, centre.z], radius, (spot) => {
        // Where water or a rock covers the ground, nothing grows.
        const hit = poses.length < MAX_PER_STROKE ? viewport.view.cast(dropAt(spot, centre)) : undefined;
        if (poses.length >= MAX_PER_STROKE || hit?.node !== ground) return false;
        const scale = Number(MathUtils.randFloat(smallest, largest).toPrecision(3));
        const point = hit?.point ?? new Vector3(spot[0], 0, spot[1]);
        const pose = poseAt(point, isRandom ? randomYaw() : 0, scale, aligns ? hit?.normal : UP);
        const rested = restingPoseOn(viewport.view, placement.ghost.bounds, pose, ground, isInCopy);
        if (!rested) return false;
        poses.push(rested);
        return true;
      });
    // Steps along the path by distance, so that a quick move or a slow frame leaves no gaps.
    const move = (event: PointerEvent): void => {
      const centre = aim(event, ground);
      if (centre && !last) sow((last = centre));
      const steps = centre && last ? Math.min(Math.floor(last.distanceTo(centre) / radius), 50) : 0;
      const from = last?.clone();
      for (let step = 1; step <= steps; step++) sow((last = from!.clone().lerp(centre!, step / steps)));
      placement.ghost.show(chosen.content, poses);
    };
    move(start);
    return {
      move,
      cancel: () => placement.ghost.hide(),
      finish() {
        if (!poses.length) return notice.show('There is no room here. Try a smaller spacing.');
        if (poses.length >= MAX_PER_STROKE) notice.show(`One stroke places at most ${MAX_PER_STROKE}.`);
        void chosen.place(poses).then((added) => {
          placement.ghost.hide();
          present(editor, added);
        });
      },
    };
  }

  return {
    ...placing(editor),
    id: 'scatter',
    label: 'Scatter Brush',
    icon: 'sparkle',
    shortcut: 'Shift+P',
    options,
    get hint() {
      return hintFor(editor, (name) => `Drag to scatter ${name}.`);
    },
    hover: (event) => (event ? aim(event, surfaceAt(event)) : (ring.value = [])),
    press,
    overlay: () => ring.value.length > 0 && <Trace viewport={viewport} label="Brush" loops={[ring.value]} />,
  };
}
