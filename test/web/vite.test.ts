import assert from 'node:assert/strict';
import fs from 'node:fs';
import { assertExit } from '../cli/shell';
import { body } from '../support/bodies';
import { longSuite } from '../support/long';
import { fromRoot } from '../support/places';
import * as files from '../support/scenes';
import { entity, floor, group, mesh, python, world } from '../support/scenes';
import { becomes, until } from '../support/until';
import { wheel, WHEEL_NAME } from '../support/wheel';
import { flag, glbOf, STL } from '../unit/model-files';
import { viteProject } from './vite-project';
import { webGame } from './web-game';

const pageOf = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="./${script}"></script>`;
const configWith = (options = {}, rest = {}) => `import scenewright from 'scenewright/vite';
export default { ...${JSON.stringify(rest)}, plugins: [scenewright(${JSON.stringify(options)})] };`;

const lander = (word) => python`
  class Lander:
      def start(self, obj):
          print("${word}")
`;
const linkTo = (path, userData = {}) => group('Model', [], { threeppAsset: { path }, userData });

/** A crate with a script falls from x through a trigger. */
function yard(x = 1, more = []) {
  const crate = body('Crate', [x, 3, 0], 'body=dynamic', { userData: { script: 'lander.py' } });
  return files.scene([floor(), crate, body('Zone', [x, 1.7, 0], 'body=static;trigger=1'), ...more]);
}

/** `play(url)` leaves a level playing in `level`, and `state()` lets the crate land. */
const PLAYER = `
  import { loadScene } from 'scenewright/web';
  const lines = [];
  window.play = async (url) => {
    window.level = await loadScene(url, { onLog: ({ text }) => lines.push(text.trim()) });
    await level.play();
  };
  window.state = () => {
    if (level.state !== 'playing') return level.state;
    level.step(120);
    return [...level.find('Crate').position.toArray().map((value) => Math.round(10 * value) / 10 + 0), lines.at(-1)];
  };`;

const ready = (page) => page.waitForFunction(() => window.state);
const stateOf = (page) => page.evaluate(() => window.state());
async function played(page, url) {
  await ready(page);
  await page.evaluate((each) => window.play(window.urls?.[each] ?? each), url);
  return stateOf(page);
}

const PACK_REF = {
  pack: 'flags',
  item: 'flag',
  packTitle: 'Flag',
  title: 'Flag',
  author: 'A. Weaver',
  license: 'CC-BY-4.0',
};

async function levelsProject(config) {
  return viteProject({
    'vite.config.mjs': config,
    'index.html': pageOf('main.js'),
    'main.js': `
      import yard from './levels/yard.scene.json';
      import still from './levels/scene.json';
      import isle from './levels/isle.world.json';
      import other from './levels/other.json?level';
      import raw from './levels/text.scene.json?raw';
      import copy from './levels/text.scene.json?url';
      import data from './levels/world.json';
      window.urls = { yard, still, isle, other };
      window.untouched = async () => [JSON.parse(raw).object.name, (await (await fetch(copy)).json()).object.name, data.lives];
      window.namesIn = async (url) => (await loadScene(url)).findAll().map(({ name }) => name).at(-1);
      ${PLAYER}`,
    'levels/yard.scene.json': yard(1, [linkTo('flag.glb', { packRef: PACK_REF })]),
    'levels/scene.json': files.scene([linkTo('flag.glb', { packRef: PACK_REF })]),
    'levels/text.scene.json': files.scene([]),
    'levels/other.json': files.scene([mesh('Other')]),
    'levels/isle.world.json': world([entity('Hut')]),
    'levels/world.json': { lives: 3 },
    'levels/lander.py': lander('first'),
    'levels/flag.glb': await glbOf(flag().gltf),
  });
}

async function assertImports(page) {
  assert.deepEqual(await played(page, 'yard'), [1, 0.5, 0, 'first']);
  assert.deepEqual(await page.evaluate(() => window.untouched()), ['Scene', 'Scene', 3]);
  const names = await page.evaluate(() => Promise.all(Object.values(window.urls).map(window.namesIn)));
  assert.deepEqual(names, ['Model', 'Model', 'Hut', 'Other']);
}

const REACT_APP = `
  import { Canvas } from '@react-three/fiber';
  import { Component, StrictMode, Suspense, useEffect, useState } from 'react';
  import { createRoot } from 'react-dom/client';
  import { Level, useLevel } from 'scenewright/react';
  import glow from './glow.scene.json';
  import yard from './yard.scene.json';

  const seen = (window.seen = []);
  const onLog = ({ text }) => seen.push(text.trim());
  const keep = (name) => (level) => void (level && (window[name] = level));

  class Boundary extends Component {
    state = {};
    static getDerivedStateFromError = (error) => ({ error });
    render() {
      return this.state.error ? <p role="alert">{this.state.error.message}</p> : this.props.children;
    }
  }
  function Fallback() {
    useEffect(() => void (window.hasWaited = true));
  }
  function Reader() {
    window.readerX = useLevel(yard).find('Zone').position.x;
  }
  const VIEWS = {
    yard: ({ paused }) => (
      <>
        <Level
          url={yard} ref={keep('level')} paused={paused} onLog={onLog}
          onTriggerEnter={({ trigger }) => seen.push(trigger.name)}
          onClick={(event) => (event.stopPropagation(), seen.push('click ' + event.object.name))}
        />
        <Reader />
      </>
    ),
    twins: () => [-2, 2].map((x) => <Level key={x} url={glow} play={false} position-x={x} ref={keep('twin' + x)} />),
    glow: ({ effects }) => <Level url={glow} play={false} effects={effects} />,
    missing: () => <Level url="gone.scene.json" />,
    unplayable: () => <Level url={glow} play={{ seed: 0.5 }} />,
    none: () => null,
  };
  function App() {
    const [{ view, ...props }, show] = useState({ view: 'yard' });
    const View = VIEWS[view];
    window.show = show;
    return (
      <Boundary key={view === 'unplayable'}>
        <Canvas style={{ height: 200 }} camera={{ position: [1, 0.5, 5], rotation: [0, 0, 0] }} gl={{ preserveDrawingBuffer: true }} onCreated={keep('three')}>
          <StrictMode><Suspense fallback={<Fallback />}><View {...props} /></Suspense></StrictMode>
        </Canvas>
      </Boundary>
    );
  }
  createRoot(document.body.appendChild(document.createElement('div'))).render(<StrictMode><App /></StrictMode>);`;

function reactProject() {
  const glow = files.scene([mesh('Lamp', [1, 0.5, 0])], {
    materials: [{ uuid: 'clay', type: 'MeshBasicMaterial', color: 0xffffff }],
  });
  Object.assign(glow.object, { background: 0, userData: { render: 'bloom=3;bloomthreshold=0.1' } });
  return viteProject({
    'vite.config.mjs': configWith(),
    'index.html': pageOf('main.jsx'),
    'main.jsx': REACT_APP,
    'yard.scene.json': yard(),
    'glow.scene.json': glow,
    'lander.py': lander('started'),
  });
}

const LANDED = () => window.level?.state === 'playing' && window.level.find('Crate').position.y < 0.51;

async function assertReactPlays(page) {
  await page.waitForFunction(LANDED);
  await page.locator('canvas').click();
  await becomes(
    () => page.evaluate(() => [window.hasWaited, ...window.seen]),
    [true, 'started', 'Zone', 'click Crate'],
  );
}

longSuite('a Vite project that has installed the package', function () {
  this.timeout(600_000);

  test('the tutorial makes a game that plays under vite dev, takes a change, and plays built', () => webGame());

  test('vite dev swaps a level on a save of any of its files, and survives a broken one', async () => {
    const project = await levelsProject(configWith({}, { base: '/play/' }));
    await project.withDev(async ({ page, errors, url }) => {
      await assertImports(page);
      const overlay = page.locator('vite-error-overlay');
      const save = (changed, expected) => (project.write(changed), becomes(() => stateOf(page), expected));

      project.write({ 'levels/yard.scene.json': '{\n"object": {' });
      await overlay.getByText(/yard\.scene\.json:2/).waitFor();
      assert.deepEqual(await stateOf(page), [1, 0.5, 0, 'first']);
      await save({ 'levels/yard.scene.json': yard(2) }, [2, 0.5, 0, 'first']);
      await overlay.waitFor({ state: 'detached' });
      await save({ 'levels/lander.py': lander('second') }, [2, 0.5, 0, 'second']);

      project.write({ 'levels/yard.scene.json': yard(3, [linkTo('../new/wedge.stl')]) });
      await overlay.getByText(/wedge\.stl/).waitFor();
      await save({ 'new/wedge.stl': STL }, [3, 0.5, 0, 'second']);
      assert.ok(errors.splice(0).every((text) => /500|Failed to reload|\[vite\]/.test(text)));

      project.write({ 'unasked.scene.json': yard() });
      const unasked = await fetch(`${url}unasked.scene.json?import`);
      assert.doesNotMatch(await unasked.text(), /reloadScene/);
    });
  });

  test('a page that started with a broken level runs once that is mended', async () => {
    const project = await viteProject({
      'vite.config.mjs': configWith(),
      'index.html': pageOf('main.js'),
      'main.js': `import url from './a.scene.json'; document.title = url;`,
      'a.scene.json': '{',
    });
    await project.withDev(async ({ page, errors }) => {
      await page
        .locator('vite-error-overlay')
        .getByText(/a\.scene\.json:1/)
        .waitFor();
      project.write({ 'a.scene.json': files.scene([]) });
      await page.waitForFunction(() => document.title.endsWith('level.json'));
      errors.length = 0;
    });
  });

  test('vite build writes shared files, wheels and credits, and no path of the disk', async () => {
    const project = await levelsProject(
      configWith({ wheels: 'wheels' }, { base: '/games/yard/', build: { assetsInlineLimit: 0 } }),
    );
    project.write({ [`wheels/${WHEEL_NAME}`]: wheel(), 'levels/lander.py': `import gearbox\n${lander('first')}` });
    await project.withBuild('/games/yard/', async ({ page, names }) => {
      await assertImports(page);
      const [inYard, inStill] = ['yard', 'scene'].map((stem) => {
        const manifests = names.filter((name) => new RegExp(`${stem}-[0-9a-f]{16}\\.json$`).test(name));
        return project.json(`dist/${manifests[0]}`).files.map(([name]) => name);
      });
      assert.ok(inYard.some((name) => inStill.includes(name)));
      assert.match(project.text('dist/scenewright-credits.txt'), /Flag\n {2}Author: A\. Weaver[^]*PhysX/);
      for (const name of names.filter((each) => /\.(js|json|txt|html)$/.test(each)))
        assert.ok(!project.text(`dist/${name}`).includes(project.root), name);
    });
  });

  test('a build of still levels leaves out the engines and says so, unless the public folder holds a level', async () => {
    const project = await viteProject({
      'vite.config.mjs': configWith(),
      'index.html': pageOf('main.js'),
      'main.js': `import still from './still.scene.json'; window.urls = { still }; ${PLAYER}`,
      'still.scene.json': files.scene([mesh('Crate')]),
    });
    const late = { 'yard.scene.json': yard(), 'lander.py': lander('public') };
    await project.withBuild('/', async ({ page, names, errors }) => {
      const bytes = names.reduce((sum, name) => sum + fs.statSync(project.at(`dist/${name}`)).size, 0);
      assert.ok(bytes < 3e6, `${bytes} bytes`);
      assert.deepEqual(await played(page, 'still'), [0, 0, 0, undefined]);
      for (const [name, content] of Object.entries(late)) project.write({ [`dist/${name}`]: content });
      await assert.rejects(played(page, 'yard.scene.json'), /runtime: "all"/);
      assert.ok(errors.splice(0).every((text) => /404/.test(text)));
    });
    for (const [name, content] of Object.entries(late)) project.write({ [`public/${name}`]: content });
    await project.withBuild('/', async ({ page }) => {
      assert.deepEqual(await played(page, 'yard.scene.json'), [1, 0.5, 0, 'public']);
    });
  });

  test('a link out of the project fails the build until it is allowed, and a wrong option is named', async () => {
    const outside = (await viteProject({ 'wedge.stl': STL })).root;
    const project = await viteProject({
      'vite.config.mjs': configWith(),
      'index.html': pageOf('main.js'),
      'main.js': `import url from './a.scene.json'; document.title = url;`,
      'a.scene.json': files.scene([linkTo(`${outside}/wedge.stl`)]),
    });
    const build = (options) => (
      project.write({ 'vite.config.mjs': configWith(options) }),
      project.npx('vite', 'build')
    );
    assert.match((await build({})).stderr, /a\.scene\.json: It links to .*wedge\.stl.*"allow"/);
    assert.match((await build({ textureFormat: 'gif' })).stderr, /"textureFormat".*webp/);
    assertExit(await build({ allow: [outside] }), 0);
  });

  test('without the plugin, a level in the public folder plays in dev and built, with no warning', async () => {
    const project = await viteProject({
      'index.html': pageOf('main.js'),
      'main.js': PLAYER,
      'public/yard.scene.json': yard(1, [linkTo('wedge.stl')]),
      'public/wedge.stl': STL,
      'public/lander.py': lander('plain'),
    });
    const check = async ({ page, output }) => {
      assert.deepEqual(await played(page, 'yard.scene.json'), [1, 0.5, 0, 'plain']);
      assert.equal(output?.stderr ?? '', '');
    };
    await project.withDev(check);
    await project.withBuild('/', check);
  });

  test('a build for a server gives the address that the page gets', async () => {
    const project = await viteProject({
      'vite.config.mjs': configWith({}, { base: '/game/' }),
      'server.js': `import 'scenewright/web'; import url from './a.scene.json'; console.log(url);`,
      'a.scene.json': files.scene([mesh('Crate')]),
    });
    assertExit(await project.npx('vite', 'build', '--ssr', 'server.js'), 0);
    const [bundle] = fs.readdirSync(project.at('dist')).filter((name) => name.startsWith('server.'));
    assert.match((await project.node(`dist/${bundle}`)).stdout, /^\/game\/assets\/a-\w+\.json\n$/);
  });

  test('React: a level suspends, plays once under StrictMode, hears clicks, reloads, and is freed', async () => {
    const project = await reactProject();
    await project.withDev(async ({ page, errors }) => {
      const show = (props) => page.evaluate((each) => window.show(each), props);
      await assertReactPlays(page);
      project.write({ 'yard.scene.json': yard(2) });
      await becomes(() => page.evaluate(() => [window.readerX, ...window.seen.slice(3)]), [2, 'started', 'Zone']);
      await show({ view: 'yard', paused: true });
      await page.waitForFunction(() => window.level.state === 'paused');

      await show({ view: 'twins' });
      const lamps = () =>
        window.three.scene.getObjectsByProperty('name', 'Lamp').map((lamp) => lamp.matrixWorld.elements[12]);
      await becomes(() => page.evaluate(lamps), [-1, 3]);

      // Bloom lights the background beside the lamp.
      const halo = () => {
        const { domElement } = window.three.gl;
        const context = new OffscreenCanvas(domElement.width, domElement.height).getContext('2d', {
          willReadFrequently: true,
        });
        context.drawImage(domElement, 0, 0);
        return [0, 25].map((up) => context.getImageData(domElement.width / 2, 100 - up, 1, 1).data[0] > 20);
      };
      await show({ view: 'glow' });
      await becomes(() => page.evaluate(halo), [true, true]);
      await show({ view: 'glow', effects: false });
      await becomes(() => page.evaluate(halo), [true, false]);

      await show({ view: 'none' });
      const left = () => [
        window.three.scene.children.length,
        ...['level', 'twin-2', 'twin2'].map((name) => window[name].root.children.length),
        window.three.gl.info.memory.geometries,
      ];
      await becomes(() => page.evaluate(left), [0, 0, 0, 0, 0]);
      assert.deepEqual(errors, []);

      await show({ view: 'missing' });
      await page.getByRole('alert').getByText('gone.scene.json was not found').waitFor();
      await show({ view: 'unplayable' });
      await page.getByRole('alert').getByText('seed takes a whole number').waitFor();
      await until('React to report both', () => errors.some((text) => text.includes('seed takes')));
      errors.length = 0;
    });
  });

  test('React: a built page plays', async () => {
    await (await reactProject()).withBuild('/', ({ page }) => assertReactPlays(page));
  });

  test("Node imports each entry with no DOM, and the manual's examples compile under strict TypeScript", async () => {
    const manual = fs.readFileSync(fromRoot('docs/vite.md'), 'utf8').replaceAll('\r\n', '\n');
    const examples = [...manual.matchAll(/^( *)```(tsx?)\n([^]*?)^ *```/gm)];
    assert.ok(examples.length >= 4);
    const compilerOptions = { strict: true, noEmit: true, module: 'preserve', target: 'es2022', jsx: 'react-jsx' };
    const project = await viteProject({
      ...Object.fromEntries(examples.map(([, , kind, code], i) => [`example${i}.${kind}`, code])),
      'levels/yard.scene.json': yard(),
      'wrong.tsx': `import { Level } from 'scenewright/react';
        // @ts-expect-error
        export const wrong = <Level url="a" onTriggerEnter={({ object }) => object} />;`,
      'tsconfig.json': {
        compilerOptions: {
          ...compilerOptions,
          skipLibCheck: true,
          resolveJsonModule: false,
          types: ['scenewright/vite/client'],
        },
      },
      'server.mjs': `for (const name of ['web', 'react', 'vite']) console.log(...Object.keys(await import('scenewright/' + name)));`,
    });
    const [imported, compiled] = await Promise.all([
      // React Three Fiber requires three.js under Node, which that deprecates.
      project.node('--no-deprecation', 'server.mjs'),
      project.node(fromRoot('node_modules/typescript/bin/tsc')),
    ]);
    assert.deepEqual(imported, { code: 0, stdout: 'loadScene reloadScene\nLevel useLevel\ndefault\n', stderr: '' });
    assertExit(compiled, 0);
  });
});
