import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Box3, Vector3 } from 'three';
import { readBehavior } from '../../features/behavior/model/behavior';
import { frameSlabs } from '../../features/behavior/model/frame';
import { approached, AT_REST, poseAt, rehearsedPose, triggered } from '../../features/behavior/model/state';
import { effectOf, EFFECTS, samplesOf } from '../../features/sound/model/effects';

const timing = (type, rest = {}) => ({ type, autoplay: false, length: 2, ...rest });
const box = (...numbers) => new Box3().setFromArray(numbers);
const cornersOf = (boxes) => boxes.map(({ min, max }) => [...min, ...max].join(' ')).sort();

/** The clip's time at each moment, after triggers at those times. */
function timesOf(kind, triggers, moments) {
  const stateAt = (now) =>
    triggers.filter((at) => at <= now).reduce((state, at) => triggered(kind, state, at), AT_REST);
  return moments.map((now) => poseAt(kind, stateAt(now), now).time);
}

suite('Behaviors', () => {
  test('nothing moves before a trigger, but a loop with autoplay, which ignores triggers', () => {
    for (const type of ['door', 'toggle', 'oneshot', 'loop'])
      assert.deepEqual(timesOf(timing(type), [], [0, 5]), [0, 0]);
    assert.deepEqual(timesOf(timing('loop', { autoplay: true }), [1], [0.5, 5]), [0.5, 1]);
  });

  test('a door turns round from where it is, a one-shot starts again, and a loop goes back to rest', () => {
    assert.deepEqual(timesOf(timing('door'), [1, 2.5, 3], [2, 2.5, 3, 9]), [1, 1.5, 1, 2]);
    assert.deepEqual(timesOf(timing('oneshot'), [1, 5], [2, 4, 5.5]), [1, 2, 0.5]);
    assert.deepEqual(timesOf(timing('loop'), [1, 5], [2, 3.5, 6]), [1, 0.5, 0]);
  });

  test("the closing clip is shown at the opening clip's share, and gives way to the rest pose", () => {
    const door = timing('door', { closeLength: 8 });
    const closing = triggered(door, triggered(door, AT_REST, 0), 5);
    assert.deepEqual(poseAt(door, closing, 5.5), { isClosing: true, time: 2 });
    assert.deepEqual(poseAt(door, closing, 7), { isClosing: false, time: 0 });
  });

  test('a clip of no length gives a pose of 0', () => {
    for (const type of ['door', 'oneshot', 'loop'])
      assert.deepEqual(timesOf(timing(type, { length: 0, closeLength: 1 }), [1, 2], [1, 1.5, 3]), [0, 0, 0]);
  });

  test('coming near leaves an open door open, and leaving does not set off a one-shot', () => {
    const opened = triggered(timing('door'), AT_REST, 0);
    assert.equal(approached(timing('door'), opened, 3, true), opened);
    assert.equal(approached(timing('door'), opened, 3, false).isOn, false);
    assert.equal(approached(timing('oneshot'), opened, 3, false), opened);
    assert.equal(approached(timing('oneshot'), opened, 3, true).at, 3);
  });

  test('a preview goes there and back, and ends', () => {
    const times = (type) => [1, 2.25, 3.5, 5].map((now) => rehearsedPose(timing(type), now)?.time);
    assert.deepEqual(times('door'), [1, 2, 1, undefined]);
    assert.deepEqual(times('loop'), [1, 0.25, undefined, undefined]);
  });

  test('the opening goes right through a frame of up to 0.6 m, and slabs under 1 cm are dropped', () => {
    const leaf = box(-0.5, 0.005, -0.02, 0.5, 2, 0.02);
    assert.deepEqual(cornersOf(frameSlabs([box(-1, 0, -0.3, 1, 3, 0.3)], [leaf])), [
      '-0.5 2 -0.3 0.5 3 0.3',
      '-1 0 -0.3 -0.5 3 0.3',
      '0.5 0 -0.3 1 3 0.3',
    ]);
    const deep = frameSlabs([box(-1, 0, -0.4, 1, 3, 0.4)], [leaf]);
    assert.ok(deep.some((slab) => slab.containsPoint(new Vector3(0, 1, 0.2))));
  });

  test('there are at most 50 slabs, each inside the frame and outside every moving part', () => {
    const number = fc.integer({ min: 0, max: 20 }).map((tenths) => tenths / 10);
    const boxes = (maxLength) =>
      fc.array(
        fc.array(number, { minLength: 6, maxLength: 6 }).map((six) => box(...six)),
        { maxLength },
      );
    const law = fc.property(boxes(40), boxes(4), (fixed, moving) => {
      const slabs = frameSlabs(fixed, moving);
      assert.ok(slabs.length <= 50);
      for (const slab of slabs) {
        assert.ok(fixed.some((whole) => whole.containsBox(slab)));
        assert.ok(!moving.some((part) => part.intersectsBox(slab.clone().expandByScalar(-1e-3))));
      }
    });
    fc.assert(law, { seed: 10, numRuns: 50 });
  });

  test("each sound can be heard, and an unknown name gives the type's own", () => {
    for (const effect of Object.keys(EFFECTS)) {
      const samples = samplesOf(effect, 5000);
      assert.ok(samples.every((sample) => Math.abs(sample) < 1) && samples.some((sample) => Math.abs(sample) > 0.5));
    }
    const heard = (type, sound) => effectOf(readBehavior({ type, clip: 'a', sound }));
    assert.deepEqual(
      [
        heard('door', 'gate'),
        heard('door', 'constructor'),
        heard('oneshot'),
        heard('door', 'none'),
        heard('loop', 'hum'),
      ],
      ['gate', 'door', 'lever', undefined, undefined],
    );
  });
});
