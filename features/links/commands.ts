import { defineContributes } from '../../kit/contributes/declare';
import { ASSET_EXTENSIONS } from '../../core/model/files/asset-kinds';

const LINKABLE = `resourceFilename =~ /\\.(${Object.values(ASSET_EXTENSIONS).flat().join('|')}|mtl|bin|(scene|prefab)\\.json)$/i`;

export default defineContributes({
  commands: {
    findUsages: {
      title: 'Find Usages in Scenes',
      runsIn: 'host',
      when: 'workspaceFolderCount > 0',
      menus: { 'explorer/context': { when: LINKABLE, group: '4_search@90' } },
    },
    listUnusedAssets: { title: 'List Unused Assets', runsIn: 'host', when: 'workspaceFolderCount > 0' },
    locateMissingFile: { title: 'Locate Missing File…', runsIn: 'host', when: 'scenewright.hasEditor' },
  },
  settings: {
    updateLinksOnFileMove: {
      type: 'string',
      enum: ['always', 'prompt', 'never'],
      default: 'always',
      scope: 'resource',
      description:
        'Whether renaming or moving a file in VS Code updates the links to it in scenes, worlds and prefabs.',
    },
  },
});
