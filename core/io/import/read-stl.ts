import type { Object3D } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { toUtf8 } from '../../document/bytes';
import { UserError } from '../../errors';
import { requireNumberCount } from '../../scene/objects/limits';
import { plainMesh } from './bare-geometry';
import type { ModelFile } from './services';
import { shadeFlat } from './surfaces';
import { cutOff, eachLine, isNotFinite, numericTextOf, requireNumbers } from './text';

const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;
/** A position and a normal at each corner. */
const TRIANGLE_NUMBERS = 18;
/** A keyword and its values. Some writers put several on one line. */
const STATEMENT = /\b(normal|vertex|endfacet|endsolid)\b(.*?)(?=\b(?:outer|vertex|end|facet)|#|$)/gi;

export function readStl({ bytes, stem }: ModelFile): Object3D {
  const geometry = new STLLoader().parse(isText(bytes) ? normalized(numericTextOf(bytes)) : wholeTriangles(bytes));
  geometry.clearGroups();
  geometry.userData = {};
  const mesh = plainMesh(geometry, stem);
  shadeFlat(mesh);
  return mesh;
}

const declaredLength = (bytes: Uint8Array): number =>
  bytes.length < HEADER_BYTES
    ? Infinity
    : HEADER_BYTES + TRIANGLE_BYTES * new DataView(bytes.buffer).getUint32(80, true);

/** Binary files may start with "solid" too, but they do not go on to say "facet". */
function isText(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 4096)).replaceAll('\0', '');
  return declaredLength(bytes) !== bytes.length && /facet\s+normal|endsolid|^\W*solid[\s -~]*$/i.test(start);
}

function wholeTriangles(bytes: Uint8Array<ArrayBuffer>): ArrayBuffer {
  const length = declaredLength(bytes);
  if (length > bytes.length)
    throw new UserError(
      'It is not an STL file, or has been cut off before its last triangle. Copy or export it again.',
    );
  requireNumberCount(((length - HEADER_BYTES) / TRIANGLE_BYTES) * TRIANGLE_NUMBERS);
  return bytes.buffer.slice(0, length);
}

/** STLLoader skips what it does not understand, such as capitals or a facet that is cut short. */
function normalized(text: string): ArrayBuffer {
  const lines = ['solid'];
  let [corners, hasEnded] = [0, false];
  eachLine(text, (_, line) => {
    if (/^(end\s?)?solid/i.test(line) && !/facet\s+normal/i.test(line)) return void (hasEnded = /^e/i.test(line));
    for (const [, word = '', rest = ''] of line.matchAll(STATEMENT)) {
      const keyword = word.toLowerCase();
      const values = rest.split(/\s+/).filter(Boolean);
      if (keyword === 'normal' || keyword === 'vertex') {
        const numbers = keyword === 'vertex' ? values : values.map((value) => (isNotFinite(value) ? '0' : value));
        requireNumbers(numbers, 3);
        if (keyword === 'vertex') corners++;
        lines.push(`${keyword === 'normal' ? 'facet normal' : keyword} ${numbers.join(' ')}`);
      } else if (keyword === 'endfacet') {
        if (corners !== 3) throw new UserError(`This facet has ${corners} vertices, and needs 3.`);
        lines.push(keyword);
        corners = 0;
      }
      hasEnded = keyword === 'endsolid';
    }
  });
  if (!hasEnded || corners) throw cutOff('it does not end with "endsolid"');
  // The loader looks for a binary header first, and needs that many bytes.
  return toUtf8(`${lines.join('\n')}\nendsolid`.padEnd(HEADER_BYTES)).buffer as ArrayBuffer;
}
