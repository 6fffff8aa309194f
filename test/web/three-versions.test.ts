// The other tests of this folder use the newest three.js of the range.
import assert from 'node:assert/strict';
import { fromRoot, readJson } from '../../scripts/project.mjs';
import { differingShare } from '../e2e/stock-loader';
import { body } from '../support/bodies';
import { longTest } from '../support/long';
import * as files from '../support/scenes';
import { floor, group, matrix, mesh, python, sun } from '../support/scenes';
import { flag, glbOf } from '../unit/model-files';
import { printed, printedByCommand } from './episodes';
import { pictureFrom, withPage } from './user-page';

const OLDEST = { three: 'three-oldest' };
const minorOf = (name) => Number(readJson(fromRoot('node_modules', name, 'package.json')).version.split('.')[1]);

/** Blue above orange. */
const SKY = Buffer.concat([
  Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n'),
  ...Array.from({ length: 32 }, (_, row) =>
    Buffer.from([2, 2, 0, 64, ...(row < 16 ? [40, 90, 250, 128] : [200, 90, 20, 128]).flatMap((byte) => [192, byte])]),
  ),
]);

/** The pictures of one level with the oldest three.js and with the newest. */
async function picturesAtBothEnds(given, url, eye, target) {
  const pictures = [];
  for (const options of [OLDEST, {}]) {
    const draw = async ({ page }) => {
      const both = await page.evaluate(
        async ([each, from, to]) => {
          const level = await load(each);
          camera.position.set(...from);
          camera.lookAt(...to);
          const plain = picture();
          level.render(scene, camera);
          return [plain, picture(null), logged];
        },
        [url, eye, target],
      );
      assert.deepEqual(both.pop(), []);
      pictures.push(both.map(pictureFrom));
    };
    await withPage(given, draw, options);
  }
  return pictures;
}

suite('the oldest three.js', () => {
  test('the peer range is from the oldest that is tested to the newest', () => {
    const range = `>=0.${minorOf('three-oldest')}.0 <0.${minorOf('three') + 1}.0`;
    assert.equal(readJson(fromRoot('package.json')).peerDependencies.three, range);
  });

  test("a level looks like that version's ObjectLoader's, in fewer draw calls, and is of its classes", () => {
    const shadows = { castShadow: true, receiveShadow: true };
    const crates = Array.from({ length: 30 }, (_, i) =>
      mesh(`Crate ${i}`, [(i % 6) * 1.6 - 4, 0.5, Math.floor(i / 6) * 1.6 - 3], shadows),
    );
    const file = files.scene([{ ...sun(), castShadow: true }, { ...floor(), ...shadows }, ...crates]);
    const check = async ({ page }) => {
      const { pictures, calls, facts } = await page.evaluate(async () => {
        const [level, stock] = [await load(), await new THREE.ObjectLoader().loadAsync('scene.json')];
        const drawn = [scene, stock].map((shown) => [picture(shown), renderer.info.render.calls]);
        await level.play();
        const { point } = level.raycast({ x: 0, y: 5, z: 0 }, { x: 0, y: -1, z: 0 });
        const facts = [THREE.REVISION, level.find('Floor') instanceof THREE.Mesh, point instanceof THREE.Vector3];
        return { pictures: drawn.map(([each]) => each), calls: drawn.map(([, each]) => each), facts };
      });
      assert.deepEqual(facts, [String(minorOf('three-oldest')), true, true]);
      assert.ok(calls[0] < calls[1] / 3, `${calls} draw calls`);
      assert.ok(differingShare(...pictures.map(pictureFrom), 8) < 0.0005);
    };
    return withPage({ 'scene.json': file }, check, OLDEST);
  });

  longTest('a linked GLB under a linked HDR, with and without effects, looks as with the newest', async () => {
    const model = group('Flag', [], {
      threeppAsset: { path: 'flag.glb' },
      matrix: matrix([-2, 0, 0], [0, 0, 0], [2, 2, 2]),
    });
    const file = files.scene([model, mesh('Ball', [-3, 0, 1], { geometry: 'ball' }), mesh('Crate', [2, 0, 0])], {
      textures: [{ uuid: 'sky', image: 'sky', mapping: 303 }],
      images: [{ uuid: 'sky', url: 'sky.hdr' }],
    });
    Object.assign(file.object, { background: 'sky', environment: 'sky' });
    file.object.userData.render = 'tonemap=agx;bloom=1;bloomthreshold=0.1';
    const given = { 'scene.json': file, 'flag.glb': await glbOf(flag().gltf), 'sky.hdr': SKY };
    const [[plain, bloom], newest] = await picturesAtBothEnds(given, 'scene.json', [0, 1, 9], [0, 1, 0]);
    const [red, , blue] = plain.data;
    assert.ok(blue > red + 20, 'the top of the sky is blue');
    assert.ok(differingShare(plain, bloom, 8) > 0.2, 'bloom shows');
    assert.ok(differingShare(plain, newest[0], 16) < 0.01, `${differingShare(plain, newest[0], 16)}`);
    assert.ok(differingShare(bloom, newest[1], 24) < 0.01, `${differingShare(bloom, newest[1], 24)}`);
  });

  longTest('a world with terrain, water and prefabs looks as with the newest', async () => {
    const [folder, url] = [fromRoot('media/examples/lantern-isle'), 'assets/worlds/lantern_isle.world.json'];
    const [[oldest], [newest]] = await picturesAtBothEnds(folder, url, [30, 30, 45], [0, 0, 0]);
    assert.ok(new Set(new Uint32Array(Uint8Array.from(oldest.data).buffer)).size > 1000, 'it is not blank');
    // three.js's own lighting has become a little darker.
    assert.ok(differingShare(oldest, newest, 32) < 0.01, `${differingShare(oldest, newest, 32)}`);
  });

  test("an episode prints the command line's bytes, though that version's shapes and math differ", () => {
    const scriptSource = python`
      class Reporter:
          def start(self, obj):
              self.obj = obj

          def update(self, dt):
              print(self.obj.position.x, self.obj.position.y, self.obj.quaternion.w)
    `;
    const pills = Array.from({ length: 6 }, (_, i) =>
      body(`Pill ${i}`, undefined, 'body=dynamic;shape=convex', {
        geometry: 'pill',
        matrix: matrix([0.05 * i, 1 + 1.6 * i, 0], [17 * i, 3 * i, 9]),
      }),
    );
    pills.at(-1).userData.scriptSource = scriptSource;
    const check = async ({ page, project }) => {
      const both = [printed(page, 'scene.json', 150), printedByCommand(project.at('scene.json'), 150)];
      const [ours, expected] = await Promise.all(both);
      assert.equal(expected.split('\n').length, 151);
      assert.equal(ours, expected);
    };
    return withPage({ 'scene.json': files.scene([floor(), ...pills]) }, check, OLDEST);
  });
});
