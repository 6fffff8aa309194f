import { keyCodeOf } from '../core/play/keys';
import { DEFAULT_SCRIPT_TIMEOUT } from '../core/play/protocol';
import { parseArguments, UsageError } from './command';

const DEFAULT_SECONDS = 10;

export const PLAY_USAGE = `Usage: scenewright play FILE [OPTION]...

Plays a scene or world with no window, and runs its scripts: play only files that you trust.
Exits with 0 if every episode was clean, 1 if one failed or a script raised, and 2 for a wrong command line.

  --seconds N, --frames N   The length of an episode; the shorter counts (default ${DEFAULT_SECONDS} seconds)
  --episodes N              Play N times, each from the saved state (default 1)
  --jobs N                  Play up to N episodes at once (default 1)
  --shard I/N               Play only the episodes whose number leaves I when divided by N
  --dt S                    Seconds in a frame (default 1/60). Physics keeps its own step
  --keys W,A                Hold these keys down
  --record DIR              Write the sensors' CSV files there, or to DIR/episode_000 and so on for several episodes
  --seed N                  Add N plus the episode's number to each sensor's seed, and seed Python's random with it
  --script-timeout S        Stop a script call that takes longer (default ${DEFAULT_SCRIPT_TIMEOUT})
  --wheels DIR              Let scripts import the .whl files in this folder
  --json                    Print a summary as JSON on the last line

threepp_player's --headless, --size and --vulkan are accepted. No window is opened.`;

export interface PlayOptions {
  file: string;
  frames: number;
  episodes: number;
  jobs: number;
  shard: { index: number; count: number };
  dt: number;
  keys: string[];
  seed?: number;
  scriptTimeout: number;
  /** From the current folder. */
  wheels?: string;
  json: boolean;
  /** The folder for the sensors' files. */
  record?: string;
}

export function readPlayOptions(args: string[]): PlayOptions {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const numbers = {
    seconds: text,
    frames: text,
    episodes: text,
    jobs: text,
    dt: text,
    seed: text,
    'script-timeout': text,
  };
  const { values, positionals } = parseArguments(args, {
    ...numbers,
    keys: text,
    shard: text,
    record: text,
    wheels: text,
    json: flag,
    size: text,
    headless: flag,
    vulkan: flag,
  });
  const [file, ...extra] = positionals;
  if (!file || extra.length) throw new UsageError('Name exactly one file.');
  if (values.record === '') throw new UsageError('--record takes a folder.');

  const read = (name: keyof typeof numbers, expected: string, fits: (value: number) => boolean): number | undefined => {
    const typed = values[name];
    if (typed === undefined) return undefined;
    if (!typed.trim() || !fits(Number(typed))) throw new UsageError(`--${name} takes ${expected}, not "${typed}".`);
    return Number(typed);
  };
  const duration = (name: keyof typeof numbers) =>
    read(name, 'a number of seconds above 0', (value) => value > 0 && value <= 1e6);
  const count = (name: keyof typeof numbers) =>
    read(name, 'a whole number above 0', (value) => value > 0 && Number.isSafeInteger(value));

  const dt = duration('dt') ?? 1 / 60;
  const frames = count('frames');
  const seconds = duration('seconds') ?? (frames ? Infinity : DEFAULT_SECONDS);
  return {
    file,
    dt,
    frames: Math.min(frames ?? Infinity, Math.max(1, Math.ceil(seconds / dt - 1e-6))),
    episodes: count('episodes') ?? 1,
    jobs: count('jobs') ?? 1,
    shard: shardOf(values.shard ?? '0/1'),
    keys: (values.keys?.split(',') ?? []).map(keyCode),
    seed: read('seed', 'a whole number', Number.isSafeInteger),
    scriptTimeout: duration('script-timeout') ?? DEFAULT_SCRIPT_TIMEOUT,
    wheels: values.wheels,
    json: values.json ?? false,
    record: values.record,
  };
}

function shardOf(typed: string): PlayOptions['shard'] {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(typed)?.slice(1).map(Number) ?? [];
  if (index >= count) throw new UsageError(`--shard takes I/N with I from 0 to N - 1, such as 0/4, not "${typed}".`);
  return { index, count };
}

function keyCode(name: string): string {
  const code = keyCodeOf(name.trim());
  if (!code) throw new UsageError(`--keys takes names such as W, 1, SPACE or LEFT, not "${name}".`);
  return code;
}
