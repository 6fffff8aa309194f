import { defineFeature } from '../../../core/facet';
import { BODY_CHECKS } from '../../../core/model/components/physics-findings';
import { softFindings } from './findings';

export default defineFeature(BODY_CHECKS.of([{ body: 'soft', findings: softFindings }]));
