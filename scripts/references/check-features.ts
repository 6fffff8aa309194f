import { COMPONENTS } from '../../core/model/components/registry';
import { SYSTEMS } from '../../core/runtime/context/system';
import '../../registry/runtime';
import { componentErrors, keyErrors, systemErrors, systemWarnings, type Keybinding } from './mistakes';

export const checkFeatures = (keybindings: readonly Keybinding[]) => ({
  errors: [...componentErrors(COMPONENTS.all), ...systemErrors(SYSTEMS.all), ...keyErrors(keybindings)],
  warnings: systemWarnings(SYSTEMS.all),
});
