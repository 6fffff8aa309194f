import { unzipSync } from 'fflate';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { gltfJsonOf } from '../../core/model/world-format/model-bounds';
import { assertExit, ENCODINGS } from '../cli/shell';
import { starterFile } from '../support/packs';
import { CORNER_STL, link, urdf } from '../support/robots';
import { entity, floor, group, mesh, pretty, python, scene, world } from '../support/scenes';
import { MTL, OBJ, RED_PNG } from '../unit/model-files';
import { folderOn } from './drives';

const { CRLF } = ENCODINGS;
const crates = (first = 'Crate', second = 'Barrel') =>
  CRLF(pretty(scene([mesh('Crate', [0, 0, 0], { name: first }), mesh('Barrel', [2, 0, 0], { name: second })])));
const linking = (path) => scene([group('Door', [], { threeppAsset: { path, nodes: [] } })]);
const DOOR = starterFile('assets/door/door.glb');

suite('Windows: check', () => {
  const FILES = {
    'Levels/one.json': linking('gone.glb'),
    'Levels/Deep Down/TWO.JSON': linking('gone.glb'),
    'Levels/package.json': { name: 'not a scene' },
    'Levels/node_modules/three.json': linking('gone.glb'),
  };

  /** The files that were checked, each of which has one problem. */
  async function checked(folder, ...paths) {
    const result = await folder.run('check', ...paths, '--json');
    return JSON.parse(result.stdout).problems.map(({ file }) => file);
  }

  test('a folder or a pattern is searched, with backslashes and in any case', async () => {
    const folder = folderOn('C', FILES);
    for (const given of ['Levels', '.\\levels\\', 'Levels\\**\\*.json', '.\\LEVELS\\**\\*.json', '..\\*\\Levels\\**']) {
      const names = (await checked(folder, given)).map((file) => file.replace(/^.*?levels\\/i, ''));
      assert.deepEqual(names, ['Deep Down\\TWO.JSON', 'one.json'], given);
    }
  });

  test('a whole path is searched, on this drive or another', async () => {
    const [here, there] = [folderOn('C', FILES), folderOn('D', FILES)];
    for (const { full } of [here, there]) {
      const wanted = [full('Levels/Deep Down/TWO.JSON'), full('Levels/one.json')].join().toLowerCase();
      for (const given of [full('Levels'), full('Levels/**/*.json'), full('Levels/**/*.json').toLowerCase()])
        assert.equal((await checked(here, given)).join().toLowerCase(), wanted, given);
    }
  });

  test('a fault in a file with CRLF is given by its line', async () => {
    const result = await folderOn('C', { 'a b/torn.scene.json': CRLF('{\n  "object": {\n    oops\n  }\n}\n') }).run(
      'check',
      '.',
    );
    assertExit(result, 1);
    assert.match(result.stdout + result.stderr, /a b\\torn\.scene\.json:3:5/);
  });
});

suite('Windows: set, diff and merge', () => {
  test('set changes one value, and keeps CRLF and the case of the name', async () => {
    const folder = folderOn('C', { 'Levels/Yard.json': crates() });
    assertExit(await folder.run('set', 'levels\\YARD.json', 'Crate', 'name=Caisse é'), 0);
    assert.deepEqual(folder.names('Levels'), ['Yard.json']);
    assertExit(
      await folder.run(
        'set',
        'Levels/Yard.json',
        'Barrel',
        'name=Keg',
        '-o',
        folder.full('Levels/Yard.json').toLowerCase(),
      ),
      0,
    );
    assert.deepEqual(folder.names('Levels'), ['Yard.json']);
    assert.deepEqual(folder.bytes('Levels/Yard.json'), crates('Caisse é', 'Keg'));
  });

  test('set loses no edit of several at once, and replaces no read-only file', async () => {
    const folder = folderOn('D', { 'Yard.json': crates(), 'Fixed.json': crates() });
    const spellings = ['Yard.json', 'YARD.JSON', folder.full('Yard.json')];
    const results = await Promise.all(spellings.map((file, i) => folder.run('set', file, 'Crate', `userData.k${i}=v`)));
    for (const result of results) assertExit(result, 0);
    assert.deepEqual(folder.json('Yard.json').object.children[0].userData, { k0: 'v', k1: 'v', k2: 'v' });
    fs.chmodSync(folder.at('Fixed.json'), 0o444);
    assert.match((await folder.run('set', 'Fixed.json', 'Crate', 'name=Box')).stderr, /read-only/);
    assert.deepEqual([folder.names(), folder.bytes('Fixed.json')], [['Fixed.json', 'Yard.json'], crates()]);
  });

  test('a link follows a scene to another folder with forward slashes, and to another drive as a whole path', async () => {
    const here = folderOn('C', { 'yard.json': linking('Models\\door.glb'), 'Models/door.glb': DOOR, 'Out/.keep': '' });
    const there = folderOn('D');
    const linkIn = (json) => json.object.children[0].threeppAsset.path;
    assertExit(await here.run('set', 'yard.json', 'Door', 'name=Gate', '-o', 'Out\\yard.json'), 0);
    assert.equal(linkIn(here.json('Out/yard.json')), '../Models/door.glb');
    assertExit(await here.run('set', 'yard.json', 'Door', 'name=Gate', '-o', there.full('yard.json')), 0);
    assert.equal(linkIn(there.json('yard.json')), here.full('Models/door.glb').replaceAll('\\', '/'));
    assert.doesNotMatch((await here.run('check', there.full('yard.json'))).stdout, /not found/);
  });

  test('diff sees no change in line ends, and takes NUL or /dev/null for no file', async () => {
    const here = folderOn('C', { 'old.json': crates().toString().replaceAll('\r', '') });
    const there = folderOn('D', { 'same.json': crates(), 'new.json': crates('Box') });
    assertExit(await here.run('diff', 'OLD.json', there.full('same.json')), 0);
    for (const old of ['.\\old.json', 'NUL', '/dev/null']) {
      const result = await here.run('diff', old, there.full('new.json'));
      assertExit(result, 1);
      assert.match(result.stdout, /Box/, old);
    }
  });

  test('merge takes both edits from files on two drives, and keeps the CRLF of ours', async () => {
    const here = folderOn('C', { 'Ours.json': crates('Box') });
    const there = folderOn('D', {
      'base.json': crates(),
      'theirs.json': crates('Crate', 'Keg').toString().replaceAll('\r', ''),
    });
    assertExit(await here.run('merge', there.full('base.json'), 'ours.JSON', there.full('theirs.json')), 0);
    assert.deepEqual([here.names(), here.bytes('Ours.json')], [['Ours.json'], crates('Box', 'Keg')]);
  });
});

