// A car of a box and four cylinders, facing +Z and standing on y = 0.
import { sceneWith } from './bodies';
import { group, matrix, mesh } from './scenes';

export const HUBS = { FR: [-0.8, 0.4, 1.4], FL: [0.8, 0.4, 1.4], RR: [-0.8, 0.4, -1.4], RL: [0.8, 0.4, -1.4] };
const TIRE = { uuid: 'tire', type: 'CylinderGeometry', radiusTop: 0.4, radiusBottom: 0.4, height: 0.3 };

export const tire = (name, at, rest = {}) =>
  mesh(name, at, { geometry: 'tire', material: 'slate', matrix: matrix(at, [0, 0, 90]), ...rest });
export const shell = (name) => mesh(name, undefined, { matrix: matrix([0, 0.9, 0], [0, 0, 0], [1.8, 0.7, 4.2]) });

export function car(name, settings = 'drive=direct', pose = matrix(), userData = {}) {
  const picks = Object.keys(HUBS).map((corner) => [`vehicleWheel${corner}`, `${name} ${corner}`]);
  const wheels = Object.entries(HUBS).map(([corner, at]) => tire(`${name} ${corner}`, at));
  return group(name, [shell(`${name} body`), ...wheels], {
    matrix: pose,
    userData: { vehicle: settings, ...Object.fromEntries(picks), ...userData },
  });
}

export const garage = (nodes) => sceneWith(nodes, [TIRE]);
