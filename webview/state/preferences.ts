import { signal, type Signal } from '@preact/signals';
import { recall, remember } from '../host';

export type Tool = 'move' | 'rotate' | 'scale';

const DEFAULTS = {
  tool: 'move' as Tool,
  usesLocalAxes: false,
  showsHelpers: true,
  showsHierarchy: true,
  showsInspector: true,
  showsConsole: true,
  hierarchyWidth: 190,
  inspectorWidth: 264,
  consoleHeight: 116,
};
type Values = typeof DEFAULTS;

export type Preferences = { readonly [K in keyof Values]: Signal<Values[K]> };

/** How the user has arranged this tab. Each change is remembered. */
export function loadPreferences(): Preferences {
  const values: Record<string, unknown> = { ...DEFAULTS, ...recall<Values>('preferences') };
  const entries = Object.entries(values).map(([key, initial]) => {
    const preference = signal(initial);
    preference.subscribe((value) => remember('preferences', Object.assign(values, { [key]: value })));
    return [key, preference];
  });
  return Object.fromEntries(entries) as Preferences;
}
