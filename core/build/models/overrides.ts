import type { Object3D } from 'three';
import { asList, asNumber, asNumbers, asObject, asString, type Json } from '../../document/json';
import type { Part } from '../../formats/scene/overrides';
import { withoutNoise } from '../../formats/transform';

function objectsUnder(model: Object3D): Object3D[] {
  const parts: Object3D[] = [];
  for (const child of model.children) child.traverse((part) => parts.push(part));
  return parts;
}

/** As they stand, with their overrides. `holder` is the object of the node that links to the model. */
export function linkedParts(holder: Object3D): Part[] {
  const model = holder.children[0]?.children[0];
  return (model ? objectsUnder(model) : []).map(
    ({ name, userData, matrix, visible, castShadow, receiveShadow }, i) => ({
      i,
      name: typeof userData.name === 'string' ? userData.name : name,
      matrix: matrix.elements.map(withoutNoise),
      visible: visible ? undefined : false,
      castShadow: castShadow || undefined,
      receiveShadow: receiveShadow || undefined,
    }),
  );
}

/**
 * Applies the `nodes` of a `threeppAsset` to a copy of its model.
 * @returns The names in those that were skipped, because the model has another part in that place now.
 */
export function applyOverrides(model: Object3D, overrides: Json | undefined): string[] {
  const parts = objectsUnder(model);
  const skipped: string[] = [];
  for (const override of asList(overrides).map(asObject)) {
    const [part, name] = [parts[asNumber(override.i, -1)], asString(override.name)];
    // GLTFLoader makes names unique and takes out their spaces and dots. It keeps the file's own in userData.
    if (!part || (part.name !== name && part.userData.name !== name)) {
      skipped.push(name);
      continue;
    }
    const matrix = asNumbers(override.matrix, 16);
    if (matrix) part.matrix.fromArray(matrix).decompose(part.position, part.quaternion, part.scale);
    // What an override leaves out has the default, whatever the model says.
    part.visible = override.visible !== false;
    part.frustumCulled = override.frustumCulled !== false;
    part.castShadow = override.castShadow === true;
    part.receiveShadow = override.receiveShadow === true;
    part.renderOrder = asNumber(override.renderOrder, 0);
    part.layers.mask = asNumber(override.layers, 1);
    part.userData = { ...part.userData, ...structuredClone(asObject(override.userData)) };
  }
  return skipped;
}
