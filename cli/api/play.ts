// Plays in the caller's own thread, which a session written in JavaScript needs.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { JsonObject } from '../../core/document/json';
import { UserError } from '../../core/errors';
import { withModelConverter } from '../../core/node/converter';
import { assetsBeside } from '../../core/node/disk-assets';
import { prepareRecording } from '../../core/node/recording';
import { keepWrittenFile, requireUnused } from '../../core/node/script-output';
import { FIXED_STEP, framesIn } from '../../core/runtime/context/clock';
import { Output } from '../../core/runtime/context/output';
import type { PlayServices } from '../../core/runtime/context/play-context';
import {
  DEFAULT_SCRIPT_TIMEOUT,
  DEFAULT_SECONDS,
  type FromPlayer,
  type LogEntry,
} from '../../core/runtime/context/protocol';
import type { SystemDefinition } from '../../core/runtime/context/system';
import { startPython } from '../../core/runtime/python/interpreter';
import { Runtime } from '../../core/runtime/runtime';
import { keyCodesOf } from '../../kit/cli/api-values';
import { DIST } from '../../kit/cli/command';
import { EpisodeLog } from '../../kit/cli/episode-log';
import { PLAYED_MEMBERS } from '../../kit/cli/extension-points';
import { RecordFolder } from '../../kit/cli/record-folder';
import '../../registry/runtime';
import { ApiRun } from './run';
import type * as Api from './types';

/** The loop yields this often, so that the caller's timers and sockets are served. */
const MAX_BLOCKING_MILLISECONDS = 20;

export async function play(document: JsonObject, file: string, options: Api.PlayOptions): Promise<Api.PlayResult> {
  const { sessions = [], seed = 0, dt = FIXED_STEP, scriptTimeout = DEFAULT_SCRIPT_TIMEOUT } = options;
  const { wheels, record, out } = options;
  const { frames = Infinity, seconds = frames === Infinity ? DEFAULT_SECONDS : Infinity } = options;
  for (const [name, value] of Object.entries({ dt, seconds, frames, scriptTimeout })) {
    if (!(value > 0) || (name === 'dt' && value > 1e6))
      throw new UserError(`${name} takes a number above 0, not ${value}.`);
  }
  if (!Number.isSafeInteger(seed)) throw new UserError(`seed takes a whole number, not ${seed}.`);
  const keys = keyCodesOf(options.keys ?? []);
  // The caller's sessions can do anything, so each run gets an id of its own.
  const writeRows = record ? new RecordFolder(record, randomUUID()).writerFor() : undefined;
  if (out) {
    prepareRecording(out);
    requireUnused(out);
  }
  const post = (message: FromPlayer): void => {
    if (message.type === 'rows') writeRows?.(message.rows);
    if (message.type === 'written') keepWrittenFile(out!, message.file);
  };
  const log = new EpisodeLog(file);
  const onLog = options.onLog && (({ level, text }: LogEntry) => options.onLog!({ level, text }));
  const services = servicesFor(file, post, onLog ?? log.write);

  const members = await Promise.all(PLAYED_MEMBERS.all.map((load) => load()));
  let run!: ApiRun;
  const own: SystemDefinition = {
    name: 'caller',
    create(context) {
      run = new ApiRun(context, members);
      context.keys = keys;
      return {
        beforeStep: () => sessions.forEach((session) => session.beforeStep?.(run)),
        afterStep: () => sessions.forEach((session) => session.afterStep?.(run)),
      };
    },
  };
  const setup = {
    file: document,
    handles: [],
    records: Boolean(record),
    keepsFiles: Boolean(out),
    seed,
    scriptTimeout,
    wheelFolder: wheels && path.resolve(wheels),
  };
  const runtime = await Runtime.start(setup, services, [own]);
  const started: Api.PlaySession[] = [];
  try {
    for (const session of sessions) {
      session.start?.(run);
      started.unshift(session);
    }
    const length = Math.min(frames, framesIn(seconds, dt));
    for (let turnStart = performance.now(); run.frames < length && !run.hasEnded;) {
      runtime.frame(dt);
      runtime.dropChanges();
      for (const session of sessions) await session.update?.(run, dt);
      if (performance.now() - turnStart > MAX_BLOCKING_MILLISECONDS)
        turnStart = await setImmediate().then(() => performance.now());
    }
  } finally {
    stopAll([...started.map((session) => () => session.stop?.(run)), () => runtime.stop(), () => log.close()]);
  }
  return runtime.stats();
}

/** Calls each, even if an earlier one throws. */
function stopAll([first, ...rest]: (() => void)[]): void {
  try {
    first?.();
  } finally {
    if (rest.length) stopAll(rest);
  }
}

function servicesFor(file: string, post: PlayServices['post'], log: (entry: LogEntry) => void): PlayServices {
  const runtime = path.join(DIST, 'runtime');
  let python: ReturnType<typeof startPython> | undefined;
  const services: PlayServices = {
    assets: withModelConverter(assetsBeside(file), DIST),
    output: new Output(log),
    post,
    python: () => (python ??= startPython(services)),
    runtimeFile: (name) => fs.readFile(path.join(runtime, name)),
    runtimeLocation: runtime + path.sep,
  };
  return services;
}
