import type { JsonObject } from '../../../core/document/json';
import { defineFeature } from '../../../core/facet';
import { COMPONENTS } from '../../../core/model/components/registry';
import { stemOf } from '../../../core/model/files/asset-kinds';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { CONTENT, newNode, SCENE_ADDABLES } from '../../../core/model/scene-format/addables';
import { sound } from './component';

export function soundAt(at: Vec3, file?: string): JsonObject {
  const userData = sound.add(() => undefined, file);
  return { object: newNode('Object3D', file ? stemOf(file) : 'Sound', at, userData) };
}

export default defineFeature(
  COMPONENTS.of([sound], 110),
  SCENE_ADDABLES.of(
    [{ id: 'sound', label: 'Sound', section: CONTENT, content: ([x, y, z]) => soundAt([x, y + 1, z]) }],
    50,
  ),
);
