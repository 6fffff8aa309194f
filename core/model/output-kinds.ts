// An output replaces only an empty file, or one of its own kind. The kind is told by content, not by name.
import { fromUtf8 } from '../document/bytes';
import { isObject } from '../document/json';
import { parseFile } from '../document/parse';
import { UserError } from '../errors';
import { kindOf } from './formats/kind';
import type { FormatKind } from './nodes/format';

export interface OutputKind {
  /** Ends the sentence "This file is not…". */
  name: string;
  matches(bytes: Uint8Array): boolean;
}

export const GLB: OutputKind = { name: 'a GLB', matches: (bytes) => fromUtf8(bytes.subarray(0, 4)) === 'glTF' };
export const PNG: OutputKind = { name: 'a PNG', matches: (bytes) => fromUtf8(bytes.subarray(1, 4)) === 'PNG' };

/** A world or a scene, baked into one three.js scene. A scene that someone has made by hand is not of this kind. */
export const EXPORTED_SCENE: OutputKind = {
  name: 'an earlier export',
  matches: (bytes) => /"exportedFrom": /.test(fromUtf8(bytes.subarray(0, 256))),
};

/** Nothing for any other file, or for one that cannot be read. */
export function documentKindOf(bytes: Uint8Array): FormatKind | undefined {
  try {
    const { value } = parseFile(bytes);
    return isObject(value) ? kindOf(value) : undefined;
  } catch {
    return undefined;
  }
}

export const documentsOf = (kind: FormatKind): OutputKind => ({
  name: `a ${kind}`,
  matches: (bytes) => documentKindOf(bytes) === kind,
});

/** @param name What to call the output. */
export function requireKind(name: string, existing: Uint8Array | undefined, kind: OutputKind): void {
  if (existing?.length && !kind.matches(existing))
    throw new UserError(
      `${name}: This file is not ${kind.name}, so it was not replaced. Remove it, or choose another name.`,
    );
}
