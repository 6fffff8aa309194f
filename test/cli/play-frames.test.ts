// What a frame tells the view, and what it tells the console.
import assert from 'node:assert/strict';
import { python, scene } from '../support/scenes';
import { localPlayer } from './play-in-process';
import { assertNear, scripted } from './playing';
import { setupOf } from './simulating';

const BY_FRAME = python`
  class ByFrame:
      def start(self, obj):
          self.obj, self.frame = obj, 0
      def update(self, dt):
          self.frame += 1
          if self.frame == 1:
              editor.draw_ray(V(1, 0, 0), V(0, 2, 0), 2, 0xff0000)
              editor.draw_point(V()); editor.draw_box(V(), V(1, 1, 1)); editor.draw_sphere(V()); editor.draw_axes(self.obj)
              self.obj.rotation.y = 1
          elif self.frame == 2:
              self.obj.rotation.y = self.obj.rotation.y + 0 * self.obj.quaternion.w
              editor.is_key_down("W")
          else:
              a = V()
              for i in range(100_010):
                  editor.draw_line(a, a)
              for i in range(50):
                  print(i)
`;

suite('play: a frame', () => {
  const frames = [];
  let warnings;
  suiteSetup(async () => {
    const { player, log } = localPlayer();
    await player.start({ file: scene([scripted('Pen', BY_FRAME)]), handles: [], scriptTimeout: 60, linesKept: 20 });
    for (let i = 0; i < 4; i++)
      frames.push((await player.tick({ dt: 1 / 60, frames: 1, keys: [], wantsChanges: true })).changes);
    await player.stop();
    warnings = log.filter(({ level }) => level !== 'stdout').map(({ text }) => text);
  });

  test('debug lines last one frame, and there are at most 100,000', () => {
    assertNear([...frames[0].lines.slice(0, 12)], [1, 0, 0, 1, 0, 0, 1, 4, 0, 1, 0, 0]);
    const segments = frames.map(({ lines }) => lines.length / 12);
    assert.deepEqual(segments, [1 + 3 + 12 + 72 + 3, 0, 100_000, 100_000]);
  });

  test('only a node that has changed is sent', () => {
    assert.deepEqual([frames[0].moved.length, frames[1].moved.length], [1, 0]);
  });

  test("the keys are the scripts' from the first time that one asks", () => {
    assert.equal(frames.map(({ readsKeys }) => readsKeys).join(), 'false,true,true,true');
  });

  test('a flood of lines, drawn or printed, gives one warning each', () => {
    assert.equal(warnings.length, 2, warnings.join('\n'));
    assert.match(warnings[0], /drew more than 100,000 lines/);
    assert.match(warnings[1], /More than 20 lines were printed at once, the last by the script on "Pen"/);
  });
});

suite('play: real time', () => {
  test('a slow frame takes no more steps than the editor allows, and the rest are not owed later', async () => {
    const { player } = localPlayer();
    await player.start(setupOf(scene([])));
    const tick = { frames: 1, maxSteps: 4, keys: [], wantsChanges: false };
    await player.tick({ ...tick, dt: 1 });
    assert.equal((await player.tick({ ...tick, dt: 1 / 60 })).stats.simTime, 5 / 60);
    await player.stop();
  });
});
