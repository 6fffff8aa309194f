import { defineFeature } from '../../../core/facet';
import { COMPONENTS } from '../../../core/model/components/registry';
import { script } from '../../../core/model/components/script';

export default defineFeature(COMPONENTS.of([script], 120));
