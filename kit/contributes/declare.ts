// What a feature's `commands.ts` declares. The build writes it into package.json, with `scenewright.` before each name.
import type { JsonObject } from '../../core/document/json';

/** `when` clauses. */
export const IN_EDITOR = 'activeCustomEditorId =~ /^scenewright\\./';
export const SHORTCUT = `${IN_EDITOR} && scenewright.takesShortcuts && !inputFocus`;
/** As `SHORTCUT`, but not while the dock has the focus, where a key is meant for the dock's own items. */
export const ON_SELECTION = `${IN_EDITOR} && scenewright.takesShortcuts && !scenewright.isInDock && !inputFocus`;
export const NODE_MENU = 'webviewId =~ /^scenewright\\./ && webviewSection == node';
export const IN_WORLD = 'scenewright.fileKind =~ /^(world|prefab)$/';

/** An entry in a node's context menu. Groups are sorted by name, with a line between them. */
export const nodeMenu = (group: string, when = NODE_MENU) => ({ 'webview/context': { when, group } });
/** A key for a command that acts on the selection. */
export const onSelection = (key: string) => ({ key, when: ON_SELECTION });

interface Keybinding {
  key: string;
  mac?: string;
  args?: string;
  /** By default `SHORTCUT`. */
  when?: string;
}

interface CommandDeclaration {
  title: string;
  icon?: string;
  /** Set if a `host` entry registers it. Any other command goes to the page, where an `editor` entry handles it. */
  runsIn?: 'host';
  /** When the palette lists it. For a command of the page, the default is whenever an editor is open. */
  when?: string;
  keys?: Keybinding[];
  /** By VS Code's id for the menu. */
  menus?: Record<string, { when?: string; group?: string }>;
}

export interface Contributes {
  commands?: Record<string, CommandDeclaration>;
  /** More keys for commands that are declared elsewhere, such as `useTool` with the feature's own tool. */
  keys?: Record<string, Keybinding[]>;
  /** JSON Schemas, as in `contributes.configuration`. */
  settings?: Record<string, JsonObject>;
}

export const defineContributes = (contributes: Contributes): Contributes => contributes;
