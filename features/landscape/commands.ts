import { defineContributes } from '../../kit/contributes/declare';

export default defineContributes({
  commands: {
    removeTerrain: { title: 'Remove Terrain' },
    addTerrainLayer: { title: 'Add Terrain Layer…' },
    importHeightmap: { title: 'Import Heightmap…' },
    exportHeightmap: { title: 'Export Heightmap…' },
    carveRiverbed: { title: 'Carve Riverbed' },
    toggleCoverage: { title: 'Toggle Layer Coverage' },
    toggleWaves: { title: 'Toggle Water Animation' },
  },
  keys: {
    useTool: [
      { key: 't', args: 'terrain' },
      { key: 'u', args: 'water' },
      { key: 'y', args: 'river' },
      { key: 'o', args: 'light' },
    ],
  },
});
