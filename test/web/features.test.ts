// What the features' `web` entries add to a level on a user's page.
import assert from 'node:assert/strict';
import { gltfJsonOf } from '../../core/model/world-format/model-bounds';
import { packOfList, readItems } from '../../features/packs/model/lists';
import { lodGroupOf } from '../../features/packs/model/lod';
import { assertExit } from '../cli/shell';
import { clip, tone } from '../support/media';
import { starterFile, starterManifest } from '../support/packs';
import { entity, floor, group, matrix, mesh, python, scene as sceneOf, sun, world } from '../support/scenes';
import { becomes, eventually } from '../support/until';
import { SIZE, withPage } from './user-page';

const EYE_HEIGHT = 1.65;
const assertNear = (got, wanted, tolerance = 0.05) =>
  assert.ok(
    [got].flat().every((value, i) => Math.abs(value - [wanted].flat()[i]) < tolerance),
    `${got}, not ${wanted}`,
  );

const start = (userData = {}) =>
  group('Start', [], { matrix: matrix([0, 0, 4]), userData: { kind: 'player_spawn', ...userData } });

/** A leaf at the origin, which rises 2 m in a second when it is clicked. */
function withDoor(children = []) {
  const userData = { behavior: { type: 'door', clip: 'open' } };
  const door = group('Door', [mesh('Leaf', [0, 1, 0])], { animations: ['open'], userData });
  return sceneOf([sun(), floor(), door, ...children], {
    animations: [clip('open', 'Leaf.position', [0, 1, 0], [0, 3, 0])],
  });
}

/** Keeps the page's live workers, and its audio contexts. */
const watchResources = (page) =>
  page.evaluate(async () => {
    Object.assign(window, { workers: new Set(), contexts: [] });
    window.Worker = class extends Worker {
      constructor(...args) {
        workers.add(super(...args));
      }
      terminate() {
        workers.delete(this);
        super.terminate();
      }
    };
    window.AudioContext = class extends AudioContext {
      constructor() {
        contexts.push(super());
      }
    };
  });

async function listenersOf(page) {
  const session = await page.context().newCDPSession(page);
  const types = [];
  for (const expression of ['window', 'document', 'renderer.domElement']) {
    const { result } = await session.send('Runtime.evaluate', { expression });
    const { listeners } = await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
    types.push(listeners.map(({ type }) => type).sort());
  }
  return types;
}

const centerOf = async (page) => {
  const { x, y } = await page.evaluate(() => renderer.domElement.getBoundingClientRect().toJSON());
  return [x + SIZE.width / 2, y + SIZE.height / 2];
};

suite('The walker on a page', () => {
  test('it moves a camera that has a parent, in a level that was moved, and Stop gives the camera back', () =>
    withPage({ 'scene.json': sceneOf([sun(), floor(), start()]) }, async ({ page }) => {
      const pose = () =>
        page.evaluate(() => [
          ...camera.getWorldPosition(new THREE.Vector3()).toArray(),
          ...camera.getWorldDirection(new THREE.Vector3()).toArray(),
        ]);
      await page.evaluate(async () => {
        window.level = await load();
        level.root.position.set(100, 10, 0);
        level.root.rotation.y = Math.PI / 2;
        const rig = new THREE.Group().add(camera);
        rig.position.set(1, 2, 3);
        rig.rotation.set(0.3, 1, 0);
        scene.add(rig);
      });
      const before = await pose();
      await page.evaluate(() => level.play({ camera }).then(() => level.step(30)));
      assertNear(await pose(), [104, 10 + EYE_HEIGHT, 0, -1, 0, 0]);
      await page.keyboard.down('w');
      await page.evaluate(() => level.step(60));
      await page.keyboard.up('w');
      assertNear(await pose(), [100, 10 + EYE_HEIGHT, 0, -1, 0, 0], 0.1);

      const [x, y] = await centerOf(page);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + 100, y, { steps: 2 });
      await page.mouse.up();
      // A drag to the right turns to the right, by 0.004 radians a pixel.
      assertNear((await pose()).slice(3), [-Math.cos(0.4), 0, -Math.sin(0.4)], 1e-3);
      await page.evaluate(() => level.stop());
      assert.deepEqual(await pose(), before);
    }));

  test('without a Player Start, it starts on what the camera looks at', () =>
    withPage({ 'scene.json': withDoor() }, async ({ page }) => {
      const eye = await page.evaluate(async () => {
        const level = await load();
        level.root.position.x = 50;
        camera.position.set(53, 6, 9);
        camera.lookAt(53, 0, 4);
        await level.play({ camera });
        level.step(30);
        return camera.position.toArray();
      });
      assertNear(eye, [53, EYE_HEIGHT, 4]);
    }));

  test("without a camera the keys leave it alone, and the episode is the command line's", () => {
    const scriptSource = python`
      class Reporter:
          def start(self, obj):
              self.obj = obj

          def update(self, dt):
              print(self.obj.position.x, self.obj.position.y, self.obj.position.z)
    `;
    return withPage({ 'scene.json': withDoor([start({ scriptSource })]) }, async ({ page, project }) => {
      const [ours, { stdout }] = await Promise.all([
        page.evaluate(async () => {
          const level = await load();
          level.keys.add('KeyW');
          await level.play();
          level.step(30);
          return logged.map(({ text }) => text).join('');
        }),
        project.run('play', 'scene.json', '--seconds', '0.5'),
      ]);
      assert.equal(ours.trim().split('\n').length, 30);
      assert.ok(stdout.startsWith(ours), `${ours}, not ${stdout}`);
    });
  });
});

