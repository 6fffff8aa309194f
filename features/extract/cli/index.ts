import { defineFeature } from '../../../core/facet';
import { CLI_COMMANDS } from '../../../kit/cli/extension-points';

export default defineFeature(
  CLI_COMMANDS.of([
    {
      name: 'extract',
      overview: ['FILE', "Move a scene's images and vertices to files beside it"],
      load: async () => (await import('./commands')).extractCommand,
    },
    {
      name: 'embed',
      overview: ['FILE', 'Put linked images and vertices into a scene'],
      load: async () => (await import('./commands')).embedCommand,
    },
  ]),
);
