// A built level against its source, through the runtime.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { presentFile } from '../../core/model/formats/open';
import { Output } from '../../core/runtime/context/output';
import { startPython } from '../../core/runtime/python/interpreter';
import { Runtime } from '../../core/runtime/runtime';
import { body, MUG, sceneWith } from '../support/bodies';
import { built, drawnFrom, opened, publishedText, sourceOf } from '../support/levels';
import { longTest } from '../support/long';
import { clip } from '../support/media';
import { fromRoot, sample } from '../support/places';
import { ARM, CORNER_STL, joint, link, urdf } from '../support/robots';
import { floor, group, mesh, pretty, python, scene } from '../support/scenes';
import { wheel, WHEEL_NAME } from '../support/wheel';
import { saved } from '../unit/converting';
import { RUNTIME } from './play-in-process';

const dist = fromRoot('dist');
const NEEDED_FOR = { 'physx-js-webidl.wasm': 'physics', 'rapier_wasm3d_bg.wasm': 'rapier' };

async function episodeOf({ file, assets }, frames, { wheelFolder, needs } = {}) {
  const log = [];
  let interpreter;
  const services = {
    ...RUNTIME,
    assets,
    output: new Output((entry) => log.push(entry.text)),
    post() {},
    python: () => (interpreter ??= startPython(services)),
    runtimeFile(name) {
      assert.ok(!needs || needs.has(NEEDED_FOR[name] ?? 'python'), `The level says that it needs ${name}.`);
      return RUNTIME.runtimeFile(name);
    },
  };
  const handles = presentFile(file).tree.handles();
  const runtime = await Runtime.start({ file, handles, seed: 1, scriptTimeout: 60, wheelFolder }, services);
  for (let frame = 0; frame < frames; frame++) {
    runtime.takeInput({ keys: ['KeyW'] });
    runtime.frame(1 / 60);
    runtime.takeChanges();
  }
  const poses = runtime.play.actors.map(({ object }) => [...object.matrix.elements]);
  runtime.stop();
  // The time that a decomposition took differs from run to run.
  const printed = log.join('').replace(/ in [\d.]+ s\./g, '');
  return { printed, poses, stats: runtime.stats() };
}

async function assertSameEpisode(file, frames, options = {}) {
  const level = await built(file, { dist, ...options });
  const episode = await episodeOf(await opened(level), frames, { needs: level.needs });
  assert.deepEqual(episode, await episodeOf(await sourceOf(file, dist), frames, options));
  return { level, ...episode };
}

const scripted = (path) => group('Host', [], { userData: { script: path } });

