import { Color, Vector3, type Camera } from 'three';
import { entriesOf } from '../core/model/components/component';
import { contextOf } from '../core/model/components/context';
import { NodeNames } from '../core/model/components/node-names';
import { Pen } from '../core/model/components/pen';
import { COMPONENTS } from '../core/model/components/registry';
import type { Format, Node } from '../core/model/nodes/format';
import type { SceneGraph } from '../core/scene/scene-graph';
import { DebugLines } from './debug-lines';
import { isShown, placeOf } from './objects';
import { SELECTION_COLOR } from './outline';

const MAX_OVERLAID = 50;

export function hasLastingOverlay(format: Format, node: Node): boolean {
  if (node.value.userData === undefined) return false;
  return COMPONENTS.all.some((component) => component.lastingOverlay && component.isOn(entriesOf(format, node)));
}

/** Draws the overlays of the selected nodes' components, and those that show without a selection. */
export class ComponentOverlays extends DebugLines {
  /** @param height The viewport's height, in CSS pixels. */
  draw(graph: SceneGraph, selected: readonly Node[], lasting: Iterable<Node>, camera: Camera, height: number): void {
    const { format } = graph;
    const [pen, names] = [new Pen(), new NodeNames(format)];
    const chosen = new Set(selected.slice(-MAX_OVERLAID));
    const withAncestors = new Set(chosen);
    for (const node of withAncestors) withAncestors.add(format.parentOf(node) ?? node);
    for (const node of new Set([...lasting, ...withAncestors])) {
      const [context, object] = [contextOf(format, node, names), graph.objectOf(node.handle)];
      for (const component of COMPONENTS.all) {
        const isWanted = chosen.has(node) || (component.overlaysFromBelow && withAncestors.has(node));
        const color = isWanted ? SELECTION_COLOR : object && isShown(object) && component.lastingOverlay;
        if (!object || !component.overlay || !color || !component.isOn(context.entries)) continue;
        pen.color = color;
        component.overlay({ ...context, graph, object, pixel: pixelAt(placeOf(object), camera, height) }, pen);
      }
    }
    this.show(interleaved(pen));
  }
}

function pixelAt(point: Vector3, camera: Camera, height: number): number {
  const above = point.clone().project(camera);
  above.y += 2 / height;
  return above.unproject(camera).distanceTo(point);
}

function interleaved({ ends, colors }: Pen): Float32Array {
  const numbers = new Float32Array(2 * ends.length);
  const [point, color] = [new Vector3(), new Color()];
  for (let end = 0; end < 2 * colors.length; end++) {
    point.fromArray(ends, 3 * end).toArray(numbers, 6 * end);
    if (end === 0 || colors[end >> 1] !== colors[(end - 1) >> 1]) color.set(colors[end >> 1]!);
    color.toArray(numbers, 6 * end + 3);
  }
  return numbers;
}
