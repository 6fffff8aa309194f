// What levels of detail cost the page's own thread.
import { PerspectiveCamera, SphereGeometry } from 'three';
import { jobFor, levelFrom } from '../../features/lod/model/generated';
import { simplify } from '../../features/lod/model/simplify';
import { levelsOf } from '../../features/lod/view/levels';
import { RenderScene } from '../../viewer/render-scene';
import { largeScene } from '../support/large-scene';
import { mesh, scene } from '../support/scenes';
import { assetsOf, open } from '../unit/documents';
import { compare, compareTimes, printRatio } from './compare';

const FRAMES = 100;
const services = { simplify, isAutomatic: () => true };
const camera = new PerspectiveCamera(50);
const drawingOf = ({ format }, levels) => new RenderScene(format, { assets: assetsOf(), warn() {}, levels }, () => {});

function fly(renderScene, frames) {
  const [levels, { instancer }] = [levelsOf(renderScene), renderScene];
  for (let frame = 0; frame < frames; frame++) {
    camera.position.x += 0.1;
    levels?.follow(camera);
    instancer.flush();
  }
}

const small = open(JSON.stringify(largeScene(100_000)));
const showing = (levels) => () => {
  globalThis.gc();
  const start = performance.now();
  fly(drawingOf(small, levels), FRAMES);
  return performance.now() - start;
};
compareTimes(
  `100,000 small meshes, built and readied for ${FRAMES} frames`,
  showing(services),
  'without levels',
  showing(),
);

const globes = Array.from({ length: 10_000 }, (_, i) =>
  mesh(`Globe ${i}`, [3 * (i % 100), 0, 3 * Math.floor(i / 100)]),
);
const geometries = [{ uuid: 'cube', type: 'SphereGeometry', widthSegments: 64, heightSegments: 32 }];
const large = drawingOf(open(scene(globes, { geometries })), services);
camera.position.set(50, 2, 150);
fly(large, 1);
await levelsOf(large).cache.settled();
compare(
  `10,000 meshes with levels, readied for ${FRAMES} frames of a flight`,
  () => fly(large, FRAMES),
  'as many walks of the scene',
  () => {
    for (let frame = 0; frame < FRAMES; frame++) large.graph.scene.updateMatrixWorld(true);
  },
);

const million = new SphereGeometry(1, 1000, 501);
const times = [performance.now()];
const job = structuredClone(jobFor(million, 0.25));
times.push(performance.now());
const simplified = await simplify(job);
times.push(performance.now());
levelFrom(million, simplified);
const onThePage = times[1] - times[0] + performance.now() - times[2];
printRatio("A level of a million triangles, on the page's thread", onThePage, "the worker's", times[2] - times[1]);
