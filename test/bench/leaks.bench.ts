// Opens, edits and closes 50 editors in a real workbench, and plays in every tenth. It fails if anything is left over.
import assert from 'node:assert/strict';
import { largeScene } from '../support/large-scene';
import { becomes, until } from '../support/until';
import { printRatio } from './compare';
import { startProbed } from './scale/probed-workbench';

const [WARM_UP, EDITORS] = [3, 50];
const text = JSON.stringify(largeScene(3000));

const { workbench, reportOnHost } = await startProbed();
const { page } = workbench;
const session = await page.context().newCDPSession(page);

/** Counts every context that is made in any frame, and holds none of them alive. */
await page.addInitScript(() => {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (kind.startsWith('webgl')) top.noteContext(context);
    return context;
  };
});
await page.evaluate(() => {
  globalThis.contexts = [];
  globalThis.noteContext = (context) => globalThis.contexts.push(new WeakRef(context));
});

async function openAndClose(plays) {
  const tab = await workbench.open(workbench.write({ 'scene.json': text }));
  await tab.select('Sun');
  await tab.type('Position Y', '99');
  await until('the dirty dot', () => workbench.isDirty());
  if (plays) {
    await tab.button('Play').click();
    await tab.frame.locator('[data-play=playing]').waitFor();
  }
  await workbench.reset();
}

async function census() {
  await becomes(() => page.frames().filter((frame) => frame.parentFrame()?.parentFrame()).length, 0);
  const host = await reportOnHost();
  for (let i = 0; i < 3; i++) await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  const contexts = await page.evaluate(() => globalThis.contexts.map((context) => Boolean(context.deref())));
  const counts = { workers: page.workers().length, threads: host.threads, contexts: contexts.filter(Boolean).length };
  return { counts, made: contexts.length, host: host.megabytes, window: (usedSize + backingStorageSize) / 1e6 };
}

for (let i = 0; i < WARM_UP; i++) await openAndClose(i === 0);
const before = await census();
for (let i = 0; i < EDITORS; i++) await openAndClose(i % 10 === 0);
const after = await census();
await workbench.stop();

console.log(`${EDITORS} editors of ${(text.length / 1e6).toFixed(1)} MB made ${after.made - before.made} GL contexts`);
for (const name in after.counts) console.log(`Live ${name}: ${after.counts[name]}, and ${before.counts[name]} before`);
printRatio('Memory of the window', after.window, 'before', before.window, 'MB');
printRatio('Memory of the extension host', after.host, 'before', before.host, 'MB');
assert.ok(after.made - before.made >= EDITORS, 'The contexts were not counted');
for (const name in after.counts) assert.ok(after.counts[name] <= before.counts[name], `Some ${name} have leaked`);
// An editor that stayed would keep at least its file.
for (const side of ['window', 'host'])
  assert.ok(after[side] - before[side] < (EDITORS * text.length) / 2e6, `The ${side} has leaked memory`);
