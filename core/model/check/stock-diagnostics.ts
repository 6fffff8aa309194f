// What opens here, and stops or misleads three.js's own ObjectLoader.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { asNumbers, asString } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { extensionOf, HDR_EXTENSIONS } from '../files/asset-kinds';
import { labelOf, nodesUnder, warningAt, type Diagnostic, type Format } from '../nodes/format';
import { isLegacyFile } from '../scene-format/entries';
import { SceneFormat } from '../scene-format/scene-format';

export const STOCK_GEOMETRY =
  /^(Buffer|InstancedBuffer|Box|Capsule|Circle|Cone|Cylinder|Dodecahedron|Extrude|Icosahedron|Lathe|Octahedron|Plane|Polyhedron|Ring|Shape|Sphere|Tetrahedron|Torus|TorusKnot|Tube)Geometry$/;
/** The signatures of Radiance HDR and OpenEXR, in base64. */
const EMBEDDED_HDR = /^data:[^,]*,(Iz9|di8xA)/;
const REFUSED = "so three.js's ObjectLoader refuses the whole scene";

/** Names an image's format, if browsers cannot decode it. */
function undecodable(url: string): string | undefined {
  if (url.startsWith('data:')) return EMBEDDED_HDR.test(url) ? 'an HDR image' : undefined;
  const extension = extensionOf(url.replace(/[?#].*/s, ''));
  if (HDR_EXTENSIONS.includes(extension)) return 'an HDR image';
  return /^(tga|dds|ktx2?|basis|psd|tiff?)$/.test(extension) ? `a ${extension.toUpperCase()} image` : undefined;
}

export function* stockDiagnostics(format: Format): Generator<Diagnostic> {
  if (!(format instanceof SceneFormat)) return;
  const nameOf = ({ value }: JsonRecord): string => `"${asString(value.name) || asString(value.uuid)}"`;

  // One for each type, since an old file may have thousands of them.
  const byType = new Map(
    format
      .entries('geometries')
      .toReversed()
      .map((record) => [asString(record.value.type), record]),
  );
  for (const [type, record] of byType) {
    if (!type || STOCK_GEOMETRY.test(type)) continue;
    const remedy = isLegacyFile(format.holder.value)
      ? 'Import this file into a new scene to bring it up to date'
      : 'Replace it, or have your program read that type';
    const message = `The geometry ${nameOf(record)} is a ${type}, which is not built into three.js, so its ObjectLoader refuses the whole scene. ${remedy}.`;
    yield warningAt(record, ['type'], message);
  }
  for (const record of format.entries('images')) {
    const url = [record.value.url].flat().map(asString).find(undecodable);
    if (!url) continue;
    const image = url.startsWith('data:') ? `The image ${nameOf(record)}` : url;
    const message = `${image} is ${undecodable(url)}, which browsers cannot decode, ${REFUSED}. Use a PNG or JPEG, or load it in your program.`;
    yield warningAt(record, ['url'], message);
  }
  const images = new Set(format.entries('images').map(({ value }) => value.uuid));
  for (const record of format.entries('textures')) {
    if (record.value.image === undefined || !images.has(record.value.image))
      yield warningAt(
        record,
        ['uuid'],
        `The texture ${nameOf(record)} has no image, ${REFUSED}. Give it one, or remove it.`,
      );
  }
  const matrix = new Matrix4();
  for (const node of nodesUnder(format)) {
    const numbers = node.value.matrixAutoUpdate === false ? undefined : asNumbers(node.value.matrix, 16);
    if (numbers && matrix.fromArray(numbers).determinant() === 0) {
      const message = `"${labelOf(format, node)}" has a scale of 0, which three.js's ObjectLoader reads as 1. Set the scale to 1 and back to 0, which stores one that it keeps.`;
      yield warningAt(node, ['matrix'], message);
    }
  }
}
