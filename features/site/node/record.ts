// The list of what a build wrote. It marks the folder as a build, and only what it lists is ever replaced or removed.
import { fromUtf8, toUtf8 } from '../../../core/document/bytes';
import { asList, asObject, asString, isObject, type Json } from '../../../core/document/json';
import { hashOf } from '../../../core/node/hash';

export const RECORD = 'scenewright-build.json';

/** The digests that each file may have. While a build is being written, that is the old one or the new. */
export type BuildRecord = Map<string, string[]>;

const TEXT_FILE = /\.(html|js|css|json|txt)$/;
/** Stays inside the folder, and out of `.git`. */
const OWN_PATH = /^[^./\\:][^/\\:]*(\/[^./\\:][^/\\:]*)*$/;

/** It ignores line ends in text, which git may have changed in a site that is checked out. */
export const digestOf = (name: string, bytes: Uint8Array): string =>
  hashOf(TEXT_FILE.test(name) ? toUtf8(fromUtf8(bytes).replaceAll('\r\n', '\n')) : bytes);

export const recordOf = (files: ReadonlyMap<string, { bytes: Uint8Array }>): BuildRecord =>
  new Map([...files].map(([name, { bytes }]) => [name, [digestOf(name, bytes)]]));

export function encodeRecord(record: BuildRecord): Uint8Array {
  const lines = [...record].map(([name, digests]) => `    ${JSON.stringify(name)}: ${JSON.stringify(digests)}`);
  return toUtf8(`{\n  "scenewrightBuild": {\n${lines.sort().join(',\n')}\n  }\n}\n`);
}

/** Nothing for a file that is no record. */
export function decodeRecord(bytes: Uint8Array): BuildRecord | undefined {
  try {
    const files = asObject(JSON.parse(fromUtf8(bytes)) as Json).scenewrightBuild;
    if (!isObject(files)) return undefined;
    const own = Object.entries(files).filter(([name]) => OWN_PATH.test(name));
    return new Map(own.map(([name, digests]) => [name, asList(digests).map(asString)]));
  } catch {
    return undefined;
  }
}
