// Every message between the extension host and an editor's page.
import type { AssetReply, AssetRequest } from './assets';
import type { Patch } from './document/edit';
import type { Position, UnreadableKind } from './document/parse';
import type { Handle } from './document/record-tree';
import type { Intent } from './intents';

/** Commands that act on one view. Each is `scenewright.<name>` in package.json. */
export const VIEW_COMMANDS = [
  'pause',
  'step',
  'stop',
  'delete',
  'deselect',
  'frameSelection',
  'moveTool',
  'rotateTool',
  'scaleTool',
  'toggleSpace',
  'toggleHelpers',
  'toggleHierarchy',
  'toggleInspector',
  'toggleConsole',
] as const;
export type ViewCommand = (typeof VIEW_COMMANDS)[number];

export type PlayState = 'stopped' | 'starting' | 'playing' | 'paused';

export interface Unreadable {
  name: string;
  kind: UnreadableKind;
  message: string;
  position?: Position;
  excerpt?: [before: string, after: string];
}

/** These change what a view shows, and wait while it is playing. */
export type DocumentMessage =
  | { type: 'document'; revision: number; utf8: Uint8Array; handles: Handle[]; readOnly: boolean }
  | { type: 'unreadable'; fault: Unreadable; readOnly: boolean }
  | { type: 'patches'; revision: number; patches: Patch[] }
  /** Answers each `edit`, after its patches. */
  | { type: 'outcome'; added: Handle[] };

export type ToView =
  | DocumentMessage
  | { type: 'command'; command: ViewCommand }
  | { type: 'add'; addable: string }
  /** Sent only in a trusted workspace. */
  | { type: 'play'; scriptTimeout: number }
  /** Answers `pickFile` with the path by which the document would refer to the file. */
  | { type: 'pickedFile'; link?: string }
  | { type: 'asset'; reply: AssetReply };

export type FromView =
  | { type: 'ready' }
  /** `revision` is the last one that the view saw. */
  | { type: 'edit'; revision: number; intents: Intent[] }
  | { type: 'pickFile'; title: string; kind: string; extensions: readonly string[] }
  | { type: 'request'; request: 'play' | 'add' | 'openAsText' | 'fillEmptyFile' }
  | { type: 'state'; play: PlayState; takesShortcuts: boolean }
  | { type: 'asset'; request: AssetRequest };
