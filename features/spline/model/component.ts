import { CatmullRomCurve3 } from 'three/src/extras/curves/CatmullRomCurve3.js';
import { TubeGeometry } from 'three/src/geometries/TubeGeometry.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { entriesOf } from '../../../core/model/components/component';
import { defineContent, wordToggle } from '../../../core/model/components/content';
import type { Derivation, Surface } from '../../../core/model/components/derivation';
import { choice, integer, number, type Values } from '../../../core/model/components/fields';
import type { Pen } from '../../../core/model/components/pen';
import type { ComponentContext, OverlayContext } from '../../../core/model/components/traits';
import { NO_SURFACE, surfaceOf } from '../../../core/model/derive/surface';
import type { Format, Node } from '../../../core/model/nodes/format';
import type { Vec3 } from '../../../core/model/nodes/transform';

const TAG = 'splineDerived';
/** Both sides are drawn, since one can look into a tube. */
const OPEN_ENDED = { side: 2 };
const hasTube = ({ mesh }: Values): boolean => mesh === 'tube';

const settings = defineContent({
  key: 'spline',
  needs: () => [],
  label: 'Spline',
  icon: 'spline',
  fields: {
    type: choice({
      label: 'Curve',
      default: 'centripetal',
      options: { centripetal: 'Centripetal', chordal: 'Chordal', catmullrom: 'Catmull-Rom' },
      hint: 'Centripetal makes no cusps, chordal is rounder, and Catmull-Rom has a tension',
    }),
    closed: wordToggle({ label: 'Closed', default: false, hint: 'Joins the last point to the first' }),
    tension: number({
      label: 'Tension',
      default: 0.5,
      min: 0,
      max: 1,
      hint: '0 gives straight lines',
      shown: ({ type }) => type === 'catmullrom',
    }),
    samples: integer({ label: 'Samples', default: 24, min: 1, max: 200, hint: 'Steps from one point to the next' }),
    mesh: choice({ label: 'Mesh', default: 'none', options: { none: 'None', tube: 'Tube' } }),
    radius: number({ label: 'Radius', default: 0.25, min: 0.001, max: 1e4, step: 0.05, unit: 'm', shown: hasTube }),
    radialSegments: integer({ label: 'Sides', default: 8, min: 3, max: 64, shown: hasTube }),
  },
});

const pointsOf = (format: Format, node: Node): Node[] =>
  format.childrenOf(node).filter((child) => format.entryOf(child, TAG) === undefined);

function shapeOf(format: Format, node: Node) {
  const { type, closed, tension, samples } = settings.usable(entriesOf(format, node));
  const points = pointsOf(format, node).map((point) => format.matrixOf(point).slice(12, 15) as Vec3);
  return { type, closed, tension, samples, points };
}

type SplineShape = ReturnType<typeof shapeOf>;

/** In meters. Neighboring points nearer than this count as one. */
const MIN_POINT_SPACING = 1e-6;
const MAX_TUBE_VERTICES = 200_000;

const maxRings = (sides: number): number => Math.floor(MAX_TUBE_VERTICES / (sides + 1));

/** Drops each point that repeats the one before, where the curve would have no tangent. */
function distinctPoints({ points, closed }: SplineShape): Vector3[] {
  const distinct: Vector3[] = [];
  for (const point of points.map((each) => new Vector3(...each)))
    if (!distinct.length || point.distanceTo(distinct.at(-1)!) > MIN_POINT_SPACING) distinct.push(point);
  if (closed && distinct.length > 1 && distinct[0]!.distanceTo(distinct.at(-1)!) <= MIN_POINT_SPACING) distinct.pop();
  return distinct;
}

/** `undefined` without two distinct points. */
function curveOf(shape: SplineShape): { curve: CatmullRomCurve3; divisions: number } | undefined {
  const { type, closed, tension, samples } = shape;
  const points = distinctPoints(shape);
  if (points.length < 2) return undefined;
  const curve = new CatmullRomCurve3(points, closed, type, tension);
  curve.arcLengthDivisions = Math.max(curve.arcLengthDivisions, points.length * 20);
  return { curve, divisions: samples * (closed ? points.length : points.length - 1) };
}

function tubeAlong(shape: SplineShape, radius: number, sides: number): Surface {
  const { curve, divisions = 0 } = curveOf(shape) ?? {};
  if (!curve) return NO_SURFACE;
  // Where the curve stops or turns back, three.js finds no tangent, and every ring after that would collapse.
  const tangentAt = curve.getTangentAt.bind(curve);
  curve.getTangentAt = (u, target) => {
    const tangent = tangentAt(u, target);
    return tangent.lengthSq() > 0.5 ? tangent : tangent.subVectors(curve.points[1]!, curve.points[0]!).normalize();
  };
  const rings = Math.min(divisions, maxRings(sides));
  return surfaceOf(new TubeGeometry(curve, rings, radius, sides, shape.closed));
}

const derive: Derivation<(SplineShape & { radius: number; sides: number }) | null> = {
  tag: TAG,
  points: { name: 'Point', of: pointsOf, isClosed: (format, node) => settings.read(entriesOf(format, node)).closed },
  inputsOf(format, node) {
    const { mesh, radius, radialSegments } = settings.usable(entriesOf(format, node));
    return mesh === 'tube' ? { ...shapeOf(format, node), radius, sides: radialSegments } : null;
  },
  // With too few points the tube is empty but stays, and so keeps its material and physics.
  build: (tube) => ({
    parts: tube ? [{ name: 'Tube', material: OPEN_ENDED, surface: tubeAlong(tube, tube.radius, tube.sides) }] : [],
  }),
};

function overlay({ format, node, graph, object }: OverlayContext, pen: Pen): void {
  // The objects, unlike the document, follow a drag.
  const points = pointsOf(format, node).map(({ handle }) => graph.objectOf(handle)!.matrix.elements.slice(12, 15));
  const { curve, divisions } = curveOf({ ...shapeOf(format, node), points: points as Vec3[] }) ?? {};
  if (curve) pen.path(curve.getPoints(divisions).map((point) => point.applyMatrix4(object.matrixWorld)));
}

function diagnostics({ format, node, entries }: ComponentContext): string[] {
  const shape = shapeOf(format, node);
  const { curve, divisions = 0 } = curveOf(shape) ?? {};
  const { mesh, radialSegments } = settings.usable(entries);
  if (!curve) return ['A spline needs two points in different places, so this one has no curve. Add or move a point.'];
  return [
    curve.points.length < shape.points.length &&
      'Two neighboring points are in the same place, and count as one. Move or delete one of them.',
    mesh === 'tube' &&
      divisions > maxRings(radialSegments) &&
      `The tube is held to ${maxRings(radialSegments)} steps. Use fewer samples or sides, or split the spline.`,
  ].filter((diagnostic) => diagnostic !== false);
}

function describe({ format, node }: ComponentContext): string {
  const shape = shapeOf(format, node);
  const [count, length] = [shape.points.length, curveOf(shape)?.curve.getLength()];
  return `${count} ${count === 1 ? 'point' : 'points'}${length ? `, ${length.toFixed(2)} m long` : ''}`;
}

export const spline = {
  ...settings,
  derive,
  shapeOf,
  overlay,
  overlaysFromBelow: true,
  lastingOverlay: 0x35c2a0,
  diagnostics,
  describe,
};
