import { Group, PointLight, SpotLight, type Object3D } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { fromUtf8, toUtf8 } from '../../document/bytes';
import { UserError } from '../../errors';
import { requireArraysWithinLimits } from './fbx-arrays';
import { binaryRecords, textRecords, type FbxRecord } from './fbx-records';
import { placeTextures } from './fbx-textures';
import { fbxUnitOf } from '../../scene/models/link-content';
import type { ModelFile } from './services';
import { matchVertexColors } from './surfaces';
import { cutOff, textOf } from './text';
import { settleTextureMatrices } from './uv-sets';

const OLDEST_VERSION = 7000;

interface CheckedFile {
  buffer: ArrayBuffer;
  records: Iterable<FbxRecord>;
}

export function readFbx({ bytes, purpose, warn }: ModelFile): Object3D {
  const isBinary = fromUtf8(bytes.subarray(0, 18)) === 'Kaydara FBX Binary';
  // The loader takes the window's aspect ratio for a camera that has none.
  Object.assign(globalThis, { window: { innerWidth: 16, innerHeight: 9 } });
  try {
    const { buffer, records } = isBinary ? checkedBinary(bytes) : checkedText(textOf(bytes));
    const model = new FBXLoader().parse(buffer, '');
    placeTextures(model, records);
    settleTextureMatrices(model, warn);
    model.traverse((part) => delete part.userData.transformData);
    matchVertexColors(model);
    // A link has the unit in its own scale, because its overrides are in the file's numbers.
    return purpose === 'link' ? model : inMeters(model);
  } finally {
    Reflect.deleteProperty(globalThis, 'window');
  }
}

/** The loader's root may be a node of the file, whose clips would replace a scale put on it. */
function inMeters(model: Object3D): Object3D {
  const meters = fbxUnitOf(model);
  delete model.userData.unitScaleFactor;
  if (meters === 1) return model;
  model.traverse((part) => {
    // No parent scales a light's range.
    if (part instanceof PointLight || part instanceof SpotLight) part.distance *= meters;
  });
  const scaled = model.name ? new Group().add(model) : model;
  scaled.scale.multiplyScalar(meters);
  scaled.position.multiplyScalar(meters);
  return scaled;
}

function checkedBinary(bytes: Uint8Array<ArrayBuffer>): CheckedFile {
  const view = new DataView(bytes.buffer);
  const version = view.getUint32(23, true);
  requireVersion(version);
  // Each top-level record starts with the offset of the next, and a zero ends the list.
  for (let at = 27; at;) {
    const next = at + 4 <= bytes.length ? view.getUint32(at, true) : Infinity;
    if (next > bytes.length) throw cutOff('it ends inside a record');
    if (next && next <= at) throw new UserError('Its records are damaged. Export it again.');
    at = next;
  }
  requireArraysWithinLimits(binaryRecords(bytes, version));
  return { buffer: bytes.buffer, records: binaryRecords(bytes, version) };
}

function checkedText(text: string): CheckedFile {
  const version = /FBXVersion: (\d+)/.exec(text)?.[1];
  if (!version) throw new UserError('It is not an FBX file.');
  requireVersion(Number(version));
  const bare = text.replace(/"[^"\n]*"|^\s*;.*/gm, '');
  if (bare.split('{').length !== bare.split('}').length) throw cutOff('a brace is never closed');
  // The loader refuses a text that has certain letters at certain places among its first 210, so a comment fills those.
  return { buffer: toUtf8(`${';'.repeat(256)}\n${text}`).buffer as ArrayBuffer, records: textRecords(text) };
}

function requireVersion(version: number): void {
  if (version < OLDEST_VERSION) throw new UserError(`It is FBX ${version / 1000}. Export it as FBX 7 (2011) or later.`);
}
