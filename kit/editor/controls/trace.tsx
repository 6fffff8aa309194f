import type { Vector3 } from 'three';
import type { Viewport } from '../../../viewer/viewport';

interface Props {
  viewport: Viewport;
  /** Closed polylines, in world space. */
  loops?: readonly (readonly Vector3[])[];
  dots?: readonly Vector3[];
  isFilled?: boolean;
  label: string;
}

/** An SVG overlay for a tool. It lies over the canvas, so moving it needs no WebGL frame. */
export function Trace({ viewport, loops = [], dots = [], isFilled, label }: Props) {
  void viewport.frames.value;
  const pixelsOf = (points: readonly Vector3[]) => points.flatMap((point) => viewport.pixelOf(point) ?? []);
  return (
    <svg class="ruler trace" role="img" aria-label={label} data-filled={isFilled}>
      {loops.map((loop, i) => (
        <polygon key={i} points={String(pixelsOf(loop).map((pixel) => pixel.toArray()))} />
      ))}
      {pixelsOf(dots).map(({ x, y }, i) => (
        <circle key={i} cx={x} cy={y} r={2.5} />
      ))}
    </svg>
  );
}
