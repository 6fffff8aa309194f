import { defineFeature } from '../../../core/facet';
import { LAYER_IMAGE } from '../../../core/model/world-format/project';
import {
  COMMANDS,
  FILE_HANDLERS,
  GRIPS,
  INSPECTOR_SECTIONS,
  ON_START,
  VIEWPORT_TOOLS,
} from '../../../kit/editor/extension-points';
import { call } from '../../../kit/editor/state/host';
import { LANDSCAPE_COMMANDS, paintWith } from './commands';
import { landscapeGrips } from './grips';
import './landscape.css';
import { lightTool } from './light-tool';
import { keepLandscapeLive } from './live-picture';
import { riverTool } from './river-tool';
import { LandscapeSections } from './sections';
import { TerrainTool } from './terrain-tool';
import { waterTool } from './water-tool';
import { showsCoverage } from './live-picture';
import { RENDER_SERVICES } from '../../../kit/editor/extension-points';

export default defineFeature(
  ON_START.of([keepLandscapeLive]),
  RENDER_SERVICES.of([{ showsCoverage: () => showsCoverage.peek() }]),
  COMMANDS.of([LANDSCAPE_COMMANDS]),
  INSPECTOR_SECTIONS.of([{ order: 220, Section: LandscapeSections }]),
  VIEWPORT_TOOLS.of([(editor) => new TerrainTool(editor), waterTool, riverTool, lightTool]),
  GRIPS.of([landscapeGrips]),
  FILE_HANDLERS.of([
    {
      accepts: (_, link, spot) => LAYER_IMAGE.test(link) && spot?.node?.kind === 'terrain',
      use: (editor, link) => paintWith(editor, () => call('textureRefOf', link)),
    },
  ]),
);
