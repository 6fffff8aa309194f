import { defineFeature } from '../../../core/facet';
import { CLI_COMMANDS } from '../../../kit/cli/extension-points';

export default defineFeature(
  CLI_COMMANDS.of([
    {
      name: 'build',
      overview: ['FILE... -o DIR', 'Write a static site that plays a scene or world'],
      load: async () => (await import('./build')).buildCommand,
    },
  ]),
);
