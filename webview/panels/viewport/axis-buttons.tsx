import { Vector3 } from 'three';
import { runCommand } from '../../../kit/editor/commands';
import type { Editor } from '../../../kit/editor/editor';
import { SIDES, type Side } from '../../../viewer/orbit';

const REACH = 25;
const OPPOSITES = { Right: 'Left', Left: 'Right', Top: 'Bottom', Bottom: 'Top', Front: 'Back', Back: 'Front' } as const;

/** The world's axes as the camera sees them. A click looks along one, and a second click from the other side. */
export function AxisButtons({ editor }: { editor: Editor }) {
  const { orbit, frames } = editor.viewport;
  void frames.value;
  const toView = orbit.camera.quaternion.clone().invert();
  const ends = (Object.keys(SIDES) as Side[]).map((side) => {
    const axis = SIDES[side].findIndex(Boolean);
    const { x, y, z } = new Vector3(...SIDES[side]).applyQuaternion(toView);
    return { side, name: 'XYZ'[axis], isPositive: SIDES[side][axis]! > 0, x: REACH * x, y: -REACH * y, z };
  });
  const isFlat = orbit.isOrthographic.value;
  return (
    <div class="axes" role="group" aria-label="Look along an axis">
      <svg viewBox="-36 -36 72 72" aria-hidden="true">
        {ends.map(
          ({ side, name, isPositive, x, y }) => isPositive && <line key={side} data-axis={name} x2={x} y2={y} />,
        )}
      </svg>
      {ends.map(({ side, name, isPositive, x, y, z }) => (
        <button
          key={side}
          class={isPositive ? 'axis-end' : 'axis-end negative'}
          data-axis={name}
          style={{ translate: `${x.toFixed(1)}px ${y.toFixed(1)}px`, zIndex: Math.round(10 + 9 * z) }}
          title={`${side} View`}
          aria-label={`${side} View`}
          tabIndex={-1}
          onClick={() => runCommand(editor, `view${z > 0.9999 ? OPPOSITES[side] : side}`)}
        >
          {isPositive && name}
        </button>
      ))}
      <button
        class="projection"
        title={`Switch to ${isFlat ? 'perspective' : 'orthographic'} (5)`}
        onClick={() => runCommand(editor, 'toggleProjection')}
      >
        {isFlat ? 'Orthographic' : 'Perspective'}
      </button>
    </div>
  );
}
