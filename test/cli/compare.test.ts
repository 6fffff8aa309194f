import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gitIn } from '../support/git';
import { entity, mesh, pretty, scene, world } from '../support/scenes';
import { assertExit, ENCODINGS, folderWith, launch, linesOf } from './shell';

const yard = (x, ...more) => scene([mesh('Crate', [x, 0, 0]), ...more.map((name) => mesh(name))]);
const namesIn = ({ object }) => object.children.map(({ name }) => name);

const BAD = {
  'cut.json': [pretty(yard(0)).slice(0, 200), /cut\.json:\d+:\d+: /],
  'lfs.json': [
    'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n',
    /lfs\.json: This is a Git LFS pointer/,
  ],
  'marked.json': [`{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> other\n}`, /marked\.json:2:1: .*conflict markers/],
};

suite('scenewright diff and merge', () => {
  test('diff exits with 0 for the same scene and 1 for another, as text, JSON or Markdown', async () => {
    const folder = folderWith({
      'old.json': yard(0),
      'wide.json': ENCODINGS['UTF-16 LE'](pretty(yard(0))),
      'new.json': yard(2, 'Café\x1b[2J'),
    });
    const [same, text, json, markdown] = await Promise.all([
      folder.run('diff', 'old.json', 'wide.json'),
      ...[[], ['--json'], ['--markdown']].map((flags) => folder.run('diff', 'old.json', 'new.json', ...flags)),
    ]);
    assert.deepEqual(same, { code: 0, stdout: '', stderr: '' });
    for (const result of [text, json, markdown]) assertExit(result, 1);
    assert.deepEqual(linesOf(text.stdout), ['Crate: moved 2 m along X', 'Café\\x1b[2J: added']);
    assert.deepEqual(JSON.parse(json.stdout).changes[0], {
      ...{ kind: 'moved', node: 'Crate', id: 'id-Crate', text: 'moved 2 m along X' },
      fields: [{ path: 'matrix.position', before: [0, 0, 0], after: [2, 0, 0] }],
    });
    assert.match(markdown.stdout, /^### new\.json\n\n1 added, 1 changed\.\n\n- \*\*Crate\*\*: moved 2 m along X\n/);
  });

  test('merge writes to OURS or to OUT, and exits with 1 on a conflict', async () => {
    const folder = folderWith({
      base: yard(0),
      ours: yard(1, 'A'),
      mine: yard(1),
      clean: yard(0, 'B'),
      theirs: yard(2, 'B'),
    });
    const [clean, conflicting] = await Promise.all([
      folder.run('merge', 'base', 'mine', 'clean'),
      folder.run('merge', 'base', 'ours', 'theirs', '-o', 'out'),
    ]);
    assertExit(clean, 0);
    assert.equal(folder.text('mine'), pretty(yard(1, 'B')));
    assertExit(conflicting, 1);
    assert.deepEqual(linesOf(conflicting.stdout), [
      'Conflict in Crate: position changed two ways',
      '    ours:   moved 1 m along X',
      '    theirs: moved 2 m along X',
    ]);
    assert.deepEqual([folder.text('out'), folder.text('ours')], [pretty(yard(1, 'A', 'B')), pretty(yard(1, 'A'))]);
  });

  test('a side that cannot be read is named, the exit code is 2, and nothing is written', async () => {
    const bad = Object.entries(BAD);
    const folder = folderWith({
      good: yard(0),
      field: world([]),
      ...Object.fromEntries(bad.map(([name, [text]]) => [name, text])),
    });
    const before = folder.fingerprint();
    const runs = [
      ...bad.map(([name, [, message]], i) => [['merge', ...['good', 'good', 'good'].with(i, name)], message]),
      [['diff', 'good', 'lfs.json'], /Git LFS pointer/],
      [['merge', 'good', 'good', 'field'], /a scene and another is a world/],
    ];
    for (const [result, message] of await Promise.all(
      runs.map(async ([args, expected]) => [await folder.run(...args), expected]),
    )) {
      assertExit(result, 2);
      assert.match(result.stderr, message);
    }
    assert.deepEqual(folder.fingerprint(), before);
  });
});

suite('git, once it is set up', () => {
  const FILES = { scene: 'levels/the café.scene.json', world: 'farm.world.json', foreign: 'other/scene.json' };
  const farm = (...names) =>
    world(
      names.map((name, i) => entity(name, [0, 0, 0], { id: `ent_000${i + 1}` })),
      { metadata: { nextEntityId: `${names.length + 1}` } },
    );
  const foreign = (first, last) => ({ first, a: 1, b: 2, c: 3, last });
  const versions = (scene, world, other) => ({ [FILES.scene]: scene, [FILES.world]: world, [FILES.foreign]: other });
  let folder, git;

  suiteSetup(async () => {
    folder = folderWith({ '.gitattributes': '*.png binary' });
    git = gitIn(folder.root);
    git.start(versions(yard(0), farm('Barn'), foreign(0, 0)));
  });

  test('git-setup shows what it will write, and writes only when it is told to', async () => {
    const asked = await folder.start(['git-setup']).ended;
    assertExit(asked, 1);
    assert.match(
      asked.stdout,
      /\.git\/config\n {4}merge\.scenewright\.name[^]*\.gitattributes\n {4}scene\.json merge=scenewright diff=scenewright/,
    );
    assert.equal(git('status', '--porcelain') + fs.existsSync(folder.at('.git/scenewright')), 'false');
    assertExit(await folder.start(['git-setup', 'levels', '--yes']).ended, 0);
    assert.match(folder.text('.gitattributes'), /^\*\.png binary\nscene\.json /);
    assert.match((await folder.run('git-setup')).stdout, /set up already/);
    git.commit({}, 'Set up');
  });

  test('git merge joins additions with no Node on the PATH, and merges another program’s scene.json as text', async () => {
    git.diverge(
      'clean',
      versions(yard(0, 'A'), farm('Barn', 'Silo'), foreign(1, 0)),
      versions(yard(2, 'B'), farm('Barn', 'Well'), foreign(0, 1)),
    );
    const folders = process.env.PATH.split(path.delimiter);
    const programs = folderWith();
    for (const name of ['git', 'sh', 'dirname'])
      fs.symlinkSync(folders.map((one) => path.join(one, name)).find(fs.existsSync), programs.at(name));
    assertExit(
      await launch(programs.at('git'), ['merge', '--no-edit', 'clean'], {
        cwd: folder.at('levels'),
        env: { ...git.env, PATH: programs.root },
      }).ended,
      0,
    );
    assert.equal(folder.text(FILES.scene), pretty(yard(2, 'A', 'B')));
    const members = JSON.parse(folder.text(FILES.world)).entities.map(({ name, id }) => `${name} ${id}`);
    assert.match(members.join(), /^Barn ent_0001,Silo ent_0002,Well ent_0002_m\w{8}$/);
    assert.deepEqual(folder.json(FILES.foreign), foreign(1, 1));
  });

  test('git diff lists changes by node for its pager, and a blob still reads as the file', async () => {
    git.write({ [FILES.scene]: yard(5, 'A', 'B'), [FILES.foreign]: foreign(7, 1) });
    const env = { ...git.env, GIT_PAGER_IN_USE: 'true' };
    const { stdout: shown } = await launch('git', ['-c', 'color.ui=never', 'diff'], { cwd: folder.root, env }).ended;
    assert.match(shown, /^levels\/the café\.scene\.json\n {2}Crate: moved 3 m along X\n/);
    assert.match(shown, /Showing other\/scene\.json as text[^]*\+ {2}"first": 7/);
    assert.equal(git('show', '--textconv', `HEAD:${FILES.scene}`), pretty(yard(2, 'A', 'B')));
    git('checkout', '.');
  });

  test('a conflict leaves a whole file with ours, which git sees as unmerged', () => {
    git.diverge('clash', { [FILES.scene]: yard(3, 'A', 'B') }, { [FILES.scene]: yard(4, 'A', 'B', 'C') });
    assert.throws(
      () => git('merge', 'clash'),
      ({ stdout }) => stdout.includes('Conflict in Crate: position changed two ways'),
    );
    assert.match(git('status', '--porcelain'), /^UU /);
    assert.deepEqual(namesIn(folder.json(FILES.scene)), ['Crate', 'A', 'B', 'C']);
    assert.equal(folder.json(FILES.scene).object.children[0].matrix[12], 3);
  });
});
