import { asString, objectsIn, type JsonObject } from '../document/json';
import type { Intent } from './intents';
import type { Format } from './nodes/format';
import { childrenOf } from './world-format/prefabs';

/** The entities whose models a library must have measured before these intents. Only a prefab is measured. */
export function entitiesToMeasure(format: Format, intents: readonly Intent[] = []): JsonObject[] {
  if (format.kind !== 'prefab') return [];
  const brought = intents.flatMap((intent) => {
    if (intent.kind === 'insert') return objectsIn(intent.content.entities);
    if (intent.kind === 'pack') return [intent.instance];
    return intent.kind === 'entityField' ? [{ [intent.field]: asString(intent.value).trim() }] : [];
  });
  return [...childrenOf(format.root.value), ...brought];
}
