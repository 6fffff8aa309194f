import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { gitIn } from '../support/git';
import { longTest } from '../support/long';
import { floor, matrix, mesh, python, scene, sun } from '../support/scenes';
import { becomes, until } from '../support/until';
import { jsonOf, textOf, workbench } from './shared';

const NAME = 'yard.scene.json';
const swing = (speed) => python`
  class Swing:
      speed = ${speed}

      def update(self, dt):
          pass
`;

function yard({ crate = [0, 0.5, 0], mass = 1, speed = 1.5, extras = ['Barrel'] } = {}) {
  const door = {
    matrix: matrix([-2, 1, -2], [0, 0, 0], [1.2, 2, 0.2]),
    userData: { physics: `mass=${mass}`, scriptSource: swing(speed) },
  };
  const EXTRAS = {
    Barrel: mesh('Barrel', [-2, 0.75, 2], { geometry: 'pill' }),
    Ball: mesh('Ball', [2, 0.4, 2.5], { geometry: 'ball' }),
    Step: mesh('Step', [3, 0.5, -3]),
  };
  const ambient = { uuid: 'id-sky', type: 'AmbientLight', name: 'Sky', color: 0xffffff, intensity: 0.8 };
  return scene([
    floor(),
    sun(),
    ambient,
    mesh('Crate', crate),
    mesh('Door', [0, 0, 0], door),
    ...extras.map((name) => EXTRAS[name]),
  ]);
}

const nodeIn = (file, name) => jsonOf(file).object.children.find((node) => node.name === name);
const reviewTab = (group = undefined) => workbench.editor(group, '.panes[aria-busy=false]');
const rowsOf = (tab) => tab.frame.getByRole('option').evaluateAll((rows) => rows.map((row) => row.ariaLabel));
const rowOf = (tab, start) => tab.frame.getByRole('option', { name: start });

/** Whether the view holds a good patch of each of the review's three colors. */
async function tonesIn(tab) {
  const { data } = PNG.sync.read(await tab.frame.getByRole('application').screenshot());
  const counts = { green: 0, red: 0, amber: 0 };
  for (let at = 0; at < data.length; at += 4) {
    const [r, g, b] = data.subarray(at, at + 3);
    if (g > r + 50 && g > b + 40) counts.green++;
    else if (r > g + 30 && Math.abs(g - b) < 15) counts.red++;
    else if (r > b + 120 && g > b + 70) counts.amber++;
  }
  return Object.keys(counts).filter((tone) => counts[tone] > 700);
}

