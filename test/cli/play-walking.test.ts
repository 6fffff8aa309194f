import assert from 'node:assert/strict';
import { Ray, Vector3 } from 'three';
import { presentFile } from '../../core/model/formats/open';
import { readTerrain } from '../../core/model/world-format/terrain';
import { castOnTerrain } from '../../core/model/world-format/terrain-ray';
import { Engine, loadPhysX } from '../../core/runtime/physics/engine';
import { raycast } from '../../core/runtime/physics/raycast';
import { Solids } from '../../core/runtime/physics/solids';
import { heightfieldOf } from '../../features/walker/runtime/heightfield';
import { entity, python, world } from '../support/scenes';
import { hills, terrain } from '../unit/landscapes';
import { localPlayer, RUNTIME } from './play-in-process';
import { assertNear, play, withHelpers } from './playing';

const EYE_HEIGHT = 1.65;
const spawn = (position = [0, 0, 0], rest = {}) =>
  entity('Start', position, { userData: { kind: 'player_spawn' }, ...rest });
const box = (name, position, halfExtents, userData = {}) =>
  entity(name, position, { userData: { halfExtents, ...userData } });
const floor = () => box('Floor', [0, -0.5, 0], '20, 0.5, 20', { kind: 'collider_box' });
const ground = (heightAt) => ({ ...terrain(41, 41, (x, z) => heightAt(x - 20, z - 20)), origin: [-20, 0, -20] });

/** @returns A function that holds keys for some seconds, and gives where the feet then are. */
async function visit(file, start = undefined) {
  const { player } = localPlayer();
  await player.start({ file, handles: presentFile(file).tree.handles(), scriptTimeout: 5, start });
  return async function hold(keys, seconds = 0, gaze = undefined) {
    const codes = keys.split(' ').map((key) => (key.length === 1 ? `Key${key}` : key));
    const frames = Math.max(1, Math.round(60 * seconds));
    hold.last = (await player.tick({ dt: 1 / 60, frames, keys: codes, wantsChanges: true, gaze })).changes;
    const { eye } = hold.last.visit;
    return eye.with(1, eye[1] - EYE_HEIGHT);
  };
}

