// The triangles of a conveyor's parts, and the picture on its belt.
import { BoxGeometry } from 'three/src/geometries/BoxGeometry.js';
import { CylinderGeometry } from 'three/src/geometries/CylinderGeometry.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { DrawnMap, Surface } from '../../../core/model/components/derivation';
import { surfaceOf, welded } from '../../../core/model/derive/surface';
import { UP } from './corners';
import type { Station } from './path';

/** The size of one repeat of the belt's texture, in meters. */
const TILE = 0.25;
const PIXELS = 64;
const SIDES = 16;

export const UNIT_BOX: Surface = { ...surfaceOf(new BoxGeometry()), uv: undefined };

/** Along Y, with a radius and a length of 1. A darker stripe shows it turning. */
export const UNIT_ROLLER = ((): Surface => {
  const surface = surfaceOf(new CylinderGeometry(1, 1, 1, SIDES));
  const color = Array.from(surface.position, (_, i) => (surface.position[i - (i % 3)]! > 0.95 ? 0.35 : 1));
  return { ...surface, color, uv: undefined };
})();

/** Ribs across dark rubber. Belts have their texture coordinates in meters. */
export const BELT_MAP: DrawnMap = {
  name: 'Belt',
  key: 'ribs',
  isColor: true,
  repeat: [1 / TILE, 1 / TILE],
  size: PIXELS,
  draw: () =>
    new Uint8Array(4 * PIXELS * PIXELS).map((_, i) => {
      const row = Math.floor(i / (4 * PIXELS));
      const shade = row < 10 ? 84 : row < 14 ? 30 : row % 6 < 3 ? 50 : 46;
      return i % 4 === 3 ? 255 : shade + 2 * (i % 4);
    }),
};

export function ribbon(stations: readonly Station[], width: number): Surface {
  const surface = facets(
    stations.slice(1).map((to, i) => sideFacing(stations[i]!, to, [-width / 2, 0], [width / 2, 0])),
  );
  const uv = stations.slice(1).flatMap((to, i) => {
    const [near, far] = [stations[i]!.distance, to.distance];
    return [0, near, width, near, width, far, 0, near, width, far, 0, far];
  });
  return welded({ ...surface, uv });
}

/** How far to the right of a station, and how far above it. */
type Offset = readonly [number, number];

/** A bar whose cross-section has these two opposite corners. */
export function bar(stations: readonly Station[], [left, bottom]: Offset, [right, top]: Offset): Surface {
  // prettier-ignore
  const section: Offset[] = [[left, top], [right, top], [right, bottom], [left, bottom]];
  const sides = stations
    .slice(1)
    .flatMap((to, i) => section.map((corner, k) => sideFacing(stations[i]!, to, corner, section[(k + 1) % 4]!)));
  const [first, last] = [stations[0]!, stations.at(-1)!].map((end) => section.map((corner) => beside(end, corner)));
  return welded(facets([...sides, first!.reverse(), last!]));
}

export const beside = ({ at, side }: Station, [right, above]: Offset): Vector3 =>
  at.clone().addScaledVector(side, right).addScaledVector(UP, above);

function sideFacing(from: Station, to: Station, a: Offset, b: Offset): Vector3[] {
  return [beside(from, a), beside(from, b), beside(to, b), beside(to, a)];
}

/** @param quads Each is counterclockwise, seen from the front. */
function facets(quads: readonly Vector3[][]): Surface {
  const [position, normal]: [number[], number[]] = [[], []];
  for (const quad of quads) {
    const [a, b, c, d] = quad as [Vector3, Vector3, Vector3, Vector3];
    const facing = new Vector3().subVectors(c, a).cross(d.clone().sub(b)).normalize();
    for (const corner of [a, b, c, a, c, d]) {
      position.push(...corner);
      normal.push(...facing);
    }
  }
  return { position, normal };
}
