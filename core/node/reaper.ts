// A child in an endless loop does not notice that its parent has gone, and a parent that gets SIGKILL runs no handler. So one
// small process, the reaper, waits for our end of a pipe to close, and then ends the children that are left.
import { spawn, type ChildProcess } from 'node:child_process';
import path from 'node:path';
import type { Writable } from 'node:stream';

/** What to clear away. Each line to the reaper lists all of them, and replaces the line before. */
export interface Orphan {
  /** Negative for a process group. */
  pid: number;
  /** A temporary folder that goes with it. */
  folder?: string;
}

const orphans = new Set<Orphan>();
let pipe: Writable | undefined;

/**
 * Ends `child` when this process ends, in whatever way.
 * @param dist The folder of the built files.
 */
export function endWithParent(child: ChildProcess, dist: string, more: Partial<Orphan> = {}): void {
  if (child.pid === undefined) return;
  const orphan = { pid: child.pid, ...more };
  const report = (): void => void (pipe ??= startReaper(dist)).write(`${JSON.stringify([...orphans])}\n`);
  orphans.add(orphan);
  report();
  // Its pid may soon be another program's.
  child.once('exit', () => {
    orphans.delete(orphan);
    report();
  });
}

function startReaper(dist: string): Writable {
  const reaper = spawn(process.execPath, [path.join(dist, 'reaper-process.mjs')], {
    // In a group of its own, so that a signal to ours spares it.
    detached: true,
    env: { ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  // The next report starts another.
  const forget = (): void => void (pipe === reaper.stdin && (pipe = undefined));
  reaper.on('error', forget).on('exit', forget).unref();
  return reaper.stdin.on('error', forget);
}
