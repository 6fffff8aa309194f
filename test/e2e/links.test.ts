import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { longTest } from '../support/long';
import { group, mesh, pretty, scene, sun } from '../support/scenes';
import { becomes, until } from '../support/until';
import { RED_PNG, STL } from '../unit/model-files';
import { opened, textOf, workbench } from './shared';

const yard = (art) =>
  scene([sun(), mesh('Crate'), group('Wedge', [], { threeppAsset: { path: `${art}/wedge.stl` } })], {
    images: [{ uuid: 'image', url: `${art}/paint.png` }],
    textures: [{ uuid: 'texture', image: 'image' }],
    materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'texture' }],
  });

suite('Linked files', () => {
  longTest('are found, renamed, located and listed as unused', async () => {
    // The searches would find the files of the tests before.
    const { workspace } = workbench.server;
    for (const name of fs.readdirSync(workspace).filter((each) => each.startsWith('scène ')))
      fs.rmSync(path.join(workspace, name), { recursive: true });
    const { file, tab } = await opened({
      'yard.scene.json': yard('art'),
      'copy.scene.json': yard('art'),
      'art/paint.png': RED_PNG,
      'art/wedge.stl': STL,
      'art/spare-board.png': RED_PNG,
    });
    const { page } = workbench;
    const folder = path.basename(path.dirname(file));
    await workbench.command('Scenewright: Find Usages in Scenes');
    await workbench.choose(`${folder}/art/paint.png`);
    const usage = page.locator('.quick-input-list .monaco-list-row', { hasText: `${folder}/yard.scene.json` });
    assert.match(await usage.textContent(), /Crate/);
    await workbench.screenshot('usages');
    await usage.click();
    await tab.hasSelected('Crate');

    // One document that cannot be written holds back all.
    const copy = workbench.latest('copy.scene.json');
    fs.chmodSync(file, 0o444);
    await workbench.renameInExplorer('art', 'media');
    const failure = workbench.notification('yard.scene.json was not saved');
    await failure.waitFor();
    await workbench.screenshot('links not updated');
    assert.equal(textOf(copy), pretty(yard('art')));
    fs.chmodSync(file, 0o644);
    await failure.getByRole('button', { name: 'Try Again' }).click();
    await workbench.notification('Updated the links in').waitFor();
    assert.deepEqual([file, copy].map(textOf), Array(2).fill(pretty(yard('media'))));

    // Another program's move is mended from Problems.
    fs.renameSync(workbench.latest('media'), workbench.latest('props'));
    await workbench.command('View: Focus Problems (Errors, Warnings, Infos)');
    const problem = page.locator('.markers-panel .monaco-list-row', { hasText: 'uses media/wedge.stl' });
    await problem.getByText('locate…').click();
    await page.locator('.quick-input-title', { hasText: 'Locate wedge.stl' }).waitFor();
    await workbench.screenshot('locate');
    await workbench.choose(`${folder}/props/wedge.stl`);
    await until('the problem to go', async () => !(await problem.count()));
    await tab.button('Color map settings').locator('canvas').waitFor();
    await workbench.command('File: Save All Files');
    await becomes(() => textOf(file), pretty(yard('props')));

    fs.rmSync(copy);
    await workbench.command('Scenewright: List Unused Assets');
    await page.locator('.quick-input-title', { hasText: 'unused asset' }).waitFor();
    await workbench.quickInput.fill(`${folder}/props/`);
    await becomes(
      () => page.locator('.quick-input-list .label-name:visible').allTextContents(),
      [`${folder}/props/spare-board.png`],
    );
    await workbench.screenshot('unused');
    await page.keyboard.press('Escape');
  });
});
