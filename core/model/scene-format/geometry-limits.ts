// A few numbers in a file can ask three.js for more memory than there is. These estimates are made before it is spent.
import type { Json, JsonObject } from '../../document/json';
import { asList, asObject, asString, isObject, memberOf, numberIn, objectsIn } from '../../document/json';
import { modernType } from './entries';

/** While three.js builds a shape, a vertex takes about 350 bytes. */
const MAX_SHAPE_VERTICES = 6_000_000;
/** Once a shape is built, a vertex takes about 60 bytes. */
const MAX_SCENE_SHAPE_VERTICES = 25_000_000;

type Estimate = (geometry: JsonObject, shapes: JsonObject[]) => number;

/** As three.js coerces it, for which `"8"` and `[8]` are 8. */
const countIn = (value: Json | undefined, fallback: number): number =>
  Math.max(1, numberIn([value ?? fallback].flat(Infinity as 1)[0]) || 1);

/** The two keys count a grid's cells, and each has a default. */
const grid =
  (across: string, columns: number, along: string, rows: number): Estimate =>
  (geometry) =>
    (countIn(geometry[across], columns) + 1) * (countIn(geometry[along], rows) + 1);

const polyhedron =
  (faces: number): Estimate =>
  ({ detail }) =>
    3 * faces * (detail ? countIn(detail, 0) + 1 : 1) ** 2;

const capped =
  (caps: number): Estimate =>
  (geometry, shapes) =>
    grid('radialSegments', 32, 'heightSegments', 1)(geometry, shapes) +
    (geometry.openEnded ? 0 : caps * (2 * countIn(geometry.radialSegments, 32) + 1));

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** To follow a path, three.js first samples it this often. */
const samplesOf = (path: Json | undefined): number => (path ? countIn(memberOf(path, 'arcLengthDivisions'), 200) : 0);

function outlinePoints(shapes: JsonObject[], segments: number): number {
  const paths = shapes.flatMap((shape) => [shape, ...asList(shape.holes)]);
  const curves = paths.flatMap((path) => asList(memberOf(path, 'curves')).map(asObject));
  const pointsOf = ({ type, points }: JsonObject): number => {
    if (/^Line/.test(asString(type))) return 1;
    return segments * (/^(Ellipse|Arc)/.test(asString(type)) ? 2 : asList(points).length || 1);
  };
  return sum(curves.map(pointsOf));
}

const ESTIMATES = new Map<string, Estimate>(
  Object.entries<Estimate>({
    BoxGeometry({ widthSegments, heightSegments, depthSegments }) {
      const [x = 0, y = 0, z = 0] = [widthSegments, heightSegments, depthSegments].map((side) => countIn(side, 1) + 1);
      return 2 * (x * y + y * z + z * x);
    },
    SphereGeometry: grid('widthSegments', 32, 'heightSegments', 16),
    PlaneGeometry: grid('widthSegments', 1, 'heightSegments', 1),
    RingGeometry: grid('thetaSegments', 32, 'phiSegments', 1),
    TorusGeometry: grid('radialSegments', 12, 'tubularSegments', 48),
    TorusKnotGeometry: grid('radialSegments', 8, 'tubularSegments', 64),
    CylinderGeometry: capped(2),
    ConeGeometry: capped(1),
    CircleGeometry: ({ segments }) => countIn(segments, 32) + 2,
    CapsuleGeometry: ({ capSegments, radialSegments, heightSegments }) =>
      (2 * countIn(capSegments, 4) + countIn(heightSegments, 1) + 1) * (countIn(radialSegments, 8) + 1),
    TetrahedronGeometry: polyhedron(4),
    OctahedronGeometry: polyhedron(8),
    DodecahedronGeometry: polyhedron(36),
    IcosahedronGeometry: polyhedron(20),
    PolyhedronGeometry: (geometry, shapes) => polyhedron(asList(geometry.indices).length / 3)(geometry, shapes),
    LatheGeometry: ({ points, segments }) => (asList(points).length || 3) * (countIn(segments, 12) + 1),
    TubeGeometry: (geometry, shapes) =>
      Math.max(grid('radialSegments', 8, 'tubularSegments', 64)(geometry, shapes), samplesOf(geometry.path)),
    ShapeGeometry: ({ curveSegments }, shapes) => outlinePoints(shapes, countIn(curveSegments, 12)),
    ExtrudeGeometry({ options }, shapes) {
      const { curveSegments, steps, bevelEnabled, bevelSegments, extrudePath } = asObject(options);
      const bevels = bevelEnabled === false || extrudePath ? 0 : 2 * countIn(bevelSegments, 3);
      // Each point has two triangles in each layer of the wall, and about one in each lid.
      const corners = 6 * (countIn(steps, 1) + bevels + 1);
      return Math.max(corners * outlinePoints(shapes, countIn(curveSegments, 12)), samplesOf(extrudePath));
    },
  }),
);

