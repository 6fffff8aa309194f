import { defineFeature } from '../../../core/facet';
import { COMPONENTS } from '../../../core/model/components/registry';
import { sensor } from './component';

export default defineFeature(COMPONENTS.of([sensor], 90));
