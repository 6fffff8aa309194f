import { defineFeature } from '../../core/facet';
import { LEVEL_STEPS } from '../../core/io/level-steps';
import { nodesWithUserData } from '../../core/model/components/context';
import { SPAWN_KIND } from '../../core/model/world-format/entities';

export default defineFeature(
  LEVEL_STEPS.of([
    ({ format, needs }) => {
      const hasSpawn = nodesWithUserData(format).some((node) => format.entryOf(node, 'kind') === SPAWN_KIND);
      if (format.kind === 'world' || hasSpawn) needs.add('play').add('physics');
    },
  ]),
);
