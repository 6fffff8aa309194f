import type { Object3D } from 'three';

/** The length of an FBX model's unit in meters, or 1 if it states none. FBXLoader notes it in centimeters. */
export function fbxUnitOf(model: Object3D): number {
  // The importer's group may stand above the loader's root.
  const centimeters = Number(model.userData.unitScaleFactor ?? model.children[0]?.userData.unitScaleFactor);
  return centimeters > 0 && Number.isFinite(centimeters) ? centimeters / 100 : 1;
}
