// Every message between the extension host and an editor's page.
import type { Mark } from '../core/compare/diff/marks';
import type { JsonObject } from '../core/document/json';
import type { Handle } from '../core/document/record-tree';
import type { Intent } from '../core/model/intents';
import type { Vec3 } from '../core/model/nodes/transform';
import type { Packet } from '../core/rpc';
import type { PlaySettings } from '../core/runtime/context/protocol';
import type { DocumentMessage } from '../viewer/mirror';
import type { PlayState } from '../viewer/playback';
import type { ViewCommand } from './commands';

/** In meters, degrees and as a factor. */
export interface SnapSteps {
  move: number;
  rotate: number;
  scale: number;
}

/** In CSS pixels. */
export type Layout = Record<'hierarchyWidth' | 'inspectorWidth' | 'consoleHeight', number>;

/** A row of a Quick Pick. */
export interface Choice {
  label: string;
  description?: string;
  /** The heading that it is listed under. */
  section?: string;
}

export const MAX_ASSETS = 2000;

/** A file of the workspace. */
export interface AssetFile {
  link: string;
  /** From the workspace's root. */
  path: string;
  size: number;
  modified: number;
}

/** The links of files that came from outside VS Code start with this. They last until the next drop. */
export const DROPPED_FOLDER = '(dropped)/';

export interface DroppedFile {
  name: string;
  bytes: Uint8Array;
}

/**
 * What a page may ask of the host. A link is a path by which the document refers to a file.
 * A feature adds its own calls with `declare module`, and likewise its messages to `FeatureMessages`.
 */
export interface HostCalls {
  play(): void;
  save(): void;
  openAsText(): void;
  reviewChanges(): void;
  resolveConflicts(): void;
  fillEmptyFile(): void;
  /** For the tabs that open later. */
  keepLayout(layout: Layout): void;
  showFailure(message: string): void;
  pickFile(title: string, kind: string, extensions: readonly string[]): string | undefined;
  /** @returns The index of the choice. */
  choose(question: string, choices: readonly Choice[]): number | undefined;
  askText(prompt: string, value: string): string | undefined;
  copy(nodes: Handle[]): boolean;
  copyText(text: string): void;
  /** Given no text, it reads the clipboard. */
  paste(text: string): Handle[];
  listAssets(): AssetFile[];
  linksTo(addresses: string[]): string[];
  keepDropped(files: DroppedFile[]): string[];
  /** Changes come back as `linksChanged`. */
  watch(links: string[]): void;
  openScene(link: string): void;
  /** Fails, and says why, unless the scene can have an instance of that file. */
  canInstantiate(link: string): true;
  /**
   * @returns The model without its images and clips, for the page to measure. The host keeps the whole.
   * `link`, if the user would rather link it.
   */
  startImport(link: string): JsonObject | 'link' | undefined;
  finishImport(link: string, at: Vec3): Handle[];
  /** With null, the whole document. */
  exportModel(nodes: Handle[] | null): void;
  exportPicture(png: Uint8Array): void;
  /** For intents that depend on the project's other files, which the host reads first. */
  editInProject(intents: Intent[]): Handle[];
}

/** @public Features add to it. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface FeatureMessages {}

/** `call` carries `HostCalls`, and `asset` the document's linked files. */
type RpcMessage = { type: 'call'; packet: Packet } | { type: 'asset'; packet: Packet };

export type ToView =
  | DocumentMessage
  | FeatureMessages[keyof FeatureMessages]
  | { type: 'command'; command: ViewCommand; argument?: string }
  /** Sent only in a trusted workspace. */
  | { type: 'play'; settings: PlaySettings }
  | { type: 'snapSteps'; steps: SnapSteps }
  | { type: 'gitStatus'; marks: [Handle, Mark][]; isUnmerged: boolean; isOldVersion: boolean }
  /** Whether the document's file is gone from the disk. */
  | { type: 'deleted'; isDeleted: boolean }
  | { type: 'linksChanged'; links: string[] }
  | RpcMessage;

export type FromView =
  | { type: 'ready' }
  /** `revision` is the last one that the view saw. */
  | { type: 'edit'; revision: number; intents: Intent[] }
  /** The focus is free while it is in the page and not in a field. */
  | { type: 'state'; play: PlayState; isFocusFree: boolean; isInDock: boolean; playHasKeys: boolean }
  /** The camera and the panels, for the tab that takes this one's place after Save As. */
  | { type: 'memory'; memory: object }
  | RpcMessage;
