import { Matrix4, type Object3D } from 'three';
import type { JsonObject } from '../../document/json';
import { extensionOf, stemOf } from '../../model/files/asset-kinds';

/** The length of an FBX model's unit in meters, or 1 if it states none. FBXLoader notes it in centimeters. */
export function fbxUnitOf(model: Object3D): number {
  // The importer's group may stand above the loader's root.
  const centimeters = Number(model.userData.unitScaleFactor ?? model.children[0]?.userData.unitScaleFactor);
  return centimeters > 0 && Number.isFinite(centimeters) ? centimeters / 100 : 1;
}

/** What an `insert` intent takes, for a node that links to a model. */
export function linkContent(link: string, model: Object3D): JsonObject {
  const meters = extensionOf(link) === 'fbx' ? fbxUnitOf(model) : 1;
  const matrix = new Matrix4().makeScale(meters, meters, meters).toArray();
  const threeppAsset = { path: link, nodes: [] };
  return { object: { uuid: '', type: 'Group', name: stemOf(link), layers: 1, matrix, threeppAsset } };
}
