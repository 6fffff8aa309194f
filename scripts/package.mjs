import fs from 'node:fs';
import { fromRoot, giveUp, run, say, VSIX } from './project.mjs';

const MAX_MEGABYTES = 30;

const vsce = fromRoot('node_modules/@vscode/vsce/vsce');
const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
if (
  !run(process.execPath, [vsce, 'package', ...flags, ...process.argv.slice(2), '--out', VSIX], {
    stdio: ['ignore', 'ignore', 2],
  })
) {
  giveUp('The extension could not be packaged.');
}
const megabytes = fs.statSync(VSIX).size / 1e6;
if (megabytes > MAX_MEGABYTES) {
  fs.rmSync(VSIX);
  giveUp(
    `The package came to ${megabytes.toFixed(1)} MB, and may have ${MAX_MEGABYTES}. "npx vsce ls --tree" shows what is in it.`,
  );
}
say(`Packaged scenewright.vsix, ${megabytes.toFixed(1)} MB.`);
