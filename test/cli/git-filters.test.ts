import assert from 'node:assert/strict';
import fs from 'node:fs';
import { gitIn } from '../support/git';
import { longTest } from '../support/long';
import { mesh, pretty, scene } from '../support/scenes';
import { assertExit, folderWith, launch } from './shell';

const yard = (x, ...more) => scene([mesh('Crate', [x, 0, 0]), ...more.map((name) => mesh(name))]);
const SCENE = 'levels/yard.scene.json';
const POINTER = /^version https:\/\/git-lfs/;

function repository() {
  const folder = folderWith({ [SCENE]: yard(0) });
  const git = gitIn(folder.root);
  git.start({});
  const run = (...args) => folder.start(args, { env: git.env }).ended;
  async function setUp() {
    assertExit(await run('git-setup', '--yes'), 0);
    assert.match((await run('git-setup')).stdout, /set up already/);
    git.commit({}, 'Set up');
  }
  return { ...folder, git, run, setUp };
}

async function inLfs() {
  const made = repository();
  made.git.useLfs('*.scene.json');
  await made.setUp();
  return made;
}

suite('scenes behind a git filter', () => {
  test('in Git LFS, they merge and rebase by node, and the result is stored there again', async () => {
    const { git, text } = await inLfs();
    git.diverge('props', { [SCENE]: yard(0, 'A') }, { [SCENE]: yard(2, 'B') });
    for (const command of [['merge', '--no-edit'], ['rebase']]) {
      const start = git('rev-parse', 'HEAD').trim();
      git(...command, 'props');
      assert.equal(text(SCENE), pretty(command[0] === 'merge' ? yard(2, 'A', 'B') : yard(2, 'B', 'A')));
      assert.match(git('show', `HEAD:${SCENE}`), POINTER);
      assert.equal(git('status', '--porcelain'), '');
      assert.match(git('lfs', 'fsck'), /OK/);
      git('reset', '--hard', start);
    }
  });

  longTest('a conflict leaves a whole scene, and a version that is missing leaves ours', async () => {
    const { git, text, at } = await inLfs();
    git.diverge('clash', { [SCENE]: yard(1) }, { [SCENE]: yard(2, 'B') });
    assert.throws(
      () => git('merge', 'clash'),
      ({ stdout }) => stdout.includes('Conflict in Crate'),
    );
    assert.equal(text(SCENE), pretty(yard(1, 'B')));
    git('merge', '--abort');

    const [, a, b, rest] = /sha256:(..)(..)(.*)/.exec(git('show', `clash:${SCENE}`));
    fs.rmSync(at(`.git/lfs/objects/${a}/${b}/${a}${b}${rest}`));
    assert.throws(
      () => git('merge', 'clash'),
      ({ stderr }) => /neither in this clone.*git lfs fetch/.test(stderr),
    );
    assert.deepEqual([text(SCENE), git('status', '--porcelain')], [pretty(yard(1)), `UU ${SCENE}\n`]);
  });

  longTest('git diff, and diff and merge on what git show gives, see the scenes and not the pointers', async () => {
    const { git, run, root, text } = await inLfs();
    git.commit({ [SCENE]: yard(2) }, 'Move');
    git.write({ [SCENE]: yard(2, 'B'), base: git('show', `HEAD~:${SCENE}`), ours: git('show', `HEAD:${SCENE}`) });
    const paged = await launch('git', ['diff'], { cwd: root, env: { ...git.env, GIT_PAGER_IN_USE: 'true' } }).ended;
    assert.match(paged.stdout, /B: added/);
    assert.equal(git('diff'), git('diff', '--no-ext-diff'));
    assert.equal((await run('diff', 'base', SCENE)).stdout, 'Crate: moved 2 m along X\nB: added\n');
    git.write({ theirs: yard(0, 'C') });
    assertExit(await run('merge', 'base', 'ours', 'theirs', '-o', 'out'), 0);
    assert.equal(text('out'), pretty(yard(2, 'C')));
    assertExit(await run('merge', 'base', 'ours', 'theirs'), 0);
    assert.match(text('ours'), POINTER);
    assertExit(await run('diff', 'ours', 'out'), 0);
  });

  const TRACKING = {
    'the same pattern': (git) => git.useLfs('*.scene.json'),
    'a wider pattern': (git) => git.useLfs('*.json'),
    'a pattern in a subfolder': (git) => (git('-C', 'levels', 'lfs', 'track', '*.json'), git.useLfs('*.png')),
  };
  for (const [how, track] of Object.entries(TRACKING)) {
    longTest(`the set-up takes the merge back after "git lfs track" with ${how}, and leaves the filter`, async () => {
      const { git, setUp } = repository();
      await setUp();
      track(git);
      await setUp();
      const attributes = git('check-attr', 'filter', 'merge', 'diff', 'text', '--', SCENE).match(/\w+$/gm);
      assert.deepEqual(attributes, ['lfs', 'scenewright', 'scenewright', 'unset']);
    });
  }

  test('any other filter is read through and written through', async () => {
    const { git, setUp, text } = repository();
    for (const way of ['clean', 'smudge']) git('config', `filter.rot13.${way}`, 'tr a-zA-Z n-za-mN-ZA-M');
    git.write({ '.gitattributes': '*.json filter=rot13\n' });
    git('add', '--renormalize', '.');
    await setUp();
    git.diverge('props', { [SCENE]: yard(0, 'A') }, { [SCENE]: yard(2, 'B') });
    git('merge', '--no-edit', 'props');
    assert.deepEqual([text(SCENE), git('status', '--porcelain')], [pretty(yard(2, 'A', 'B')), '']);
    assert.match(git('show', `HEAD:${SCENE}`), /"Pengr"/);
  });
});
