import assert from 'node:assert/strict';
import { folderWith } from '../cli/shell';
import { differingShare } from '../e2e/stock-loader';
import { body } from '../support/bodies';
import * as files from '../support/scenes';
import { entity, floor, group, matrix, mesh, sun, world } from '../support/scenes';
import { pictureFrom, withPage } from './user-page';

/** Thirty crates, which are instanced, among a sheared and a mirrored one, which cannot be. */
function yard() {
  const shadows = { castShadow: true, receiveShadow: true };
  const crates = Array.from({ length: 30 }, (_, i) => {
    const pose = matrix([(i % 6) * 1.6 - 4, 0.3, Math.floor(i / 6) * 1.6 - 3], [0, 10 * i, 0], [0.6, 0.6, 0.6]);
    return mesh(`Crate ${i}`, undefined, { matrix: pose, material: i % 3 ? 'clay' : 'slate', ...shadows });
  });
  const mirrored = mesh('Mirrored', undefined, { matrix: matrix([0, 2, 0], [0, 0, 0], [-1, 1, 1]), ...shadows });
  // It is out of view, and its shadow is not.
  const cloud = mesh('Cloud', [-3, 15, 4.5], shadows);
  const ground = { ...floor(), userData: undefined, receiveShadow: true };
  const file = files.scene([{ ...sun(), castShadow: true }, ground, group('Crates', crates), mirrored, cloud]);
  Object.assign(file.object, { background: 0x203040, fog: { type: 'Fog', color: 0x203040, near: 8, far: 25 } });
  return file;
}

const CHANGES = {
  nothing() {},
  'a color': (root) => root.getObjectByName('Crate 3').material.color.set(0x00ff00),
  'a shading': (root) => Object.assign(root.getObjectByName('Crate 4').material, { wireframe: true }),
  'a material': (root) => (root.getObjectByName('Crate 28').material = new THREE.MeshNormalMaterial()),
  'a geometry': (root) => (root.getObjectByName('Crate 27').geometry = new THREE.SphereGeometry()),
  'a position': (root) => (root.getObjectByName('Crate 21').position.y += 2),
  'a rotation': (root) => (root.getObjectByName('Crates').rotation.y = 0.4),
  visible: (root) => (root.getObjectByName('Crate 22').visible = false),
  'a layer': (root) => root.getObjectByName('Crate 29').layers.set(2),
  'a removal': (root) => root.getObjectByName('Crate 23').removeFromParent(),
  'a clone': (root) => root.add(root.getObjectByName('Crate 16').clone().translateY(2)),
  'another parent': (root) => root.getObjectByName('Mirrored').attach(root.getObjectByName('Crate 15')).translateY(1),
  transparency: (root) =>
    Object.assign(root.getObjectByName('Crate 3').material, { transparent: true, opacity: 0.4, needsUpdate: true }),
};

