// Nudges a node of a heavy scene in a real workbench, in a git repository, with Auto Save and hot exit on.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { BufferGeometry, SphereGeometry } from 'three';
import { largeScene } from '../support/large-scene';
import { fromRoot } from '../support/places';
import { mesh, scene, sun } from '../support/scenes';
import { until } from '../support/until';
import { printRatio } from './compare';
import { HOST_PROFILE, startProbed } from './scale/probed-workbench';

const NUDGES = 4;
/** Hot exit writes its backup after a second, and VS Code makes none if Auto Save comes sooner than that. */
const SETTINGS = {
  'files.autoSave': 'afterDelay',
  'files.autoSaveDelay': 2500,
  'files.hotExit': 'onExitAndWindowClose',
};

function textured() {
  const ids = Array.from({ length: 24 }, (_, i) => `${i}`);
  const noise = () =>
    PNG.sync.write({ width: 900, height: 900, data: randomBytes(4 * 900 * 900) }, { deflateLevel: 0 });
  const walls = ids.map((id, i) => mesh(`Wall ${id}`, [i % 6, 0, -Math.floor(i / 6)], { material: `m${id}` }));
  return scene([sun(), ...walls], {
    materials: ids.map((id) => ({ uuid: `m${id}`, type: 'MeshStandardMaterial', map: `t${id}` })),
    textures: ids.map((id) => ({ uuid: `t${id}`, image: `i${id}` })),
    images: ids.map((id) => ({ uuid: `i${id}`, url: `data:image/png;base64,${noise().toString('base64')}` })),
  });
}

function dense() {
  const geometry = { ...new BufferGeometry().copy(new SphereGeometry(2, 1000, 501)).toJSON(), uuid: 'cube' };
  return scene([sun(), mesh('Scan')], { geometries: [geometry] });
}

const SCENES = [
  ['100 MB of embedded textures', textured, 'Wall 0'],
  ['A million triangles', dense, 'Scan'],
  ['100,000 nodes', () => largeScene(100_000), 'Group 1'],
];

/** Runs in the page. @returns The longest that its thread has been busy since the last call. */
function longestStall() {
  const watch = (globalThis.stallWatch ??= { longest: 0, last: performance.now() });
  watch.timer ??= setInterval(() => {
    watch.longest = Math.max(watch.longest, performance.now() - watch.last);
    watch.last = performance.now();
  }, 5);
  const { longest } = watch;
  watch.longest = 0;
  return longest;
}

const { workbench, reportOnHost } = await startProbed(SETTINGS);
// VS Code's own extensions may keep threads.
const { threads } = await reportOnHost();
const session = await workbench.page.context().newCDPSession(workbench.page);
const profiler = process.env.SCENEWRIGHT_PROFILE && session;
await session.send('Performance.enable', { timeDomain: 'threadTicks' });
const threadTime = async () =>
  1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
for (const [title, make, name] of SCENES) {
  const value = make();
  const start = performance.now();
  const file = workbench.write({ 'scene.json': JSON.stringify(value) });
  const baseline = ['JSON.stringify and a write', performance.now() - start];
  console.log(`\n${title}, ${(fs.statSync(file).size / 1e6).toFixed(0)} MB`);
  const git = (...args) => execFileSync('git', ['-c', 'core.compression=0', ...args], { cwd: path.dirname(file) });
  git('init', '--quiet');
  git('add', '.');
  git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '--quiet', '--message', 'Start');

  const tab = await workbench.open(file);
  await tab.select(name);
  await until('the opening checks', async () => (await reportOnHost()).threads <= threads);
  await reportOnHost();
  // Without a GPU, the page waits for each frame to be drawn, edit or no edit.
  await tab.frame.evaluate(longestStall);
  await tab.canvas.hover();
  await workbench.page.mouse.wheel(0, 20);
  await tab.frames(10);
  const redraw = ['a frame with no edit', await tab.frame.evaluate(longestStall)];
  await tab.field('Position Y').click();
  if (profiler) await profiler.send('Profiler.enable').then(() => profiler.send('Profiler.start'));
  await tab.frame.evaluate(longestStall);
  const timeBefore = await threadTime();
  for (let nudge = 0; nudge < NUDGES; nudge++) {
    const before = fs.statSync(file).mtimeMs;
    await workbench.page.keyboard.press('ArrowUp');
    await until('Auto Save', () => fs.statSync(file).mtimeMs !== before);
    // The host reads its own write back when the watcher reports it.
    await pause(1500);
  }
  await tab.frame.locator('[role=treeitem][data-change=changed]').first().waitFor();
  printRatio('Longest stall of the page', await tab.frame.evaluate(longestStall), ...redraw);
  printRatio(
    "The page's processor time for a nudge and its save",
    ((await threadTime()) - timeBefore) / NUDGES,
    ...baseline,
  );
  printRatio('Longest stall of the extension host', (await reportOnHost()).longestStall, ...baseline);
  if (profiler) {
    const stem = fromRoot('out/bench', `stalls ${title}`);
    fs.writeFileSync(`${stem} page.cpuprofile`, JSON.stringify((await profiler.send('Profiler.stop')).profile));
    fs.copyFileSync(HOST_PROFILE, `${stem} host.cpuprofile`);
  }
  await workbench.reset();
}
await workbench.stop();
