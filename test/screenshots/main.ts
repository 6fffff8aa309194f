import { giveUp } from '../../scripts/project.mjs';
import { firstScene } from '../e2e/tutorials/first-scene';
import { levelReview } from '../e2e/tutorials/level-review';
import { robotSensors } from '../e2e/tutorials/robot-sensors';
import { Workbench } from '../e2e/workbench';
import { fromRoot } from '../support/places';
import { sharedBrowser } from '../web/user-page';
import { webGame } from '../web/web-game';
import { tour } from './tour';

// The tour comes last, because it changes the theme and makes the whole workspace a repository.
const SETS = { 'first-scene': firstScene, 'level-review': levelReview, 'robot-sensors': robotSensors, tour };

const [names, asked] = [['web-game', ...Object.keys(SETS)], process.argv.slice(2)];
for (const name of asked)
  if (!names.includes(name)) giveUp(`There are no pictures of "${name}". Choose from ${names.join(', ')}.`);

const isAsked = (name) => !asked.length || asked.includes(name);

if (isAsked('web-game')) {
  await webGame(async (page) => {
    const small = page.viewportSize();
    await page.setViewportSize({ width: 1100, height: 620 });
    await page.waitForFunction(() => document.querySelector('canvas').width === innerWidth);
    await page.screenshot({ path: fromRoot('media/screenshots/web-game-playing.jpg'), quality: 80 });
    await page.setViewportSize(small);
  }).finally(async () => (await sharedBrowser()).close());
}

const sets = Object.keys(SETS).filter(isAsked);
if (!sets.length) process.exit();

const workbench = await Workbench.start();
try {
  for (const set of sets) {
    const [prefix, quality] = set === 'tour' ? ['', 86] : [`${set}-`, 72];
    await SETS[set](workbench, async (name, tab) => {
      await workbench.page.mouse.move(0, 0);
      await tab.frames(30);
      await workbench.page.screenshot({ path: fromRoot('media/screenshots', `${prefix}${name}.jpg`), quality });
    });
    await workbench.reset();
  }
} catch (error) {
  await workbench.screenshot('failed pictures', true);
  throw error;
} finally {
  await workbench.stop();
}
