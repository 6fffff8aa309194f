import assert from 'node:assert/strict';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { mock } from 'node:test';
import { UserError } from '../../core/errors';
import { writeAtomically } from '../../core/node/atomic-write';
import { Repository } from '../../core/node/git';
import { updateFile } from '../../core/node/locked-write';
import { PathAllowlist } from '../../core/node/path-allowlist';
import { gitIn } from '../support/git';
import { scratchFolder } from '../support/places';

suite('writing a file', () => {
  let folder, file;
  const at = (...names) => path.join(folder, ...names);
  const write = (target, text = 'new') => writeAtomically(target, Buffer.from(text));
  const read = (target) => fs.readFileSync(target, 'utf8');
  const failure = (code) => () => Promise.reject(Object.assign(new Error(code), { code }));
  const isRefusal = (message) => (error) => error instanceof UserError && message.test(error.message);

  setup(() => {
    folder = scratchFolder();
    fs.writeFileSync((file = at('scene.json')), 'the old content');
  });
  teardown(() => (mock.restoreAll(), syncBuiltinESMExports()));

  test('replaces the content, or makes the file, and leaves no temporary file', async () => {
    await write(file);
    await write(at('other.json'), 'other');
    assert.deepEqual([read(file), read(at('other.json'))], ['new', 'other']);
    assert.deepEqual(fs.readdirSync(folder), ['other.json', 'scene.json']);
  });

  test('leaves the old content whole until the new is complete', async () => {
    const { rename } = fs.promises;
    const seen = [];
    mock.method(fs.promises, 'rename', (from, to) => (seen.push(read(from), read(to)), rename(from, to)));
    await write(file);
    assert.deepEqual(seen, ['new', 'the old content']);
  });

  test('keeps the permissions, and gives a new file the usual ones', async () => {
    const usual = fs.statSync(file).mode;
    fs.chmodSync(file, 0o750);
    const { mode } = fs.statSync(file);
    await write(file);
    await write(at('other.json'));
    assert.deepEqual([fs.statSync(file).mode, fs.statSync(at('other.json')).mode], [mode, usual]);
  });

  test('writes through a chain of symbolic links, which stay links', async () => {
    fs.mkdirSync(at('levels'));
    fs.symlinkSync('../scene.json', at('levels', 'near.json'));
    fs.symlinkSync(at('levels', 'near.json'), at('far.json'));
    await write(at('far.json'));
    assert.equal(read(file), 'new');
    assert.ok([at('far.json'), at('levels', 'near.json')].every((link) => fs.lstatSync(link).isSymbolicLink()));
  });

  test('follows a link that goes up from a linked folder to where a read would go', async () => {
    fs.mkdirSync(at('store', 'deep'), { recursive: true });
    fs.writeFileSync(at('store', 'scene.json'), 'stored');
    fs.symlinkSync(at('store', 'deep'), at('shortcut'));
    fs.symlinkSync('shortcut/../scene.json', at('link.json'));
    const before = read(at('link.json'));
    await write(at('link.json'));
    assert.equal(read(at('link.json')), 'new');
    assert.equal([read(file), read(at('store', 'scene.json'))].includes(before), false);
  });

  test('makes the missing target of a link', async () => {
    fs.symlinkSync('later.json', at('link.json'));
    await write(at('link.json'));
    assert.equal(read(at('later.json')), 'new');
  });

  test('keeps hard links joined, whether the file grows or shrinks', async () => {
    fs.linkSync(file, at('twin.json'));
    for (const text of ['content that is longer than the old', 'short']) {
      await write(file, text);
      assert.equal(read(at('twin.json')), text);
    }
  });

  test('writes in place where the file cannot be replaced', async () => {
    mock.method(fs.promises, 'rename', failure('EBUSY'));
    await write(file);
    assert.deepEqual([read(file), fs.readdirSync(folder)], ['new', ['scene.json']]);
  });

  test('on a full disk keeps the old content, says why and leaves no temporary file', async () => {
    const { open } = fs.promises;
    mock.method(fs.promises, 'open', async (...args) =>
      Object.assign(await open(...args), { writeFile: failure('ENOSPC') }),
    );
    await assert.rejects(write(file), isRefusal(/^scene\.json was not saved\. The disk is full/));
    assert.deepEqual([read(file), fs.readdirSync(folder)], ['the old content', ['scene.json']]);
  });

  /** The disk takes half of each of these writes to the scene, counted from 1, and then fails. */
  function failWrites(...turns) {
    const [{ writeSync }, { ino }] = [fs, fs.statSync(file)];
    let turn = 0;
    mock.method(fs, 'writeSync', (descriptor, bytes, offset, length, position) => {
      const fails = fs.fstatSync(descriptor).ino === ino && turns.includes(++turn);
      const written = writeSync(descriptor, bytes, offset, fails ? length >> 1 : length, position);
      if (fails) throw Object.assign(new Error('EIO'), { code: 'EIO' });
      return written;
    });
  }

  test('a write in place that fails half way puts the old content back', async () => {
    fs.linkSync(file, at('twin.json'));
    failWrites(1);
    await assert.rejects(write(file, 'NEW CONTENT THAT IS LONGER THAN TWICE THE OLD'), isRefusal(/was not saved/));
    assert.deepEqual([read(file), fs.readdirSync(folder)], ['the old content', ['scene.json', 'twin.json']]);
  });

  test('if even that fails, it names a whole copy of the old content', async () => {
    fs.linkSync(file, at('twin.json'));
    failWrites(1, 2);
    const { message } = await write(file, 'NEW CONTENT THAT IS LONGER').catch((error) => error);
    assert.equal(read(/may be damaged.* is in (.*\.bak)\./.exec(message)[1]), 'the old content');
  });

  test('edits of a file in a folder that takes no new files all land', async () => {
    // Root may write anywhere, so the folder's refusals are staged.
    const denial = Object.assign(new Error('EACCES'), { code: 'EACCES' });
    const isNew = (name) => path.dirname(name) === folder && name !== file;
    const [{ mkdir, openSync }, { open }] = [fs, fs.promises];
    mock.method(fs, 'mkdir', (name, done) => (isNew(name) ? done(denial) : mkdir(name, done)));
    mock.method(fs.promises, 'open', (name, ...rest) => (isNew(name) ? Promise.reject(denial) : open(name, ...rest)));
    mock.method(fs, 'openSync', (name, ...rest) => {
      if (isNew(name)) throw denial;
      return openSync(name, ...rest);
    });
    syncBuiltinESMExports();
    const { ino } = fs.statSync(file);
    await Promise.all([...'!!!'].map((mark) => updateFile(file, (current) => Buffer.from(current + mark))));
    assert.deepEqual([read(file), fs.statSync(file).ino], ['the old content!!!', ino]);
  });

  test("works on a volume where the native realpath fails, as on Windows' virtual ones", async () => {
    mock.method(fs.promises, 'realpath', failure('EISDIR'));
    gitIn(folder).start({});
    await updateFile(file, () => Buffer.from('new'));
    assert.deepEqual([read(file), (await Repository.around(folder)).root], ['new', folder]);
    fs.mkdirSync(at('inside'));
    fs.symlinkSync(file, at('inside', 'link.json'));
    await assert.rejects(
      new PathAllowlist([at('inside')], () => false).admit(at('inside', 'link.json')),
      /was not read/,
    );
  });

  test('refuses a read-only file', async () => {
    fs.chmodSync(file, 0o444);
    await assert.rejects(write(file), isRefusal(/read-only/));
    assert.equal(read(file), 'the old content');
  });

  test('says what is wrong with a path that cannot be written', async () => {
    fs.symlinkSync('loop.json', at('loop.json'));
    await assert.rejects(write(at('gone', 'a.json')), isRefusal(/folder does not exist/));
    await assert.rejects(write(at('scene.json', 'a.json')), isRefusal(/folder does not exist/));
    await assert.rejects(write(folder), isRefusal(/It is a folder/));
    await assert.rejects(write(at('loop.json')), isRefusal(/form a loop/));
  });
});
