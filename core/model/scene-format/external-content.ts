// Content that a scene names and does not hold.
import { asList, asObject, valueAt, type JsonObject, type Path } from '../../document/json';

/** An attribute has its numbers under the first, or says with the others where they are. */
export const STORAGE_KEYS = ['array', 'url', 'byteOffset', 'byteLength'];

/** The attributes of a geometry, its index and its morph targets. */
export function attributesOf({ data }: JsonObject): { attribute: JsonObject; path: Path }[] {
  const { attributes, morphAttributes } = asObject(data);
  const paths: Path[] = [
    ...Object.keys(asObject(attributes)).map((name) => ['attributes', name]),
    ['index'],
    ...Object.entries(asObject(morphAttributes)).flatMap(([name, targets]) =>
      asList(targets).map((_, i) => ['morphAttributes', name, i]),
    ),
  ];
  return paths.map((path) => ({ attribute: asObject(valueAt(data, path)), path: ['data', ...path] }));
}

/** Those whose numbers are in a file. */
export const linkedAttributes = (geometry: JsonObject) =>
  attributesOf(geometry).filter(({ attribute }) => typeof attribute.url === 'string' && !attribute.array);

/** An empty group that the program which placed it fills from an asset pack. */
export const isPackStub = (node: JsonObject): boolean => (asObject(node.userData).packStub ?? node.packStub) === true;
