import fs from 'node:fs';
import v8 from 'node:v8';
import vm from 'node:vm';
import { Engine, loadPhysX } from '../../core/runtime/physics/engine';
import { localPlayer } from '../cli/play-in-process';
import { setupOf } from '../cli/simulating';
import { body } from '../support/bodies';
import { fromRoot } from '../support/places';
import { matrix, scene } from '../support/scenes';

const STEPS = 240;
const CYCLES = 200;
const TICK = { dt: 1 / 60, frames: 1, keys: [], wantsChanges: true };

/** Jittered columns of ten. */
function placesOf(count) {
  const side = Math.ceil(Math.sqrt(count / 10));
  return Array.from({ length: count }, (_, i) => {
    const column = Math.floor(i / 10);
    const [x, z] = [2 * (column % side) - side, 2 * Math.floor(column / side) - side];
    return [x + 0.3 * Math.sin(i * 12.9898), 1 + 1.3 * (i % 10), z + 0.3 * Math.sin(i * 78.233)];
  });
}

function sceneOf(places) {
  const ground = body('Floor', undefined, 'body=static', { matrix: matrix([0, -0.5, 0], [0, 0, 0], [400, 1, 400]) });
  return scene([ground, ...places.map((place, i) => body(`Box ${i}`, place, 'body=dynamic'))]);
}

/** The same bodies, with nothing of Play's round them. */
async function bareScene(places) {
  const engine = Engine.create(
    await loadPhysX({ runtimeFile: async (name) => fs.readFileSync(fromRoot('dist/runtime', name)) }),
  );
  const { px, physics } = engine;
  const material = physics.createMaterial(0.5, 0.5, 0.2);
  const add = (rigid, ...half) => {
    const shape = px.PxRigidActorExt.prototype.createExclusiveShape(rigid, new px.PxBoxGeometry(...half), material);
    shape.setSimulationFilterData(engine.defaultFilter);
    engine.scene.addActor(rigid);
    return rigid;
  };
  add(physics.createRigidStatic(engine.pose({ x: 0, y: -0.5, z: 0 })), 200, 0.5, 200);
  for (const [x, y, z] of places)
    engine.setMass(add(physics.createRigidDynamic(engine.pose({ x, y, z })), 0.5, 0.5, 0.5), 1);
  return engine.scene;
}

async function cpuTimeOf(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Frame by frame in turn, so that both meet the same pile and the same machine. */
async function timeFalling(count) {
  const places = placesOf(count);
  const [bare, { player }] = [await bareScene(places), localPlayer()];
  await player.start(setupOf(sceneOf(places)));
  let [own, base] = [0, 0];
  for (let step = 0; step < STEPS; step++) {
    own += await cpuTimeOf(async () => structuredClone(await player.tick(TICK)));
    base += await cpuTimeOf(() => (bare.simulate(1 / 60), bare.fetchResults(true)));
  }
  await player.stop();
  return [own / STEPS, base / STEPS];
}

// The first round also pays for compiling.
await timeFalling(1000);
for (const count of [1000, 5000]) {
  const [own, base] = await timeFalling(count);
  const times = `${own.toFixed(1)} ms, ${base.toFixed(1)} ms`;
  console.log(`Play a frame of ${count} falling boxes: ${(own / base).toFixed(2)} × a bare PhysX step (${times})`);
}

/** While it falls and lands, so that it is awake. */
async function timeSoftBody(resolution) {
  const [bare, { player }] = [await bareScene(placesOf(1000)), localPlayer()];
  const file = sceneOf([]);
  file.object.children.push(body('Jelly', [0, 1, 0], `body=soft;young=1e4;voxel=${resolution}`));
  await player.start(setupOf(file));
  for (let step = 0; step < 60; step++) void (bare.simulate(1 / 60), bare.fetchResults(true));
  let [own, base] = [0, 0];
  for (let step = 0; step < 50; step++) {
    own += await cpuTimeOf(async () => structuredClone(await player.tick(TICK)));
    base += await cpuTimeOf(() => (bare.simulate(1 / 60), bare.fetchResults(true)));
  }
  await player.stop();
  return [own / 50, base / 50];
}

await timeSoftBody(6);
for (const resolution of [3, 4, 6]) {
  const [own, base] = await timeSoftBody(resolution);
  const times = `${own.toFixed(1)} ms, ${base.toFixed(1)} ms`;
  console.log(
    `Play a soft cube of resolution ${resolution}: ${(own / base).toFixed(2)} × a bare step of 1000 boxes (${times})`,
  );
}

v8.setFlagsFromString('--expose-gc');
const collect = vm.runInNewContext('gc');
const held = [];
for (let cycle = 1; cycle <= CYCLES; cycle++) {
  const { player } = localPlayer();
  await player.start(setupOf(sceneOf(placesOf(100))));
  await player.tick({ ...TICK, frames: 10 });
  await player.stop();
  if (cycle % 50) continue;
  collect();
  await new Promise((resolve) => setImmediate(resolve));
  collect();
  const { heapUsed, external } = process.memoryUsage();
  held.push(((heapUsed + external) / 2 ** 20).toFixed(1));
}
console.log(`Memory after each 50 of ${CYCLES} Play and Stop cycles: ${held.join(', ')} MB`);
