// scenewright/web beside stock three.js, on a user's own page. docs/performance.md has the method.
import assert from 'node:assert/strict';
import { openFile } from '../../core/model/formats/open';
import { buildLevel } from '../../core/node/level/build-level';
import { folderWith } from '../cli/shell';
import { largeScene } from '../support/large-scene';
import { fromRoot } from '../support/places';
import { matrix, mesh, scene, sun } from '../support/scenes';
import { sharedBrowser, withPage } from '../web/user-page';
import { median, printRatio } from './compare';

const NODES = 10_000;
const FRAMES = 9;
const ROUNDS = Number(process.env.SCENEWRIGHT_ROUNDS ?? 3);

function props() {
  const placed = Array.from({ length: NODES }, (_, i) => {
    const pose = matrix([(i % 100) - 50, 0, Math.floor(i / 100) - 50], [0, 7 * i, 0], [0.5, 0.5, 0.5]);
    return mesh(`Prop ${i}`, undefined, { matrix: pose, material: i % 2 ? 'clay' : 'slate' });
  });
  return scene([sun(), ...placed]);
}

async function siteOf(file) {
  const project = folderWith({ 'scene.json': JSON.stringify(file) });
  const { format } = openFile(project.bytes('scene.json'));
  const { manifest, files } = await buildLevel(format, project.at('scene.json'), { dist: fromRoot('dist') });
  const built = Object.fromEntries([...files].map(([name, { bytes }]) => [name, bytes]));
  return folderWith({ ...built, 'level.json': manifest }, project.root).root;
}

/** Runs in the page. Reading a pixel waits for the device. */
function prepare(isOurs) {
  const gl = renderer.getContext();
  const draw = () => {
    renderer.render(scene, camera);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  };
  renderer.setSize(64, 48);
  renderer.shadowMap.enabled = true;
  camera.position.set(0, 220, 120);
  camera.lookAt(0, 0, 0);
  draw();
  let level;
  window.firstFrame = async () => {
    if (isOurs) level = await load('level.json');
    else scene.add(await new THREE.ObjectLoader().loadAsync('scene.json'));
    draw();
    return renderer.info.render.triangles;
  };
  window.drawFrames = (count) => {
    for (let i = 0; i < count; i++) {
      camera.position.applyAxisAngle(camera.up, 0.01);
      camera.lookAt(0, 0, 0);
      level?.update(1 / 60);
      draw();
    }
  };
}

async function measure(page, isOurs) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const clocks = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return [1000 * metrics.find(({ name }) => name === 'ThreadTime').value, performance.now()];
  };
  const timed = async (code, count = 1) => {
    const before = await clocks();
    const result = await page.evaluate(code);
    return { result, times: (await clocks()).map((time, i) => (time - before[i]) / count) };
  };
  await page.evaluate(prepare, isOurs);
  const first = await timed('firstFrame()');
  await page.evaluate('drawFrames(3)');
  return { first, frame: await timed(`drawFrames(${FRAMES})`, FRAMES) };
}

for (const [name, file] of Object.entries({ 'repeated props': props(), 'mixed nodes': largeScene(NODES) })) {
  const [site, runs] = [await siteOf(file), [[], []]];
  for (let round = 0; round < ROUNDS; round++)
    for (const [i, isOurs] of [true, false].entries())
      await withPage(site, async ({ page }) => runs[i].push(await measure(page, isOurs)));
  const [own, stock] = runs.map(([{ first }]) => first.result);
  assert.ok(own >= stock && own < 1.02 * stock, `The two draw ${own} and ${stock} triangles`);
  for (const [clock, how] of ["the page's thread", 'the wall, with software WebGL'].entries()) {
    const figures = (key) => runs.map((each) => median(each.map((run) => run[key].times[clock])));
    const [first, frame] = [figures('first'), figures('frame')];
    printRatio(`First frame of ${NODES} ${name}, built, by ${how}`, first[0], 'ObjectLoader on the JSON', first[1]);
    printRatio(`A frame of ${NODES} ${name}, by ${how}`, frame[0], 'stock three.js', frame[1]);
  }
}
await (await sharedBrowser()).close();