suite('a built level', () => {
  for (const name of [
    'tumble.scene.json',
    'hover-arena.scene.json',
    'timber-yard.scene.json',
    'pick-and-place/pick-and-place.scene.json',
    'lantern-isle/assets/worlds/lantern_isle.world.json',
  ]) {
    (/tumble|lantern/.test(name) ? test : longTest)(
      `draws and plays as its source: ${path.basename(name)}`,
      async () => {
        const file = fromRoot('media/examples', name);
        const { level, stats } = await assertSameEpisode(file, 120);
        assert.equal(stats.errors, 0);
        assert.deepEqual(level.warnings, []);
        assert.deepEqual(await drawnFrom(await opened(level)), await drawnFrom(await sourceOf(file, dist)));
      },
    );
  }

  longTest('gives the episode of its source for each conformance scene', async function () {
    const folder = sample(this, 'conformance');
    for (const name of fs.readdirSync(folder).filter((each) => each.endsWith('.scene.json'))) {
      const expected = fs.readFileSync(path.join(folder, name.replace('scene.json', 'expected')), 'utf8');
      const { printed } = await assertSameEpisode(path.join(folder, name), Number(/^FRAMES (\d+)/.exec(expected)[1]));
      assert.match(printed, /CHECK/, name);
    }
  });

  test('needs Rapier for convex pieces, and nothing for a still scene', async () => {
    const mug = body('Mug', [0, 1, 0], 'body=dynamic;shape=pieces;voxels=8000', { geometry: MUG.uuid });
    const { level } = await assertSameEpisode(saved({ 'a.scene.json': pretty(sceneWith([floor(), mug], [MUG])) }), 30);
    assert.deepEqual([...level.needs].sort(), ['physics', 'play', 'rapier']);
    const needsOf = async (file) => [...(await built(saved({ 'a.scene.json': pretty(file) }), { dist })).needs];
    assert.deepEqual(await needsOf(scene([mesh('Crate')])), []);
    const animations = [clip('Rise', 'Crate.position', [0, 0, 0], [0, 1, 0])];
    assert.deepEqual(await needsOf(scene([mesh('Crate')], { animations })), ['play']);
  });

  test('gives scripts the modules, data and wheels that they name, and publishes nothing else', async () => {
    const file = saved({
      'scenes/a.scene.json': pretty(scene([scripted('../scripts/main.py')])),
      'package.json': '{"name": "UNRELATED"}',
      'scenes/other.scene.json': pretty(scene([mesh('UNRELATED')])),
      'scripts/main.py': python`
        import json, os
        from pathlib import Path
        import gearbox, helper
        from tools.inner import twice
        from loose import used
        import sys
        sys.path.append(os.path.join(os.path.dirname(__file__), "vendor"))
        import far
        # open("notes.txt")
        class Main:
            def start(self, host):
                here = Path(__file__).parent
                print(gearbox.ratio(), helper.NAME, twice(used.TWO * far.ONE), {"drafts": 1})
                print(open("table.csv").read(), (here / "data" / "one.txt").read_text())
                print(sorted(os.listdir(here / "waves")), os.path.exists("save.json") or bool(list(Path("saves").glob("*"))))
                print([json.load(open(here / f"stage{n}.json")) for n in range(1, 4) if (here / f"stage{n}.json").exists()])
      `,
      'scripts/helper.py': 'NAME = "helper"\n',
      'scripts/tools/__init__.py': '',
      'scripts/tools/inner.py': 'def twice(n):\n    return 2 * n\n',
      'scripts/loose/used.py': 'from .deep.two import TWO\n',
      'scripts/loose/deep/two.py': 'TWO = 2\n',
      'scripts/vendor/far.py': 'ONE = 1\n',
      'scripts/data/one.txt': 'one',
      'scripts/waves/a.txt': 'a',
      'scripts/waves/b.dat': 'b',
      'scripts/stage1.json': '[1]',
      'scripts/stage2.json': '[2]',
      'scenes/table.csv': '1,2',
      [`wheels/${WHEEL_NAME}`]: wheel(),
      ...Object.fromEntries(
        [
          'notes.txt',
          'config.json',
          'deploy.py',
          '.env',
          'data/two.txt',
          'drafts/plan.txt',
          'tools/keys.json',
          'loose/deploy.py',
          'vendor/deploy.py',
          'waves/.env',
        ].map((name) => [`scripts/${name}`, 'UNRELATED = 1']),
      ),
    });
    const { level, printed } = await assertSameEpisode(file, 1, { wheelFolder: '../wheels' });
    assert.deepEqual(
      level.credits.map(({ title }) => title),
      [WHEEL_NAME],
    );
    assert.equal(printed, "3 helper 4 {'drafts': 1}\n1,2 one\n['a.txt', 'b.dat'] False\n[[1], [2]]\n");
    const shipped =
      'data/one.txt helper.py loose/deep/two.py loose/used.py main.py stage1.json stage2.json tools/__init__.py tools/inner.py vendor/far.py waves/a.txt waves/b.dat';
    assert.deepEqual(level.scriptFiles, [...shipped.split(' ').map((name) => `../scripts/${name}`), 'table.csv']);
    assert.doesNotMatch(publishedText(level), /UNRELATED|deploy|config\.json/);
    assert.deepEqual(level.warnings, []);

    fs.rmSync(path.join(file, '../../scripts/helper.py'));
    fs.writeFileSync(path.join(file, '../table.csv'), '/home/alice/table.xlsx');
    const { warnings } = await built(file, { dist });
    assert.deepEqual(warnings.map((text) => text.split(',')[0]).sort(), [
      'A script imports gearbox',
      'A script imports helper',
      'table.csv mentions /home/alice/table.xlsx',
    ]);
  });

  test('makes a script raise where it asks for what was not shipped', async () => {
    const file = saved({
      'a.scene.json': pretty(scene([scripted('main.py')])),
      'main.py': python`
        import glob, os
        from pathlib import Path
        class Main:
            def start(self, host):
                name = "txt.seton"[::-1]
                for ask in (lambda: open(name), lambda: os.path.exists(name), lambda: Path(name).is_file(), os.listdir,
                            lambda: glob.glob("*.txt"), lambda: open("secrets.json"), lambda: open("lost.txt")):
                    try:
                        print(ask())
                    except Exception as error:
                        print(type(error).__name__, "built level" in str(error))
      `,
      'notes.txt': 'PRIVATE',
      'secrets.json': '"PRIVATE"',
    });
    const level = await built(file, { dist });
    const { printed } = await episodeOf(await opened(level), 1);
    assert.equal(printed, `${'RuntimeError True\n'.repeat(6)}FileNotFoundError False\n`);
    assert.doesNotMatch(publishedText(level), /PRIVATE/);
    assert.match(level.warnings.join(), /secrets\.json looks private/);
    assert.deepEqual((await built(file, { dist, include: ['notes.txt'] })).scriptFiles, ['main.py', 'notes.txt']);
  });

  test('holds the robots that Play reads, from outside the project too', async () => {
    const corner = '<mesh filename="package://parts/meshes/corner.stl"/>';
    const hinged = urdf(
      '<!-- From /home/alice/arm.xacro -->',
      link('base'),
      link('tip', { shape: corner }),
      joint('hinge', 'continuous', 'base', 'tip'),
    );
    const robot = group('Robot', [], {
      userData: { urdf: '../alice-private/parts/urdf/hinged.urdf', articulation: 'fixedbase=1' },
    });
    const file = saved({
      'game/a.scene.json': pretty(scene([robot, scripted('main.py')])),
      'game/package.json': '{}',
      'game/arm.urdf': ARM,
      'game/main.py': python`
        import threepp as tp
        class Main:
            def start(self, host):
                print(tp.URDFLoader().load("arm.urdf").num_dof)
      `,
      'alice-private/parts/package.xml': '<package><name>parts</name><maintainer>alice</maintainer></package>',
      'alice-private/parts/urdf/hinged.urdf': hinged,
      'alice-private/parts/meshes/corner.stl': CORNER_STL,
    });
    const { level, printed, stats } = await assertSameEpisode(file, 20);
    assert.match(printed, /^\d\n$/);
    assert.deepEqual([stats.errors, stats.bodies], [0, 2]);
    assert.doesNotMatch(publishedText(level), /alice/);
  });
});
