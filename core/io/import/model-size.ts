import type { BufferGeometry, InstancedMesh, Object3D } from 'three';
import { requireNodeDepth } from '../../document/limits';
import { shortestFloat32 } from '../../document/numbers';
import { UserError } from '../../errors';
import { objectsUnder } from '../../scene/models/contents';
import type { Attribute } from '../../scene/objects/geometry-entry';
import { MAX_MODEL_CHARACTERS, requireNodeCount, requireNumberCount, TOO_LARGE } from '../../scene/objects/limits';
import { denseCount, isPlainTrack } from './sampling';

const SAMPLES = 500;
/** A model is refused early only if its estimate is this far over the limit. Otherwise its real JSON is measured. */
const SAMPLING_MARGIN = 1.05;

function attributesOf({ attributes, morphAttributes, index }: BufferGeometry): Attribute[] {
  return [...Object.values(attributes), ...Object.values(morphAttributes).flat(), ...(index ? [index] : [])];
}

/** The mean length of the attribute's numbers as JSON, with the comma, from a sample. */
function charactersPerNumber({ array }: Attribute): number {
  const samples = Math.min(SAMPLES, array.length);
  let characters = 0;
  for (let i = 0; i < samples; i++) {
    // Steps of the golden ratio favor no component of a vertex.
    const at = Math.floor(((i * 0.6180339887498949) % 1) * array.length);
    characters += String(shortestFloat32(array[at]!)).length + 1;
  }
  return samples && characters / samples;
}

/** Refuses a model that would be too large as JSON, before making that. Typed arrays can be shared, and JSON cannot. */
export function requireEmbeddable(root: Object3D): void {
  requireNodeDepth([root], ({ children }) => children);
  const objects: (Object3D & Partial<Pick<InstancedMesh, 'geometry' | 'instanceMatrix'>>)[] = objectsUnder(root);
  requireNodeCount(objects.length);

  const geometries = new Set(objects.flatMap(({ geometry }) => geometry ?? []));
  const instances = objects.flatMap(({ instanceMatrix }) => instanceMatrix ?? []);
  const attributes = [...[...geometries].flatMap(attributesOf), ...instances];
  let [numbers, characters] = [0, 0];
  for (const { count, itemSize } of attributes) numbers += count * itemSize;
  for (const { tracks } of new Set(objects.flatMap(({ animations }) => animations)))
    for (const track of tracks)
      numbers += (isPlainTrack(track) ? track.times.length : denseCount(track.times)) * (1 + track.getValueSize() || 1);
  requireNumberCount(numbers);
  for (const each of attributes) characters += each.count * each.itemSize * charactersPerNumber(each);
  if (characters > MAX_MODEL_CHARACTERS * SAMPLING_MARGIN) throw new UserError(TOO_LARGE);
}
