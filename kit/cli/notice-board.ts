// A player says which script it is in several times a frame, in case that one never returns. As messages or RPC calls, reading
// them would take a fifth of a core. So each overwrites the last in an unlinked temporary file, which the command polls.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const LOOK_MILLISECONDS = 200;

let pinned = 0;

/** The count tells a notice that is repeated from one that stays. */
export function pinNotice(board: number, line: string): void {
  fs.writeSync(board, `${++pinned} ${line}\n`, 0);
}

/** Nothing, where no temporary file can be written. */
export function openBoard(onNotice: (line: string) => void): { descriptor: number; close(): void } | undefined {
  const file = path.join(os.tmpdir(), `scenewright-${randomUUID()}`);
  let descriptor: number;
  try {
    descriptor = fs.openSync(file, 'wx+', 0o600);
    fs.unlinkSync(file);
    // Takes its block now, so that a full disk cannot fail the player later.
    fs.writeSync(descriptor, '\n', 0);
  } catch {
    return undefined;
  }
  const read = (): string => {
    const bytes = Buffer.alloc(fs.fstatSync(descriptor).size);
    return bytes.toString('utf8', 0, fs.readSync(descriptor, bytes, 0, bytes.length, 0)).split('\n', 1)[0]!;
  };
  let last = '';
  const timer = setInterval(() => {
    const notice = read();
    if (notice !== last) onNotice(notice.slice(notice.indexOf(' ') + 1));
    last = notice;
  }, LOOK_MILLISECONDS).unref();
  return {
    descriptor,
    close() {
      clearInterval(timer);
      fs.closeSync(descriptor);
    },
  };
}
