import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { writeIfUnchanged } from '../../core/node/locked-write';
import { workspaceOf } from '../../features/links/cli/disk-workspace';
import { Moves } from '../../features/links/node/files';
import { changesToReach } from '../../features/links/node/locate';
import { MovePlan } from '../../features/links/node/move-plan';
import { linksOf } from '../../features/links/node/stored-links';
import { unusedAssets } from '../../features/links/node/unused';
import { filesMentioning, usersOf } from '../../features/links/node/usages';
import { writeAll } from '../../features/links/node/write-all';
import { ENCODINGS, folderWith } from '../cli/shell';
import { entity, group, mesh, pretty, scene, world } from '../support/scenes';
import { instanceOf, open, prefab, prefabChild } from './documents';

const SEED = 20270101;

const workspaceIn = ({ root }) => ({
  ...workspaceOf([root]),
  show: (file) => path.relative(root, file).replaceAll('\\', '/'),
});

/** @param plansAfter As VS Code does. The command plans first. */
async function move(folder, pairs, plansAfter = false) {
  const moves = new Moves(pairs.map((pair) => pair.map(folder.at)));
  const rename = () => {
    for (const [from, to] of moves.pairs) {
      fs.mkdirSync(path.dirname(to), { recursive: true });
      fs.renameSync(from, to);
    }
  };
  if (plansAfter) rename();
  const plan = await (await new MovePlan(moves, workspaceIn(folder), plansAfter).addFiles()).addMentions();
  if (!plansAfter) rename();
  await writeAll(plan.rewrites, writeIfUnchanged);
  return { obstacles: [...plan.obstacles], warnings: [...plan.warnings] };
}

const linking = (model) => scene([group('Model', [], { threeppAsset: { path: model } })]);
const textured = (url, children = []) =>
  scene([mesh('Crate'), ...children], {
    images: [{ uuid: 'image', url }],
    textures: [{ uuid: 'texture', image: 'image' }],
    materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'texture' }],
  });

