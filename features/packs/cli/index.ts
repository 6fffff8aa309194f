import path from 'node:path';
import type { Json } from '../../../core/document/json';
import { defineFeature } from '../../../core/facet';
import { DIST } from '../../../kit/cli/command';
import { ADDERS, BUILD_ASSETS, CLI_COMMANDS, FILE_CHECKERS } from '../../../kit/cli/extension-points';
import { INDEX, ITEM_LIST, listKindOf, MANIFEST } from '../model/lists';

function owns(file: string, json?: Json): boolean {
  const isListName = [MANIFEST, INDEX, ITEM_LIST].includes(path.basename(file).toLowerCase());
  return /\.zip$/i.test(file) || (isListName && (json === undefined || listKindOf(json) !== undefined));
}

export default defineFeature(
  CLI_COMMANDS.of([
    {
      name: 'pack',
      overview: ['build DIR -o OUT.zip', 'Make an object pack of a folder of models'],
      load: async () => (await import('./pack')).pack,
    },
    {
      name: 'place',
      overview: ['PACK ITEM -o FILE', 'Add an object of a pack to a scene or world'],
      load: async () => (await import('./place')).place,
    },
  ]),
  ADDERS.of([{ placeItem: async (...args) => (await import('./place')).placeItem(...args) }]),
  BUILD_ASSETS.of([async (assets) => (await import('../node/starter-assets')).withStarterPack(assets, DIST)]),
  FILE_CHECKERS.of([{ owns, check: async (...args) => (await import('./check')).checkPackFile(...args) }]),
);
