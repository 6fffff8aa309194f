import { signal, type Signal } from '@preact/signals';
import type { Layout } from '../../../protocol/editor';
import { call, recall, remember } from './host';

export type Tool = 'select' | 'move' | 'rotate' | 'scale' | 'ruler';
export type Snap = 'off' | 'grid' | 'surface' | 'vertex';
export type Pivot = 'centre' | 'active' | 'each';
/** The tabs under the viewport. */
export type Dock = 'console' | 'assets' | 'packs' | 'sensors';

const DEFAULTS = {
  tool: 'move' as Tool,
  snap: 'off' as Snap,
  pivot: 'centre' as Pivot,
  dock: 'console' as Dock,
  usesLocalAxes: false,
  showsHelpers: true,
  showsCoverage: false,
  showsPointClouds: true,
  animatesWater: !matchMedia('(prefers-reduced-motion: reduce)').matches,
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
  const layout = JSON.parse(decodeURIComponent(document.body.dataset.layout!)) as Partial<Layout>;
  const values: Record<string, unknown> = { ...DEFAULTS, ...layout, ...recall<Values>('preferences') };
  const entries = Object.entries(values).map(([key, initial]) => {
    const preference = signal(initial);
    preference.subscribe((value) => remember('preferences', Object.assign(values, { [key]: value })));
    return [key, preference];
  });
  return Object.fromEntries(entries) as Preferences;
}

export function keepLayout({ hierarchyWidth, inspectorWidth, consoleHeight }: Preferences): void {
  const sizes = { hierarchyWidth: hierarchyWidth.peek(), inspectorWidth: inspectorWidth.peek() };
  void call('keepLayout', { ...sizes, consoleHeight: consoleHeight.peek() });
}
