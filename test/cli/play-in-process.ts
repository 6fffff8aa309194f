// A player in this process, for what the command line does not show: frames for the view, and generators.
import fs from 'node:fs/promises';
import path from 'node:path';
import { assetsBeside } from '../../core/node/disk-assets';
import { createPlayer } from '../../core/runtime/player';
import { Supervisor } from '../../core/runtime/supervisor';
import { fromRoot } from '../support/places';

export const RUNTIME = {
  runtimeLocation: fromRoot('dist/runtime') + path.sep,
  runtimeFile: (name) => fs.readFile(fromRoot('dist/runtime', name)),
};

export function localPlayer() {
  const log = [];
  const receive = createPlayer({ ...RUNTIME, post: (message) => player.receive(message) });
  const send = (message) => queueMicrotask(() => receive(message));
  const player = new Supervisor({ send, kill() {} }, assetsBeside(fromRoot('scene.json')), (entry) => log.push(entry));
  return { player, log };
}
