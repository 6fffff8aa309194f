// A scene without bodies starts PhysX only when a script reaches for it.
import assert from 'node:assert/strict';
import { Engine } from '../../core/runtime/physics/engine';
import { longTest } from '../support/long';
import { python, scene } from '../support/scenes';
import { localPlayer } from './play-in-process';
import { assertNear, play, scripted } from './playing';
import { assertExit } from './shell';
import { setupOf } from './simulating';

/** It never spells the function's name, and first calls it in the middle of Play. */
const DROPPER = python`
  class Dropper:
      def fixed_update(self, dt):
          if editor.time.steps == 10:
              ball = threepp.Mesh(threepp.SphereGeometry(0.5))
              editor.scene().add(ball)
              self.body = getattr(editor, "dlrow"[::-1])().add(ball)
              self.body.set_linear_damping(0)
          if editor.time.steps == 40:
              report("speed", self.body.linear_velocity.y, editor.time.sim_dt)
`;
const TALKER = python`
  class Talker:
      def start(self, obj):
          print("Hello, world", editor.raycast(V(), V(0, 1, 0)))
`;

/** Plays in this process, and holds each start of PhysX up for so many milliseconds. */
async function watchStarts(source, settings = {}, delay = 0) {
  const { create } = Engine;
  let starts = 0;
  Engine.create = (...args) => {
    starts++;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    return create(...args);
  };
  try {
    const { player, log } = localPlayer();
    await player.start({ ...setupOf(scene([scripted('Script', source)])), ...settings });
    await player.stop();
    return { starts, said: log.map(({ text }) => text.trim()) };
  } finally {
    Engine.create = create;
  }
}

suite('physics in a scene without bodies', () => {
  test('a script gets it however and whenever it asks, and a body falls from that very step', async () => {
    const result = await play([scripted('Dropper', DROPPER)], ['--frames=50']);
    assertExit(result, 0);
    const [speed, dt] = result.reports.speed;
    assertNear([speed], [-9.81 * 30 * dt], 1e-3);
  });

  test('a script that only says "world", or casts a ray at nothing, does not start it', async () => {
    assert.deepEqual(await watchStarts(TALKER), { starts: 0, said: ['Hello, world None'] });
  });

  longTest("starting it does not count against the script's time limit", async () => {
    const source = python`
      class Starter:
          def start(self, obj):
              for _ in range(2):
                  for _ in range(20_000):
                      pass
                  editor.world()
              print("done")
    `;
    assert.deepEqual(await watchStarts(source, { scriptTimeout: 1 }, 1500), { starts: 1, said: ['done'] });
  });
});
