import assert from 'node:assert/strict';
import fs from 'node:fs';
import { fromRoot } from '../support/places';
import { mesh, scene } from '../support/scenes';
import { assertExit, folderWith, launch } from './shell';

suite('scenewright', () => {
  test('--version prints the version of the package', async () => {
    const { version } = JSON.parse(fs.readFileSync(fromRoot('package.json'), 'utf8'));
    assert.deepEqual(await folderWith().run('--version'), { code: 0, stdout: `${version}\n`, stderr: '' });
  });

  test('--help lists the commands, and the manual covers every flag of each', async () => {
    const folder = folderWith();
    const manual = ['cli', 'player'].map((name) => fs.readFileSync(fromRoot(`docs/${name}.md`), 'utf8')).join();
    const overview = await folder.run('--help');
    assertExit(overview, 0);
    const commands = overview.stdout.match(/(?<=^ {2})[a-z-]+/gm);
    assert.ok(commands.includes('play') && commands.includes('mv'));
    for (const command of commands) {
      const help = await folder.run(command, '-h');
      assertExit(help, 0);
      assert.ok(help.stdout.startsWith(`Usage: scenewright ${command} `));
      for (const [flag] of help.stdout.matchAll(/--[a-z-]+/g)) assert.ok(manual.includes(flag), flag);
    }
  });

  test('a missing or unknown command exits with 2 and shows the usage on stderr', async () => {
    for (const args of [[], ['paly'], ['constructor']]) {
      const result = await folderWith().run(...args);
      assertExit(result, 2);
      assert.equal(result.stdout, '');
      assert.match(result.stderr, /command.*\n\nUsage: scenewright COMMAND/);
    }
  });

  test('after --, a word that looks like a flag is a name', async () => {
    const folder = folderWith({ 'scene.json': scene([mesh('-h')]) });
    assertExit(await folder.run('set', '--', 'scene.json', '-h', 'name=Crate'), 0);
    assert.equal(folder.json('scene.json').object.children[0].name, 'Crate');
  });

  test('output that nobody reads never turns a failure into exit code 0', async () => {
    const { child, ended } = folderWith({ 'scene.json': '{' }).start(['check', 'scene.json']);
    child.stdout.destroy();
    assert.deepEqual(await ended, { code: 141, stdout: '', stderr: '' });
  });

  test('check and set start neither physics nor Python', async () => {
    const folder = folderWith({ 'scene.json': scene([mesh('Crate', [0, 0, 0], { userData: { physics: 'mass=2' } })]) });
    const filter = (file) => !/runtime|player-process|cli-play|webview|worker/.test(file.slice(fromRoot().length));
    for (const part of ['dist', 'schemas']) fs.cpSync(fromRoot(part), folder.at(part), { recursive: true, filter });
    for (const args of [
      ['check', 'scene.json'],
      ['set', 'scene.json', 'Crate', 'physics.mass=3'],
    ]) {
      assertExit(await launch(process.execPath, ['dist/cli.mjs', ...args], { cwd: folder.root }).ended, 0);
    }
  });
});
