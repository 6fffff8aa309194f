// Keys and clicks that must reach one place only.
import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { floor, mesh, scene, sun } from '../support/scenes';
import { becomes } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

const yard = () => opened({ 'a.scene.json': scene([floor(), sun(), mesh('Crate', [0, 0.5, 0])]) });

suite('Stray keys and clicks', () => {
  test('a new userData entry takes its value at once, and a new component takes the focus', async () => {
    const { tab, file } = await yard();
    await tab.select('Crate');
    await tab.button('Add Entry').click();
    // Each of these letters is a shortcut.
    await tab.page.keyboard.type('mood\nwheel rider\n');
    await tab.shows('userData.mood', 'wheel rider');
    await tab.button('Add Entry').click();
    await tab.page.keyboard.type('lives');
    await press('Tab');
    await tab.page.keyboard.type('N\n25\n');
    await tab.shows('userData.lives', '25');
    await workbench.save();
    assert.deepEqual(jsonOf(file).object.children[2].userData, { lives: 25, mood: 'wheel rider' });
    await tab.button('Add Physics').click();
    await tab.button('Physics').and(tab.frame.locator(':focus')).waitFor();
  });

  longTest('Alt with the mouse leaves the menu bar alone, and Alt by itself or with a key still works', async () => {
    const { tab } = await yard();
    const { page } = workbench;
    const isInMenuBar = () => page.evaluate(() => Boolean(document.activeElement.closest('.menubar')));
    await workbench.command('View: Toggle Menu Bar');
    try {
      await page.locator('.titlebar .menubar-menu-button').first().waitFor({ state: 'attached' });
      const gestures = [() => tab.clickAt([0, 1, 0]), () => tab.drag([3, 0, 3], [4, 0, 2])];
      for (const [i, gesture] of gestures.entries()) {
        await tab.canvas.focus();
        await tab.withKey('Alt', gesture);
        // Keys reach VS Code in order, so Alt has had its turn once this one has.
        await tab.useTool(...(i ? ['R', 'Scale'] : ['E', 'Rotate']));
        assert.equal(await isInMenuBar(), false);
      }
      await tab.select('Crate');
      await tab.edited(() => press('Alt+ArrowUp'));
      await becomes(() => tab.outline(), ['Floor', 'Crate', 'Sun']);
      await press('Alt');
      await becomes(isInMenuBar, true);
      await press('Escape');
    } finally {
      await workbench.command('View: Toggle Menu Bar');
    }
  });

  test('a pan that ends over the hierarchy opens no menu there, though Windows asks for one on release', async () => {
    const { tab } = await yard();
    const { mouse } = tab.page;
    await tab.select('Floor');
    await mouse.move(...(await tab.pixelOf([0, 0, 0])));
    await mouse.down({ button: 'right' });
    await tab.row('Sun').hover();
    await mouse.up({ button: 'right' });
    await tab.row('Sun').evaluate((row) => {
      row.dispatchEvent(new MouseEvent('contextmenu', { button: 2, bubbles: true, cancelable: true }));
    });
    await tab.frames();
    assert.deepEqual(await tab.selectedNames(), ['Floor']);
    await tab.row('Crate').click({ button: 'right' });
    await tab.page.getByRole('menuitem', { name: /^Duplicate/ }).waitFor();
    await tab.hasSelected('Crate');
    await press('Escape');
  });
});
