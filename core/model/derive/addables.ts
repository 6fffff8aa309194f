// The Add menu's nodes that a component makes what they are. Their meshes are derived as they are added.
import { stemOf } from '../files/asset-kinds';
import type { Component } from '../components/component';
import { conveyor } from '../../../features/conveyor/model/components';
import { lettering } from '../../../features/text/model/component';
import { sound } from '../../../features/sound/model/component';
import { spline } from '../../../features/spline/model/component';
import { randomSeed, tree } from '../../../features/tree/model/component';
import type { JsonObject } from '../../document/json';
import type { SceneAddable } from '../scene-format/addables';
import { BOX, newMesh, placement } from '../scene-format/primitives';
import type { Vec3 } from '../nodes/transform';

const SECTION = 'Content';
// prettier-ignore
const ARC: Vec3[] = [[-3, 0.5, 1.5], [-1, 0.5, -1], [1, 0.5, -1], [3, 0.5, 1.5]];

const defaultsOf = (component: Component): JsonObject => component.add(() => undefined);

function node(type: string, name: string, at: Vec3, userData?: JsonObject): JsonObject {
  return { uuid: '', type, name, userData, layers: 1, matrix: placement(at) };
}

export const CONTENT_ADDABLES: readonly SceneAddable[] = [
  {
    id: 'spline',
    label: 'Spline',
    section: SECTION,
    content(at) {
      const children = ARC.map((position, i) => node('Object3D', i ? `Point ${i + 1}` : 'Point', position));
      return { object: { ...node('Group', 'Spline', at, defaultsOf(spline)), children } };
    },
  },
  {
    id: 'conveyor',
    label: 'Conveyor',
    section: SECTION,
    content(at) {
      const children = [-1.5, 0, 1.5].map((x, i) =>
        node('Object3D', i ? `Waypoint ${i + 1}` : 'Waypoint', [x, 0.75, 0]),
      );
      return { object: { ...node('Group', 'Conveyor', at, defaultsOf(conveyor)), children } };
    },
  },
  {
    id: 'tree',
    label: 'Tree',
    section: SECTION,
    content(at) {
      const seeded = tree.setField(() => undefined, 'seed', randomSeed());
      return {
        object: node(
          'Group',
          'Tree',
          at,
          tree.setField((key) => seeded[key], 'species', 'oak'),
        ),
      };
    },
  },
  {
    id: 'text',
    label: 'Text',
    section: SECTION,
    content(at) {
      const { material, object } = newMesh(BOX, 'Text', at);
      const { uuid, type, name, castShadow, receiveShadow, layers, matrix } = object;
      const userData = defaultsOf(lettering);
      const mesh = { uuid, type, name, castShadow, receiveShadow, userData, layers, matrix, material: material.uuid };
      return { materials: [material], object: mesh };
    },
  },
  {
    id: 'sound',
    label: 'Sound',
    section: SECTION,
    content: ([x, y, z]) => soundAt([x, y + 1, z]),
  },
];

export function soundAt(at: Vec3, file?: string): JsonObject {
  return {
    object: node(
      'Object3D',
      file ? stemOf(file) : 'Sound',
      at,
      sound.add(() => undefined, file),
    ),
  };
}