suite('Windows: import and export', () => {
  test('an OBJ on another drive brings its MTL and texture into a scene, which keeps CRLF', async () => {
    const here = folderOn('C', { 'yard.json': crates() });
    const there = folderOn('D', {
      'Tile.OBJ': CRLF(OBJ),
      'TILE.mtl': CRLF(MTL.replace('red glaze.png', 'Maps\\red glaze.png')),
      'maps/Red Glaze.png': RED_PNG,
    });
    const result = await here.run('import', there.full('tile.obj'), '-o', '.\\yard.json');
    assertExit(result, 0);
    assert.doesNotMatch(result.stderr, /warning/i);
    const { object, images } = here.json('yard.json');
    assert.deepEqual([object.children[2].name, images[0].url.split(',')[1]], ['tile', RED_PNG.toString('base64')]);
    assert.doesNotMatch(here.text('yard.json'), /[^\r]\n/);
  });

  test('a robot finds its meshes in a package on another drive', async () => {
    const base = link('base', { shape: '<mesh filename="package://parts/meshes/corner.stl"/>' });
    const here = folderOn('C', { 'Robots/arm.urdf': CRLF(urdf(base)) });
    const there = folderOn('D', {
      'src/parts/package.xml': '<package><name>parts</name></package>',
      'src/parts/meshes/corner.stl': CRLF(CORNER_STL),
    });
    assertExit(await here.run('import', 'Robots\\arm.urdf', '--package-path', there.full(''), '-o', 'cell.json'), 0);
    const { object, geometries } = here.json('cell.json');
    const robot = object.children.find(({ threeppRobot }) => threeppRobot);
    assert.equal(robot.userData.urdf, 'Robots/arm.urdf');
    assert.ok(geometries.some(({ type }) => type === 'BufferGeometry'));
  });

  test('export embeds a linked model, from another drive only with --allow, and replaces it under no spelling', async () => {
    const there = folderOn('D', { 'door.glb': DOOR });
    const here = folderOn('C', {
      'yard.world.json': world([entity('Door', [0, 0, 0], { modelRef: 'Models/door.glb' })]),
      'Models/door.glb': DOOR,
      'far.json': linking(there.full('door.glb')),
    });
    const clipsIn = (bytes) => gltfJsonOf(bytes).animations.map(({ name }) => name);
    assertExit(await here.run('export', here.full('yard.world.json').toLowerCase(), '-o', there.full('yard.glb')), 0);
    assert.deepEqual(clipsIn(there.bytes('yard.glb')), clipsIn(DOOR));

    assert.match((await here.run('export', 'far.json', '-o', 'far.glb')).stderr, /--allow/);
    assertExit(await here.run('export', 'far.json', '-o', 'far.glb', '--allow', there.full('').toUpperCase()), 0);
    assert.deepEqual(clipsIn(here.bytes('far.glb')), clipsIn(DOOR));

    assertExit(await here.run('export', 'yard.world.json', '-o', 'MODELS\\Door.GLB'), 1);
    assert.deepEqual(here.bytes('Models/door.glb'), DOOR);
  });
});

