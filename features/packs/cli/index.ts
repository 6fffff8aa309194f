import { defineFeature } from '../../../core/facet';
import { CLI_COMMANDS } from '../../../kit/cli/extension-points';

export default defineFeature(
  CLI_COMMANDS.of([
    {
      name: 'pack',
      overview: ['build DIR -o OUT.zip', 'Make an object pack of a folder of models'],
      load: async () => (await import('./pack')).pack,
    },
  ]),
);
