import assert from 'node:assert/strict';
import fs from 'node:fs';
import { authorExample } from '../../scripts/example-scenes';
import { regenerated } from '../../scripts/example-scenes/regenerate';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { python } from '../support/scenes';
import { setField } from '../unit/content';
import { check, open, savedValue } from '../unit/documents';
import { localPlayer } from './play-in-process';
import { scripted } from './playing';
import { folderWith } from './shell';
import { setupOf } from './simulating';

const shipped = () => fs.readFileSync(fromRoot('media/examples/hover-arena.scene.json'));
const childOf = (node, name) => node.children.find((child) => child.name === name);
const placeOf = ({ matrix }) => matrix.slice(12, 15);
const spread = (values) => Math.max(...values) - Math.min(...values);

const WATCH = python`
  class Watch:
      def start(self, obj):
          self.drone, self.hull, self.beacon = body_of("Drone"), find("Hull"), find("Beacon")
          self.rings = find("Course").children

      def update(self, dt):
          if editor.time.steps % 6 == 0:
              at, nose = self.drone.position, V(0, 0, -1).apply_quaternion(self.drone.rotation)
              rings = [ring.material for ring in self.rings]
              print(json.dumps(dict(
                  x=at.x, y=at.y, z=at.z, pitch=nose.y, heading=math.atan2(-nose.x, -nose.z),
                  flash=self.hull.material.emissive_intensity, beacon=self.beacon.material.emissive.get_hex(),
                  amber=[each.emissive.r > 0.9 for each in rings], glow=[each.emissive_intensity for each in rings],
              )))
`;

/** @param keysFor Is asked ten times a second, with what was last seen and the time. */
async function fly(seconds, keysFor, edit = undefined) {
  const file = open(shipped());
  setField(file, 'Lidar', 'sensor.rate', 0.1);
  edit?.(file);
  const content = savedValue(file);
  content.object.children.push(scripted('Watch', WATCH));
  const { player, log } = localPlayer();
  await player.start(setupOf(content));
  const [seen, printed] = [[], []];
  for (let i = 0; i < 10 * seconds; i++) {
    await player.tick({ dt: 1 / 60, frames: 6, keys: i ? keysFor(seen.at(-1), i / 10) : [], wantsChanges: false });
    for (const { level, text } of log.splice(0)) {
      assert.ok(level !== 'error' && level !== 'warning', text);
      for (const line of text.trim().split('\n'))
        if (line.startsWith('{')) seen.push(JSON.parse(line));
        else printed.push(line);
    }
  }
  await player.stop();
  return { seen, last: seen.at(-1), printed: printed.join('\n') };
}

const keysOf = (letters) => [...letters].map((letter) => `Key${letter}`);

suite('the Hover Arena example', () => {
  test('it is what its authoring program writes, and has no Problems', async () => {
    const isSame = shipped().equals(await authorExample('hover-arena', fromRoot('.')));
    assert.ok(isSame, 'Run node scripts/make-examples.mjs');
    assert.deepEqual(await check(open(shipped())), []);
  });

  test('another seed moves the pillars, and not the course', async () => {
    const file = open(shipped());
    setField(file, 'Hover Arena', 'generator.seed', 8);
    const versions = [shipped(), await regenerated(file.document.bytes(), fromRoot('dist/runtime'))];
    const [before, after] = versions.map((bytes) => savedValue(open(bytes)).object);
    assert.deepEqual(childOf(after, 'Course'), childOf(before, 'Course'));
    assert.notDeepEqual(...[before, after].map((root) => placeOf(childOf(childOf(root, 'Generated'), 'Pillar 1'))));
  });

  longTest('hands off, the drone holds 2.2 m, and wobbles only because its gyro is noisy', async () => {
    const { seen, last } = await fly(20, () => []);
    assert.ok(seen.every(({ y }) => Math.abs(y - 2.2) < 0.02));
    assert.ok(Math.hypot(last.x, last.z - 22) < 0.7 && Math.abs(last.heading) < 0.1, JSON.stringify(last));
    const wobble = spread(seen.map(({ pitch }) => pitch));
    assert.ok(wobble > 0.02 && wobble < 0.12, String(wobble));
    const exact = await fly(
      3,
      () => [],
      (file) => setField(file, 'Drone', 'sensor.gyrodensity', 0),
    );
    assert.ok(spread(exact.seen.map(({ pitch }) => pitch)) < wobble / 10);
  });

  test('--keys W scores the first ring, with the lidar scanning', async () => {
    const { run } = folderWith({ 'arena.scene.json': shipped() });
    const { code, stdout, stderr } = await run(
      'play',
      'arena.scene.json',
      '--seconds=3.5',
      '--keys=W',
      '--record=runs',
    );
    assert.deepEqual([code, stderr], [0, '']);
    assert.match(stdout, /Ring 1: 1 of 5/);
    assert.match(stdout, /0 error\(s\), \d+ bodies, 2 sensor/);
  });

  longTest('the keys can take all five rings, which warms the beacon to gold and sets them pulsing', async () => {
    const rings = childOf(savedValue(open(shipped())).object, 'Course').children.map(placeOf);
    const toward = (error, less, more) => (Math.abs(error) < 0.25 ? '' : error < 0 ? less : more);
    let previous = { x: 0, y: 2.2 };
    const { seen, last, printed } = await fly(30, (now) => {
      const ring = rings.find(([, , z]) => now.z > z - 1);
      if (!ring) return [];
      // It coasts, so this steers by where it soon will be.
      const [x, y] = [now.x + 9 * (now.x - previous.x), now.y + 6 * (now.y - previous.y)];
      previous = now;
      const isLinedUp = Math.hypot(ring[0] - now.x, ring[1] - now.y) < 0.8;
      return keysOf(toward(ring[0] - x, 'Q', 'E') + toward(ring[1] - y, 'F', 'R') + (isLinedUp ? 'W' : ''));
    });
    assert.match(printed, /Ring 5: 5 of 5.*\nCourse complete/);
    assert.deepEqual([seen[0].amber, last.amber], [Array(5).fill(false), Array(5).fill(true)]);
    assert.deepEqual([new Set(seen.map(({ beacon }) => beacon)).size, last.beacon], [6, 0xffb52e]);
    for (const i of rings.keys()) assert.ok(spread(seen.slice(-15).map(({ glow }) => glow[i])) > 4);
  });

  longTest('it turns left with A, and the hull flashes at a crash and recovers', async () => {
    const { seen, last } = await fly(14, (_, time) => keysOf(time > 8 ? '' : time < 1.2 ? 'A' : 'W'));
    assert.ok(Math.abs(seen[30].heading - 1.54) < 0.15, String(seen[30].heading));
    assert.ok(seen[0].flash === 0 && seen.some(({ flash }) => flash > 2));
    assert.ok(last.x < -3 && Math.abs(last.y - 2.2) < 0.05 && last.flash === 0, JSON.stringify(last));
  });
});
