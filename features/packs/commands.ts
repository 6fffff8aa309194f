import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    togglePacks: { title: 'Toggle Packs' },
    placeFromPack: { title: 'Place from Pack…' },
    importPack: { title: 'Import Pack…' },
    addPackSource: { title: 'Add Pack Source…' },
    writeCredits: { title: 'Write Credits' },
  },
  settings: {
    'packs.sources': {
      type: 'array',
      items: {
        type: 'string',
        pattern: '^https?://',
      },
      default: [],
      markdownDescription:
        'The addresses of remote pack indexes (`index.json`). Each appears in Packs, and is fetched only when you click it.',
    },
    'packs.timeout': {
      type: 'number',
      default: 30,
      exclusiveMinimum: 0,
      maximum: 3600,
      description: "Seconds that a pack's server may send nothing before a download is given up.",
    },
  },
});
