// Many of the starter pack's models in one run, each in a lane of its own, because starting PhysX is slow.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { presentFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { exportGlb, importModel } from '../../core/node/converter';
import { assetsBeside } from '../../core/node/disk-assets';
import { expandFile } from '../../core/prefabs/expand';
import { Output } from '../../core/runtime/context/output';
import { worldMatrixOf } from '../../core/runtime/context/play-context';
import { Runtime } from '../../core/runtime/runtime';
import { sceneCopies } from '../../features/packs/model/placing';
import { cuesOf } from '../../features/sound/runtime';
import { WALKER } from '../../features/walker/runtime';
import { body, wideFloor } from '../support/bodies';
import { STARTER, starterFile } from '../support/packs';
import { fromRoot } from '../support/places';
import { entity, scene, world } from '../support/scenes';
import { assetsOf, instanceOf, open, prefab, prefabChild, savedValue } from '../unit/documents';
import { RUNTIME } from './play-in-process';
import { setupOf } from './simulating';

const MODELS = ['door', 'lever', 'fan', 'bell', 'pressure-plate'];
const LANE_WIDTH = 8;
const imported = {};

const glbOf = (model) => `assets/${model}/${model}.glb`;
const assets = assetsOf({
  ...Object.fromEntries(MODELS.map((model) => [glbOf(model), starterFile(glbOf(model))])),
  'assets/prefabs/porch.prefab.json': prefab('porch', [
    prefabChild('left', [-3, 0, 0], { modelRef: glbOf('door') }),
    prefabChild('right', [0, 0, 0], { modelRef: glbOf('door') }),
  ]),
  'assets/prefabs/lobby.prefab.json': prefab('lobby', [entity('Way In', [0, 0, 0], { modelRef: glbOf('door') })]),
});

async function contentOf(model) {
  const options = { assets: assetsBeside(`${STARTER}/manifest.json`), dist: fromRoot('dist') };
  return (await (imported[model] ??= importModel(glbOf(model), options))).content;
}

/** A lane has a `model`, and may have a `scale`, a `crate` at some height, and userData. Without a `behavior` the extras count. */
export const HALLS = {
  async scene(lanes) {
    const [file, crates] = [open(scene([wideFloor()])), []];
    for (const [i, [name, { model, crate, scale = 1, ...userData }]] of Object.entries(lanes).entries()) {
      const pose = { position: [LANE_WIDTH * i, 0, 0], quaternion: [0, 0, 0, 1], scale: [scale, scale, scale] };
      const source = await contentOf(model);
      const [content] = sceneCopies(file.format, source, name, { ...source.object.userData, ...userData }, [pose]);
      applyIntents(file, [{ kind: 'insert', content }]);
      if (crate) crates.push(body(`${name} crate`, [LANE_WIDTH * i, crate, 0]));
    }
    const hall = savedValue(file);
    hall.object.children.push(...crates);
    return hall;
  },
  async world(lanes) {
    const entities = Object.entries(lanes).flatMap(([name, { model, crate, scale = 1, behavior, ...userData }], i) => {
      const transform = { position: [LANE_WIDTH * i, 0, 0], rotation: [0, 0, 0], scale: [scale, scale, scale] };
      if (behavior) userData.behavior = JSON.stringify(behavior);
      const source = ['porch', 'lobby'].includes(model) ? instanceOf(model) : { modelRef: glbOf(model) };
      const falling = entity(`${name} crate`, [LANE_WIDTH * i, crate, 0], { userData: { physics: 'body=dynamic' } });
      return [entity(name, undefined, { ...source, transform, userData }), ...(crate ? [falling] : [])];
    });
    const userData = { kind: 'collider_box', halfExtents: '200, 0.5, 200' };
    return world([entity('Floor', [0, -0.5, 0], { userData }), ...entities]);
  },
  'world that is exported': async (lanes) => (await exportedAsScene(await HALLS.world(lanes))).file,
};

export async function exportedAsScene(stored) {
  const file = await expandFile(stored, assets);
  const source = { file, handles: presentFile(file).tree.handles(), asScene: true };
  const { bytes, warnings } = await exportGlb(source, { assets, dist: fromRoot('dist') });
  return { file: JSON.parse(Buffer.from(bytes).toString()), warnings };
}

/** @returns A function that goes to a node, and works with places that are relative to it. */
export async function played(file, start = undefined) {
  const log = [];
  const services = { ...RUNTIME, assets, output: new Output(({ text }) => log.push(text)), post() {} };
  const runtime = await Runtime.start({ ...setupOf(await expandFile(file, assets)), start }, services);
  const walker = runtime.play.resources.get(WALKER);
  const { play } = runtime;

  function objectsCalled(name, root) {
    const found = [];
    root.traverse((object) => (play.actorOf(object)?.label ?? object.name) === name && found.push(object));
    return found;
  }

  return function visit(name, feet = undefined) {
    const { node, object } = play.actors.find(({ label }) => label === name);
    const origin = new Vector3(...play.graph.format.transformOf(node).position);
    const partCalled = (part, nth = 0) => objectsCalled(part, object)[nth] ?? objectsCalled(part, object.parent)[nth];
    const isOwn = (cue) => cue.node === node.handle;
    if (feet) walker.land(new Vector3(...feet).add(origin));
    return {
      said: log.filter((text) => text.includes(`"${name}"`)).join('\n'),
      clock: play.clock,
      /** @returns Where the walker's feet then are. */
      hold(key, seconds, rate = 60) {
        play.keys = new Set(key ? [`Key${key}`] : []);
        for (let frame = 0; frame < Math.round(rate * seconds); frame++) runtime.frame(1 / rate);
        return walker?.feet.clone().sub(origin).toArray();
      },
      click(part = name) {
        const point = new Vector3(0, 1, 0).add(origin).toArray();
        runtime.takeInput({ clicks: [{ node: play.graph.nodeOf(partCalled(part)).handle, point }] });
      },
      degreesOf: (part, nth) => (partCalled(part, nth).quaternion.angleTo(new Quaternion()) * 180) / Math.PI,
      placeOf: (part) =>
        new Vector3().setFromMatrixPosition(worldMatrixOf(partCalled(part), new Matrix4())).sub(origin),
      heard: () =>
        cuesOf(play)
          .filter(isOwn)
          .map(({ effect }) => effect),
    };
  };
}
