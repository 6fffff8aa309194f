import { Ray, Vector3 } from 'three';
import { footingAt } from '../../webview/landscape/footing';
import { Drawing } from '../../webview/view/drawing';
import { firstHit } from '../../webview/view/picking';
import { entity, world } from '../support/scenes';
import { assertNear, assetsOf, open } from './documents';

const slab = (name, position, halfExtents) => entity(name, position, { userData: { halfExtents } });

/** The heights for a pointer above each [x, z], on a grid of 1 m. */
async function snappedHeights(value, ...places) {
  const drawing = new Drawing(open(value).format, { assets: assetsOf(), warn() {} }, () => {});
  await drawing.graph.settled();
  const view = { cast: (ray, skips) => firstHit(drawing, ray, skips) };
  return places.map(([x, z]) => {
    const hit = view.cast(new Ray(new Vector3(x, 9, z), new Vector3(0, -1, 0)));
    return footingAt(view, hit, new Vector3(Math.round(x), hit.point.y, Math.round(z)), 1);
  });
}

suite('a snapped point', () => {
  const room = world([
    slab('Ground', [0, -0.5, 0], '9, 0.5, 9'),
    slab('Tile', [0, 0.03, 0], '2, 0.03, 2'),
    slab('Low wall', [5, 0.4, 0], '0.15, 0.4, 2'),
    slab('Shelf', [-5.4, 3, 0], '0.2, 0.1, 2'),
  ]);

  test("is as high on a floor's edge from either side, and on top within it", async () =>
    assertNear(await snappedHeights(room, [1, 1.9], [1, 2.1], [1, 1.2]), [0, 0, 0.06]));

  test('neither climbs a wall beside the pointer nor falls far', async () =>
    assertNear(await snappedHeights(room, [5.3, 0], [-5.4, 0]), [0, 3.1]));

  test('follows a slope up and down', async () => {
    const terrain = { width: 2, depth: 2, cellSize: 8, origin: [0, 0, 0], heights: [0, 4, 0, 4] };
    assertNear(await snappedHeights(world([], { terrain }), [3.6, 2], [4.4, 2]), [2, 2], 0.02);
  });
});