suite('Windows: play', () => {
  const LOGGER = python`
    import glob, os, pathlib
    from parts.names import WORD
    class Logger:
        def start(self, obj):
            self.obj, here = obj, pathlib.Path(__file__).parent
            print("saw", WORD, (here / "gain.txt").read_text().split(), [each.name for each in here.glob("*.txt")])
        def stop(self):
            os.makedirs("my logs", exist_ok=True)
            with open("my logs/é.csv", "w") as log:
                log.write(f"{self.obj.position.y:.1f}\n")
  `;
  const filesWith = (source, script = 'My Scripts/logger.py') => ({
    'Levels/yard.json': CRLF(
      pretty(scene([floor(), mesh('Crate', [0, 2, 0], { userData: { script, physics: 'body=dynamic' } })])),
    ),
    'Levels/My Scripts/logger.py': CRLF(source),
    'Levels/My Scripts/parts/names.py': CRLF('WORD = "süd"\n'),
    'Levels/My Scripts/gain.txt': CRLF('1\n2\n'),
  });

  test('a script imports and reads what is beside it, and what it writes reaches --out on another drive', async () => {
    const [here, there] = [folderOn('C', filesWith(LOGGER)), folderOn('D')];
    const flags = ['--seconds=2', '--episodes=2', '--jobs=2', '--out', there.full('Run 1')];
    const result = await here.run('play', 'levels\\Yard.json', ...flags);
    assertExit(result, 0);
    assert.match(result.stdout, /saw süd \['1', '2'\] \['gain\.txt'\]/);
    for (const episode of ['episode_000', 'episode_001'])
      assert.equal(there.text(`Run 1/${episode}/my logs/é.csv`), '0.5\n');
  });

  test('a script runs when its link has backslashes and another case, or is on another drive', async () => {
    const there = folderOn('D', filesWith(LOGGER));
    for (const script of ['my scripts\\Logger.py', there.full('Levels/My Scripts/logger.py')]) {
      const here = folderOn('C', filesWith(LOGGER, script));
      const result = await here.run('play', here.full('Levels/yard.json'), '--frames=1', '--out', 'out\\');
      assertExit(result, 0);
      assert.match(result.stdout, /saw süd \['1', '2'\] \['gain\.txt'\]/);
      assert.equal(here.text('out/my logs/é.csv'), '2.0\n');
    }
  });

  test('a script that raises is given by its line, and one that never returns is stopped', async () => {
    const starting = (line) => folderOn('C', filesWith(`class A:\n    def start(self, obj):\n        ${line}\n`));
    const raised = await starting('1 / 0').run('play', 'Levels\\yard.json', '--frames=1');
    assertExit(raised, 1);
    assert.match(raised.stderr, /line 3 of My Scripts\/logger\.py: ZeroDivisionError/);
    const stuck = await starting('while True: pass').run(
      'play',
      'Levels\\yard.json',
      '--frames=1',
      '--script-timeout=1',
    );
    assertExit(stuck, 1);
    assert.match(stuck.stderr, /"Crate"/);
  });

  test('--record writes a file for each sensor, whose names Windows could not tell apart or would refuse', async () => {
    const names = ['Imu', 'IMU', 'arm:imu?', 'CON'];
    const userData = { physics: 'body=dynamic', sensor: 'type=imu' };
    const here = folderOn('C', { 'yard.json': scene(names.map((name, i) => mesh(name, [2 * i, 2, 0], { userData }))) });
    assertExit(await here.run('play', 'yard.json', '--frames=5', '--record', 'My Runs\\1'), 0);
    assert.equal(here.names('My Runs/1').filter((name) => name.endsWith('.csv')).length, names.length);
  });
});

suite('Windows: pack build', () => {
  test('a folder on another drive becomes a pack with forward slashes, which check accepts', async () => {
    const manifest = { license: 'MIT', items: [{ file: 'Doors/door.glb', name: 'Gate' }] };
    const here = folderOn('C');
    const there = folderOn('D', {
      'My Kit/Manifest.JSON': CRLF(pretty(manifest)),
      'My Kit/Doors/door.glb': DOOR,
      'My Kit/Floor Tiles/tile.obj': CRLF(OBJ),
      'My Kit/Floor Tiles/tile.mtl': CRLF(MTL),
      'My Kit/Floor Tiles/red glaze.png': RED_PNG,
    });
    assertExit(await here.run('pack', 'build', there.full('My Kit/'), '-o', '.\\kit.zip', '--thumb-size=0'), 0);
    const files = unzipSync(here.bytes('kit.zip'));
    const { id, items } = JSON.parse(Buffer.from(files['manifest.json']).toString());
    assert.deepEqual([id, ...items.slice(0, 2).map(({ name }) => name)], ['my-kit', 'Gate', 'Tile']);
    assert.doesNotMatch(Object.keys(files).join(), /\\/);
    assert.match((await here.run('check', 'KIT.ZIP')).stdout, /0 error\(s\), 0 warning\(s\)/);
  });
});
