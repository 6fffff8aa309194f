// Starting VS Code is slow, so the tests share one window and each leaves it empty.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Workbench } from './workbench';

export let workbench;

suiteSetup(async () => {
  workbench = await Workbench.start();
});

teardown(async function () {
  const hasFailed = this.currentTest.isFailed();
  if (hasFailed) await workbench.screenshot(`failed ${this.currentTest.title.replace(/\W+/g, ' ')}`, true);
  await workbench.page.mouse.up();
  await workbench.reset().catch(async (error) => {
    // Mocha runs nothing more after a hook has failed, which would hide the other tests' results.
    if (!hasFailed) throw error;
    await workbench.stop();
    workbench = await Workbench.start();
  });
  assert.deepEqual(workbench.pageErrors.splice(0), []);
});

suiteTeardown(() => workbench?.stop());

export const press = (keys) => workbench.press(keys);
export const textOf = (file) => fs.readFileSync(file, 'utf8');
export const jsonOf = (file) => JSON.parse(textOf(file));

/** Writes the files and opens the first. */
export async function opened(files) {
  const file = workbench.write(files);
  return { file, tab: await workbench.open(file), original: fs.readFileSync(file) };
}
