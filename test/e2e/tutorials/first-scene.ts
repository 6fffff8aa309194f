import assert from 'node:assert/strict';
import fs from 'node:fs';
import { ObjectLoader } from 'three';
import { eventually } from '../../support/until';
import { closeScript, codeOf, enter, pasteNewScript, saveNewScene } from './steps';

export async function firstScene(workbench, picture) {
  const { file, tab } = await saveNewScene(workbench, 'hop.scene.json');
  await tab.select('Ground');
  await tab.button('Add Physics').click();
  await tab.edited(() => tab.field('Body').selectOption('Static'));
  await tab.select('Box');
  await enter(tab, 'Position Y', '3');
  await tab.button('Add Physics').click();
  await tab.shows('Mass', '1');

  const [source] = codeOf('first-scene', 'python');
  await pasteNewScript(tab, source);
  await tab.shows('kick', '4');
  await tab.field('kick').scrollIntoViewIfNeeded();
  await picture('script', tab);
  await closeScript(workbench);
  await enter(tab, 'kick', '6');

  await tab.button('Play').click();
  await tab.status('Playing').waitFor();
  for (const hop of [1, 2]) await tab.log.getByText(`Hop ${hop} at 6.0 m/s`).waitFor();
  await eventually(async () => assert.ok((await tab.number('Position Y')) > 1.5));
  await tab.button('Pause').click();
  await picture('playing', tab);
  await tab.button('Stop').click();
  await tab.shows('Position Y', '3');
  await workbench.save();

  const box = new ObjectLoader().parse(JSON.parse(fs.readFileSync(file, 'utf8'))).getObjectByName('Box');
  assert.deepEqual([box.position.toArray(), box.userData.scriptSource], [[0, 3, 0], source]);
}
