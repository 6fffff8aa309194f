import { availableParallelism } from 'node:os';
import { FIXED_STEP, framesIn } from '../core/runtime/context/clock';
import { DEFAULT_SCRIPT_TIMEOUT, DEFAULT_SECONDS } from '../core/runtime/context/protocol';
import { parseArguments, SWITCH, TEXT, UsageError } from '../kit/cli/command';
import { keyCodesOf, numbersIn, sizeOf } from '../kit/cli/flag-values';
import { PLAYER_FLAGS, playerOptionsOf } from '../kit/cli/spawn-player';

/** More players would finish no sooner, and each takes its own memory. */
const JOBS_PER_CORE = 4;

export const PLAY_USAGE = `Usage: scenewright play FILE [OPTION]...

Plays a scene or world with no window, and runs its scripts: play only files that you trust.
Exits with 0 if every episode was clean, 1 if one failed, a script raised or a collider is missing,
and 2 for a wrong command line.

  --seconds N, --frames N   The length of an episode; the shorter counts (default ${DEFAULT_SECONDS} seconds)
  --episodes N              Play N times, each from the saved state (default 1)
  --jobs N                  Play up to N episodes at once (default 1)
  --shard I/N               Play only the episodes whose number leaves I when divided by N
  --dt S                    Seconds in a frame (default 1/60). Physics keeps its own step
  --keys W,A                Hold these keys down
  --record DIR              Write the sensors' CSV files there, or to DIR/episode_000 and so on for several episodes.
                            A folder that holds another run is refused
  --out DIR                 Keep the files that scripts write there, with the same subfolders. It must be empty.
                            Without it, a write raises
  --seed N                  Add N plus the episode's number to each sensor's seed, and seed Python's random with it
  --script-timeout S        Stop a script call that takes longer (default ${DEFAULT_SCRIPT_TIMEOUT})
  --wheels DIR              Let scripts import the .whl files in this folder
  --json                    Print a summary as JSON on the last line

threepp_player's --headless, --size and --vulkan are accepted. No window is opened.`;

export type PlayOptions = ReturnType<typeof readPlayOptions>;

export function readPlayOptions(args: string[]) {
  const { values, positionals } = parseArguments(args, {
    ...PLAYER_FLAGS,
    seconds: TEXT,
    frames: TEXT,
    episodes: TEXT,
    jobs: TEXT,
    dt: TEXT,
    keys: TEXT,
    shard: TEXT,
    record: TEXT,
    out: TEXT,
    json: SWITCH,
    size: TEXT,
    headless: SWITCH,
    vulkan: SWITCH,
  });
  const [file, ...extra] = positionals;
  if (!file || extra.length) throw new UsageError('Name exactly one file.');
  for (const name of ['record', 'out'] as const)
    if (values[name] === '') throw new UsageError(`--${name} takes a folder.`);

  if (values.size !== undefined) sizeOf(values.size);
  const { duration, count } = numbersIn(values);
  const dt = duration('dt') ?? FIXED_STEP;
  const frames = count('frames');
  const seconds = duration('seconds') ?? (frames ? Infinity : DEFAULT_SECONDS);
  return {
    file,
    dt,
    frames: Math.min(frames ?? Infinity, framesIn(seconds, dt)),
    episodes: count('episodes') ?? 1,
    jobs: Math.min(count('jobs') ?? 1, JOBS_PER_CORE * availableParallelism()),
    shard: shardOf(values.shard ?? '0/1'),
    keys: keyCodesOf(values.keys),
    ...playerOptionsOf(values),
    json: values.json ?? false,
    record: values.record,
    out: values.out,
  };
}

function shardOf(typed: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(typed)?.slice(1).map(Number) ?? [];
  if (index >= count) throw new UsageError(`--shard takes I/N with I from 0 to N - 1, such as 0/4, not "${typed}".`);
  return { index, count };
}