suite('walking through a world', () => {
  test("the heightfield has the terrain's own triangles", async () => {
    const engine = Engine.create(await loadPhysX(RUNTIME));
    const land = readTerrain({ ...terrain(9, 6, (x, z) => 100 + hills(3 * x, 3 * z)), cellSize: 1.5 });
    const [solids, rigid] = [new Solids(engine), engine.physics.createRigidStatic(engine.pose())];
    solids.attach(rigid, heightfieldOf(engine, land), solids.material(0.5, 0));
    engine.scene.addActor(rigid);
    for (let i = 1; i < 60; i++) {
      const ray = new Ray(new Vector3((i * 1.37) % 12, 200, (i * 0.83) % 7.5), new Vector3(0, -1, 0));
      assertNear(raycast(engine, ray.origin, ray.direction, 500).point.y, castOnTerrain(land, ray).point.y, 1e-3);
    }
  });

  test('it starts on the ground at the spawn point, faces its way, and walks, runs and jumps', async () => {
    const transform = { position: [2, -3, 1], rotation: [0, Math.PI / 2, 0], scale: [1, 1, 1] };
    const hold = await visit(world([spawn(undefined, { transform })], { terrain: ground(() => 1) }));
    assertNear(await hold(''), [2, 1, 1], 0.05);
    assertNear(await hold('W', 1), [-2, 1, 1], 0.1);
    assertNear(await hold('W ShiftLeft', 1, { turn: -Math.PI / 2, pitch: 1 }), [-2, 1, -7], 0.2);
    await hold('Space');
    assertNear((await hold('', 0.5))[1], 2.25, 0.1);
    const landed = await hold('', 1);
    assertNear(landed[1], 1, 0.05);
    assertNear(await hold('W', 1, { turn: 0, pitch: 0, isWatching: true }), landed);
  });

  test('it goes up a hill and down on its feet, and not up a cliff', async () => {
    const hold = await visit(world([spawn()], { terrain: ground((_, z) => (z < -8 ? -3 * z - 20 : -z / 2)) }));
    const [, height, z] = await hold('W', 5);
    assert.ok(z < -7 && z > -8.5 && height < 5, `${height} m up at ${z}`);
    const down = await hold('S', 1);
    assertNear(down[1], -down[2] / 2, 0.1);
  });

  test('walls stop it, a step does not, and markers and entities without a collider are air', async () => {
    const hold = await visit(
      world([
        ...[spawn(), floor(), box('Pickup', [0, 1, -2], '1, 1, 1', { kind: 'weapon_pickup' })],
        ...[box('Bush', [0, 1, -4], '1, 1, 1', { collider: 'none' }), box('Step', [0, 0, -8], '2, 0.3, 2')],
        box('Door', [0, 2, -9.5], '2, 2, 0.5', { script: 'door.lua' }),
      ]),
    );
    assertNear(await hold('W', 4), [0, 0.3, -8.63], 0.05);
  });

  test("a model collides as its triangles, so the walker passes through the example's gate and not its post", async () => {
    const gate = { modelRef: 'media/examples/lantern-isle/assets/models/prop_gate.glb' };
    const reached = async (x) =>
      (await (await visit(world([spawn([x, 0, 0]), floor(), entity('Gate', [0, 0, -3], gate)])))('W', 2))[2];
    assertNear([await reached(0), await reached(1.4)], [-8, -2.5], 0.15);
  });

  test('G flies, where the ground is solid too, and a long fall leads back to the start', async () => {
    const hold = await visit(world([spawn(), floor()]));
    await hold('G');
    assertNear(await hold('E', 1), [0, 10, 0], 0.2);
    assertNear((await hold('Q', 2))[1], 0, 0.05);
    await hold('W', 3);
    await hold('G');
    assert.ok((await hold('', 2))[1] < -15);
    assertNear(await hold('', 4), [0, 0, 0], 0.05);
  });

  test('without a spawn point it starts where the editor says, and flies if there is no ground', async () => {
    const start = { feet: [3, 4, 5], heading: 0 };
    assertNear(await (await visit(world([floor()]), start))(''), [3, 0, 5], 0.05);
    const hold = await visit(world([]), start);
    assertNear(await hold('', 1), [3, 4, 5]);
    assert.ok(hold.last.visit.isFlying);
  });

  test('it pushes a loose crate along', async () => {
    const hold = await visit(
      world([spawn(), floor(), entity('Crate', [0, 0.5, -2], { userData: { physics: 'mass=20' } })]),
    );
    assert.ok((await hold('W', 2))[2] < -4);
  });

  test('scripts meet it as the spawn point, carry it, and open its way; bodies rest on terrain and entities', async () => {
    const ferry = python`
      class Ferry:
          def start(self, obj):
              self.obj = obj

          def update(self, dt):
              self.obj.position.x += dt
    `;
    const bell = python`
      class Bell:
          def on_trigger_enter(self, other):
              report("rung", other.name)
              find("Door").position.y = 50
              find("Bars").remove_from_parent()

          def stop(self):
              report("places", [find(name).position for name in ("Start", "Ball", "Crate")])
    `;
    const entities = [
      ...[spawn([0, 1, 0]), box('Ferry', [0, 0.5, 0], '9, 0.5, 15', { scriptSource: withHelpers(ferry) })],
      box('Bell', [0, 2, -3], '9, 0.5, 0.5', { physics: 'body=static;trigger=1', scriptSource: withHelpers(bell) }),
      ...[
        box('Door', [0, 2, -5], '9, 1, 0.1'),
        box('Bars', [0, 2, -6], '9, 1, 0.1'),
        box('Table', [-15, 1, 0], '1, 1, 1'),
      ],
      ...[
        ['Ball', 18],
        ['Crate', -15],
      ].map(([name, x]) => entity(name, [x, 3, 0], { userData: { physics: 'body=dynamic' } })),
    ];
    const { reports, stderr } = await play(world(entities, { terrain: ground(() => 0) }), ['--seconds=2', '--keys=W']);
    assert.equal(reports.rung, 'Start', stderr);
    assertNear(
      reports.places,
      [
        [2, 1, -8],
        [18, 0.5, 0],
        [-15, 2.5, 0],
      ],
      0.15,
    );
  });
});
