import { defineFeature } from '../../../core/facet';
import { COMPONENTS } from '../../../core/model/components/registry';
import { animation } from './component';

export default defineFeature(COMPONENTS.of([animation], 100));
