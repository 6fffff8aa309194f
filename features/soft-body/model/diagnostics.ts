// What is wrong with a soft body, from the document alone.
import { asNumber, asObject, asString, type JsonObject } from '../../../core/document/json';
import { geometryTest, pointsIn } from '../../../core/model/components/stored-geometry';
import type { ComponentContext } from '../../../core/model/components/traits';
import { nodesUnder } from '../../../core/model/nodes/format';
import { worldMatrixOf } from '../../../core/model/nodes/placement';
import { isClosed, OPEN_SURFACE, welded } from './surface';

export const NO_MESH = 'A soft body needs a mesh, and it has none. Put Physics on a mesh or a model.';
export const NO_VOLUME = 'A soft body needs a volume, and it is flat. Give it a thickness.';
/** Welding more vertices would stall the inspector, so only Play checks whether a larger mesh is closed. */
const MAX_VERTICES = 20_000;

export function softDiagnostics(context: ComponentContext): string[] {
  const { format, node } = context;
  if (!worldMatrixOf(format, node).determinant()) return [NO_VOLUME];
  const isBare = (each: typeof node): boolean => format.typeOf(each).role !== 'mesh' && !each.value.threeppAsset;
  if (format.kind === 'scene' && nodesUnder(format, node).every(isBare)) return [NO_MESH];
  return isOpen(context) ? [OPEN_SURFACE] : [];
}

const isOpen = geometryTest((entry) => {
  const points = pointsIn(entry);
  if (!points) return isOpenPrimitive(entry);
  if (points.length > 3 * MAX_VERTICES) return false;
  const { array } = asObject(asObject(entry.data).index);
  const indices = Array.isArray(array) ? (array as number[]) : Array.from({ length: points.length / 3 }, (_, i) => i);
  return !isClosed(welded({ points, indices }));
});

function isOpenPrimitive(entry: JsonObject): boolean {
  const type = asString(entry.type).replace(/(Buffer)?Geometry$/, '');
  const isShortOf = (key: string, halfTurns: number): boolean =>
    asNumber(entry[key], Infinity) < halfTurns * Math.PI - 1e-3;
  if (type === 'Sphere') return isShortOf('phiLength', 2) || isShortOf('thetaLength', 1);
  if (type === 'Cylinder' || type === 'Cone') return entry.openEnded === true || isShortOf('thetaLength', 2);
  if (type === 'Torus') return isShortOf('arc', 2);
  return ['Plane', 'Circle', 'Ring', 'Shape'].includes(type);
}
