import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gitIn } from '../support/git';
import { mesh, pretty, scene } from '../support/scenes';
import { until } from '../support/until';
import { activeTab, addToClean, command, namesIn, open, problemsOf, save, textOf, untilDirty, write } from './editors';

const CRATE = scene([mesh('Crate')]);
/** Its Problem shows that the editor has read it. */
const LOST = scene([mesh('Lost', [0, 0, 0], { geometry: 'gone' })]);

/** Each spoils the next save, and gives what mends that. */
const OBSTACLES = {
  'a read-only file'(file) {
    fs.chmodSync(file, 0o444);
    return () => fs.chmodSync(file, 0o644);
  },
  'a full disk'() {
    const { open: real } = fs.promises;
    const writeFile = () => Promise.reject(Object.assign(new Error(), { code: 'ENOSPC' }));
    fs.promises.open = async (...args) => Object.assign(await real(...args), { writeFile });
    return () => (fs.promises.open = real);
  },
};

suite('Problems', () => {
  for (const [what, arrange] of Object.entries(OBSTACLES)) {
    test(`a save that meets ${what} keeps the file and the edit, and works later`, async () => {
      const file = await open(write('scene.json', CRATE));
      await addToClean('box');
      const mend = arrange(file);
      await command('workbench.action.files.save').then(mend, mend);
      assert.deepEqual([textOf(file), activeTab().isDirty], [pretty(CRATE), true]);
      await save();
      assert.deepEqual(namesIn(file), ['Crate', 'Box']);
    });
  }

  test('a file that is replaced by a rename is followed, and Undo brings back what was open', async () => {
    const file = await open(write('scene.json', CRATE));
    await addToClean('box');
    await save();
    fs.renameSync(write('other.json', LOST), file);
    await until('the new content', () => problemsOf(file).length);
    await untilDirty(false);
    await command('undo');
    await until('the undo', () => activeTab().isDirty && !problemsOf(file).length);
    await save();
    assert.deepEqual(namesIn(file), ['Crate', 'Box']);
  });

  test('unsaved edits outlast a switch of branch and back, and reach only their own branch', async function () {
    // There is no git for wine.
    if (process.env.WINEPREFIX) this.skip();
    const file = write('scene.json', CRATE);
    const git = gitIn(path.dirname(file));
    git.start({});
    git.diverge('other', { 'notes.txt': '' }, { 'scene.json': LOST });
    await open(file);
    await addToClean('box');
    git('checkout', 'other');
    await command('scenewright.add', 'cone');
    assert.equal(git('status', '--porcelain'), '');
    git('checkout', 'main');
    await until('both edits to be saved', async () => {
      await command('workbench.action.files.save');
      return namesIn(file).join() === 'Crate,Box,Cone';
    });
  });

  test('a name in capitals opens in 3D', async () => {
    const file = await open(write('LEVEL.SCENE.JSON', CRATE));
    await addToClean('box');
    await save();
    assert.deepEqual(namesIn(file), ['Crate', 'Box']);
  });
});
