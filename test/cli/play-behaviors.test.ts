import assert from 'node:assert/strict';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { applyIntents } from '../../core/intents';
import { importModel } from '../../core/node/converter';
import { assetsBeside } from '../../core/node/disk-assets';
import { sceneCopies } from '../../core/packs/placing';
import { Output } from '../../core/play/output';
import { Runtime } from '../../core/play/runtime';
import { worldMatrixOf } from '../../core/play/stage';
import { body } from '../support/bodies';
import { STARTER, starterFile } from '../support/packs';
import { fromRoot } from '../support/places';
import { entity, floor, group, matrix, mesh, scene, world } from '../support/scenes';
import { assetsOf, instanceOf, open, prefab, prefabChild, savedValue } from '../unit/documents';
import { RUNTIME } from './play-in-process';
import { assertNear } from './playing';
import { setupOf } from './simulating';

const MODELS = ['door', 'lever', 'fan', 'bell', 'pressure-plate'];
const DOOR = { type: 'door', clip: 'open' };
const SPAWN = { kind: 'player_spawn' };
/** The walker's radius and skin, and half the leaf. */
const AT_THE_LEAF = 0.45;
const imported = {};

const glbOf = (model) => `assets/${model}/${model}.glb`;
const assets = assetsOf({
  ...Object.fromEntries(MODELS.map((model) => [glbOf(model), starterFile(glbOf(model))])),
  'assets/prefabs/porch.prefab.json': prefab('porch', [
    prefabChild('left', [-3, 0, 0], { modelRef: glbOf('door') }),
    prefabChild('right', [0, 0, 0], { modelRef: glbOf('door') }),
  ]),
});

/** Each gives a floor with a model called "It" on its origin. Without a `behavior`, the model's extras have the say. */
const ROOMS = {
  scene(model, { start, crate, scale = 1, ...userData } = {}) {
    const file = open(scene([floor()]));
    const pose = { position: [0, 0, 0], quaternion: [0, 0, 0, 1], scale: [scale, scale, scale] };
    const entries = { behavior: imported[model].object.userData.behavior, ...userData };
    const [content] = sceneCopies(file.format, imported[model], 'It', entries, [pose]);
    applyIntents(file, [{ kind: 'insert', content }]);
    const room = savedValue(file);
    if (start) room.object.children.push(group('Start', [], { matrix: matrix(start), userData: SPAWN }));
    if (crate) room.object.children.push(body('Crate', crate));
    return room;
  },
  world(model, { start, crate, scale = 1, behavior, ...userData } = {}) {
    const transform = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [scale, scale, scale] };
    if (behavior) userData.behavior = JSON.stringify(behavior);
    return world([
      entity('Floor', [0, -0.5, 0], { userData: { kind: 'collider_box', halfExtents: '6, 0.5, 6' } }),
      entity('It', undefined, { modelRef: glbOf(model), transform, userData }),
      ...(start ? [entity('Start', start, { userData: SPAWN })] : []),
      ...(crate ? [entity('Crate', crate, { userData: { physics: 'body=dynamic' } })] : []),
    ]);
  },
};

async function played(file, start = undefined) {
  const said = [];
  const output = new Output(({ text }) => said.push(text));
  const runtime = await Runtime.start({ ...setupOf(file), start }, { ...RUNTIME, assets, output, post() {} });
  const { stage } = runtime;
  const actorCalled = (name) => stage.actors.find(({ label }) => label === name);
  const partsCalled = (name) => {
    const parts = [];
    stage.actors[0].object.traverse((part) => (stage.actorOf(part)?.label ?? part.name) === name && parts.push(part));
    return parts;
  };
  return {
    said,
    /** @returns Where the walker's feet then are. */
    hold(key, seconds, rate = 60) {
      stage.keys = new Set(key ? [`Key${key}`] : []);
      for (let frame = 0; frame < Math.round(rate * seconds); frame++) runtime.frame(1 / rate);
      return stage.visit?.eye.with(1, stage.visit.eye[1] - 1.65);
    },
    click: (name = 'It', point = [0, 1, 0]) => stage.clicks.push({ node: actorCalled(name).node.handle, point }),
    degreesOf: (name, nth = 0) => (partsCalled(name)[nth].quaternion.angleTo(new Quaternion()) * 180) / Math.PI,
    placeOf: (name) => new Vector3().setFromMatrixPosition(worldMatrixOf(partsCalled(name)[0], new Matrix4())),
    heard: () => stage.sounds.splice(0).map(({ effect }) => effect),
  };
}

