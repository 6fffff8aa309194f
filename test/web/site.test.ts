// The page of a built site.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { findChromium } from '../../scripts/hosts/chromium.mjs';
import { assertExit, folderWith } from '../cli/shell';
import { differingShare } from '../e2e/stock-loader';
import { body } from '../support/bodies';
import { clip } from '../support/media';
import { floor, group, matrix, mesh, python, scene, sun } from '../support/scenes';
import { eventually, until } from '../support/until';
import { serve } from './server';
import { sharedBrowser } from './user-page';

const SIZE = { width: 300, height: 400 };

/** It has no light and no stored view, and one mesh is on another layer. */
function still() {
  const file = scene([mesh('Crate'), mesh('Ball', [3, 1, -2], { geometry: 'ball', layers: 4 })]);
  Object.assign(file.object, { userData: {}, background: 0x203040 });
  return file;
}

const REPORTER = python`
  from threepp import editor

  class Reporter:
      def start(self, obj):
          self.obj = obj
          self.leaf = editor.scene().get_object_by_name("Leaf")
          self.time = 0

      def update(self, dt):
          self.time += dt
          at = self.obj.position
          print("at", at.x, at.z, self.leaf.position.y, int(editor.is_key_down("F")), self.time)
`;

/** A walker faces a leaf that is 4 m away, and rises when it is clicked. */
function hall() {
  const start = group('Start', [], {
    matrix: matrix([0, 0, 4]),
    userData: { kind: 'player_spawn', scriptSource: REPORTER },
  });
  const userData = { behavior: { type: 'door', clip: 'open' } };
  const door = group('Door', [mesh('Leaf', [0, 1.5, 0])], { animations: ['open'], userData });
  return scene([sun(), floor(), start, door], { animations: [clip('open', 'Leaf.position', [0, 1.5, 0], [0, 4, 0])] });
}

