import { defineFeature } from '../../../core/facet';
import { HOST_CALLS } from '../../../kit/host/extension-points';
import { reimportModels } from './reimport-models';

export default defineFeature(
  HOST_CALLS.of([(view) => ({ reimportModels: (...args) => reimportModels(view, ...args) })]),
);
