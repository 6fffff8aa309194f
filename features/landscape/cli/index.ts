import { defineFeature } from '../../../core/facet';
import { ASSIGNMENTS } from '../../../kit/cli/extension-points';
import { landscapeIntentsFor } from './landscape-assignments';

export default defineFeature(ASSIGNMENTS.of([{ read: landscapeIntentsFor }]));
