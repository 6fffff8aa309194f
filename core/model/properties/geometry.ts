import { asList, asNumber, asObject, asString, memberOf, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { parseTypedNumber } from '../components/fields';
import { shortestText } from '../components/number-text';
import { ASSUMED_SEGMENTS } from '../scene-format/common-dialect';
import { modernType } from '../scene-format/entries';
import { countsOf } from '../scene-format/geometry-counts';
import { entryFor } from './entries';
import type { Properties, Property, PropertyGroup } from './property';
import { angle, assuming, each, flag, length, ofType, real, subjectIn, table, whole } from './property';

/** The upper limits keep every shape under about a million triangles. */
const segments = (key: string, label: string, fallback: number, min: number, max = 512): Property =>
  whole(key, label, fallback, { min, max, group: 'Segments' });

const sweep = (key: string, label: string, most = 360): Properties =>
  each(
    { group: 'Sweep' },
    angle(`${key}Start`, `${label} start`, 0, { min: -360, max: 360 }),
    angle(`${key}Length`, `${label} length`, most, { min: 0, max: most }),
  );

const RADIUS = length('radius', 'Radius', 1);
const [WIDTH, HEIGHT] = [length('width', 'Width', 1), length('height', 'Height', 1)];
const TUBE = length('tube', 'Tube radius', 0.4);
const ARC = sweep('theta', 'Arc');
const ROUND_SIDES = table(
  HEIGHT,
  flag('openEnded', 'Open ends', false),
  segments('radialSegments', 'Sides', 32, 3),
  segments('heightSegments', 'Height segments', 1, 1),
  ARC,
);
const POLYHEDRON = table(RADIUS, whole('detail', 'Detail', 0, { min: 0, max: 64 }));
const CURVE_SEGMENTS = (place: string) => ({ curveSegments: segments(place, 'Curve segments', 12, 1, 128) });

/** threepp reads `length` and three.js reads `height`. */
const CAPSULE_LENGTH = length('height', 'Length', 1, {
  hint: 'Of the straight part',
  keys: ['length', 'height'],
  read: ({ value }) => asNumber(value.height ?? value.length, 1),
  write: (value) => [
    [['length'], value],
    [['height'], value],
  ],
});

const PROFILE: Property = {
  type: 'text',
  label: 'Profile',
  default: '',
  hint: 'The radius and height of each point, such as "0 0; 0.5 0; 0.2 1"',
  keys: ['points'],
  read: ({ value }) =>
    asList(value.points)
      .map((point) => ['x', 'y'].map((axis) => shortestText(asNumber(memberOf(point, axis), 0))).join(' '))
      .join('; '),
  write(typed, { value }) {
    const pieces = String(typed).split(';');
    const points = pieces.flatMap((piece) => (piece.trim() ? [piece.trim().split(/\s+/).map(parseTypedNumber)] : []));
    if (points.length < 2 || points.length > 1000 || points.some((xy) => xy.length !== 2 || xy.includes(undefined)))
      throw new UserError('Profile must be 2 to 1000 points, each a radius and a height, such as "0 0; 0.5 0; 0.2 1".');
    if (points.length !== asList(value.points).length) return [[['points'], points.map(([x, y]) => ({ x, y }))]];
    return points.flatMap(([x, y], i) => [
      [['points', i, 'x'], x],
      [['points', i, 'y'], y],
    ]);
  },
};

const hasBevel: Property['when'] = ({ value }) => asObject(value.options).bevelEnabled !== false;

const DECLARED: Record<string, Properties> = {
  BoxGeometry: table(
    ...[WIDTH, HEIGHT, length('depth', 'Depth', 1)],
    segments('widthSegments', 'Width segments', 1, 1, 256),
    segments('heightSegments', 'Height segments', 1, 1, 256),
    segments('depthSegments', 'Depth segments', 1, 1, 256),
  ),
  SphereGeometry: table(
    RADIUS,
    segments('widthSegments', 'Sides', 32, 3),
    segments('heightSegments', 'Rings', 16, 2),
    sweep('phi', 'Arc'),
    sweep('theta', 'Polar', 180),
  ),
  PlaneGeometry: table(
    ...[WIDTH, HEIGHT],
    segments('widthSegments', 'Width segments', 1, 1),
    segments('heightSegments', 'Height segments', 1, 1),
  ),
  CylinderGeometry: table(
    length('radiusTop', 'Top radius', 1),
    length('radiusBottom', 'Bottom radius', 1),
    ROUND_SIDES,
  ),
  ConeGeometry: table(RADIUS, ROUND_SIDES),
  CircleGeometry: table(RADIUS, segments('segments', 'Sides', 32, 3), ARC),
  RingGeometry: table(
    length('innerRadius', 'Inner radius', 0.5),
    length('outerRadius', 'Outer radius', 1),
    segments('thetaSegments', 'Sides', 32, 3),
    segments('phiSegments', 'Rings', 1, 1),
    ARC,
  ),
  TorusGeometry: table(
    ...[RADIUS, TUBE],
    segments('radialSegments', 'Sides', 12, 3),
    segments('tubularSegments', 'Length segments', 48, 3),
    angle('arc', 'Arc length', 360, { min: 0, max: 360, group: 'Sweep' }),
  ),
  TorusKnotGeometry: table(
    ...[RADIUS, TUBE],
    segments('tubularSegments', 'Length segments', 64, 3, 2048),
    segments('radialSegments', 'Sides', 8, 3, 128),
    whole('p', 'Turns', 2, { min: 1, max: 32, hint: 'Round the axis' }),
    whole('q', 'Loops', 3, { min: 1, max: 32, hint: 'Through the hole' }),
  ),
  CapsuleGeometry: table(
    RADIUS,
    { height: CAPSULE_LENGTH },
    segments('capSegments', 'Cap rings', 4, 1, 128),
    segments('radialSegments', 'Sides', 8, 3),
  ),
  TetrahedronGeometry: POLYHEDRON,
  OctahedronGeometry: POLYHEDRON,
  DodecahedronGeometry: POLYHEDRON,
  IcosahedronGeometry: POLYHEDRON,
  PolyhedronGeometry: POLYHEDRON,
  LatheGeometry: table(PROFILE, segments('segments', 'Sides', 12, 3), sweep('phi', 'Arc')),
  TubeGeometry: table(
    RADIUS,
    flag('closed', 'Closed', false),
    segments('tubularSegments', 'Length segments', 64, 1, 2048),
    segments('radialSegments', 'Sides', 8, 3, 128),
  ),
  ShapeGeometry: CURVE_SEGMENTS('curveSegments'),
  ExtrudeGeometry: {
    depth: length('options.depth', 'Depth', 1),
    bevelEnabled: flag('options.bevelEnabled', 'Bevel', true),
    bevelThickness: length('options.bevelThickness', 'Bevel depth', 0.2, { when: hasBevel }),
    bevelSize: real('options.bevelSize', 'Bevel width', 0.1, {
      unit: 'm',
      when: hasBevel,
      read: ({ value: { options } }) =>
        asNumber(memberOf(options, 'bevelSize'), asNumber(memberOf(options, 'bevelThickness'), 0.2) - 0.1),
    }),
    ...CURVE_SEGMENTS('options.curveSegments'),
    steps: segments('options.steps', 'Depth segments', 1, 1, 128),
    bevelSegments: { ...segments('options.bevelSegments', 'Bevel segments', 3, 1, 32), when: hasBevel },
  },
};

export const GEOMETRY_TYPES: Readonly<Record<string, Properties>> = Object.fromEntries(
  Object.entries(DECLARED).map(([type, properties]) => {
    const assumed = Object.entries(ASSUMED_SEGMENTS[type] ?? {});
    return [type, table(properties, ...assumed.map(([key, [, threepp]]) => assuming(threepp, properties[key]!)))];
  }),
);

const NO_PARAMETERS: Properties = {};
const typeOf = ({ type }: JsonObject): string => modernType(asString(type));

export const geometry: PropertyGroup = {
  key: 'geometry',
  label: 'Geometry',
  table: 'geometries',
  subjectOf(format, node) {
    const record = entryFor(format, 'geometries', node.value.geometry);
    return record && subjectIn(format, record, ofType(GEOMETRY_TYPES, typeOf(record.value)) ?? NO_PARAMETERS);
  },
  readings({ value }, node) {
    const { vertices, corners } = countsOf(value);
    return {
      Kind: typeOf(value).replace(/(?<=.)Geometry$/, ''),
      ...(vertices > 0 && { Vertices: vertices }),
      ...(vertices > 0 && asString(node.value.type).endsWith('Mesh') && { Triangles: Math.floor(corners / 3) }),
    };
  },
};