suite("A built site's page", () => {
  const scenes = { still: still(), hall: hall(), falling: scene([sun(), floor(), body('Box')]) };
  const project = folderWith(
    Object.fromEntries(Object.entries(scenes).map(([name, file]) => [`${name}.scene.json`, file])),
  );
  let server, page;

  suiteSetup(async () => {
    const builds = Object.keys(scenes).map((name) => project.run('build', `${name}.scene.json`, '-o', name));
    for (const result of await Promise.all(builds)) assertExit(result, 0);
    server = await serve({ '/my games/': project.root });
  });
  suiteTeardown(() => server.close());
  setup(() => server.answers.clear());
  teardown(() => page?.close());

  const addressOf = (name) => `${server.origin}/my games/${name}/`;
  const openTab = async (options) => (page = await (await sharedBrowser()).newPage({ viewport: SIZE, ...options }));
  const pathOf = (name, pattern) =>
    `/my games/${name}/${fs.readdirSync(project.at(name), { recursive: true }).find((file) => pattern.test(file))}`;

  /** @returns The state that it ends in, and its message. */
  async function visit(url) {
    await page.goto(url);
    await page.waitForSelector('body:not([data-state=loading])', { state: 'attached', timeout: 0 });
    return [await page.getAttribute('body', 'data-state'), await page.locator('#message').innerText()];
  }

  test("a still scene opens on the editor's overview, orbits, is pinched, and fills the window", async () => {
    const flags = ['--size', `${SIZE.width}x${SIZE.height}`, '--browser', findChromium()];
    const shot = project.run('screenshot', 'still.scene.json', '-o', 'still.png', ...flags);
    await openTab({ hasTouch: true });
    assert.deepEqual(await visit(addressOf('still')), ['playing', '']);
    assert.match(await page.locator('#hint').innerText(), /^Drag to orbit/);
    assertExit(await shot, 0);
    const wanted = PNG.sync.read(project.bytes('still.png'));
    const difference = async () =>
      differingShare(PNG.sync.read(await page.screenshot({ style: '#hint, a { display: none }' })), wanted, 8);
    assert.ok((await difference()) < 0.001);
    await page.keyboard.press('ArrowLeft');
    assert.ok((await difference()) > 0.005);
    // A drag across the window's height is a whole turn, and the arrow has made a 36th of one.
    await page.mouse.move(150, 300);
    await page.mouse.down();
    await page.mouse.move(150 - SIZE.height / 36, 300);
    await page.mouse.up();
    assert.ok((await difference()) < 0.002);

    const session = await page.context().newCDPSession(page);
    const pinch = (type, ...xs) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
    await pinch('touchStart', 130, 170);
    await pinch('touchMove', 110, 190);
    await eventually(async () => assert.ok((await difference()) > 0.01));
    await pinch('touchEnd');

    await page.setViewportSize({ width: 500, height: 200 });
    await page.waitForSelector('canvas[width="500"][height="200"]');
  });

  test("a still scene's site has no code of Play, and one with bodies has no Python", () => {
    const codeOf = (name) =>
      fs
        .readdirSync(project.at(`${name}/code`))
        .map((file) => file + (file.endsWith('.js') ? project.text(`${name}/code/${file}`) : ''));
    const has = (name) =>
      [/^physx/, /PxScene/, /^pyodide/, /PyObject/, /^rapier/, /AudioBufferSourceNode/, /KHR_materials_unlit/].map(
        (pattern) => Number(codeOf(name).some((text) => pattern.test(text))),
      );
    assert.deepEqual(['still', 'falling', 'hall'].map(has), [
      [0, 0, 0, 0, 0, 0, 0],
      [1, 1, 0, 0, 0, 1, 0],
      [1, 1, 1, 1, 0, 1, 0],
    ]);
  });

  test('each failure ends in a message that says what to do', async () => {
    const failsWith = async (url, pattern) => {
      const [state, message] = await visit(url);
      assert.deepEqual([state, pattern.test(message)], ['failed', true], message);
      server.answers.clear();
    };
    const lose = (name, pattern) =>
      server.answers.set(pathOf(name, pattern), (response) => response.writeHead(404).end());
    await openTab();
    await failsWith(pathToFileURL(project.at('still/index.html')).href, /needs a web server/);
    lose('still', /main-.*\.js$/);
    await failsWith(addressOf('still'), /A part of this page could not be loaded/);
    lose('still', /^assets.*\.bin$/);
    await failsWith(addressOf('still'), /assets\/\w+\.bin was not found/);
    lose('falling', /physx.*\.bin$/);
    await failsWith(addressOf('falling'), /Play needs .*physx.*404/);
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await failsWith(addressOf('still'), /needs WebGL 2/);
  });

  test("Play's files download beside the level, and the bar counts them", async () => {
    const level = pathOf('falling', /^assets.*\.bin$/);
    const held = new Promise((resolve) => server.answers.set(level, resolve));
    await openTab();
    const visited = visit(addressOf('falling'));
    const response = await held;
    // PhysX is nearly all of the bytes.
    await page.waitForFunction(() => document.querySelector('progress').value > 0.99);
    assert.equal(await page.getAttribute('body', 'data-state'), 'loading');
    response.end(project.bytes(level.replace('/my games/', '')));
    assert.deepEqual(await visited, ['playing', '']);
  });

  test('on a phone a tap opens a door, the stick walks, a drag looks, and a hidden tab pauses', async () => {
    await openTab({ hasTouch: true, isMobile: true, deviceScaleFactor: 1.5 });
    let seen = {};
    page.on('console', (message) => {
      const [x, z, leaf, f, time] = /at (.*)$/.exec(message.text())?.[1].split(' ').map(Number) ?? [];
      if (time) seen = { x, z, leaf, f, time };
    });
    assert.deepEqual(await visit(addressOf('hall')), ['playing', '']);
    assert.equal(await page.evaluate(() => document.querySelector('canvas').width), 1.5 * SIZE.width);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    const middleOf = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      return [x + width / 2, y + height / 2];
    };
    await eventually(async () =>
      assert.deepEqual((await page.locator('#pad button').allInnerTexts()).sort(), ['F', 'Fly', 'Jump', 'Run']),
    );
    await page.touchscreen.tap(SIZE.width / 2, SIZE.height / 2);
    await until('the door to open', () => seen.leaf > 3.9);

    // A quarter turn to the right, at 0.004 radians a pixel.
    for (let i = 0; i < 2; i++) {
      await touch('touchStart', [50, 100]);
      await touch('touchMove', [50 + Math.PI / 4 / 0.004, 100]);
      await touch('touchEnd');
    }
    const [x, y] = await middleOf(page.locator('#pad .stick'));
    await touch('touchStart', [x, y - 40], await middleOf(page.getByRole('button', { name: 'F', exact: true })));
    await until('the walker to move, with F down', () => seen.x > 1 && seen.f);
    await touch('touchEnd');
    await until('F to come up', () => !seen.f);
    assert.ok(Math.abs(seen.z - 4) < 0.1, `It walked to ${seen.x}, ${seen.z}.`);

    const setHidden = (value) =>
      page.evaluate(async (value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
        for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
      }, value);
    await setHidden(true);
    const { time } = seen;
    await setHidden(true);
    assert.equal(seen.time, time);
    await setHidden(false);
    await until('Play to go on', () => seen.time > time);
  });
});
