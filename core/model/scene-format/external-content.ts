// Content that a scene names and does not hold.
import { asList, asObject, valueAt, type JsonObject, type Path } from '../../document/json';

/** The attributes of a geometry, and its index, whose numbers are in a file. */
export function linkedAttributes({ data }: JsonObject): { attribute: JsonObject; path: Path }[] {
  const { attributes, morphAttributes } = asObject(data);
  const paths: Path[] = [
    ...Object.keys(asObject(attributes)).map((name) => ['attributes', name]),
    ['index'],
    ...Object.entries(asObject(morphAttributes)).flatMap(([name, targets]) =>
      asList(targets).map((_, i) => ['morphAttributes', name, i]),
    ),
  ];
  return paths
    .map((path) => ({ attribute: asObject(valueAt(data, path)), path: ['data', ...path] }))
    .filter(({ attribute }) => typeof attribute.url === 'string' && !attribute.array);
}

/** threepp names a model inside an archive as `archive|entry`. */
export const isArchivedPath = (path: string): boolean => path.includes('|');

/** An empty group that the program which placed it fills from an asset pack. */
export const isPackStub = (node: JsonObject): boolean => (asObject(node.userData).packStub ?? node.packStub) === true;
