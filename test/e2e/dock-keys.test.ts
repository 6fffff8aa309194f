import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { starterFile } from '../support/packs';
import { floor, scene, sun } from '../support/scenes';
import { until } from '../support/until';
import { workbench } from './shared';
import { Workbench } from './workbench';

const MAC =
  'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Safari/537.36';

async function pressesInTheDock(bench, modifier, deleteKey) {
  const tab = await bench.open(
    bench.write({ 'a.scene.json': scene([floor(), sun()]), 'a.png': starterFile('cover.png') }),
  );
  const dock = tab.frame.locator('.panel.console');
  const chords = ['D', 'G', 'Shift+G', 'X', 'V', 'A'].map((key) => `${modifier}+${key}`);
  const keys = [deleteKey, ...'F2 H I L Shift+D Alt+ArrowDown Escape'.split(' '), ...chords];
  const places = {
    async Packs() {
      await dock.locator('.packs .tile-grid').waitFor();
      if (await tab.button('All Packs').isVisible()) await tab.button('All Packs').click();
      // Opening a pack takes the focused tile away.
      await dock.getByRole('option', { name: 'Starter' }).click();
      await dock.getByRole('option', { name: 'Wall', exact: true }).waitFor();
    },
    Assets: () => dock.getByRole('option', { name: 'a.png' }).click(),
    Sensors: () => dock.locator('.hint').click(),
    Console: () => dock.getByRole('tab', { name: 'Console' }).focus(),
  };
  await tab.select('Floor');
  const before = await tab.outline();
  for (const [name, focus] of Object.entries(places)) {
    await dock.getByRole('tab', { name }).click();
    await focus();
    // At once, before VS Code can have heard of the focus.
    for (const key of keys) await bench.page.keyboard.press(key);
  }
  // Commands arrive in order, so the others have had their turn once this one has.
  await tab.press('E');
  await tab.frame.locator('[aria-label^=Rotate][aria-pressed=true]').waitFor();
  await tab.hasSelected('Floor');
  assert.deepEqual([await tab.outline(), await bench.isDirty()], [before, false]);
  await tab.canvas.focus();
  await tab.press(deleteKey);
  await until('the dirty dot', () => bench.isDirty());
}

suite("Keys for the scene's selection", () => {
  test('do nothing in the dock, and work again in the viewport', () =>
    pressesInTheDock(workbench, 'Control', 'Delete'));

  longTest('do nothing in the dock with Mac keys either', async () => {
    const mac = await Workbench.start({ userAgent: MAC });
    await pressesInTheDock(mac, 'Meta', 'Meta+Backspace').finally(() => mac.stop());
  });
});
