import type { Object3D } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { fromUtf8, toUtf8 } from '../document/bytes';
import { UserError } from '../errors';
import { requireArraysWithinLimits } from './fbx-arrays';
import type { ModelFile } from './services';
import { matchVertexColors } from './surfaces';
import { cutOff, textOf } from './text';

const OLDEST_VERSION = 7000;

export function readFbx({ bytes }: ModelFile): Object3D {
  const isBinary = fromUtf8(bytes.subarray(0, 18)) === 'Kaydara FBX Binary';
  // The loader takes the window's shape for a camera that has none of its own.
  Object.assign(globalThis, { window: { innerWidth: 16, innerHeight: 9 } });
  try {
    const model = new FBXLoader().parse(isBinary ? checkedBinary(bytes) : checkedText(textOf(bytes)), '');
    model.traverse((part) => delete part.userData.transformData);
    matchVertexColors(model);
    return model;
  } finally {
    Reflect.deleteProperty(globalThis, 'window');
  }
}

function checkedBinary(bytes: Uint8Array<ArrayBuffer>): ArrayBuffer {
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
  requireArraysWithinLimits(bytes, version);
  return bytes.buffer;
}

function checkedText(text: string): ArrayBuffer {
  const version = /FBXVersion: (\d+)/.exec(text)?.[1];
  if (!version) throw new UserError('It is not an FBX file.');
  requireVersion(Number(version));
  const bare = text.replace(/"[^"\n]*"|^\s*;.*/gm, '');
  if (bare.split('{').length !== bare.split('}').length) throw cutOff('a brace is never closed');
  return toUtf8(text).buffer as ArrayBuffer;
}

function requireVersion(version: number): void {
  if (version < OLDEST_VERSION) throw new UserError(`It is FBX ${version / 1000}. Export it as FBX 7 (2011) or later.`);
}
