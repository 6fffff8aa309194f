// The meshes of a conveyor, with the names and roles that threepp gives them.
import { clamp } from 'three/src/math/MathUtils.js';
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Part } from '../../../core/model/components/derivation';
import { UP } from './corners';
import { CLEAT_THICKNESS, poseOf, sunk, WALL_THICKNESS, type Layout } from './layout';
import type { Place } from './path';
import { bar, BELT_MAP, ribbon, UNIT_BOX, UNIT_ROLLER } from './surfaces';

export const ROLE_TAG = 'conveyorRole';
const MAX_LEG_PAIRS = 200;
const IN_PLACE = new Matrix4().elements;

const STEEL = { color: 0x8a9097, roughness: 0.4, metalness: 0.3, vertexColors: true };
const MATERIALS = {
  belt: { color: 0xffffff, roughness: 0.85, side: 2 },
  roller: STEEL,
  drum: STEEL,
  cleat: { color: 0x202428, roughness: 0.8 },
  frame: { color: 0x9098a0, roughness: 0.5, metalness: 0.2 },
  wall: { color: 0xbfc6cc, roughness: 0.3, transparent: true, opacity: 0.55 },
};
export type Role = keyof typeof MATERIALS;

type Shape = Pick<Part, 'surface' | 'matrix' | 'maps'>;

const part = (role: Role, name: string, shape: Shape): Part => ({
  ...{ role, name, material: MATERIALS[role], matrix: IN_PLACE },
  ...shape,
});
const numbered = (role: Role, name: string, shapes: Shape[]): Part[] =>
  shapes.map((shape, i) => part(role, `${name} ${i + 1}`, shape));

export function partsOf(layout: Layout): Part[] {
  const { plan, path, belts, rollers, cleats, walls } = layout;
  const { width } = plan;
  const ribbons = belts.map(({ spans }) => ribbon([spans[0]!.from, ...spans.map(({ to }) => to)], width));
  const bars = cleats.map((cleat) =>
    box(layout.cleatPose(cleat.run, layout.distanceOf(cleat, 0)), CLEAT_THICKNESS, plan.cleatHeight, width),
  );
  const panes = walls.map(({ stations, height }) =>
    bar(stations, [-WALL_THICKNESS / 2, 0], [WALL_THICKNESS / 2, height]),
  );
  return [
    ...ribbons.map((surface, i) => part('belt', i ? `Belt ${i + 1}` : 'Belt', { surface, maps: { map: BELT_MAP } })),
    ...(plan.frame && !plan.separator && path.spans.length ? frameOf(layout) : []),
    ...numbered(
      'roller',
      'Roller',
      rollers.map((axle) => cylinder(axle, layout.rollerRadius, width)),
    ),
    ...numbered('cleat', 'Cleat', bars),
    ...panes.map((surface, i) => part('wall', plan.separator && !i ? 'Wall' : `Wall ${i + 1}`, { surface })),
  ];
}

const drumRadiusFor = (width: number): number => clamp(0.13 * width, 0.05, 0.2);

function frameOf({ path, plan: { width } }: Layout): Part[] {
  const [height, thickness] = [clamp(0.18 * width, 0.06, 0.25), clamp(0.08 * width, 0.03, 0.12)];
  const [inner, outer, top] = [width / 2, width / 2 + thickness, 0.1 * height];
  const rails = [
    part('frame', 'Rail L', { surface: bar(path.stations, [-outer, top - height], [-inner, top]) }),
    part('frame', 'Rail R', { surface: bar(path.stations, [inner, top - height], [outer, top]) }),
  ];

  const [post, inset] = [clamp(0.1 * width, 0.04, 0.15), Math.min(0.3, path.length / 4)];
  const reach = path.length - 2 * inset;
  const bays = clamp(Math.round(reach / clamp(3 * width, 1.2, 3)), 1, MAX_LEG_PAIRS - 1);
  const legs = Array.from({ length: bays + 1 }, (_, i) => path.placeAt(inset + (reach * i) / bays)).flatMap(
    ({ at, side }) => {
      const length = at.y - height / 2;
      return (length > post ? [-1, 1] : []).map((sign) => {
        const middle = at.clone().addScaledVector(side, (sign * (inner + outer)) / 2);
        return box(
          poseOf({ at: middle.setY(length / 2), forward: UP.clone().cross(side), up: UP, side }),
          post,
          length,
          post,
        );
      });
    },
  );

  const radius = drumRadiusFor(width);
  const ends = [[path.spans[0]!, 0] as const, [path.spans.at(-1)!, path.length] as const];
  // The drums lie 2 mm under the belt, to avoid z-fighting.
  const drums = ends.flatMap(([{ deck }, distance]) =>
    deck === 'rollers' ? [] : cylinder(sunk(path.placeAt(distance), radius + 0.002), radius, 2 * outer + 0.02),
  );
  return [...rails, ...numbered('frame', 'Leg', legs), ...numbered('drum', 'Drum', drums)];
}

function box(pose: Matrix4, ...size: [number, number, number]): Shape {
  return { surface: UNIT_BOX, matrix: rounded(pose.scale(new Vector3(...size))) };
}

function cylinder({ at, forward, up, side }: Place, radius: number, length: number): Shape {
  const pose = new Matrix4().makeBasis(up, side, forward).setPosition(at);
  return { surface: UNIT_ROLLER, matrix: rounded(pose.scale(new Vector3(radius, length, radius))) };
}

const rounded = ({ elements }: Matrix4): number[] => elements.map((value) => Math.round(value * 1e7) / 1e7 + 0);
