import { Vector3 } from 'three';
import { startAt } from '../../features/walker/runtime/start';
import { assertNear } from './documents';

suite('a walker with no Player Start', () => {
  const feetFor = (normal, heading) => startAt(new Vector3(0, 1, 0), new Vector3(...normal), heading).feet;

  test('starts on the floor in view, or facing the door in view from any side, and clear of its wall', () => {
    assertNear(feetFor([0, 1, 0], 1), [0, 1.5, 0]);
    assertNear(feetFor([0, 0, 1], Math.PI / 4), [Math.SQRT2, 1.5, Math.SQRT2]);
    assertNear(feetFor([0, 0, 1], Math.PI / 2), [2, 1.5, 0.6]);
  });
});
