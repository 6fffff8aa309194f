import assert from 'node:assert/strict';
import { Box3, BoxGeometry, ConeGeometry, SphereGeometry, TorusGeometry, Vector3 } from 'three';
import { soupOf } from '../../core/runtime/physics/parts';
import { follow, Lattice } from '../../features/soft-body/model/lattice';
import { isClosed, refined, volumeOf, welded } from '../../features/soft-body/model/surface';
import { body, sceneWith } from '../support/bodies';
import { assertNear, check, open } from './documents';

const SOLIDS = [
  new BoxGeometry(3, 1, 0.1),
  new SphereGeometry(),
  new ConeGeometry(),
  new TorusGeometry(1, 0.3).toNonIndexed(),
];

suite('the filling of a soft body', () => {
  test('a mesh with seams is closed, and stays so with the same volume when its edges are split', () => {
    for (const geometry of SOLIDS) {
      const soup = soupOf(geometry);
      const points = [...soup.points];
      const split = welded({ points, indices: refined(points, soup.indices, 0.4).indices });
      assert.ok(isClosed(welded(soup)) && isClosed(split), geometry.type);
      assertNear([volumeOf(split)], [volumeOf(soup)]);
    }
  });

  test('its tetrahedra fill the cells without overlap, and give back every vertex at rest', () => {
    for (const geometry of SOLIDS) {
      const soup = soupOf(geometry);
      const lattice = new Lattice(soup, new Box3().setFromArray(soup.points), 6);
      const volumes = Array.from({ length: lattice.tetrahedra.length / 4 }, (_, i) => {
        const [a, b, c, d] = lattice.tetrahedra
          .slice(4 * i, 4 * i + 4)
          .map((at) => new Vector3().fromArray(lattice.points, 3 * at));
        return b.sub(a).cross(c.sub(a)).dot(d.sub(a)) / 6;
      });
      const sum = (numbers) => numbers.reduce((total, each) => total + each);
      assert.ok(Math.min(...volumes) > 0 && lattice.volume > volumeOf(soup) - 1e-6);
      assertNear([sum(volumes), sum(lattice.shares)], [lattice.volume, 1]);
      assertNear(follow(lattice.bind(soup.points), Float32Array.from(lattice.points)), soup.points, 1e-5);
    }
  });

  test('an open mesh is a Problem, and a closed one is not', async () => {
    const stored = (geometry) => ({ type: 'BufferGeometry', data: geometry.toNonIndexed().toJSON().data });
    const dome = new SphereGeometry(1, 8, 4, 0, 2 * Math.PI, 0, 1);
    const counts = [
      [stored(dome), 1],
      [dome.toJSON(), 1],
      [{ type: 'PlaneGeometry' }, 1],
      [stored(SOLIDS[1]), 0],
      [SOLIDS[2].toJSON(), 0],
    ];
    for (const [entry, count] of counts) {
      const file = open(
        sceneWith([body('Jelly', undefined, 'body=soft', { geometry: 'own' })], [{ ...entry, uuid: 'own' }]),
      );
      const messages = (await check(file)).map(({ message }) => message);
      assert.deepEqual(
        messages.map((text) => /Jelly.*has an opening/.test(text)),
        Array(count).fill(true),
        messages.join(),
      );
    }
  });
});
