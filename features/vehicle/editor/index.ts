import { defineFeature } from '../../../core/facet';
import { COMMANDS, COMPONENT_BUTTONS } from '../../../kit/editor/extension-points';
import { vehicle } from '../model/component';
import { VEHICLE_COMMANDS } from './commands';
import { VehicleTools } from './vehicle-tools';

export default defineFeature(
  COMMANDS.of([VEHICLE_COMMANDS]),
  COMPONENT_BUTTONS.of([{ component: vehicle, Buttons: VehicleTools }]),
);
