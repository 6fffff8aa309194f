// Lets commands, the API and the editor change one file at the same time. The lock is held only to read, or to compare and
// write, and never while an edit is worked out: that can keep the event loop busy until the lock looks abandoned.
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf, contentOf, isAsExpected, saving, scratchPrefixOf, writeAtomically } from './atomic-write';
import { realPathOf } from './real-path';

/** A lock that has not been refreshed for this long is taken over, as after SIGKILL. */
const STALE_MILLISECONDS = 5000;
const MAX_WAIT_MILLISECONDS = 120_000;
const POLL_MILLISECONDS = 30;
const TAKES_NO_LOCK = new Set(['EACCES', 'EPERM', 'EROFS', 'ENOENT']);
const ENDING_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'] as const;

/**
 * Reads, changes and writes a file. If another writer comes in between, `change` runs again on what that one wrote.
 * @param change Is given nothing where there is no file.
 */
export async function updateFile(
  file: string,
  change: (current: Uint8Array | undefined) => Promise<Uint8Array> | Uint8Array,
): Promise<void> {
  for (;;) {
    const current = await withLock(file, () => saving(file, () => contentOf(file)));
    const bytes = await change(current);
    if (isAsExpected(current, { bytes }) || (await writeIfUnchanged(file, current, bytes))) return;
  }
}

/** @param before What the file held when it was read, or nothing if there was none. */
export function writeIfUnchanged(file: string, before: Uint8Array | undefined, bytes: Uint8Array): Promise<boolean> {
  return withLock(file, () => writeAtomically(file, bytes, { bytes: before }));
}

export async function withLock<T>(file: string, work: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + MAX_WAIT_MILLISECONDS;
  for (;;) {
    const resumeSignals = deferSignals();
    try {
      const release = await saving(file, () => tryLock(file, deadline));
      // It fails only for a lock that was taken over.
      if (release) return await work().finally(() => release().catch(() => {}));
    } finally {
      resumeSignals();
    }
    await setTimeout(POLL_MILLISECONDS * (0.5 + Math.random()));
  }
}

/** Returns the lock's release function, or `undefined` while another process holds the lock. */
async function tryLock(file: string, deadline: number): Promise<(() => Promise<void>) | undefined> {
  const take = (place: string) =>
    // `writeAtomically` sees to it that a writer whose lock was taken over overwrites nothing.
    lock(place, { lockfilePath: place, realpath: false, stale: STALE_MILLISECONDS, onCompromised() {} }).catch(
      (error: unknown) => {
        if (codeOf(error) !== 'ELOCKED') throw error;
        if (performance.now() < deadline) return undefined;
        throw new Error(`Another program is writing it. If none is, remove the folder ${place}.`);
      },
    );
  const stats = await fs.stat(file, { bigint: true }).catch(() => undefined);
  if (stats && !stats.isFile()) return () => Promise.resolve();
  const target = await realPathOf(file);
  const beside = path.join(path.dirname(target), `${scratchPrefixOf(target)}.lock`);
  if (!stats) return take(beside);
  // A file that is written in place keeps its inode, which is all that hard links have in common.
  const byInode = path.join(os.tmpdir(), `scenewright-${stats.dev}-${stats.ino}.lock`);
  const [first, second] = stats.nlink > 1 ? [byInode, beside] : [beside, byInode];
  return take(first).catch((error: unknown) => {
    if (TAKES_NO_LOCK.has(codeOf(error))) return take(second);
    throw error;
  });
}

let deferrals = 0;
let deferred: NodeJS.Signals | undefined;

function defer(signal: NodeJS.Signals): void {
  // Any other listener has heard it, and decides for itself.
  if (process.listenerCount(signal) === 1) deferred = signal;
}

/** Makes Ctrl+C wait for the end of a write, so that it leaves no lock and no temporary file. */
export function deferSignals(): () => void {
  // First, because a listener that was added with `once` is gone by the time that later ones run.
  if (!deferrals++) for (const signal of ENDING_SIGNALS) process.prependListener(signal, defer);
  return () => {
    if (--deferrals) return;
    for (const signal of ENDING_SIGNALS) process.off(signal, defer);
    if (deferred) process.kill(process.pid, deferred);
  };
}
