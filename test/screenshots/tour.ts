// The pictures of the README and the walkthrough.
import fs from 'node:fs';
import path from 'node:path';
import { gitIn } from '../support/git';
import { fromRoot } from '../support/places';
import { until } from '../support/until';

export async function tour(workbench, picture) {
  const { page } = workbench;
  function copyOfExample(name) {
    const copy = path.join(workbench.server.workspace, name);
    fs.cpSync(fromRoot('media/examples', name), copy, { recursive: true });
    return copy;
  }

  const yard = await workbench.open(copyOfExample('timber-yard.scene.json'));
  await yard.find('Saw Blade');
  await yard.frames(30);
  await yard.status('Cooking').waitFor({ state: 'detached' });
  await picture('editing', yard);

  await yard.button('Play').click();
  await yard.status('Playing').waitFor();
  await until('the first logs', async () => parseFloat(await yard.frame.getByRole('timer').innerText()) > 9);
  await picture('playing', yard);
  await yard.button('Stop').click();

  await workbench.command('Scenewright: Edit Script');
  await page.locator('.editor-instance .view-lines').getByText('class').first().click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('        editor.');
  await page.locator('.suggest-widget .monaco-list-row', { hasText: 'create_joint' }).waitFor();
  await picture('scripting', yard);
  await page.keyboard.press('Escape');
  await workbench.reset();

  const isle = await workbench.open(path.join(copyOfExample('lantern-isle'), 'assets/worlds/lantern_isle.world.json'));
  await workbench.command('Scenewright: Toggle Assets');
  // The first row, whose thumbnails come in any order.
  for (let i = 0; i < 9; i++) await isle.frame.locator('.asset').nth(i).locator('canvas').waitFor();
  await isle.select('Lighthouse');
  await picture('worlds', isle);
  await workbench.reset();

  await workbench.useTheme('Light Modern');
  const file = copyOfExample('tumble.scene.json');
  gitIn(workbench.server.workspace).start({});
  const tumble = await workbench.open(file);
  await tumble.select('Ball');
  await tumble.type('Position Z', '2.5');
  await tumble.type('Mass', '12.5');
  await tumble.row(/Crate/).last().click();
  await workbench.command('Scenewright: Delete Selection');
  await tumble.menu('Add', 'Cone');
  await tumble.type('Position X', '2');
  await tumble.type('Position Z', '2');
  await workbench.save();
  await workbench.command('Scenewright: Review Changes');
  await picture('review', await workbench.editor(undefined, '.panes[aria-busy=false]'));
}
