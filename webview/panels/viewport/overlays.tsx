// Marks that the page draws over the canvas, where they stay sharp and take the theme's colors.
import { labelOf } from '../../../core/model/nodes/format';
import type { Editor } from '../../../kit/editor/editor';

const meters = (length: number): string => String(Number(length.toFixed(3)));

export function SelectionBox({ editor }: { editor: Editor }) {
  const box = editor.selector.box.value;
  if (!box) return null;
  const { min, max } = box;
  const style = { left: `${min.x}px`, top: `${min.y}px`, width: `${max.x - min.x}px`, height: `${max.y - min.y}px` };
  return <div class="selection-box" style={style} />;
}

export function RulerLine({ editor: { ruler, viewport } }: { editor: Editor }) {
  const [start, end] = ruler.ends.value;
  if (!start || !end) return null;
  void viewport.frames.value;
  const [from, to] = [viewport.pixelOf(start), viewport.pixelOf(end)];
  const middle = from && to ? from.clone().lerp(to, 0.5) : viewport.size.value.clone().divideScalar(2);
  const spans = end.clone().sub(start).toArray().map(Math.abs);
  return (
    <>
      {from && to && (
        <svg class="ruler" aria-hidden="true">
          <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
          <circle cx={from.x} cy={from.y} r={3.5} />
          <circle cx={to.x} cy={to.y} r={3.5} />
        </svg>
      )}
      <output class="measure" aria-label="Distance" style={{ left: `${middle.x}px`, top: `${middle.y}px` }}>
        <b>{meters(start.distanceTo(end))} m</b>
        {spans.map((span, axis) => (
          <span key={axis} data-axis={'XYZ'[axis]}>
            {meters(span)}
          </span>
        ))}
      </output>
    </>
  );
}

/** The border of the inset that shows a selected camera's view. */
export function InsetFrame({ editor: { viewport, selection, mirror } }: { editor: Editor }) {
  const node = selection.node.value;
  void viewport.frames.value;
  const { inset } = viewport;
  if (!inset || !node) return null;
  const [left, bottom, width, height] = inset.area.toArray().map((length) => `${length}px`);
  const name = labelOf(mirror.format.value!, node);
  return (
    <figure class="inset" aria-label={`View from ${name}`} style={{ left, bottom, width, height }}>
      <figcaption class="truncated">{name}</figcaption>
    </figure>
  );
}