/** About how many vertices three.js makes of a geometry's parameters. Zero for one that stores its vertices. */
export function shapeVertices(geometry: JsonObject, shapes: ReadonlyMap<Json | undefined, JsonObject>): number {
  const used = asList(geometry.shapes).map((uuid) => asObject(shapes.get(uuid)));
  return Math.round(ESTIMATES.get(modernType(asString(geometry.type)))?.(geometry, used) ?? 0);
}

/** three.js takes a number for the length of an array to make, and divides that length by the size of an item. */
function hasEndlessAttribute({ data }: JsonObject): boolean {
  const { attributes, morphAttributes, index, interleavedBuffers, arrayBuffers } = asObject(data);
  const valuesOf = (table: Json | undefined) => Object.values(asObject(table));
  const stored = [...valuesOf(attributes), ...valuesOf(morphAttributes).flatMap(asList), index].map(asObject);
  const arrays = [...stored.map(({ array }) => array), ...valuesOf(arrayBuffers)];
  const sizes = [
    ...stored.map(({ itemSize }) => itemSize),
    ...valuesOf(interleavedBuffers).map((buffer) => memberOf(buffer, 'stride')),
  ];
  const isLength = (array: Json | undefined): boolean => numberIn(isObject(array) ? array.length : array) > 0;
  return arrays.some(isLength) || sizes.some((size) => size === null || numberIn(size) < 1);
}

const spelled = (count: number): string => count.toLocaleString('en-US');

/**
 * The geometries that must not be built, each with the end of a sentence that says why.
 * @param file Holds the tables.
 */
export function oversizedGeometries(file: JsonObject): Map<JsonObject, string> {
  const shapes = new Map(objectsIn(file.shapes).map((shape) => [shape.uuid, shape]));
  const problems = new Map<JsonObject, string>();
  const sizes = new Map<JsonObject, number>();
  for (const geometry of objectsIn(file.geometries)) {
    const vertices = shapeVertices(geometry, shapes);
    if (vertices > MAX_SHAPE_VERTICES) {
      const problem = `would have ${spelled(vertices)} vertices, and the limit is ${spelled(MAX_SHAPE_VERTICES)}. Give it fewer segments.`;
      problems.set(geometry, problem);
    } else if (vertices) sizes.set(geometry, vertices);
    else if (hasEndlessAttribute(geometry))
      problems.set(geometry, 'has an "array" that is not a list, or an item size below 1. Correct it in the text.');
  }

  const total = sum([...sizes.values()]);
  if (total <= MAX_SCENE_SHAPE_VERTICES) return problems;
  // The largest are refused first, and geometries of equal size are refused together.
  let kept = 0;
  const cutoff = Float64Array.from(sizes.values())
    .sort()
    .find((vertices) => (kept += vertices) > MAX_SCENE_SHAPE_VERTICES)!;
  const problem = `is among the largest of shapes that would have ${spelled(total)} vertices in all, and the limit is ${spelled(MAX_SCENE_SHAPE_VERTICES)}. Give them fewer segments, or share one geometry.`;
  for (const [geometry, vertices] of sizes) if (vertices >= cutoff) problems.set(geometry, problem);
  return problems;
}

/** The end of a sentence about an InstancedMesh that counts more instances than it holds. three.js would fill them all. */
export function instanceProblem({ type, count, instanceMatrix }: JsonObject): string | undefined {
  if (type !== 'InstancedMesh' || !count) return undefined;
  const [declared, held] = [countIn(count, 0), Math.floor(asList(memberOf(instanceMatrix, 'array')).length / 16)];
  if (declared <= held) return undefined;
  return `counts ${spelled(declared)} instances, but has matrices for ${spelled(held)}. Correct its count.`;
}
