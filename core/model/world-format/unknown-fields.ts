// Keys outside Bloom's format. We keep them, and Bloom's own editor would not.
import { formatPath, isObject, type Json, type Path } from '../../document/json';
import { innermostNode, type Diagnostic, type Format } from '../nodes/format';
import { INSTANCE } from '../nodes/instances';
import { PARTS } from './overrides';
import { NEW_ENVIRONMENT } from './validation';
import { WORLD_KEYS } from './versions';

/** The keys of an object, or of each object in a list. Null is a value that is not looked into. */
interface Shape {
  readonly [key: string]: Shape | null;
}

const shape = (keys: string | readonly string[], nested: Shape = {}): Shape => ({
  ...Object.fromEntries((typeof keys === 'string' ? keys.split(' ') : keys).map((key) => [key, null])),
  ...nested,
});

const bounds = shape('min max');
const entity = shape('id name modelRef prefabRef tint tags userData', { transform: shape('position rotation scale') });
const SHAPES = {
  prefab: shape('schemaVersion id name', { bounds, children: entity }),
  world: shape(WORLD_KEYS, {
    bounds,
    environment: shape(Object.keys(NEW_ENVIRONMENT)),
    terrain: shape('width depth cellSize origin heights', { layers: shape('id textureRef weights tileScale') }),
    entities: entity,
    lights: shape('id name kind position color intensity range'),
    water: shape('id kind center size surfaceHeight color waveAmplitude waveSpeed'),
    rivers: shape('id controlPoints widths depth flowSpeed color'),
  }),
};

export function unknownFields(format: Format): Diagnostic[] {
  const kind = format.kind === 'prefab' ? 'prefab' : 'world';
  const diagnostics: Diagnostic[] = [];
  const visit = (value: Json | undefined, known: Shape, path: Path): void => {
    if (Array.isArray(value)) value.forEach((item, i) => isObject(item) && visit(item, known, [...path, i]));
    if (!isObject(value)) return;
    for (const key of Object.keys(value)) {
      if (known === entity && (key === PARTS || key === INSTANCE)) continue;
      if (Object.hasOwn(known, key)) {
        if (known[key]) visit(value[key], known[key], [...path, key]);
        continue;
      }
      const home = kind === 'prefab' ? '' : ` It is safe in ${path[0] === 'entities' ? 'userData' : 'metadata'}.`;
      const message = `${formatPath([kind, ...path, key])} is not part of Bloom's format. It is kept here, but Bloom's own editor would drop it when it saves.${home}`;
      diagnostics.push({ ...innermostNode(format, [...path, key]), severity: 'warning', message });
    }
  };
  visit(format.root.value, SHAPES[kind], []);
  return diagnostics;
}
