import assert from 'node:assert/strict';
import fs from 'node:fs';
import { authorExample } from '../../scripts/example-scenes';
import { fromRoot } from '../support/places';
import { python } from '../support/scenes';
import { setField } from '../unit/content';
import { check, open, savedValue } from '../unit/documents';
import { localPlayer } from './play-in-process';
import { scripted } from './playing';
import { setupOf } from './simulating';

const shipped = () => fs.readFileSync(fromRoot('media/examples/timber-yard.scene.json'));

const WATCH = python`
  class Watch:
      def start(self, obj):
          self.halves = [editor.rigid_body_from_object(half) for half in find("Logs").children]
          self.blade = body_of("Saw Blade")
          self.widest, self.spins = 0, []

      def update(self, dt):
          if editor.time.steps % 4 == 0 and editor.time.sim_time > 1:
              self.widest = max(self.widest, *(abs(half.position.z) for half in self.halves))
              self.spins.append(self.blade.angular_velocity.length())

      def stop(self):
          stacked = sum(half.position.x > 3.5 and half.position.y > 0.3 for half in self.halves)
          lit = editor.script_from_object(find("Lamps")).lit
          print(json.dumps(dict(widest=self.widest, slowest=min(self.spins), spin=self.spins[-1], stacked=stacked, lit=lit)))
`;

async function playYard(seconds, keys = [], edit = undefined) {
  const file = open(shipped());
  edit?.(file);
  const content = savedValue(file);
  content.object.children.push(scripted('Watch', WATCH));
  const { player, log } = localPlayer();
  await player.start(setupOf(content));
  /** The numbers of debug lines that frames have shown. */
  const drawn = new Set();
  for (let i = 0; i < 20 * seconds; i++)
    drawn.add((await player.tick({ dt: 1 / 60, frames: 3, keys, wantsChanges: true })).changes.lines.length / 12);
  await player.stop();
  assert.deepEqual(
    log.filter(({ level }) => level === 'error' || level === 'warning'),
    [],
  );
  const lines = log.flatMap(({ level, text }) => (level === 'stdout' ? text.trim().split('\n') : []));
  return { drawn, seen: JSON.parse(lines.pop()), printed: lines.join('\n') };
}

suite('the Timber Yard example', () => {
  test('it is what its authoring program writes, and has no Problems', async () => {
    const isSame = shipped().equals(await authorExample('timber-yard', fromRoot('.')));
    assert.ok(isSame, 'Run node scripts/make-examples.mjs');
    assert.deepEqual(await check(open(shipped())), []);
  });

  test('it saws, counts and stacks eight logs, one at a time', async () => {
    const { printed, seen, drawn } = await playYard(45);
    assert.match(printed, /Done: 8 logs sawn and 8 counted/);
    const times = [...printed.matchAll(/arrived at ([\d.]+)/g)].map(([, time]) => Number(time));
    assert.ok(
      times.slice(1).every((time, i) => time - times[i] > 2),
      printed,
    );
    assert.deepEqual([seen.stacked, seen.lit], [16, 8]);
    assert.ok(seen.widest < 0.7 && seen.slowest < 0.8 * seen.spin && seen.spin > 13, JSON.stringify(seen));
    assert.ok(drawn.has(0) && drawn.has(1) && drawn.has(12), "The flap's line and the bay's box come and go");
  });

  test('SPACE pours the whole rack out', async () => {
    const { printed, seen } = await playYard(9, ['Space']);
    assert.equal(printed.match(/arrived/g).length, 8);
    assert.ok(seen.widest < 0.8);
  });

  test('a hinge that snaps ends the shift', async () => {
    const { printed } = await playYard(9, [], (file) => setField(file, 'Flap Hinge', 'joint.breakforce', 60));
    assert.match(printed, /Failed: the flap's hinge snapped/);
  });
});
