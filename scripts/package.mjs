import { fromRoot, giveUp, run, say, VSIX } from './project.mjs';

const vsce = fromRoot('node_modules/@vscode/vsce/vsce');
const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
if (
  !run(process.execPath, [vsce, 'package', ...flags, ...process.argv.slice(2), '--out', VSIX], {
    stdio: ['ignore', 'ignore', 2],
  })
) {
  giveUp('The extension could not be packaged.');
}
say('Packaged scenewright.vsix.');
