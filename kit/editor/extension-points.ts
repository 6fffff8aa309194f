// What a feature's `editor` entry may add to the editor's page.
import type { FunctionComponent } from 'preact';
import type { Vector3 } from 'three';
import type { Json } from '../../core/document/json';
import { Facet } from '../../core/facet';
import type { Component } from '../../core/model/components/component';
import type { Intent } from '../../core/model/intents';
import type { Format, Node } from '../../core/model/nodes/format';
import type { ViewCommand } from '../../protocol/commands';
import type { Choice, ToView } from '../../protocol/editor';
import type { PlayHooks } from '../../viewer/extension-points';
import type { RenderSceneServices } from '../../viewer/render-scene';
import type { Editor } from './editor';
import type { LogLine } from './state/log';
import type { Spot } from './tools/resting';
import type { ViewportTool } from './tools/toolbox';

export type EditorPart = FunctionComponent<{ editor: Editor }>;

/** Each is called once as the editor starts, before the document arrives. */
export const ON_START = new Facet<(editor: Editor) => unknown>('editor');

/** Services that the page passes to the feature's render plugin. */
export const RENDER_SERVICES = new Facet<Partial<RenderSceneServices>>('editor');

/** Hooks into Play that only the editor has. Those for any page are `PLAY_PLUGINS`. */
export const PLAY_HOOKS = new Facet<(editor: Editor) => PlayHooks>('editor');

export type MessageHandlers = {
  [Message in ToView as Message['type']]?: (editor: Editor, message: Message) => unknown;
};

/** For messages from the host, by their type. */
export const MESSAGE_HANDLERS = new Facet<MessageHandlers>('editor');

/** A command's handler. It may throw `NotNow`, to say why the command does not apply. */
export type Command = (editor: Editor, argument?: unknown) => unknown;

/** Handlers, by the command's name without `scenewright.`. */
export type Commands = Partial<Record<ViewCommand, Command>>;
export const COMMANDS = new Facet<Commands>('editor');

/** A row of one of the toolbar's menus. It goes above the row of the command `before`, in that row's section. */
export const MENU_ITEMS = new Facet<{ label: string; command: ViewCommand; before: ViewCommand }>('editor');

/** Rows at the end of the Add menu. */
export const ADD_MENU_ITEMS = new Facet<Choice & { id: string; isOffered(format: Format): boolean; run: Command }>(
  'editor',
);

export interface FileHandler {
  /** @param spot Where the file was dropped. Without one, it is meant for the selection. */
  accepts(editor: Editor, link: string, spot?: Spot): boolean;
  use(editor: Editor, link: string, spot?: Spot): unknown;
  /** Whether the file is being previewed. Its tile in Assets then shows a stop button. */
  isPlaying?(editor: Editor, link: string): boolean;
}

/** For a file that is dropped or double-clicked. The first that accepts it takes it, ahead of the editor's own rules. */
export const FILE_HANDLERS = new Facet<FileHandler>('editor');

/** What the inspector shows. It is made anew for each revision, because records change in place. */
export interface Inspected {
  editor: Editor;
  format: Format;
  /** At least one. */
  nodes: readonly Node[];
}

export type InspectorPart = FunctionComponent<{ inspected: Inspected }>;

export interface InspectorSection {
  /** Sections are sorted by this. Transform is 100, the components are 500, and User data is 900. */
  order: number;
  /** Renders nothing for a selection that it does not apply to. */
  Section: InspectorPart;
  /** Whether it is shown in place of a component's generated section. */
  replaces?(component: Component, inspected: Inspected): boolean;
}

/** Custom sections. A component needs none, since its section is generated from its fields. */
export const INSPECTOR_SECTIONS = new Facet<InspectorSection>('editor');

/** Under the selection's name and type. */
export const IDENTITY_ROWS = new Facet<InspectorPart>('editor');

/** At the start of a field's row. `intents` gives those that would set the field to its present value. */
export const FIELD_MARKS = new Facet<FunctionComponent<{ intents: () => Intent[] }>>('editor');

/** At the foot of the inspector, before More…. `addable` has the components that the selection can take. */
export const ADD_BUTTONS = new Facet<FunctionComponent<{ inspected: Inspected; addable: readonly Component[] }>>(
  'editor',
);

/** At the end of a row of User data, while one node is selected. `name` is the row's accessible name. */
export const ENTRY_BUTTONS = new Facet<FunctionComponent<{ node: Node; entry: string; value: Json; name: string }>>(
  'editor',
);

export interface ComponentButtons {
  component: Pick<Component, 'key'>;
  Buttons: InspectorPart;
  /** Hides the component's warnings while work that will resolve them is running. */
  isUpdating?(editor: Editor, node: Node): boolean;
}

/** Shown at the top of a component's section, above its fields. */
export const COMPONENT_BUTTONS = new Facet<ComponentButtons>('editor');

/** A handle in the viewport. The inspector must have a field or a button for all that it does. */
export interface Grip {
  kind: 'point' | 'edge' | 'insert';
  label: string;
  hint: string;
  at: Vector3;
  /** The edit that a drag to that point makes. */
  drag?: (to: Vector3) => Intent[];
  /** Whether a drag with Alt goes up and down. */
  lifts?: boolean;
  click?: Intent;
  remove?: Intent;
}

/** Each gives its grips on the one selected node. */
export const GRIPS = new Facet<(editor: Editor, node: Node) => Grip[]>('editor');

/** In the order of the toolbar, after Place and Scatter. */
export const VIEWPORT_TOOLS = new Facet<(editor: Editor) => ViewportTool>('editor');

/** Status lines over the viewport's top left corner. */
export const VIEWPORT_STATUS = new Facet<EditorPart>('editor');

/** In the toolbar, after Stop. */
export const TOOLBAR_BUTTONS = new Facet<EditorPart>('editor');

/** In the status line that shows while Play runs. */
export const PLAY_BUTTONS = new Facet<EditorPart>('editor');

export interface DockTab {
  /** A tab takes the place of an earlier one with the same id. */
  id: string;
  label: string;
  /** Shown beside the tabs. */
  Actions: EditorPart;
  Panel: EditorPart;
  isOffered?(format: Format): boolean;
}

/** The tabs under the viewport, after Console and Assets. */
export const DOCK_TABS = new Facet<DockTab>('editor');

/** Shows the text of an error in the console, with links. Only the first is used. */
export const CONSOLE_ERROR_TEXT = new Facet<FunctionComponent<{ line: LogLine; format: Format }>>('editor');
