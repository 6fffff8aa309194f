// What a feature's `cli` entry can add.
import type { ParseArgsConfig } from 'node:util';
import type { Json, JsonObject } from '../../core/document/json';
import type { Handle } from '../../core/document/record-tree';
import { Facet } from '../../core/facet';
import type { ImportOptions } from '../../core/io/import/document-readers';
import type { Problem } from '../../core/model/check/problem';
import type { Schemas } from '../../core/model/check/schema-errors';
import type { AssetSource } from '../../core/model/files/assets';
import type { Intent } from '../../core/model/intents';
import type { Format, Node } from '../../core/model/nodes/format';
import type { Vec3 } from '../../core/model/nodes/transform';
import type { Actor, PlayContext } from '../../core/runtime/context/play-context';
import type { PlayStats } from '../../core/runtime/context/protocol';
import type { Command } from './command';

export interface CommandEntry {
  name: string;
  /** What follows the name in the overview, and what the command does. */
  overview: [synopsis: string, summary: string];
  load(): Promise<Command>;
}

export const CLI_COMMANDS = new Facet<CommandEntry>('cli');

/** One `KEY=VALUE` of `scenewright set`. */
export interface Assignment {
  key: string;
  typed: string;
  /** As for `valueFor`. */
  isNumber?: boolean;
  format: Format;
  node: Node;
  assets: AssetSource;
}

/** Keys of `set` that are no component's fields. */
export const ASSIGNMENTS = new Facet<{
  /** Listed in the error for an unknown key. */
  keys?: string[];
  /** Gives nothing for a key that is not its own. */
  read: (assignment: Assignment) => Intent[] | undefined | Promise<Intent[] | undefined>;
}>('cli');

/** Other kinds of file that `scenewright check` validates. */
export const FILE_CHECKERS = new Facet<{
  /** Whether a search of a folder takes this file. @param json Absent unless the file is valid JSON. */
  owns: (file: string, json?: Json) => boolean;
  /** For a file that is no scene, world or prefab. Gives nothing for one that is not its own. */
  check: (file: string, bytes: Uint8Array, schemas: Schemas) => Promise<Problem[] | undefined>;
}>('cli');

/** A kind of model for which `scenewright import` has further flags. */
export interface Importer {
  /** Such as "a .urdf file". */
  fileKind: string;
  takes(model: string): boolean;
  flags: NonNullable<ParseArgsConfig['options']>;
  usage: string;
  /** Checks the flags. */
  plan(model: string, output: string, flags: object): ImportPlan;
}

/** In each method, `scene` is what OUT holds, if that is a scene. */
interface ImportPlan {
  /** The model's path from OUT's folder, because the scene links to it. */
  link: string;
  optionsFor(scene?: Format): ImportOptions;
  /** Without it, the content is inserted. */
  intentFor?(content: JsonObject, scene?: Format): Promise<Intent>;
}

export const CLI_IMPORTERS = new Facet<Importer>('cli');

/** The end of an episode's summary line, for what a feature has added to the stats. */
export const EPISODE_SUMMARIES = new Facet<(stats: PlayStats) => string | undefined>('cli');

/** Each tells whether a CSV file's first line is one that its feature records. */
export const RECORDING_HEADERS = new Facet<(line: string) => boolean>('cli');

/** Members of the API's `PlayedNode`, which features declare with `declare module`. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface PlayedMembers {}

export type PlayedMembersOf = (play: PlayContext, actor: Actor) => Partial<PlayedMembers>;

/** They are loaded when the API first plays, since they need the runtime. */
export const PLAYED_MEMBERS = new Facet<() => Promise<PlayedMembersOf>>('cli');

/** Each adds links that are not files beside the document, such as those into a pack, for building a level. */
export const BUILD_ASSETS = new Facet<(assets: AssetSource) => Promise<AssetSource>>('cli');

export async function withBuildAssets(assets: AssetSource): Promise<AssetSource> {
  for (const add of BUILD_ASSETS.all) assets = await add(assets);
  return assets;
}

/** A document that a command or the API adds to. */
export interface AddTarget {
  file: string;
  format: Format;
  /** A point of the world. */
  at: Vec3;
  parent?: Handle;
  warn: (message: string) => void;
}

/** What features know how to add. Each may copy files into a world's project. */
export const ADDERS = new Facet<{
  /** `link` starts at the document's folder. */
  linkInWorld?: (link: string, target: AddTarget) => Promise<Intent[]>;
  placeItem?: (pack: string, item: string, target: AddTarget) => Promise<Intent[]>;
}>('cli');

export type ReimportTarget = Pick<AddTarget, 'file' | 'format' | 'warn'> & { node: Node };

/** The flags of `scenewright reimport`. */
export interface ReimportOptions {
  from?: string;
  scene?: string;
  variant?: string;
  reset?: boolean;
  allow?: string[];
}

/** Reads an imported model's file again, for the API. */
export const REIMPORTERS = new Facet<(target: ReimportTarget, options: ReimportOptions) => Promise<Intent>>('cli');
