import { defineFeature } from '../../../core/facet';
import { PLAY_PLUGINS } from '../../../viewer/extension-points';
import { Speakers } from './speakers';

export default defineFeature(PLAY_PLUGINS.of([(...parts) => new Speakers(...parts)]));
