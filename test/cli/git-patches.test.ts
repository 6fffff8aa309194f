import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { gitIn } from '../support/git';
import { longTest } from '../support/long';
import { mesh, pretty, scene } from '../support/scenes';
import { assertExit, ENCODINGS, folderWith, launch } from './shell';

const yard = (x) => scene([mesh('Crate', [x, 0, 0]), mesh('Door')]);
const SCENE = 'levels/the "café".scene.json'.replaceAll('"', process.platform === 'win32' ? '' : '"');

async function repository(files = {}) {
  const folder = folderWith({ [SCENE]: yard(0), 'notes.txt': 'old\n', ...files });
  const git = gitIn(folder.root);
  git.start({});
  assertExit(await folder.start(['git-setup', '--yes'], { env: git.env }).ended, 0);
  git.commit({}, 'Set up');
  const apply = (patch) =>
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: folder.root, env: git.env, input: patch });
  return { ...folder, git, apply };
}

suite('a redirected git diff', () => {
  longTest('is the patch that git itself gives, and it brings every edit back', async () => {
    const wide = (x) => ENCODINGS['UTF-16 LE'](pretty(yard(x)));
    const crlf = (x) => ENCODINGS.CRLF(pretty(yard(x)));
    const { git, apply, at, bytes } = await repository({
      'wide.scene.json': wide(0),
      'crlf.scene.json': crlf(0),
      'gone.world.json': '{"gone": true}\n',
      'old.scene.json': scene([mesh('Wanderer')], { note: 'x'.repeat(2000) }),
      'other/scene.json': { foreign: 1 },
    });
    git('config', 'core.autocrlf', 'input');
    git.write({ [SCENE]: yard(2), 'notes.txt': 'new\n', 'other/scene.json': { foreign: 2 }, 'new.prefab.json': '[]' });
    fs.writeFileSync(at('wide.scene.json'), wide(3));
    fs.writeFileSync(at('crlf.scene.json'), crlf(4));
    git('rm', 'gone.world.json');
    git('mv', 'old.scene.json', 'moved.scene.json');
    git('add', 'new.prefab.json');
    fs.appendFileSync(at('moved.scene.json'), '\n');
    const objects = git('count-objects');
    for (const flags of [
      [],
      ['--cached'],
      ['HEAD'],
      ['HEAD', '-R', '--src-prefix=b/', '--dst-prefix=a/'],
      ['HEAD~', 'HEAD'],
    ])
      assert.equal(git('diff', '--binary', ...flags), git('diff', '--binary', '--no-ext-diff', ...flags), flags.join());
    assert.equal(git('count-objects'), objects);

    const names = [SCENE, 'notes.txt', 'wide.scene.json', 'crlf.scene.json', 'moved.scene.json', 'new.prefab.json'];
    const [edited, patch] = [names.map(bytes), git('diff', 'HEAD')];
    git('reset', '--hard');
    apply(patch);
    assert.deepEqual(names.map(bytes), edited);
    assert.deepEqual(['gone.world.json', 'old.scene.json'].map(at).filter(fs.existsSync), []);
  });

  test('of a copy keeps the original, and two files outside git are compared too', async () => {
    const { git, apply, text, root } = await repository();
    git.write({ 'copy.scene.json': yard(1) });
    const outside = await launch('git', ['diff', '--no-index', SCENE, 'copy.scene.json'], { cwd: root, env: git.env })
      .ended;
    assert.match(outside.stdout, /^diff --git [^]*^\+ +1,$/m);
    git('add', '--all');
    const patch = git('diff', '--cached', '--find-copies-harder');
    git('reset', '--hard');
    apply(patch);
    assert.deepEqual([text(SCENE), text('copy.scene.json')], [pretty(yard(0)), pretty(yard(1))]);
  });

  test('show, log, format-patch and stash show give patches too', async () => {
    const { git, apply, text } = await repository();
    git.write({ [SCENE]: yard(2) });
    git('stash');
    const patches = [git('stash', 'show', '-p'), git('stash', 'show', '-p', '--ext-diff')];
    git.commit({ [SCENE]: yard(2) }, 'Move');
    for (const command of [['show'], ['log', '-p', '-1'], ['format-patch', '-1', '--stdout']])
      patches.push(git(...command), git(...command, '--ext-diff'));
    for (const patch of patches) {
      git('checkout', 'HEAD~', '--', '.');
      apply(patch);
      assert.equal(text(SCENE), pretty(yard(2)));
    }
  });

  test('at a terminal it is by node, with a pager or without, unless it is redirected there', async function () {
    // util-linux's `script` gives a command a terminal.
    if (process.platform !== 'linux') this.skip();
    const { git, root, text } = await repository();
    git.write({ [SCENE]: yard(2) });
    const atTerminal = async (command) =>
      (await launch('script', ['-qec', command, '/dev/null'], { cwd: root, env: git.env }).ended).stdout;
    for (const command of ['git --no-pager diff', 'GIT_PAGER="tail -n 9" git diff'])
      assert.match(await atTerminal(command), /Crate: moved 2 m along X/);
    await atTerminal('GIT_PAGER_IN_USE=true git -c color.ui=never diff > p');
    assert.equal(text('p'), git('diff', '--no-ext-diff'));
  });

  test('any command replaces a driver that would drop the scene from a patch', async () => {
    const { git, at, start } = await repository();
    // All that matters of the first released one.
    fs.writeFileSync(at('.git/scenewright/git-driver.mjs'), 'console.log("Crate: moved"); // Resolve Conflicts');
    git.write({ [SCENE]: yard(2) });
    assert.equal(git('diff'), 'Crate: moved\n');
    assertExit(await start(['check', SCENE], { env: git.env }).ended, 0);
    assert.equal(git('diff'), git('diff', '--no-ext-diff'));
  });
});
