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
});