suite('Clicks and sound on a page', () => {
  test('a click opens the door of the level that it lands on, and a drag does not', () =>
    withPage({ 'scene.json': withDoor() }, async ({ page }) => {
      await watchResources(page);
      const before = await listenersOf(page);
      await page.evaluate(async () => {
        window.levels = [await load(), await load()];
        levels[0].root.position.set(30, 0, 0);
        camera.position.set(30, 1, 6);
        camera.lookAt(30, 1, 0);
        for (const level of levels) await level.play();
        picture();
      });
      const heights = () => page.evaluate(() => levels.map((level) => (level.step(90), level.find('Leaf').position.y)));
      const [x, y] = await centerOf(page);
      await page.mouse.move(x - 8, y);
      await page.mouse.down();
      await page.mouse.move(x, y);
      await page.mouse.up();
      assert.deepEqual(await heights(), [1, 1]);
      await page.mouse.click(x, y);
      assertNear(await heights(), [3, 1], 1e-3);
      // The door has a sound effect.
      await becomes(() => page.evaluate(() => contexts.map(({ state }) => state)), ['running']);
      await page.evaluate(() => levels.forEach((level) => level.dispose()));
      await becomes(() => page.evaluate(() => contexts.map(({ state }) => state)), ['closed']);
      assert.deepEqual(await listenersOf(page), before);
    }));

  test('a sound comes from its side of the camera, pauses with the level, and ends with it', () => {
    const bell = group('Bell', [], { matrix: matrix([2, 0, 0]), userData: { sound: 'loop=1', soundFile: 'bell.wav' } });
    return withPage({ 'scene.json': sceneOf([bell]), 'bell.wav': tone() }, async ({ page }) => {
      await watchResources(page);
      await page.evaluate(async () => {
        const { connect } = AudioNode.prototype;
        AudioNode.prototype.connect = function (target, ...rest) {
          if (target instanceof AudioDestinationNode) {
            const ears = connect.call(this, new ChannelSplitterNode(this.context));
            window.meters = [0, 1].map((ear) => connect.call(ears, new AnalyserNode(this.context), ear));
          }
          return connect.call(this, target, ...rest);
        };
        window.level = await load();
        level.root.position.y = 500;
        window.rig = new THREE.Group().add(camera);
        rig.position.y = 500;
        camera.position.set(0, 0, 0);
        camera.rotation.set(0, 0, 0);
        picture(scene.add(rig));
        await level.play();
        level.step();
      });
      const loudEar = () =>
        page.evaluate(() => {
          level.step();
          const [left, right] = (window.meters ?? []).map((meter) => {
            const samples = new Float32Array(meter.fftSize);
            meter.getFloatTimeDomainData(samples);
            return Math.max(...samples);
          });
          return Math.max(left, right) > 0.1 && (left > 10 * right ? 'left' : right > 10 * left && 'right');
        });
      const states = () => page.evaluate(() => contexts.map(({ state }) => state));
      await page.mouse.click(...(await centerOf(page)));
      await becomes(loudEar, 'right');
      await page.evaluate(() => (rig.rotation.y = Math.PI));
      await becomes(loudEar, 'left');
      await page.evaluate(() => level.pause());
      await becomes(states, ['suspended']);
      await page.evaluate(() => level.play());
      await becomes(states, ['running']);
      await page.evaluate(() => level.stop());
      await becomes(states, ['closed']);
    });
  });
});

