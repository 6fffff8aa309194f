import { fork } from 'node:child_process';
import { constants } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import type { JsonObject } from '../../core/document/json';
import { withModelConverter } from '../../core/node/converter';
import { assetsBeside } from '../../core/node/disk-assets';
import { endWithParent } from '../../core/node/reaper';
import {
  DEFAULT_SCRIPT_TIMEOUT,
  type FromPlayer,
  type LogEntry,
  type PlaySetup,
} from '../../core/runtime/context/protocol';
import { Supervisor } from '../../core/runtime/supervisor';
import { fromWire } from '../../protocol/wire';
import { DIST, TEXT } from './command';
import { numbersIn } from './flag-values';
import { openBoard } from './notice-board';

const STDERR_KEPT = 500;
export const ENDING_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'] as const;

/** This limits accidents and is no sandbox: Node 20's permissions leave the network open. */
const RESTRICTIONS = [
  '--disallow-code-generation-from-strings',
  process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
  `--allow-fs-read=${DIST}*`,
  '--no-warnings',
];

// Through `exit`, so that its handlers run.
for (const signal of ENDING_SIGNALS) {
  process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

/** A player in a process of its own, which gets no environment, reads only our own files, and can be killed. */
export function spawnPlayerFor(file: string, log: (entry: LogEntry) => void): Supervisor {
  const assets = withModelConverter(assetsBeside(file), DIST);
  const board = openBoard((line) => {
    try {
      supervisor.receive(fromWire<FromPlayer>(line));
    } catch {
      // It was read while the next was being written.
    }
  });
  const child = fork(fileURLToPath(new URL('./player-process.mjs', import.meta.url)), board ? ['--board'] : [], {
    env: {},
    // Collecting garbage in parallel saves an episode no time, and takes the core of the one beside it.
    execArgv: [...RESTRICTIONS, '--single-threaded-gc'],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'ipc', board?.descriptor ?? 'ignore'],
  });
  endWithParent(child, DIST);
  const kill = (): void => void child.kill('SIGKILL');
  const supervisor = new Supervisor({ send: (message) => child.send(message), kill }, assets, log);

  let stderr = '';
  child.stderr!.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT)));
  createInterface({ input: child.stdio[3] as Readable }).on('line', (line) => {
    try {
      supervisor.receive(fromWire<FromPlayer>(line));
    } catch {
      supervisor.end('The player sent a message that could not be read.');
    }
  });
  child.on('error', (error) => supervisor.end(`The player could not run. ${error.message}`));
  child.on('close', (code, signal) => {
    board?.close();
    supervisor.end(`The player ended unexpectedly (${signal ?? `exit code ${code}`}). ${stderr}`.trim());
  });
  return supervisor;
}

/** The flags of each command that plays. */
export const PLAYER_FLAGS = { seed: TEXT, 'script-timeout': TEXT, wheels: TEXT };

export function playerOptionsOf(values: Partial<Record<keyof typeof PLAYER_FLAGS, string>>) {
  const { duration, whole } = numbersIn(values);
  const wheelFolder = values.wheels && path.resolve(values.wheels);
  return { seed: whole('seed'), scriptTimeout: duration('script-timeout') ?? DEFAULT_SCRIPT_TIMEOUT, wheelFolder };
}

export function setupFor(
  document: JsonObject,
  options: ReturnType<typeof playerOptionsOf>,
  episode: number,
): PlaySetup {
  const { seed, scriptTimeout, wheelFolder } = options;
  return { file: document, handles: [], scriptTimeout, wheelFolder, seed: seed === undefined ? 0 : seed + episode };
}
