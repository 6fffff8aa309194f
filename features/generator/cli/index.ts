import { defineFeature } from '../../../core/facet';
import { CLI_COMMANDS } from '../../../kit/cli/extension-points';

export default defineFeature(
  CLI_COMMANDS.of([
    {
      name: 'generate',
      overview: ['FILE', "Run a scene's generators"],
      load: async () => (await import('./generate')).generateCommand,
    },
  ]),
);