suite('loadScene', () => {
  test("a level looks like ObjectLoader's after each change that a user makes to both", () =>
    withPage({ 'scene.json': yard() }, async ({ page }) => {
      const calls = await page.evaluate(async () => {
        window.level = await load();
        window.stock = await new THREE.ObjectLoader().loadAsync('scene.json');
        return [scene, window.stock].map((shown) => (picture(shown), renderer.info.render.calls));
      });
      assert.ok(calls[0] < calls[1] / 5, `${calls} draw calls`);
      let before;
      for (const [name, change] of Object.entries(CHANGES)) {
        const code = String(change).replace(/^nothing\(\)/, '() =>');
        const both = await page.evaluate(`[level.root, stock].forEach(${code}), [picture(), picture(stock)]`);
        const [ours, theirs] = both.map(pictureFrom);
        assert.ok(differingShare(ours, theirs, 8) < 0.0005, name);
        if (before) assert.ok(differingShare(before, theirs, 8) > 0.001, `${name} changes the picture`);
        before = theirs;
      }
    }));

  test("raycasts, bounds, traversals and copies give what ObjectLoader's objects give", () =>
    withPage({ 'scene.json': yard() }, async ({ page }) => {
      const [ours, theirs] = await page.evaluate(async () => {
        const roots = [(await load()).root, await new THREE.ObjectLoader().loadAsync('scene.json')];
        picture();
        roots[1].updateMatrixWorld();
        const round = (numbers) => numbers.map((number) => Math.round(1e6 * number) + 0);
        const meshesOf = (root, names = []) => (root.traverse((each) => each.isMesh && names.push(each.name)), names);
        return roots.map((root) => {
          const raycaster = new THREE.Raycaster(new THREE.Vector3(-4, 5, -3), new THREE.Vector3(0, -1, 0));
          const crate = root.getObjectByName('Crate 7');
          const { min, max } = new THREE.Box3().setFromObject(root);
          return {
            hits: raycaster.intersectObject(root).map(({ object, distance }) => [object.name, ...round([distance])]),
            crate: [
              crate.uuid,
              crate instanceof THREE.Mesh,
              round([...crate.position, crate.rotation.y, ...crate.scale]),
            ],
            // As exporters do, this walks `children` and not `traverse`.
            walked: root.getObjectsByProperty('isMesh', true).length,
            bounds: round([...min, ...max]),
            meshes: [root, root.clone(), new THREE.ObjectLoader().parse(root.toJSON())].map((each) => meshesOf(each)),
          };
        });
      });
      assert.equal(theirs.hits[0][0], 'Crate 0');
      assert.deepEqual(ours, theirs);
    }));

  test('a world with more point lights than WebGL can compile is lit by the nearest', () => {
    const lamp = (i) => ({
      id: `lamp-${i}`,
      kind: 'point',
      position: [i ? 300 + i : 0, 2, 0],
      color: [1, 0, 0],
      intensity: 9,
    });
    const ground = entity('Ground');
    ground.transform.scale = [9, 1, 9];
    const lit = (count) => world([ground], { lights: Array.from({ length: count }, (_, i) => lamp(count - 1 - i)) });
    return withPage({ 'one.world.json': lit(1), 'many.world.json': lit(400) }, async ({ page }) => {
      const pictures = await page.evaluate(async () => {
        const pictures = [];
        for (const url of ['one.world.json', 'many.world.json']) {
          const level = await load(url);
          pictures.push(picture());
          level.dispose();
        }
        return pictures;
      });
      assert.equal(differingShare(...pictures.map(pictureFrom), 2), 0);
    });
  });

  test('a mirror that renders in the middle of a frame leaves the frame whole', () =>
    withPage({ 'scene.json': yard() }, async ({ page }) => {
      const pictures = await page.evaluate(async () => {
        await load();
        const plain = picture();
        const [target, away] = [new THREE.WebGLRenderTarget(8, 8), camera.clone().rotateY(0.7)];
        const mirror = new THREE.Mesh(new THREE.BufferGeometry());
        mirror.onBeforeRender = () => {
          mirror.visible = false;
          renderer.setRenderTarget(target);
          renderer.render(scene, away);
          renderer.setRenderTarget(null);
          mirror.visible = true;
        };
        scene.add(Object.assign(mirror, { frustumCulled: false, renderOrder: -1 }));
        return [plain, picture()];
      });
      assert.equal(differingShare(...pictures.map(pictureFrom), 8), 0);
    }));

  test("the environment is lent to the user's scene, whose own wins, and the renderer gets the settings", () => {
    const file = yard();
    file.object.userData.render = 'tonemap=agx;exposure=2;bloom=3;bloomthreshold=0.1';
    return withPage({ 'scene.json': file }, async ({ page }) => {
      const { states, look, pictures } = await page.evaluate(async () => {
        const state = () => [scene.background?.getHex() ?? null, scene.fog?.far ?? null];
        scene.fog = new THREE.Fog(0, 1, 99);
        const level = await load();
        const [states, plain] = [[state()], picture()];
        level.render(scene, camera);
        const pictures = [plain, picture(null)];
        level.root.removeFromParent();
        states.push(state());
        scene.add(level.root);
        scene.background = null;
        picture();
        states.push(state());
        const { toneMapping, toneMappingExposure, shadowMap } = renderer;
        return {
          states,
          pictures,
          look: [toneMapping === THREE.AgXToneMapping, toneMappingExposure, shadowMap.enabled],
        };
      });
      // prettier-ignore
      assert.deepEqual(states, [[0x203040, 99], [null, 99], [null, 99]]);
      assert.deepEqual(look, [true, 2, true]);
      assert.ok(differingShare(...pictures.map(pictureFrom), 8) > 0.2, 'bloom shows');
    });
  });

  test('nodes are found by name, id, tag and component, with their data', () => {
    const coin = body('Coin', [0, 1, 0], 'body=static;trigger=1', { userData: { value: 5, tags: 'gold, small' } });
    const twins = [mesh('Twin'), mesh('Twin', undefined, { uuid: 'other' })];
    const given = {
      'scene.json': files.scene([floor(), coin, ...twins]),
      'yard.world.json': world([
        entity('Gate', [1, 0, 0], { tags: ['exit'], userData: { key: 'red' } }),
        entity('Hut'),
      ]),
    };
    return withPage(given, async ({ page }) => {
      const found = await page.evaluate(async () => {
        const [level, other] = [await load(), await load('yard.world.json')];
        const names = (from, query) => from.findAll(query).map(({ name }) => name);
        const thrown = (work) =>
          Promise.resolve()
            .then(work)
            .then(String, ({ message }) => message);
        const { trigger, friction } = level.component('Coin', 'physics');
        const [hit] = new THREE.Raycaster(new THREE.Vector3(1, 5, 0), new THREE.Vector3(0, -1, 0)).intersectObject(
          other.root,
        );
        return {
          data: [
            level.find('Coin').userData.value,
            level.find('other').name,
            trigger,
            friction,
            other.find('Gate').userData.key,
          ],
          lists: [
            names(level, { component: 'physics' }),
            names(level, { tag: 'small' }),
            names(other, { tag: 'exit' }),
          ],
          none: [names(other, { component: 'sound' }), level.component('Coin', 'sound') ?? null],
          hit: other.nodeOf(hit.object).name,
          errors: await Promise.all(
            [
              () => level.find('coin'),
              () => level.find('Twin'),
              () => level.findAll({ component: 'body' }),
              () => level.component(other.find('Hut'), 'physics'),
              () => level.on('triggerEnter', () => {}),
              () => level.body('Coin'),
              () => level.findAll('Coin'),
              () => level.findAll({ tags: 'gold' }),
              () => loadScene({}),
            ].map(thrown),
          ),
          live:
            (Object.assign(level.find('other'), { name: 'Hero', userData: { tags: ['new'] } }),
            [level.find('Hero').uuid, names(level, { tag: 'new' })]),
        };
      });
      assert.deepEqual(found.data, [5, 'Twin', true, 0.5, 'red']);
      assert.deepEqual(found.live, ['other', ['Hero']]);
      assert.deepEqual(found.lists, [['Floor', 'Coin'], ['Coin'], ['Gate']]);
      assert.deepEqual([found.none, found.hit], [[[], null], 'Gate']);
      const errors = [
        /Did you mean "Coin"/,
        /2 nodes.*id-Twin, other/,
        /physics/,
        /not an object of this level/,
        /triggerenter/,
        /level\.play/,
        /takes \{ name/,
        /takes \{ name/,
        /from its URL/,
      ];
      errors.forEach((pattern, i) => assert.match(found.errors[i], pattern));
    });
  });

  test('a missing or broken file rejects with its URL', () => {
    const linking = (path) => files.scene([group('Shed', [], { threeppAsset: { path } })]);
    const textured = (url) =>
      files.scene([mesh('Crate')], {
        materials: [{ uuid: 'clay', type: 'MeshBasicMaterial', map: 'wood' }],
        textures: [{ uuid: 'wood', image: 'oak' }],
        images: [{ uuid: 'oak', url }],
      });
    const given = {
      'cut.json': '{\n"object": {',
      'foreign.json': { name: 'package' },
      'no model.json': linking('models/my #1.glb'),
      'bad-model.json': linking('bad.glb'),
      'bad.glb': 'glTF and no more',
      'no-image.json': textured('oak.png'),
      'bad-image.json': textured('bad.png'),
      'bad.png': 'no image',
      'remote.json': textured('https://example.invalid/oak.png'),
      'down.json': linking('down.glb'),
      'spa.json': linking('spa.glb'),
      'no-prefab.world.json': world([entity('Hut', undefined, { modelRef: null, prefabRef: 'hut' })]),
    };
    return withPage(given, async ({ page, server, base }) => {
      server.answers.set('/game/down.glb', (response) => response.writeHead(503).end());
      server.answers.set('/game/spa.glb', (response) =>
        response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
      );
      const expected = {
        'none.json': `${base}none.json was not found`,
        'cut.json': `${base}cut.json, line 2`,
        'foreign.json': `${base}foreign.json could not be loaded. This file is not a three.js scene`,
        'no model.json': `${base}models/my%20%231.glb was not found`,
        'bad-model.json': `${base}bad.glb is broken`,
        'no-image.json': `${base}oak.png was not found`,
        'bad-image.json': `${base}bad.png is broken`,
        'remote.json': 'links to https://example.invalid/oak.png',
        'down.json': `${base}down.glb could not be fetched: the server answered 503`,
        'spa.json': `${base}spa.glb was not found`,
        'no-prefab.world.json': `${base}no-prefab.world.json: The prefab "hut" was not found at ${base}assets/prefabs/hut.prefab.json`,
      };
      for (const [url, text] of Object.entries(expected)) {
        const message = await page.evaluate((each) => loadScene(each).then(String, (error) => error.message), url);
        assert.ok(message.includes(text), `${url}: ${message}`);
      }
    });
  });

  test('progress ends at the bytes of the file, and a signal cancels', () =>
    withPage({ 'scene.json': yard() }, async ({ page, project }) => {
      const { seen, aborted } = await page.evaluate(async () => {
        const [seen, controller] = [[], new AbortController()];
        await loadScene('scene.json', { onProgress: (progress) => seen.push(progress) });
        const loading = loadScene('scene.json', { signal: controller.signal });
        controller.abort();
        return { seen, aborted: await loading.catch(({ name }) => name) };
      });
      const { length } = project.bytes('scene.json');
      assert.deepEqual([seen[0].loaded, seen.at(-1), aborted], [0, { loaded: length, total: length }, 'AbortError']);
    }));

  test('a reload swaps the objects under the same root and plays on, and a broken file leaves them', () => {
    const crateAt = (x) => files.scene([floor(), body('Crate', [x, 3, 0])]);
    return withPage({ 'scene.json': crateAt(1) }, async ({ page, project }) => {
      await page.evaluate(async () => {
        window.level = await load();
        window.heard = [];
        for (const type of ['reload', 'collisionenter']) window.level.on(type, () => window.heard.push(type));
        await window.level.play();
        // As a game's loop and its listener do. A throw fails the test.
        setInterval(() => window.level.body('Crate').getVelocity());
        window.level.on('reload', () => window.level.body('Crate').getVelocity());
      });
      const reloaded = () =>
        page.evaluate(async () => {
          const error = await reloadScene('scene.json').catch(({ message }) => message);
          window.level.step(90);
          const crates = scene.getObjectsByProperty('name', 'Crate');
          return [
            crates.map(({ position }) => Math.round(position.x)),
            window.level.state,
            [...new Set(window.heard)],
            error ?? '',
          ];
        });
      folderWith({ 'scene.json': crateAt(4) }, project.root);
      assert.deepEqual(await reloaded(), [[4], 'playing', ['reload', 'collisionenter'], '']);
      folderWith({ 'scene.json': '{' }, project.root);
      const [crates, state, , error] = await reloaded();
      assert.deepEqual([crates, state], [[4], 'playing']);
      assert.match(error, /scene\.json, line 1/);
    });
  });
});