suite(`Moving files (seed ${SEED})`, () => {
  /** Each asset holds its first path. */
  const ASSETS = ['art/oak.png', 'art/models/crate.glb', 'art/models/rock.bin', 'levels/spin.py', 'bell.wav'];
  const attribute = { url: '../art/models/rock.bin' };
  const PROJECT = {
    ...Object.fromEntries(ASSETS.map((name) => [name, name])),
    'levels/a.scene.json': {
      ...textured('../art/oak.png', [
        group('Model', [], { threeppAsset: { path: '../art/models/crate.glb' }, userData: { script: 'spin.py' } }),
        group('Bell', [], { userData: { soundFile: '../bell.wav' } }),
      ]),
      geometries: [{ uuid: 'rock', data: { attributes: { position: attribute, normal: attribute } } }],
    },
    'levels/old/b.json': linking('../../art/models/crate.glb'),
    'data.json': { note: 'art/oak.png' },
  };

  /** What a browser gets for each URL, and Node for each path. */
  function reached(file) {
    const found = [];
    JSON.parse(fs.readFileSync(file, 'utf8'), (key, link) => {
      if (key === 'url') found.push(fileURLToPath(new URL(link, pathToFileURL(file))));
      if (/^(path|script|soundFile)$/.test(key)) found.push(path.resolve(file, '..', link));
      return link;
    });
    return found.map((each) => fs.readFileSync(each, 'utf8'));
  }

  test('after any moves each link reaches the same file, and moving back gives the first bytes', async () => {
    const step = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom('', 'new ', 'é#', '50%', 'deep/er/'));
    const law = async (steps, plansAfter) => {
      const folder = folderWith(PROJECT);
      let documents = ['levels/a.scene.json', 'levels/old/b.json'].map(folder.at);
      const expected = documents.map(reached);
      const done = [];
      for (const [what, where, prefix] of steps) {
        const entries = fs.readdirSync(folder.root, { recursive: true }).sort();
        const folders = ['.', ...entries.filter((name) => fs.statSync(folder.at(name)).isDirectory())];
        const from = entries[what % entries.length];
        const to = path.join(folders[where % folders.length], prefix + path.basename(from));
        if (fs.existsSync(folder.at(to)) || to.startsWith(from + path.sep)) continue;
        assert.deepEqual(await move(folder, [[from, to]], plansAfter), { obstacles: [], warnings: [] });
        documents = documents.map((file) =>
          (file + path.sep).replace(folder.at(from) + path.sep, () => folder.at(to) + path.sep).slice(0, -1),
        );
        assert.deepEqual(documents.map(reached), expected);
        done.unshift([to, from]);
      }
      // All at once, as when VS Code has moved on before the links could follow.
      await move(folder, done, true);
      for (const name of Object.keys(PROJECT).filter((each) => each.endsWith('.json')))
        assert.equal(folder.text(name), pretty(PROJECT[name]));
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 3 }), fc.boolean(), law), {
      seed: SEED,
      numRuns: 30,
    });
  });

  test('a link keeps its manner, and a file its encoding', async () => {
    const content = (name, root) =>
      textured(
        [`old%20${name}.png?v=2`, `old ${name}.png`, `https://example.invalid/old oak.png`],
        [group('Far', [], { threeppAsset: { path: `${root}/${name}.tpz|assets/oak.glb` } })],
      );
    for (const encode of Object.values(ENCODINGS)) {
      const folder = folderWith({ 'old oak.png': 'png', 'oak.tpz': 'zip' });
      const root = folder.root.replaceAll('\\', '/');
      fs.writeFileSync(folder.at('scene.json'), encode(pretty(content('oak', root))));
      await move(folder, [
        ['old oak.png', 'old ash.png'],
        ['oak.tpz', 'ash.tpz'],
      ]);
      assert.deepEqual(folder.bytes('scene.json'), encode(pretty(content('ash', root))));
    }
  });

  test('a link that the move mends is left alone, and one that stays broken keeps its place', async () => {
    const content = (lost) => textured(lost, linking('crate.glb').object.children);
    const folder = folderWith({ 'a.scene.json': content('lost.png'), 'levels/crate.glb': 'glb' });
    await move(folder, [['a.scene.json', 'levels/a.scene.json']]);
    assert.equal(folder.text('levels/a.scene.json'), pretty(content('../lost.png')));
  });

  for (const plansAfter of [false, true])
    test(`a project's file follows its folders, and a lost prefab is named${plansAfter ? ', after the move' : ''}`, async () => {
      const yard = (models) =>
        world([
          entity('Oak', [0, 0, 0], { modelRef: `${models}/oak.glb` }),
          entity('Pen', [0, 0, 0], instanceOf('pen')),
        ]);
      const pen = (models) => prefab('pen', [prefabChild('Post', [0, 0, 0], { modelRef: `${models}/oak.glb` })]);
      const folder = folderWith({
        'editor.project.json': { name: 'Farm', defaultWorld: 'yard.world.json' },
        'assets/worlds/yard.world.json': yard('assets/models'),
        'assets/prefabs/fence.prefab.json': pen('assets/models'),
        'assets/models/oak.glb': 'glb',
      });
      const pairs = [
        ['assets', 'art'],
        ['art/worlds/yard.world.json', 'art/worlds/farm.world.json'],
        ['art/prefabs/fence.prefab.json', 'art/prefabs/pen.prefab.json'],
      ];
      for (const pair of pairs) assert.deepEqual((await move(folder, [pair], plansAfter)).obstacles, []);
      const folders = { modelsDir: 'art/models', prefabsDir: 'art/prefabs', worldsDir: 'art/worlds' };
      assert.equal(
        folder.text('editor.project.json'),
        pretty({ name: 'Farm', defaultWorld: 'farm.world.json', ...folders }),
      );
      assert.equal(folder.text('art/worlds/farm.world.json'), pretty(yard('art/models')));
      assert.equal(folder.text('art/prefabs/pen.prefab.json'), pretty(pen('art/models')));

      const { obstacles } = await move(folder, [['art/prefabs/pen.prefab.json', 'pen.prefab.json']], plansAfter);
      assert.match(obstacles.join('\n'), /^art\/worlds\/farm\.world\.json loses its prefab "pen"\.[^\n]*$/);
    });

  test('what models and scripts name is not rewritten, and each name that breaks is told', async () => {
    const inline = 'data = open("art/table.csv").read()';
    const folder = folderWith({
      'a.scene.json': scene([
        group('Reader', [], { userData: { scriptSource: inline } }),
        group('Door', [], { userData: { script: 'code/door.py' } }),
      ]),
      'code/door.py':
        'import helper, math\nopen("art/table.csv")\nclass Door:\n  def update(self): pass\nclass Hinge:\n  def update(self): pass\n',
      'code/helper.py': '',
      'art/table.csv': '',
      'art/old oak.png': '',
      'tile.mtl': 'newmtl Oak\r\nmap_Kd -s 2 3 1 -clamp on art/old oak.png\r\n',
      'flag.gltf': '{"images": [{"uri": "art/old%20oak.png"}, {"uri": "art/lost.png"}]}',
      'manifest.json': { items: [{ file: 'art/old oak.png' }] },
      'art/inside.gltf': '{"images": [{"uri": "old%20oak.png"}]}',
    });
    const { warnings } = await move(folder, [
      ['art', 'media'],
      ['code/helper.py', 'helper.py'],
      ['code/door.py', 'code/gate.py'],
    ]);
    assert.deepEqual(warnings.map((text) => text.replace(/\. [A-Z].*/, '')).sort(), [
      'The script of "Reader" in a.scene.json names art/table.csv, which no longer leads to media/table.csv',
      'code/gate.py names art/table.csv, which no longer leads to media/table.csv',
      'code/gate.py names helper.py, which no longer leads to helper.py',
      'code/gate.py no longer has the name of its class',
      'flag.gltf names art/old oak.png, which no longer leads to media/old oak.png',
      'manifest.json names art/old oak.png, which no longer leads to media/old oak.png',
      'tile.mtl names art/old oak.png, which no longer leads to media/old oak.png',
    ]);
  });

  for (const plansAfter of [false, true])
    test(`links through a symbolic link follow${plansAfter ? ', after the move' : ''}`, async () => {
      const folder = folderWith({
        'shared/art/a.glb': 'glb',
        'game/a.scene.json': linking('art/a.glb'),
        'b.scene.json': linking('shared/art/a.glb'),
      });
      fs.symlinkSync(folder.at('shared/art'), folder.at('game/art'), 'junction');
      const links = () =>
        ['game/a.scene.json', 'b.scene.json'].map((name) => folder.json(name).object.children[0].threeppAsset.path);
      assert.deepEqual(
        await unusedAssets(
          { ...workspaceIn(folder), find: async () => ['game/a.scene.json', 'shared/art/a.glb'].map(folder.at) },
          [],
        ),
        [],
      );
      await move(folder, [['game/art/a.glb', 'game/art/b.glb']], plansAfter);
      assert.deepEqual(links(), ['art/b.glb', 'shared/art/b.glb']);
      await move(folder, [['shared/art/b.glb', 'c.glb']], plansAfter);
      assert.deepEqual(links(), ['../c.glb', 'c.glb']);
    });

  test('a link does not follow a file to a name that it cannot use, so a move back mends it', async () => {
    const content = scene([group('Fan', [], { userData: { script: 'spin.py' } })]);
    const folder = folderWith({ 'scene.json': content, 'spin.py': '' });
    const { obstacles } = await move(folder, [['spin.py', 'spin.py.bak']], true);
    assert.deepEqual(obstacles, ['scene.json uses spin.py, and cannot use it as spin.py.bak.']);
    assert.deepEqual((await move(folder, [['spin.py.bak', 'spin.py']], true)).obstacles, []);
    assert.equal(folder.text('scene.json'), pretty(content));
  });

  test('the default world is found after it has left its folder, and that has moved', async () => {
    const folder = folderWith({
      'editor.project.json': { defaultWorld: 'a.world.json' },
      'assets/worlds/a.world.json': world([]),
    });
    await move(folder, [['assets/worlds/a.world.json', 'a.world.json']]);
    await move(folder, [['assets', 'a/b/c']]);
    const { worldsDir = 'assets/worlds', defaultWorld } = folder.json('editor.project.json');
    assert.equal(path.join(worldsDir, defaultWorld), 'a.world.json');
    assert.match(
      (await move(folder, [['editor.project.json', 'a/editor.project.json']])).warnings.join(),
      /no longer below/,
    );
  });

  test('a broken document is in the way only if it may use what moves', async () => {
    const conflicted = (link) => `<<<<<<< HEAD\n${pretty(linking(link))}`;
    const folder = folderWith({
      'crate.glb': 'glb',
      'a.scene.json': conflicted('crate.glb'),
      'b.scene.json': conflicted('spin.py'),
      'tsconfig.json': '// crate.glb\n{}',
    });
    const { obstacles } = await move(folder, [['crate.glb', 'box.glb']]);
    assert.match(obstacles.join('\n'), /^The links in a\.scene\.json cannot be updated\. Line 1: [^\n]*$/);
  });
});

