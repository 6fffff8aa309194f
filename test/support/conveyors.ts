// Conveyors for small scenes.
import { group, matrix } from './scenes';

const point = (name, at, userData = undefined) => group(name, [], { type: 'Object3D', matrix: matrix(at), userData });

/** @param waypoints Each is x, y and z, and then perhaps its own settings. */
export function conveyor(name, settings, waypoints, walls = [], rest = {}) {
  const points = waypoints.map(([x, y, z, own], i) => point(`${name} ${i + 1}`, [x, y, z], own && { conveyorWp: own }));
  return group(name, [...points, ...walls], { ...rest, userData: { conveyor: settings, ...rest.userData } });
}

export function wall(name, points) {
  const children = points.map((at, i) => point(`${name} ${i + 1}`, at));
  return group(name, children, { userData: { conveyorWall: 'height=0.3' } });
}
