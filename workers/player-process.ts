// The entry of the process that `spawn-player.ts` starts.
import { constants, writeSync } from 'node:fs';
import fs from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { codeOf } from '../core/node/atomic-write';
import type { FromPlayer, ToPlayer } from '../core/runtime/context/protocol';
import { createPlayer } from '../core/runtime/player';
import { pinNotice } from '../kit/cli/notice-board';
import { toWire } from '../protocol/wire';
import '../registry/runtime';

const [REPLY_PIPE, BOARD] = [3, 5];
const hasBoard = process.argv.includes('--board');
const runtime = new URL('./runtime/', import.meta.url);
const neverNotified = new Int32Array(new SharedArrayBuffer(4));

// V8 would spend a second of another core on optimizing code that a short episode hardly runs.
setFlagsFromString('--wasm-tiering-budget=200000000');

// Pyodide asks for these by a way that Node's permissions forbid.
Object.assign(process, { binding: () => ({ fs: constants }) });

/** Blocks until it is written: a message has to leave even if a script then never returns. */
function post(message: FromPlayer): void {
  if (hasBoard && (message.type === 'running' || message.type === 'working')) return pinNotice(BOARD, toWire(message));
  const line = Buffer.from(`${toWire(message)}\n`);
  for (let written = 0; written < line.length;) {
    try {
      written += writeSync(REPLY_PIPE, line, written);
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') process.exit(1);
      Atomics.wait(neverNotified, 0, 0, 1);
    }
  }
}

const receive = createPlayer({
  post,
  runtimeLocation: fileURLToPath(runtime),
  runtimeFile: (name) => fs.readFile(new URL(name, runtime)),
});
// A terminal sends Ctrl+C to us too. The command ends us, once it has stopped listening.
process.on('SIGINT', () => {});
process.on('message', (message) => void receive(message as ToPlayer));