suite('What uses a file', () => {
  const FILES = {
    'a.scene.json': textured('art/oak.png', [
      mesh('Barrel', [0, 0, 0], { material: 'slate', userData: { script: 'spin.py', icon: 'ui/heart.png' } }),
      group('Bell', [], { userData: { scriptSource: 'open("art/" + "ding dong.wav")' } }),
    ]),
    'assets/worlds/b.world.json': world([entity('Pen', [0, 0, 0], instanceOf('pen'))]),
    'assets/prefabs/fence.prefab.json': prefab('pen', [prefabChild('Post', [0, 0, 0], { modelRef: 'art/post.gltf' })]),
    'assets/prefabs/spare.prefab.json': prefab('spare', []),
    'art/post.gltf': '{\n"images": [\n{"uri": "old%20bark.png"}]}',
    'spin.py': 'import gears\nclass Spin:\n    def update(self, dt): pass\n',
    'gears.py': 'class Gear:\n    def update(self, dt): pass\n',
    'idle.py': 'class Idle:\n    def update(self, dt): pass\n',
    'deploy.py': 'print("a tool")',
    'game.lua': String.raw`load('it\'s.png', "\u00e9.png", "a&amp;b.png")`,
    'art/floor.mtl': ENCODINGS['UTF-16 LE']('map_Kd tiles.png\n'),
    'c.scene.json': textured('art/STONE.png'),
    ...Object.fromEntries(["it's.png", 'é.png', 'a&b.png', 'tiles.png', 'art/stone.png'].map((name) => [name, ''])),
    'main.js': 'new Audio(`${base}/Theme.ogg`)',
    'art/spare.glb.credit.json': { path: 'spare.glb' },
    ...Object.fromEntries(
      [
        'art/oak.png',
        'other/oak.png',
        'art/old bark.png',
        'art/cork-bark.png',
        'art/ding dong.wav',
        'ui/heart.png',
        'art/spare.glb',
        'theme.ogg',
      ].map((name) => [name, '']),
    ),
  };

  test('usages are the nodes that reach it, and the lines of models and scripts', async () => {
    const folder = folderWith(FILES);
    const workspace = workspaceIn(folder);
    const users = async (used, name) =>
      (await usersOf(folder.at(used), open(folder.bytes(name)).format, folder.at(name), workspace))?.map(
        ({ value }) => value.name,
      );
    assert.deepEqual(await users('art/oak.png', 'a.scene.json'), ['Crate']);
    assert.deepEqual(await users('spin.py', 'a.scene.json'), ['Barrel']);
    assert.deepEqual(await users('other/oak.png', 'a.scene.json'), undefined);
    assert.deepEqual(await users('assets/prefabs/fence.prefab.json', 'assets/worlds/b.world.json'), ['Pen']);
    assert.deepEqual(await filesMentioning(folder.at('art/old bark.png'), workspace), [
      { file: folder.at('art/post.gltf'), line: 3 },
    ]);
    assert.deepEqual(await filesMentioning(folder.at('gears.py'), workspace), [
      { file: folder.at('spin.py'), line: 1 },
    ]);
  });

  test('an asset is unused only if no document, saved or not, and no other file may use it', async () => {
    const folder = folderWith(FILES);
    const workspace = workspaceIn(folder);
    const unused = async (...unsaved) => (await unusedAssets(workspace, unsaved)).map(workspace.show);
    const spare = [
      'art/cork-bark.png',
      'art/spare.glb',
      'assets/prefabs/spare.prefab.json',
      'idle.py',
      'other/oak.png',
    ];
    assert.deepEqual(await unused(), spare);
    assert.deepEqual(
      await unused([folder.at('new.scene.json'), open(linking('art/spare.glb')).format]),
      spare.toSpliced(1, 1),
    );
    fs.writeFileSync(folder.at('broken.world.json'), '{ "modelRef": "art/spare.glb", "prefabRef": ');
    assert.deepEqual(await unused(), spare.toSpliced(1, 2));
  });

  test('locating one missing file mends those that went with its folder, and no link that works', async () => {
    const links = [
      'art/models/a.glb',
      'art/models/b.glb',
      'art/sounds/c.glb',
      'art/models/kept.glb',
      'art/models/gone.glb',
    ];
    const folder = folderWith({
      'scene.json': scene(links.map((link) => group(link, [], { threeppAsset: { path: link } }))),
      'art/models/kept.glb': '',
      ...Object.fromEntries(links.slice(0, 4).map((link) => [link.replace('art', 'media'), ''])),
    });
    const workspace = workspaceIn(folder);
    const stored = await linksOf(open(folder.bytes('scene.json')).format, folder.at('scene.json'), workspace);
    const changes = await changesToReach(folder.at('media/models/a.glb'), stored[0].target, stored, workspace);
    assert.deepEqual(
      changes.map(({ text }) => text),
      ['media/models/a.glb', 'media/models/b.glb', 'media/sounds/c.glb'],
    );
  });
});
