import { defineFeature } from '../../../core/facet';
import { handleIntents } from '../../../core/model/feature-intents';
import { WORLD_ADDABLES } from '../../../core/model/world-format/world-format';
import { usableTerrainOf } from './grid';
import { changeLandscape, type LandscapeIntent } from './intents';
import { lightAt, riverAt, waterAt } from './new-items';
import { addTerrain } from './terrain-edits';

declare module '../../../core/model/feature-intents' {
  interface FeatureIntents {
    landscape: LandscapeIntent;
  }
}

const section = 'Landscape';

export default defineFeature(
  WORLD_ADDABLES.of([
    {
      id: 'terrain',
      label: 'Terrain',
      section,
      isOffered: (format) => !format.root.value.terrain,
      create: (work) => ({ label: 'Create Terrain', made: [addTerrain(work)] }),
    },
    { id: 'water', label: 'Water', section, content: (at, format) => waterAt(at, usableTerrainOf(format)) },
    { id: 'river', label: 'River', section, content: (at, format) => riverAt(at, usableTerrainOf(format)) },
    { id: 'light', label: 'Point Light', section, content: lightAt },
  ]),
  handleIntents<LandscapeIntent>({
    landscapeField: changeLandscape,
    addTerrain: changeLandscape,
    addRiverInBed: changeLandscape,
    stroke: changeLandscape,
    resizeTerrain: changeLandscape,
    carveRiverbed: changeLandscape,
    addLayer: changeLandscape,
    removeLayer: changeLandscape,
    insertRiverPoint: changeLandscape,
    removeRiverPoint: changeLandscape,
  }),
);
