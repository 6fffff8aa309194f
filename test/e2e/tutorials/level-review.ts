import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { ObjectLoader } from 'three';
import { gitIn } from '../../support/git';
import { fromRoot } from '../../support/places';
import { becomes } from '../../support/until';
import { callsOf, codeOf, enter } from './steps';

const LEVEL = 'tumble.scene.json';
const AUTHOR = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];

export async function levelReview(workbench, picture) {
  const folder = path.dirname(workbench.write({ 'notes.txt': '' }));
  fs.copyFileSync(fromRoot('media/examples', LEVEL), path.join(folder, LEVEL));
  const [file, git, blocks] = [path.join(folder, LEVEL), gitIn(folder), codeOf('level-review', 'sh')];
  const runNextBlock = () => callsOf('git', blocks.shift()).forEach((args) => git(...AUTHOR, ...args));
  const reviewTab = () => workbench.editor(undefined, '.panes[aria-busy=false]');
  const rowsOf = (tab) => tab.frame.getByRole('option').evaluateAll((rows) => rows.map((row) => row.ariaLabel));
  try {
    runNextBlock();
    let tab = await workbench.open(file);
    await workbench.command('Scenewright: Set Up Git Diff and Merge');
    await workbench.dialog.getByRole('button', { name: 'Set Up' }).click();
    await workbench.notification('Git is set up').waitFor();
    await workbench.command('Notifications: Clear All Notifications');
    runNextBlock();

    await tab.find('Crate 6');
    await tab.edited(() => workbench.command('Scenewright: Delete Selection'));
    await tab.select('Ball');
    await enter(tab, 'Position Z', '3.6');
    await workbench.save();
    await workbench.command('Scenewright: Review Changes');
    const review = await reviewTab();
    await becomes(() => rowsOf(review), ['Ball: moved 2 m along Z', 'Crate 6: removed from Crates, with Physics']);
    await picture('changes', review);
    await workbench.command('View: Close Editor');
    runNextBlock();

    tab = await workbench.editor();
    await tab.shows('Position Z', '1.6');
    await tab.select('Sweeper');
    await enter(tab, 'Name', 'Paddle');
    await tab.select('Ball');
    await enter(tab, 'Position X', '2');
    await workbench.save();
    assert.throws(runNextBlock, /git .* merge easier/);

    await tab.button('Resolve Conflicts').click();
    const conflicts = await reviewTab();
    await becomes(() => rowsOf(conflicts), ['Ball: position changed two ways']);
    await conflicts.frame.getByRole('application', { name: 'Theirs (easier)' }).waitFor();
    await picture('conflict', conflicts);
    await conflicts.button('Take Theirs').click();
    await conflicts.button('Save and Stage').click();
    await workbench.notification('is merged and staged').waitFor();
    runNextBlock();

    assert.deepEqual([blocks, git('status', '--porcelain'), git('branch', '--no-merged')], [[], '', '']);
    const level = new ObjectLoader().parse(JSON.parse(git('show', `main:${LEVEL}`)));
    const positionOf = (name) => level.getObjectByName(name)?.position.toArray();
    assert.deepEqual(['Ball', 'Crate 6', 'Paddle'].map(positionOf), [[-2.2, 3, 3.6], undefined, [0, 0.3, 0]]);
  } finally {
    fs.rmSync(path.join(folder, '.git'), { recursive: true, force: true, maxRetries: 5 });
  }
}
