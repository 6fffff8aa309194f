import assert from 'node:assert/strict';
import fs from 'node:fs';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { entity, floor, mesh, scene, sun, world } from '../support/scenes';
import { until } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

const AXE = fs.readFileSync(fromRoot('node_modules/axe-core/axe.min.js'), 'utf8');
const THEMES = ['Light Modern', 'Dark High Contrast', 'Dark Modern'];

/** What breaks WCAG 2.1 A or AA in our page. VS Code owns the frame's `html` element. */
async function violationsIn({ frame }, where) {
  await frame.evaluate(`window.axe || (() => { ${AXE} })()`);
  const { violations } = await frame.evaluate(() =>
    window.axe.run('#app', { runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'], resultTypes: ['violations'] }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, any }) => `${where}: ${id}: ${html.slice(0, 120)} ${any[0]?.message ?? ''}`),
  );
}

suite('Accessibility', () => {
  longTest('axe finds nothing in a scene under three themes, in each tab of the dock, or in a world', async () => {
    const userData = { physics: 'mass=2', sound: 'volume=1', note: 'fragile' };
    const { tab } = await opened({
      'scene.json': scene([sun(), floor(), mesh('Crate', [0, 1, 0], { userData })]),
      'yard.world.json': world([entity('Crate')]),
    });
    await tab.select('Crate');
    await tab.type('Position Y', '2');
    const found = [];
    for (const theme of THEMES) {
      await workbench.useTheme(theme, tab);
      found.push(...(await violationsIn(tab, theme)));
      await workbench.screenshot(`theme ${theme}`);
    }
    for (const page of await tab.frame.getByRole('tab').all()) {
      await page.click();
      found.push(...(await violationsIn(tab, await page.innerText())));
    }
    const level = await workbench.open(workbench.latest('yard.world.json'));
    await level.select('Crate');
    found.push(...(await violationsIn(level, 'A world')));
    assert.deepEqual(found, [], found.join('\n'));
  });

  test('in a narrow editor, the keyboard alone selects a node, moves it and saves', async () => {
    const { page } = workbench;
    const size = page.viewportSize();
    await page.setViewportSize({ width: 620, height: 700 });
    try {
      const { file, tab } = await opened({ 'scene.json': scene([mesh('Crate'), sun()]) });
      const tabTo = (what, selector) =>
        until(what, async () => {
          await press('Tab');
          return tab.frame.evaluate(
            (wanted) => document.hasFocus() && document.activeElement.matches(wanted),
            selector,
          );
        });
      const focused = () => tab.frame.evaluate(() => document.activeElement.ariaLabel);
      await tabTo('the toolbar', '[role=toolbar] button');
      await press('ArrowRight');
      assert.equal(await focused(), 'Move');
      await press('End');
      assert.equal(await focused(), 'Hide Inspector');
      assert.equal(await tab.frame.locator('[role=toolbar] button:enabled[tabindex="0"]').count(), 1);
      await tabTo('the hierarchy', '[role=tree], [role=treeitem]');
      await until('the crate', async () => {
        await press('ArrowDown');
        return (await tab.selectedNames()).includes('Crate');
      });
      await tabTo('the position', '[aria-label="Position Y"]');
      await page.keyboard.type('4\n');
      await workbench.save();
      await workbench.screenshot('narrow');
      assert.equal(jsonOf(file).object.children[0].matrix[13], 4);
      assert.ok(await tab.frame.evaluate(() => document.body.scrollWidth <= innerWidth));
    } finally {
      await page.setViewportSize(size);
    }
  });
});
