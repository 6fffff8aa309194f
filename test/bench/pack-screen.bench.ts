// In a real workbench: from the click on a pack's cover until every tile in sight has its thumbnail.
import { run } from '../../scripts/project.mjs';
import { Workbench } from '../e2e/workbench';
import { starterFile, starterManifest } from '../support/packs';
import { floor, scene } from '../support/scenes';
import { compareTimes, ROUNDS } from './compare';

const SIZES = [2000, 20];
const models = starterManifest().items.filter(({ kind }) => kind === 'object');

/** An index, so that a pack's list is read only when the pack is opened. */
function files() {
  const all = { 'room.scene.json': scene([floor()]), 'index.json': [] };
  for (const size of SIZES) {
    const name = `of${size}`;
    all['index.json'].push({ name, value: `${name}/items.json` });
    all[`${name}/items.json`] = Array.from({ length: size }, (_, i) => {
      const { name: label, thumb, box, tris, size: bytes, lods, behavior, tags } = models[i % models.length];
      all[`${name}/item${i}/thumb.png`] = starterFile(thumb);
      const variants = { 'glTF-Binary': 'model.glb' };
      return {
        name: `item${i}`,
        label: `${label} ${i}`,
        screenshot: 'thumb.png',
        variants,
        tags,
        box,
        tris,
        bytes,
        lods,
        behavior,
      };
    });
  }
  return all;
}

async function timeFirstScreen(cover) {
  const start = performance.now();
  cover.click();
  for (;;) {
    await new Promise(requestAnimationFrame);
    const grid = document.querySelector('[aria-label="Pack items"]');
    const tiles = [...(grid?.querySelectorAll('.asset') ?? [])];
    const inSight = tiles.filter((tile) => tile.getBoundingClientRect().top < grid.getBoundingClientRect().bottom);
    if (inSight.length && inSight.every((tile) => tile.querySelector('canvas'))) return performance.now() - start;
  }
}

if (!run(process.execPath, ['scripts/package.mjs'])) process.exit(1);
const workbench = await Workbench.start();
try {
  const tab = await workbench.open(workbench.write(files()));
  await tab.frame.getByRole('tab', { name: 'Packs' }).click();
  const times = SIZES.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, size] of SIZES.entries()) {
      const cover = tab.frame.getByRole('option', { name: `of${size}`, exact: true });
      await cover.waitFor();
      times[i].push(await cover.evaluate(timeFirstScreen));
      await tab.button('All Packs').click();
      // Refresh drops the lists and the pictures, so every round starts cold.
      const [answers, before] = [
        () => tab.frame.evaluate(() => window.listings ?? 0),
        await tab.frame.evaluate(countListings),
      ];
      await tab.button('Refresh Packs').click();
      while ((await answers()) === before) await tab.frames();
      await tab.frames(10);
    }
  }
  const [large, small] = times.map((each) => (round) => each[round]);
  compareTimes(`The first screen of ${SIZES[0]} items`, large, `that of ${SIZES[1]}`, small);
} finally {
  await workbench.stop();
}

function countListings() {
  if (window.listings === undefined) addEventListener('message', ({ data }) => data.result?.packs && window.listings++);
  return (window.listings ??= 0);
}
