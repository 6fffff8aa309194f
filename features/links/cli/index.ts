import { defineFeature } from '../../../core/facet';
import { CLI_COMMANDS } from '../../../kit/cli/extension-points';

export default defineFeature(
  CLI_COMMANDS.of([
    {
      name: 'mv',
      overview: ['OLD... NEW', 'Move files or folders, and update the links to them'],
      load: async () => (await import('./mv')).mvCommand,
    },
  ]),
);
