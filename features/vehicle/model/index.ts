import { defineFeature } from '../../../core/facet';
import { BODY_MAKERS } from '../../../core/model/components/bodies';
import { COMPONENTS } from '../../../core/model/components/registry';
import { vehicle } from './component';

export default defineFeature(COMPONENTS.of([vehicle], 70), BODY_MAKERS.of([{ isOn: vehicle.isOn }]));
