import fs from 'node:fs';
import path from 'node:path';
import { Workbench } from '../e2e/workbench';
import { gitIn } from '../support/git';
import { fromRoot } from '../support/places';
import { until } from '../support/until';

const workbench = await Workbench.start();
const { page } = workbench;
const inWorkspace = (name) => path.join(workbench.server.workspace, name);

async function shoot(name, tab) {
  await page.mouse.move(0, 0);
  await tab.frames(30);
  await page.screenshot({ path: fromRoot('media/screenshots', `${name}.jpg`), quality: 86 });
}

function copyOfExample(name) {
  fs.cpSync(fromRoot('media/examples', name), inWorkspace(name), { recursive: true });
  return inWorkspace(name);
}

try {
  const yard = await workbench.open(copyOfExample('timber-yard.scene.json'));
  await yard.find('Saw Blade');
  await yard.frames(30);
  await yard.status('Cooking').waitFor({ state: 'detached' });
  await shoot('editing', yard);

  await yard.button('Play').click();
  await yard.status('Playing').waitFor();
  await until('the first logs', async () => parseFloat(await yard.frame.getByRole('timer').innerText()) > 9);
  await shoot('playing', yard);
  await yard.button('Stop').click();

  await workbench.command('Scenewright: Edit Script');
  await page.locator('.editor-instance .view-lines').getByText('class').first().click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('        editor.');
  await page.locator('.suggest-widget .monaco-list-row', { hasText: 'create_joint' }).waitFor();
  await shoot('scripting', yard);
  await page.keyboard.press('Escape');
  await workbench.reset();

  const isle = await workbench.open(path.join(copyOfExample('lantern-isle'), 'assets/worlds/lantern_isle.world.json'));
  await workbench.command('Scenewright: Toggle Assets');
  await until('the thumbnails', async () => (await isle.frame.locator('.asset canvas').count()) > 5);
  await isle.select('Lighthouse');
  await shoot('worlds', isle);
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
  await shoot('review', await workbench.editor(undefined, '.panes[aria-busy=false]'));
} finally {
  await workbench.screenshot('tour', true);
  await workbench.stop();
}
