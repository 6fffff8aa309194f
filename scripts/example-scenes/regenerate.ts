import fs from 'node:fs/promises';
import path from 'node:path';
import { openFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { assetsBeside } from '../../core/node/disk-assets';
import { createPlayer } from '../../core/runtime/player';
import { Supervisor } from '../../core/runtime/supervisor';
import { generatorsIn } from '../../features/generator/model/output';
import { generate } from '../../features/generator/model/run';

/**
 * Runs a scene's generators as Regenerate does.
 * @param runtime The folder that the build puts Python in.
 */
export async function regenerated(scene: Uint8Array, runtime: string): Promise<Uint8Array> {
  const file = openFile(scene);
  for (const node of generatorsIn(file.format)) {
    const receive = createPlayer({
      runtimeLocation: runtime + path.sep,
      runtimeFile: (name) => fs.readFile(path.join(runtime, name)),
      post: (message) => player.receive(message),
    });
    const player: Supervisor = new Supervisor(
      { send: (message) => queueMicrotask(() => void receive(message)), kill() {} },
      assetsBeside(runtime),
      ({ text }) => console.error(text),
    );
    applyIntents(file, [await generate(file.format, node, player, { scriptTimeout: 60 })]);
  }
  return file.document.bytes();
}