suite('Levels of detail on a page', () => {
  /** A sphere of 80 by 50 segments has this many. */
  const TRIANGLES = 2 * 80 * 49;
  function withDense(children) {
    const file = sceneOf(children);
    file.geometries.push({ uuid: 'dense', type: 'SphereGeometry', radius: 1, widthSegments: 80, heightSegments: 50 });
    return file;
  }
  const dense = (userData) => mesh('Ball', [0, 0, 0], { geometry: 'dense', userData });
  const drawnAfter = (page, change = () => {}) =>
    page.evaluate(`(${change})(); renderer.render(scene, camera); renderer.info.render.triangles`);
  const open = (page, url) =>
    page.evaluate(async (url) => {
      window.level = await load(url);
      window.ball = level.find('Ball');
      window.rig = new THREE.Group().add(camera);
      scene.add(rig);
      camera.position.set(0, 0, 5);
      camera.lookAt(0, 0, 0);
    }, url);

  test('a dense mesh is simplified while it is far, whatever the user moves, and its worker ends with the level', () =>
    withPage({ 'scene.json': withDense([dense()]) }, async ({ page }) => {
      await watchResources(page);
      await open(page);
      const thinsTo = (share, change) =>
        eventually(async () => assertNear((await drawnAfter(page, change)) / TRIANGLES, share, 0.02));
      assert.equal(await drawnAfter(page), TRIANGLES);
      await thinsTo(0.1, () => (rig.position.z = 100));
      await thinsTo(0.5, () => (ball.position.z = 93));
      assert.equal(await drawnAfter(page, () => (level.root.position.z = 8)), TRIANGLES);
      await thinsTo(0.1, () => (level.root.position.z = -100));
      assert.equal(await page.evaluate(() => ball.geometry.index.count / 3), TRIANGLES);

      assert.equal(await drawnAfter(page, () => (ball.geometry = new THREE.BoxGeometry())), 12);
      await thinsTo(
        0.1,
        () => ball.geometry.type === 'BoxGeometry' && (ball.geometry = new THREE.SphereGeometry(1, 80, 50)),
      );
      assert.equal(await drawnAfter(page, () => ball.geometry.setDrawRange(0, 300)), 100);
      assert.deepEqual(await page.evaluate(() => [workers.size, (level.dispose(), workers.size), logged]), [1, 0, []]);
    }));

  test('a group draws another node for its level, culls, and lets go of a mesh that the user takes', () => {
    const levels = [{ source: 'self' }, { source: 'object', ref: 'id-Box', screenSize: 0.02 }];
    const file = withDense([dense({ lod: { levels, cull: true } }), mesh('Box', [0, 9, 0], { visible: false })]);
    return withPage({ 'scene.json': file }, async ({ page }) => {
      await open(page);
      assert.equal(await drawnAfter(page), TRIANGLES);
      assert.equal(await drawnAfter(page, () => (rig.position.z = 30)), 12);
      assert.equal(await drawnAfter(page, () => ball.layers.set(3)), 0);
      assert.equal(await drawnAfter(page, () => camera.layers.set(3)), 12);
      assert.equal(await drawnAfter(page, () => (rig.position.z = 300)), 0);
      assert.equal(await drawnAfter(page, () => (rig.position.z = 30)), 12);
      assert.equal(await drawnAfter(page, () => ball.removeFromParent()), 0);
      assert.equal(await drawnAfter(page, () => scene.add(ball)), TRIANGLES);
    });
  });

  test("a built level draws its pack's own file for a level, and an unbuilt one a generated level", () => {
    const pack = packOfList(starterManifest(), 'manifest.json', '');
    const trianglesIn = (file) => {
      const { meshes, accessors } = gltfJsonOf(starterFile(file));
      return meshes
        .flatMap(({ primitives }) => primitives)
        .reduce((sum, { indices }) => sum + accessors[indices].count / 3, 0);
    };
    const item = readItems(starterManifest(), pack).find(({ file, lods }) => lods.length && trianglesIn(file) > 300);
    const lod = JSON.stringify({ ...lodGroupOf(pack.id, item.lods), mode: 'forced', forced: 1 });
    const file = world([entity('Ball', [0, 0, 0], { modelRef: 'model.glb', userData: { lod } })]);
    file.environment.shadowsEnabled = false;
    return withPage({ 'a.world.json': file, 'model.glb': starterFile(item.file) }, async ({ page, project }) => {
      assertExit(await project.run('build', 'a.world.json', '-o', 'site'), 0);
      await open(page, `site/${/data-level="(.*?)"/.exec(project.text('site/index.html'))[1]}`);
      await becomes(() => drawnAfter(page), trianglesIn(item.lods[0].file));
      await page.evaluate(() => level.dispose());
      await open(page, 'a.world.json');
      await eventually(async () => assert.ok((await drawnAfter(page)) < trianglesIn(item.file)));
      assert.deepEqual(await page.evaluate(() => logged), []);
    });
  });

  test('a level with no sound, clip or dense mesh starts no worker and opens no audio device', () =>
    withPage({ 'scene.json': sceneOf([sun(), mesh('Crate')]) }, async ({ page, server }) => {
      await watchResources(page);
      const counts = await page.evaluate(async () => {
        const level = await load();
        await level.play();
        level.step();
        picture();
        return [workers.size, contexts.length];
      });
      assert.deepEqual(counts, [0, 0]);
      assert.deepEqual(
        server.requests.filter((name) => /speakers|clicks|walker|detail|worker/.test(name)),
        [],
      );
    }));
});
