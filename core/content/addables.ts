// The Add menu's nodes that a component makes what they are. Their meshes are derived as they are added.
import type { Component } from '../components/component';
import { spline } from '../components/spline';
import type { JsonObject } from '../document/json';
import type { SceneAddable } from '../formats/scene/addables';
import { placement } from '../formats/scene/primitives';
import type { Vec3 } from '../formats/transform';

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
];
