import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { body } from '../support/bodies';
import { longTest } from '../support/long';
import { fromRoot, sample } from '../support/places';
import * as files from '../support/scenes';
import { floor, matrix, mesh, python, sun } from '../support/scenes';
import { printed, printedByCommand } from './episodes';
import { withPage } from './user-page';

const G = 9.81;
const assertNear = (got, wanted, tolerance = 1e-3) =>
  assert.ok(
    [got].flat().every((value, i) => Math.abs(value - [wanted].flat()[i]) < tolerance),
    `${got}, not ${wanted}`,
  );

const REPORTER = python`
  import random
  from threepp import editor

  class Reporter:
      def start(self, obj):
          self.obj = obj

      def update(self, dt):
          print(dt, self.obj.position.x, self.obj.position.y, self.obj.quaternion.w, random.random(), editor.is_key_down("W"))
`;

function pile() {
  const boxes = Array.from({ length: 12 }, (_, i) =>
    body(`Box ${i}`, undefined, undefined, { matrix: matrix([0.13 * i, 1 + 1.2 * i, 0], [7 * i, 3 * i, 0]) }),
  );
  boxes.at(-1).userData.scriptSource = REPORTER;
  return files.scene([sun(), floor(), ...boxes]);
}

suite('a level that plays', () => {
  test("two levels at once, one moved and one in real time, each print the command line's bytes", () =>
    withPage({ 'scene.json': pile() }, async ({ page, project }) => {
      const expected = await printedByCommand(project.at('scene.json'), 150);
      const outputs = await page.evaluate(async () => {
        const outputs = ['', ''];
        const levels = await Promise.all(
          outputs.map((_, i) => load('scene.json', { onLog: ({ text }) => (outputs[i] += text) })),
        );
        levels[1].root.position.x = 20;
        await Promise.all(levels.map((level) => level.play()));
        for (let frame = 0; frame < 150; frame++) {
          levels[0].step();
          levels[1].update(1 / 60);
          // Reading a pose must not count as changing it.
          for (const level of levels) level.find(`Box ${frame % 12}`).rotation.toArray();
          if (frame % 50 === 0) picture();
        }
        return outputs;
      });
      assert.equal(expected.split('\n').length, 151);
      assert.deepEqual(outputs, [expected, expected]);
    }));

  longTest("the conformance scenes print the command line's bytes", async function () {
    const folder = sample(this, 'conformance');
    await withPage(folder, async ({ page }) => {
      const names = fs.readdirSync(folder).filter((name) => name.endsWith('.expected'));
      assert.ok(names.length >= 10);
      for (const name of names) {
        const frames = Number(/^FRAMES (\d+)/.exec(fs.readFileSync(path.join(folder, name), 'utf8'))[1]);
        const file = name.replace('.expected', '.scene.json');
        const both = [printed(page, file, frames), printedByCommand(path.join(folder, file), frames)];
        const [ours, expected] = await Promise.all(both);
        assert.match(expected, /CHECK/);
        assert.equal(ours, expected, file);
      }
    });
  });

  test('bodies, rays and events obey mechanics in the space of a moved root, and Python is not fetched', () => {
    const zone = body('Zone', [0, 2, 0], 'body=static;trigger=1');
    const ball = body('Ball', [0, 5, 0], 'body=dynamic;mass=2;restitution=0', { geometry: 'ball' });
    return withPage({ 'scene.json': files.scene([floor(), zone, ball]) }, async ({ page, server }) => {
      const seen = await page.evaluate(async () => {
        const level = await load();
        level.root.position.x = 10;
        level.root.rotation.y = Math.PI / 2;
        await level.play();
        const seen = { events: [] };
        for (const type of ['triggerenter', 'triggerexit', 'collisionenter'])
          level.on(type, (event) => {
            seen.events.push(
              [type, ...[event.trigger ?? event.object, event.other].map(({ name }) => name).sort()].join(),
            );
            if (event.trigger) seen.trigger = event.trigger.name;
            else seen.point = event.point.toArray();
          });
        const [ball, down] = [level.body('Ball'), new THREE.Vector3(0, -1, 0)];
        level.step(30);
        seen.falling = [level.time, ball.getVelocity().y, ball.mass, ball.getPosition().y - ball.object.position.y];
        level.step(90);
        const from = new THREE.Vector3(10, 9, 0);
        seen.hits = [{}, { triggers: true }, { ignore: [ball.object] }, { maxDistance: 3 }]
          .map((options) => level.raycast(from, down, options))
          .map((hit) => hit && `${hit.object.name} ${hit.distance.toFixed(2)} ${hit.point.x.toFixed(2)}`);

        ball.object.position.y = 100;
        ball.setVelocity({ x: 0, y: 0, z: 0 });
        ball.applyImpulse({ x: 6, y: 0, z: 0 });
        const off = level.on('step', () => ball.applyForce({ x: 0, y: 2 * 9.81, z: 0 }));
        for (let i = 0; i < 144; i++) level.update(1 / 144);
        off();
        seen.hovering = ball.getPosition().toArray();
        level.pause();
        level.update(0.05);
        seen.paused = [level.state, level.time];
        level.stop();
        seen.stopped = [level.state, ...ball.object.position];
        return seen;
      });
      assertNear(seen.falling, [0.5, -G / 2, 2, 0]);
      assert.deepEqual(seen.events, ['triggerenter,Ball,Zone', 'triggerexit,Ball,Zone', 'collisionenter,Ball,Floor']);
      assert.equal(seen.trigger, 'Zone');
      assertNear(seen.point, [10, 0, 0], 0.2);
      assert.deepEqual(seen.hits, ['Ball 8.20 10.00', 'Zone 6.50 10.00', 'Floor 9.00 10.00', undefined]);
      assertNear(seen.hovering, [13, 100, 0], 0.01);
      assert.deepEqual(
        [seen.paused, seen.stopped],
        [
          ['paused', 3],
          ['stopped', 0, 5, 0],
        ],
      );
      assert.deepEqual(
        server.requests.filter((url) => url.startsWith('/packed/')),
        ['/packed/physx-js-webidl.wasm.bin'],
      );
    });
  });

  test('colliders follow what the user moves or removes, before Play and during it', () => {
    const nodes = [
      floor(),
      body('Shelf', [3, 1, 0], 'body=static'),
      body('Lift', [-3, 0.5, 0], 'body=kinematic'),
      body('Crate', [0, 4, 0]),
      body('Rider', [-3, 1.5, 0]),
    ];
    return withPage({ 'scene.json': files.scene(nodes) }, async ({ page }) => {
      const heights = await page.evaluate(async () => {
        const level = await load();
        const [shelf, lift, crate, rider] = ['Shelf', 'Lift', 'Crate', 'Rider'].map((name) => level.find(name));
        const heights = [];
        const settle = (object) => (level.step(120), heights.push(object.position.y));
        shelf.position.x = 0;
        await level.play();
        settle(crate);
        const { parent } = shelf;
        shelf.removeFromParent();
        settle(crate);
        shelf.position.y = 2;
        parent.add(shelf);
        crate.position.y = 4;
        settle(crate);
        shelf.position.x = 3;
        settle(crate);
        level.on('step', () => (lift.position.y = Math.min(lift.position.y + 0.01, 1.5)));
        settle(rider);
        level.on('step', () => level.stop());
        level.step(5);
        return [...heights, ...shelf.position, lift.position.y, logged.length];
      });
      assertNear(heights, [2, 0.5, 3, 0.5, 2.5, 3, 2, 0, 1.5, 0], 0.02);
    });
  });

  test('a node with another parent in the scene stays in the simulation, and a scaled one warns', () =>
    withPage({ 'scene.json': files.scene([floor(), body('Crate', [1, 4, 0])]) }, async ({ page }) => {
      const [places, warnings] = await page.evaluate(async () => {
        const level = await load();
        const [ground, crate, pivot] = [level.find('Floor'), level.find('Crate'), new THREE.Group()];
        const place = () => crate.getWorldPosition(new THREE.Vector3()).toArray();
        scene.add(pivot.translateX(5).rotateZ(1));
        pivot.attach(crate);
        await level.play();
        scene.attach(ground);
        level.step(120);
        const places = place();
        level.stop();
        places.push(...place());
        await level.play();
        ground.scale.x = 0.1;
        level.step();
        pivot.removeFromParent();
        level.step();
        places.push(level.raycast({ x: 1, y: 9, z: 0 }, { x: 0, y: -1, z: 0 }).distance);
        return [places, logged.map(({ text }) => text)];
      });
      assertNear(places, [1, 0.5, 0, 1, 4, 0, 9], 0.01);
      assert.match(warnings.join('|'), /^"Floor": It was scaled during Play[^|]*$/);
    }));

  test('a coin that its listener removes is collected once, and a ball that is put back falls again', () => {
    const coin = body('Coin', [0, 0.5, 0], 'body=static;trigger=1');
    const ball = body('Ball', [0, 3, 0], 'body=dynamic;restitution=0.9', { geometry: 'ball' });
    const bouncy = floor('body=static;restitution=0.9');
    return withPage({ 'scene.json': files.scene([bouncy, coin, ball]) }, async ({ page }) => {
      const seen = await page.evaluate(async () => {
        const level = await load();
        const [coin, ball] = [level.find('Coin'), level.find('Ball')];
        const [{ parent }, seen] = [coin, []];
        let collected = 0;
        level.on('triggerenter', ({ trigger }) => (collected++, trigger.removeFromParent()));
        await level.play();
        level.step(300);
        seen.push(collected);
        camera.add(ball);
        ball.position.set(0, 7, 0);
        level.step(300);
        seen.push(ball.position.y);
        parent.add(ball, coin);
        level.step(30);
        seen.push(level.body(ball).getVelocity().y);
        level.step(60);
        return [...seen, collected];
      });
      assertNear(seen, [1, 7, -G / 2, 2]);
    });
  });

  test("scripts hear the keyboard but not a text field, change the user's objects, and print to the console", () => {
    const scriptSource = python`
      import threepp as tp
      from threepp import editor

      class Keys:
          def start(self, obj):
              obj.material.color.set_hex(0xff0000)
              made = tp.Mesh(tp.BoxGeometry(), tp.MeshBasicMaterial())
              obj.add(made)
              made.position.y = 2

          def update(self, dt):
              print("%c", editor.is_key_down("W"))
    `;
    return withPage(
      { 'scene.json': files.scene([mesh('Crate', undefined, { userData: { scriptSource } })]) },
      async ({ page }) => {
        const lines = [];
        page.on('console', async (message) => lines.push(message.text()));
        const step = () => page.evaluate(() => window.level.step());
        const state = () =>
          page.evaluate(() => {
            const { material, children } = window.level.find('Crate');
            return [material.color.getHex(), ...children.map(({ position }) => position.y)];
          });
        await page.evaluate(async () => {
          document.body.append(document.createElement('input'));
          await (window.level = await load('scene.json', { onLog: undefined })).play();
        });
        await page.keyboard.press('w');
        await step();
        await step();
        await page.locator('input').press('w');
        await step();
        await page.evaluate(() => window.level.keys.add('KeyW'));
        await step();
        assert.deepEqual(await state(), [0xff0000, 2]);
        await page.evaluate(() => window.level.stop());
        assert.deepEqual(await state(), [0xd08b52]);
        assert.deepEqual(
          lines.map((line) => line.replace('%s ', '')),
          ['%c True', '%c False', '%c False', '%c True'],
        );
      },
    );
  });

  test('Play rejects with the URL of a missing script or engine, and can be stopped while it loads', () => {
    const scripted = files.scene([mesh('Crate', undefined, { userData: { script: 'gone.py' } })]);
    return withPage({ 'scripted.json': scripted, 'scene.json': pile() }, async ({ page, server, base }) => {
      const outcomeOf = (url) =>
        page.evaluate(async (each) => {
          const level = await load(each);
          return `${await level.play().catch(({ message }) => message)} ${level.state}`;
        }, url);
      assert.match(await outcomeOf('scripted.json'), new RegExp(`${base}gone.py was not found.* stopped$`));
      for (const name of ['physx-js-webidl.wasm.bin', 'python_stdlib.zip.bin']) {
        server.answers.set(`/packed/${name}`, (response) => response.writeHead(404).end());
        assert.match(await outcomeOf('scene.json'), new RegExp(`${server.origin}/packed/${name}.* 404. stopped$`));
        server.answers.delete(`/packed/${name}`);
      }
      const states = await page.evaluate(async () => {
        const [level, states] = [await load(), []];
        level.on('statechange', ({ state }) => states.push(state));
        const first = level.play();
        level.stop();
        await Promise.all([first, level.play()]);
        return states;
      });
      assert.deepEqual(states, ['starting', 'stopped', 'starting', 'playing']);
    });
  });

  longTest('loading, playing and disposing of 50 levels leaves nothing behind', () =>
    withPage(fromRoot('media/examples'), async ({ page }) => {
      const session = await page.context().newCDPSession(page);
      await page.evaluate(() => {
        const { Instance, instantiateStreaming } = WebAssembly;
        window.watched = [];
        const watch = (value) => (window.watched.push(new WeakRef(value)), value);
        WebAssembly.Instance = function (...args) {
          return watch(new Instance(...args));
        };
        WebAssembly.instantiateStreaming = async (...args) => {
          const result = await instantiateStreaming(...args);
          watch(result.instance.exports.memory ?? result.instance);
          return result;
        };
        window.cycle = async (url, plays) => {
          const level = await load(url);
          level.root.traverse((object) => [object, object.geometry ?? object].forEach(watch));
          if (plays) await level.play();
          level.update(0.1);
          renderer.render(scene, camera);
          level.dispose();
        };
      });
      const after = async (count) => {
        for (let i = 0; i < count; i++)
          await page.evaluate((plays) => window.cycle('tumble.scene.json', plays), i % 5 === 0);
        await page.evaluate(() => renderer.render(scene, camera));
        for (let i = 0; i < 3; i++) await session.send('HeapProfiler.collectGarbage');
        const { listeners } = await session.send(
          'DOMDebugger.getEventListeners',
          (await session.send('Runtime.evaluate', { expression: 'window' })).result,
        );
        const held = await page.evaluate(() => ({
          alive: window.watched.filter((each) => each.deref()).length,
          gpu: { ...renderer.info.memory, programs: renderer.info.programs.length },
          scene: [scene.children.length, scene.background, scene.fog],
        }));
        return { ...held, listeners: listeners.length };
      };
      const first = await after(2);
      assert.deepEqual([first.alive, first.gpu.geometries, first.scene], [0, 0, [0, null, null]]);
      assert.deepEqual(await after(48), first);
    }),
  );
});
