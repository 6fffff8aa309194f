import { asString } from '../../core/document/json';
import { defineFeature } from '../../core/facet';
import { CLIP_REFERENCES } from '../../core/io/export/clip-names';
import { LEVEL_STEPS } from '../../core/io/level-steps';
import { nodesUnder } from '../../core/model/nodes/format';
import { nestedValueOf } from '../../core/model/nodes/nested-entries';

export default defineFeature(
  CLIP_REFERENCES.of([
    (extras, renamed) => {
      const changed = { ...extras };
      for (const key of ['clip', 'closeClip']) {
        const behavior = nestedValueOf(changed.behavior);
        const fresh = renamed(asString(behavior?.[key]).trim());
        if (!fresh) continue;
        const value = { ...behavior, [key]: fresh };
        changed.behavior = typeof extras.behavior === 'string' ? JSON.stringify(value) : value;
      }
      return changed;
    },
  ]),
  LEVEL_STEPS.of([
    async ({ format, graph, needs }) => {
      const { devicesOf } = await import('./model/devices');
      for (const { behavior } of nodesUnder(format).flatMap((node) => devicesOf(graph, node))) {
        needs.add('play');
        // These bring colliders, or a walker.
        if (behavior.follows || behavior.trigger === 'knock' || behavior.trigger === 'proximity') needs.add('physics');
      }
    },
  ]),
);
