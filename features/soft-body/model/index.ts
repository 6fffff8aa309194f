import { defineFeature } from '../../../core/facet';
import { BODY_CHECKS } from '../../../core/model/components/physics-diagnostics';
import { softDiagnostics } from './diagnostics';

export default defineFeature(BODY_CHECKS.of([{ body: 'soft', diagnostics: softDiagnostics }]));