suite('Behaviors in Play', () => {
  suiteSetup(async () => {
    const options = { assets: assetsBeside(`${STARTER}/manifest.json`), dist: fromRoot('dist') };
    await Promise.all(
      MODELS.map(async (model) => (imported[model] = (await importModel(glbOf(model), options)).content)),
    );
  });

  for (const [kind, room] of Object.entries(ROOMS)) {
    test(`in a ${kind}, a shut door stops the walker, an open one lets it through, and the file is untouched`, async () => {
      const file = room('door', { start: [0, 0, 3] });
      const before = structuredClone(file);
      const { hold, click, degreesOf, heard, said } = await played(file);
      assertNear(hold('W', 1.5), [0, 0, AT_THE_LEAF], 0.05);
      assert.deepEqual([degreesOf('Leaf'), heard()], [0, []]);
      click();
      hold('', 1);
      assertNear(degreesOf('Leaf'), 100, 0.1);
      assert.ok(hold('W', 1)[2] < -3);
      click();
      hold('', 1);
      assertNear(hold('S', 1.5)[2], -AT_THE_LEAF, 0.05);
      assert.deepEqual([heard(), said, file], [['door', 'door'], [], before]);
    });

    test(`in a ${kind}, an open door's frame and leaf are solid, at any scale and with static Physics`, async () => {
      const { hold, click } = await played(
        room('door', { start: [1.3, 0, 3], scale: 2, behavior: DOOR, physics: 'body=static' }),
      );
      click();
      assertNear(hold('W', 1.5), [1.3, 0, 0.36 + 0.37], 0.05);
      hold('A', 0.3);
      assertNear(hold('W', 0.5)[2], -1.27, 0.1);
      assertNear(hold('A', 0.3)[0], -0.8, 0.15);
    });

    test(`in a ${kind}, a door without colliders is walked through`, async () => {
      const { hold } = await played(room('door', { start: [0, 0, 2], behavior: { ...DOOR, collider: false } }));
      assertNear(hold('W', 1), [0, 0, -2], 0.1);
    });

    test(`in a ${kind}, a door that swings into the walker pushes it aside, and does not trap it`, async () => {
      const { hold, click } = await played(room('door', { start: [0, 0, -0.6] }));
      click();
      const [x, y, z] = hold('', 1.5);
      assert.ok(Math.hypot(x, z + 0.6) > 0.2 && Math.abs(y) < 0.05, `${[x, y, z]}`);
      assert.ok(hold('W', 0.5)[2] < z - 1);
    });

    test(`in a ${kind}, proximity opens within 1.5 m and closes on leaving, and a click still works`, async () => {
      const { hold, click, degreesOf } = await played(
        room('door', { start: [0, 0, 1.8], behavior: { ...DOOR, trigger: 'proximity' } }),
      );
      const after = (key) => (hold(key, 0.05), hold('', 1), Math.round(degreesOf('Leaf')));
      assert.deepEqual([after(''), after('W'), after('S')], [0, 100, 0]);
      click();
      assert.equal(after(''), 100);
    });

    test(`in a ${kind}, a toggle goes back and forth, and turns round from where it is`, async () => {
      const { hold, click, degreesOf, heard } = await played(room('lever'));
      const after = (seconds) => (click(), hold('', seconds), degreesOf('Handle'));
      assertNear([after(1), after(1)], [60, 0], 0.1);
      const partWay = after(0.1);
      assert.ok(partWay > 1 && partWay < 30);
      hold('', 0.1);
      assertNear(after(0.1), partWay, 0.1);
      assert.deepEqual(heard(), Array(4).fill('lever'));
    });

    test(`in a ${kind}, a one-shot starts again at each trigger, and holds its last frame`, async () => {
      const { hold, click, degreesOf } = await played(room('lever', { behavior: { type: 'oneshot', clip: 'pull' } }));
      const after = (seconds) => (click(), hold('', seconds), degreesOf('Handle'));
      const early = after(0.1);
      assertNear([after(2), after(0.1)], [60, early], 0.1);
    });

    test(`in a ${kind}, a loop follows the clock at any frame rate, or else starts and stops`, async () => {
      const always = await played(room('fan'));
      always.click();
      always.hold('', 0.75, 20);
      assertNear(always.degreesOf('Rotor'), 90, 0.1);
      const { hold, click, degreesOf, heard } = await played(room('fan', { behavior: { type: 'loop', clip: 'spin' } }));
      const after = (seconds) => (hold('', seconds), degreesOf('Rotor'));
      assertNear([after(0.2), (click(), after(0.75)), (click(), after(0.1))], [0, 90, 0], 0.1);
      assert.deepEqual([always.heard(), heard()], [[], []]);
    });

    test(`in a ${kind}, a knock is a body that hits the part, the walker, or a click`, async () => {
      const behavior = { type: 'toggle', clip: 'press', trigger: 'knock' };
      const dropped = async (height) => {
        const { hold, heard, placeOf } = await played(room('pressure-plate', { behavior, crate: [0, height, 0] }));
        hold('', 2);
        return [heard().length, Math.round(1000 * placeOf('Plate').y)];
      };
      assert.deepEqual(
        [await dropped(0.62), await dropped(1.5)],
        [
          [0, 0],
          [1, -45],
        ],
      );
      const { hold, click, heard } = await played(
        room('door', { start: [0, 0, 2], behavior: { ...DOOR, trigger: 'knock' } }),
      );
      assert.ok(hold('W', 2)[2] < -2);
      assert.deepEqual(heard(), ['door']);
      click();
      hold('', 0.1);
      assert.deepEqual(heard(), ['door']);
    });

    test(`in a ${kind}, the starter pack's bell rings when it is walked into, and its plate sinks underfoot`, async () => {
      const bell = await played(room('bell', { start: [0, 0, 2] }));
      bell.hold('W', 0.5);
      assert.deepEqual(bell.heard(), ['bell']);
      const plate = await played(room('pressure-plate', { start: [0, 0, 3] }));
      plate.hold('W', 0.75);
      assertNear(plate.placeOf('Plate').y, -0.045);
      plate.hold('W', 1);
      assertNear(plate.placeOf('Plate').y, 0);
    });

    test(`in a ${kind}, a missing clip and a body that cannot open are reported`, async () => {
      const lost = await played(room('door', { start: [0, 0, 2], behavior: { ...DOOR, clip: 'gone' } }));
      lost.click();
      assert.ok(lost.hold('W', 1)[2] > 0);
      assert.match(lost.said.join('\n'), /^"It": It has no clip "gone"[^\n]*$/);
      const loose = await played(room('door', { behavior: DOOR, physics: 'body=dynamic' }));
      assert.match(loose.said.join('\n'), /"It": Its Physics body keeps one shape/);
    });
  }

  test('closeClip is shown while closing, over the time that opening takes', async () => {
    const file = ROOMS.scene('door');
    const close = file.animations.find(({ name }) => name === 'close');
    const track = { name: 'Leaf.position', type: 'vector', times: [0, 3], values: [-0.55, 1, 0, -0.55, 0, 0] };
    Object.assign(close, { duration: 3, tracks: [track] });
    const { hold, click, placeOf, degreesOf } = await played(file);
    const after = (seconds) => (hold('', seconds), [placeOf('Leaf').y, degreesOf('Leaf')]);
    assertNear(
      [(click(), after(1)), (click(), after(0.45)), after(0.5)],
      [
        [0, 100],
        [0.5, 0],
        [0, 0],
      ],
      0.02,
    );
  });

  test("a click on a door's part works the door, and in a prefab only the door that was clicked", async () => {
    const single = await played(ROOMS.scene('door'));
    single.click('Frame');
    single.hold('', 1);
    const pair = await played(world([entity('It', undefined, instanceOf('porch'))]));
    pair.click('It', [0, 1, 0.04]);
    pair.hold('', 1);
    assertNear([single.degreesOf('Leaf'), pair.degreesOf('Leaf', 0), pair.degreesOf('Leaf', 1)], [100, 0, 100], 0.1);
  });

  test("a world's linked door opens under static Physics, with only its extras to go by", async () => {
    const { hold, click } = await played(ROOMS.world('door', { start: [0, 0, 2], physics: 'body=static' }));
    assertNear(hold('W', 1)[2], AT_THE_LEAF, 0.05);
    click();
    assert.ok(hold('W', 2)[2] < -2);
  });

  test('a shut door stops a falling body, but does not push the body that carries it', async () => {
    const below = await played(ROOMS.scene('door', { crate: [0, 3.5, 0] }));
    const file = ROOMS.scene('door');
    const [ground, door] = file.object.children;
    const cart = group('Cart', [mesh('Load', [0, 0.5, 0]), door], { userData: { physics: 'body=dynamic' } });
    file.object.children = [ground, cart];
    const carried = await played(file);
    for (const { hold } of [below, carried]) hold('', 1);
    assertNear([below.placeOf('Crate').y, carried.placeOf('Cart').length()], [2.94, 0], 0.05);
  });

  test('a scene has a walker if it has a Player Start or a door, and else none', async () => {
    const start = { feet: [2, 1, 3], heading: 0 };
    assertNear((await played(ROOMS.scene('door'), start)).hold('', 0.1), [2, 0, 3], 0.05);
    assert.equal((await played(ROOMS.scene('fan'), start)).hold('', 0.1), undefined);
  });

  test("a scene's meshes stop the walker unless hidden or excused, and stop no body", async () => {
    const { hold, placeOf } = await played(
      scene([
        floor(),
        group('Start', [], { matrix: matrix([5, 0, 0], [0, 90, 0]), userData: SPAWN }),
        mesh('Hidden', [3, 0.5, 0], { visible: false }),
        group('Bushes', [mesh('Bush', [1, 0.5, 0])], { userData: { collider: 'none' } }),
        group('Walls', [mesh('Wall', [-2, 0.5, 0])]),
        mesh('Table', [0, 1.5, 4]),
        body('Crate', [0, 3, 4]),
      ]),
    );
    assertNear(hold('W', 2), [-1.13, 0, 0], 0.05);
    assertNear(placeOf('Crate').y, 0.5, 0.05);
  });
});
