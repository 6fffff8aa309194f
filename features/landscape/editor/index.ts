import { defineFeature } from '../../../core/facet';
import { GRIPS } from '../../../kit/editor/extension-points';
import { landscapeGrips } from './grips';

export default defineFeature(GRIPS.of([landscapeGrips]));
