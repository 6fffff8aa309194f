import assert from 'node:assert/strict';
import { assertExit } from '../cli/shell';
import { GATES, LEVEL } from '../support/gates';
import { SPAWNING } from '../support/spawning';
import { printed, printedByCommand } from './episodes';
import { withPage } from './user-page';

suite('prefabs on a page', () => {
  test('instances play and spawn as under the command line, built or not, and Stop leaves the level as it was', () =>
    withPage(SPAWNING, async ({ page, project }) => {
      const [expected, built] = await Promise.all([
        printedByCommand(project.at('scene.json'), 150),
        project.run('build', 'scene.json', '-o', 'site'),
      ]);
      assertExit(built, 0);
      assert.match(expected, /bulb 2\.0/);
      const site = `site/${/data-level="(.*?)"/.exec(project.text('site/index.html'))[1]}`;
      assert.equal(await printed(page, 'scene.json', 150), expected);

      const seen = await page.evaluate(async (url) => {
        const lines = [];
        const level = await load(url, { onLog: (entry) => entry.level === 'stdout' && lines.push(entry.text) });
        const namesOf = () => {
          const names = [];
          level.root.traverse(({ name }) => name && names.push(name));
          return names;
        };
        const [before, still] = [namesOf(), picture()];
        await level.play();
        level.step(30);
        const height = level.root.getObjectByName('Ball').getWorldPosition(new THREE.Vector3()).y;
        level.step(120);
        const isDrawn = picture() !== still;
        level.stop();
        return { text: lines.join(''), before, after: namesOf(), height, isDrawn, isRestored: picture() === still };
      }, site);
      assert.equal(seen.text, expected);
      assert.deepEqual([seen.before, seen.after], Array(2).fill(['Scene', 'Sun', 'Floor', 'Gun', 'Cannon']));
      assert.ok(Math.abs(seen.height - (5.4 - (9.81 * 0.48 ** 2) / 2)) < 0.1, `${seen.height}`);
      assert.deepEqual([seen.isDrawn, seen.isRestored], [true, true]);
    }));

  test("a world's prefab parts play as under the command line, built or not", () =>
    withPage(GATES, async ({ page, project }) => {
      const [expected, built] = await Promise.all([
        printedByCommand(project.at(LEVEL), 30),
        project.run('build', LEVEL, '-o', 'site'),
      ]);
      assertExit(built, 0);
      assert.match(expected, /gate East 5 2\.0/);
      assert.equal(await printed(page, LEVEL, 30), expected);
      assert.equal(
        await printed(page, `site/${/data-level="(.*?)"/.exec(project.text('site/index.html'))[1]}`, 30),
        expected,
      );
    }));
});
