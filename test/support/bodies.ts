// Bodies and joints for small scenes.
import { group, matrix, mesh, scene } from './scenes';

export const DYNAMIC = 'body=dynamic;restitution=0';

export const body = (name, position, physics = DYNAMIC, rest = {}) =>
  mesh(name, position, { ...rest, userData: { physics, ...rest.userData } });

export const joint = (name, settings, jointBody = undefined, pose = matrix(), userData = {}) =>
  group(name, [], {
    type: 'Object3D',
    matrix: pose,
    userData: { joint: settings, ...(jointBody && { jointBody }), ...userData },
  });

export const wideFloor = () =>
  body('Floor', undefined, 'body=static;restitution=0', { matrix: matrix([0, -0.5, 0], [0, 0, 0], [400, 1, 400]) });

export function sceneWith(nodes, geometries = []) {
  const file = scene(nodes);
  file.geometries.push(...geometries);
  return file;
}

/** A cup with a floor, 1.2 m wide and 1 m tall, standing on its origin. */
export const MUG = {
  uuid: 'mug',
  type: 'LatheGeometry',
  segments: 24,
  points: [
    [0, 0],
    [0.6, 0],
    [0.6, 1],
    [0.5, 1],
    [0.5, 0.1],
    [0, 0.1],
  ].map(([x, y]) => ({ x, y })),
};
