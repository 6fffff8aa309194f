import { defineFeature } from '../../../core/facet';
import { COMPONENTS } from '../../../core/model/components/registry';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { CONTENT, defaultsOf, SCENE_ADDABLES } from '../../../core/model/scene-format/addables';
import { BOX, newMesh } from '../../../core/model/scene-format/primitives';
import { textComponent } from './component';

function content(at: Vec3) {
  const { material, object } = newMesh(BOX, 'Text', at);
  const { uuid, type, name, castShadow, receiveShadow, layers, matrix } = object;
  const userData = defaultsOf(textComponent);
  const mesh = { uuid, type, name, castShadow, receiveShadow, userData, layers, matrix, material: material.uuid };
  return { materials: [material], object: mesh };
}

export default defineFeature(
  COMPONENTS.of([textComponent], 40),
  SCENE_ADDABLES.of([{ id: 'text', label: 'Text', section: CONTENT, size: [1.2, 0.5, 0.2], content }], 40),
);
