import { signal, type Signal } from '@preact/signals';
import type { Layout } from '../../../protocol/editor';
import { call, recall, remember } from './host';

export type Tool = 'select' | 'move' | 'rotate' | 'scale' | 'ruler';
export type Snap = 'off' | 'grid' | 'surface' | 'vertex';
export type Pivot = 'centre' | 'active' | 'each';

const DEFAULTS = {
  tool: 'move' as Tool,
  snap: 'off' as Snap,
  pivot: 'centre' as Pivot,
  /** The id of the open tab under the viewport. */
  dock: 'console',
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

/** A value that this tab remembers, also across a reload of the window. */
export function preference<T>(key: string, initial: T): Signal<T> {
  const value = signal(recall<Record<string, T>>('preferences')[key] ?? initial);
  value.subscribe((latest) => remember('preferences', { ...recall('preferences'), [key]: latest }));
  return value;
}

/** How the user has arranged this tab. */
export function loadPreferences(): Preferences {
  const layout = JSON.parse(decodeURIComponent(document.body.dataset.layout!)) as Partial<Layout>;
  const entries = Object.entries({ ...DEFAULTS, ...layout }).map(([key, initial]) => [key, preference(key, initial)]);
  return Object.fromEntries(entries) as Preferences;
}

export function showDock({ showsConsole, dock }: Preferences, tab: string): void {
  [showsConsole.value, dock.value] = [true, tab];
}

export function keepLayout({ hierarchyWidth, inspectorWidth, consoleHeight }: Preferences): void {
  const sizes = { hierarchyWidth: hierarchyWidth.peek(), inspectorWidth: inspectorWidth.peek() };
  void call('keepLayout', { ...sizes, consoleHeight: consoleHeight.peek() });
}