suite('Source control', () => {
  let file, git;

  setup(() => {
    file = workbench.write({ [NAME]: yard() });
    git = gitIn(path.dirname(file));
    git.start({});
  });
  teardown(() => fs.rmSync(path.join(path.dirname(file), '.git'), { recursive: true, force: true, maxRetries: 5 }));

  /** Opens Source Control, which may still list an earlier test's repository, or this one as it was a moment ago. */
  async function scmRow(status) {
    await workbench.press('Control+Shift+G');
    const rows = workbench.page.locator(`.scm-view .resource[data-tooltip*="${status}"]`);
    return rows.filter({ hasText: path.basename(path.dirname(file)) }).filter({ hasText: NAME });
  }

  test('a change is marked, reviewed from its row, reverted and undone', async () => {
    git.write({ [NAME]: yard({ crate: [2, 0.5, 0], mass: 12.5, speed: 3, extras: ['Ball'] }) });
    const editor = await workbench.open(file);
    const markOf = (name) => editor.row(name).getAttribute('aria-description');
    await becomes(
      () => Promise.all(['Crate', 'Ball', 'Floor'].map(markOf)),
      ['moved 2 m along X', 'Added since the last commit', null],
    );
    await workbench.screenshot('review marks');
    await workbench.reset();

    await (await scmRow('Modified')).click();
    const tab = await reviewTab();
    await becomes(() => workbench.page.locator('.tabs-container .tab').allInnerTexts(), [`Review ${NAME}`]);
    await workbench.command('View: Toggle Primary Side Bar Visibility');
    const lines = [
      'Crate: moved 2 m along X',
      'Door › Physics: mass 1 → 12.5 kg',
      'Door › Script: 1 line changed',
      'Ball: added',
      'Barrel: removed',
    ];
    assert.deepEqual(await rowsOf(tab), lines);
    await becomes(() => tonesIn(tab), ['green', 'red', 'amber']);
    await workbench.inBothThemes('review overlay', tab);

    await rowOf(tab, 'Crate').click();
    await becomes(() => tab.frame.getByRole('definition').allInnerTexts(), ['0, 0.5, 0 m', '2, 0.5, 0 m']);
    await tab.frames(10);
    await workbench.screenshot('review move');
    await tab.button('Side by Side').click();
    await becomes(
      () => tab.frame.getByRole('application').evaluateAll((all) => all.map((one) => one.ariaLabel)),
      ['Index', 'Working Tree'],
    );
    await tab.frames(10);
    await workbench.inBothThemes('review side by side', tab);

    await tab.button('Revert Change').click();
    await becomes(() => rowsOf(tab), lines.slice(1));
    assert.equal(nodeIn(file, 'Crate').matrix[12], 2);
    await tab.button('Undo Revert').click();
    await becomes(() => rowsOf(tab), lines);
    await rowOf(tab, 'Barrel').click();
    await tab.button('Revert Change').click();
    await tab.button('Save').click();
    await until('the save', () => nodeIn(file, 'Barrel'));
    assert.match(textOf(file), /mass=12\.5/);

    await rowOf(tab, 'Door › Script').click();
    await workbench.page
      .locator('.monaco-diff-editor .view-line')
      .filter({ hasText: /speed.=.3/ })
      .waitFor();
    await workbench.screenshot('review script');
    await tab.button('Open Text Diff').click();
    await workbench.page.locator('.monaco-diff-editor .view-line').filter({ hasText: '"uuid"' }).first().waitFor();
  });

  test('git is set up, and a conflict is resolved in 3D, saved and staged', async () => {
    await workbench.open(file);
    await workbench.command('Scenewright: Set Up Git Diff and Merge');
    await workbench.dialog.getByText('*.world.json merge=scenewright').waitFor();
    await workbench.screenshot('git set-up');
    assert.equal(git('status', '--porcelain'), '');
    await workbench.dialog.getByRole('button', { name: 'Set Up' }).click();
    await workbench.notification('Git is set up').waitFor();
    await workbench.reset();

    git.commit({}, 'Set up');
    const ours = yard({ crate: [2, 0.5, 0], speed: 2, extras: ['Barrel', 'Ball'] });
    git.diverge(
      'props',
      { [NAME]: ours },
      { [NAME]: yard({ crate: [0, 0.5, 2], speed: 4, extras: ['Barrel', 'Step'] }) },
    );
    assert.throws(() => git('merge', 'props'));
    await (await workbench.open(file)).button('Resolve Conflicts').click();
    const tab = await reviewTab();
    assert.deepEqual(await rowsOf(tab), ['Crate: position changed two ways', 'Door › Script: line 2 changed two ways']);
    assert.ok(await tab.button('Save and Stage').isDisabled());
    await tab.frame.getByRole('application', { name: 'Theirs (props)' }).waitFor();
    await tab.frames(10);
    await workbench.inBothThemes('conflicts', tab);

    await tab.button('Take Theirs').click();
    await tab.frame.getByText('speed = 4').waitFor();
    await tab.button('Result').click();
    await tab.button('Take Ours').click();
    await tab.frame.getByText('2 of 2 conflicts resolved').waitFor();
    await workbench.screenshot('conflicts resolved');
    await tab.button('Save and Stage').click();
    await workbench.notification('is merged and staged').waitFor();
    assert.equal(git('status', '--porcelain'), `M  ${NAME}\n`);
    assert.deepEqual(jsonOf(file), yard({ crate: [0, 0.5, 2], speed: 2, extras: ['Barrel', 'Ball', 'Step'] }));
  });

  for (const inLfs of [false, true]) {
    longTest(
      `without the set-up, a conflicted scene's ${inLfs ? 'row leads to Resolve Conflicts, also in Git LFS' : 'tab leads to Resolve Conflicts'}`,
      async () => {
        if (inLfs) git.useLfs('*.scene.json');
        const theirs = yard({ crate: [0, 0.5, 2], extras: ['Barrel', 'Step'] });
        git.diverge('props', { [NAME]: yard({ crate: [2, 0.5, 0], extras: ['Barrel', 'Ball'] }) }, { [NAME]: theirs });
        assert.throws(() => git('merge', 'props'));
        const link = workbench.page.locator('.codelens-decoration a').filter({ hasText: 'Resolve Conflicts in 3D' });
        if (inLfs) {
          await (await scmRow('Conflict')).click();
          await link.waitFor();
          await workbench.page.locator('.editor-actions').getByRole('button', { name: 'Resolve Conflicts' }).waitFor();
          await workbench.screenshot('conflict text');
          await link.click();
        } else {
          const page = await workbench.open(file);
          await page.frame.getByText('merge conflict markers').waitFor();
          await page.button('Resolve Conflicts').waitFor();
          await workbench.screenshot('conflict markers');
          await page.button('Resolve Conflicts').click();
        }
        const tab = await reviewTab();
        assert.deepEqual(await rowsOf(tab), ['Crate: position changed two ways']);
        await tab.button('Take Theirs').click();
        await workbench.screenshot(`conflicts without set-up${inLfs ? ' lfs' : ''}`);
        await tab.button('Save and Stage').click();
        await workbench.dialog.getByRole('button', { name: 'Replace' }).click();
        await workbench.notification('is merged and staged').waitFor();
        assert.deepEqual(jsonOf(file), yard({ crate: [0, 0.5, 2], extras: ['Barrel', 'Ball', 'Step'] }));
        assert.equal(git('status', '--porcelain'), `M  ${NAME}\n`);
        assert.equal(git('show', `:${NAME}`).startsWith('version https://git-lfs'), inLfs);
        if (inLfs) await link.waitFor({ state: 'hidden' });
        else await (await workbench.editor()).row('Step').waitFor();
      },
    );
  }

  longTest('a scene in Git LFS is marked, reviewed from its row, and opened as it was', async () => {
    git.useLfs('*.scene.json');
    git.write({ [NAME]: yard({ crate: [2, 0.5, 0], extras: [] }) });
    const editor = await workbench.open(file);
    await becomes(() => editor.row('Crate').getAttribute('aria-description'), 'moved 2 m along X');
    await workbench.reset();
    const row = await scmRow('Modified');
    await row.click();
    assert.deepEqual(await rowsOf(await reviewTab()), ['Crate: moved 2 m along X', 'Barrel: removed']);
    await workbench.screenshot('review lfs');
    await row.click({ button: 'right' });
    await workbench.menuItem('Open File \\(HEAD');
    await (await workbench.editor()).row('Barrel').waitFor();
  });

  longTest('a version that cannot be read is named, and a renamed file is compared with its old self', async () => {
    await workbench.open(file);
    await workbench.command('Scenewright: Review Changes');
    const tab = await reviewTab();
    await tab.frame.getByText('These two versions are the same').waitFor();
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 9\n`;
    git.commit({ [NAME]: pointer }, 'Point');
    git.write({ [NAME]: yard() });
    await tab.frame
      .getByRole('alert')
      .getByText(/is in Git LFS, and is neither in this clone/)
      .waitFor();
    await workbench.screenshot('review pointer');
    assert.deepEqual(jsonOf(file), yard());
    await workbench.reset();

    git.commit({}, 'Restore');
    const renamed = path.join(path.dirname(file), 'court.scene.json');
    fs.rmSync(file);
    git.write({ 'court.scene.json': yard({ mass: 2 }) });
    await workbench.open(renamed);
    await workbench.page.getByRole('button', { name: 'Review Changes' }).click();
    assert.deepEqual(await rowsOf(await reviewTab()), ['Door › Physics: mass 1 → 2 kg']);
    await workbench.screenshot('review renamed');
  });
});
