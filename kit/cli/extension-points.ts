// What a feature's `cli` entry can add.
import { Facet } from '../../core/facet';
import type { AssetSource } from '../../core/model/files/assets';
import type { Intent } from '../../core/model/intents';
import type { Format, Node } from '../../core/model/nodes/format';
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
  format: Format;
  node: Node;
  assets: AssetSource;
}

/** Keys of `set` that are no component's fields. `keys` are listed in its error, and `read` gives nothing for another's. */
export const ASSIGNMENTS = new Facet<{ keys: string[]; read: (assignment: Assignment) => Promise<Intent | undefined> }>(
  'cli',
);

/** The end of an episode's summary line, for what a feature has added to the tally. */
export const EPISODE_SUMMARIES = new Facet<(stats: PlayStats) => string | undefined>('cli');
