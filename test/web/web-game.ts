// Follows docs/tutorials/web-game.md.
import assert from 'node:assert/strict';
import { assertExit } from '../cli/shell';
import { callsOf, codeOf } from '../e2e/tutorials/steps';
import { viteProject } from './vite-project';

const score = (page, text) => page.getByRole('heading', { name: text }).waitFor();

async function takeFirstCoin(page) {
  await score(page, 'Coins left: 3');
  await page.keyboard.down('ArrowUp');
  await score(page, 'Coins left: 2');
  await page.keyboard.up('ArrowUp');
}

/** @param shoot Told when the page shows the tutorial's picture. */
export async function webGame(shoot = undefined) {
  const [[config, main], [level], [html]] = ['js', 'json', 'html'].map((language) => codeOf('web-game', language));
  const [dev, change, build] = codeOf('web-game', 'sh').flatMap((block) => callsOf('npx', block));
  const given = { 'vite.config.mjs': config, 'main.js': main, 'coins.scene.json': level, 'index.html': html };
  const project = await viteProject(given);
  const checked = await project.npx('scenewright', 'check', 'coins.scene.json');
  assertExit(checked, 0);
  assert.doesNotMatch(checked.stdout + checked.stderr, /warning:/);

  await project.withDev(async ({ page, output }) => {
    await score(page, 'Coins left: 3');
    await shoot?.(page);
    await takeFirstCoin(page);
    await page.evaluate(() => (window.isSamePage = true));
    assertExit(await project.npx(...change), 0);
    await score(page, 'Coins left: 3');
    assert.ok(await page.evaluate(() => window.isSamePage));
    assert.equal(output.stderr, '');
  }, dev.slice(1));

  const play = async ({ page, names }) => {
    await takeFirstCoin(page);
    assert.match(names.join(), /physx.*\.bin/);
    assert.doesNotMatch(names.join(), /(python|pyodide|rapier)[^,]*\.bin|importer/);
  };
  await project.withBuild('/games/coins/', play, build.slice(1));
}
