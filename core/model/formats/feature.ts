import { defineFeature } from '../../facet';
import * as editing from '../scene-format/editing';
import { SCENE_EDITING } from '../scene-format/scene-format';

/** registry/model.ts installs this with the features. */
export default defineFeature(SCENE_EDITING.of([editing]));
