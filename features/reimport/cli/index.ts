import { defineFeature } from '../../../core/facet';
import { CLI_COMMANDS, REIMPORTERS } from '../../../kit/cli/extension-points';

export default defineFeature(
  CLI_COMMANDS.of([
    {
      name: 'reimport',
      overview: ['FILE [NODE...]', 'Bring imported models up to date with their files'],
      load: async () => (await import('./command')).reimportCommand,
    },
  ]),
  REIMPORTERS.of([async (...args) => (await import('./from-disk')).intentFromDisk(...args)]),
);
