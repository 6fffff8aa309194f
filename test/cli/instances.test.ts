import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { ObjectLoader, Vector3 } from 'three';
import { GATE, gateAt, GATES, leafReporter, LEVEL } from '../support/gates';
import { gitIn } from '../support/git';
import { instance } from '../support/instances';
import { entity, group, mesh, python, scene, world } from '../support/scenes';
import { SPAWNING } from '../support/spawning';
import { assertNear, play, scripted } from './playing';
import { assertExit, folderWith, linesOf } from './shell';

const door = scene([
  mesh('Frame', [0, 4, 0], { userData: { physics: 'body=static' } }),
  mesh('Leaf', [0, 2, 0], {
    userData: { physics: 'body=dynamic;mass=5', script: '../scripts/door.py' },
    children: [group('Weld', [], { userData: { joint: 'type=fixed', jointBody: 'Frame' } })],
  }),
]);
const house = scene([instance('Front', 'door.scene.json'), instance('Back', 'door.scene.json', [0, 0, 5])]);

suite('prefabs from a shell', () => {
  test('a town of nested prefabs takes overrides, a change to the door, a move and a merge, and then plays and bakes', async () => {
    const folder = folderWith();
    const [git, { run }] = [gitIn(folder.root), folder];
    const ok = async (...args) => {
      const result = await folder.start(args, { env: git.env }).ended;
      assertExit(result, 0);
      return result.stdout;
    };
    const town = 'levels/town.scene.json';
    git.start({
      'parts/door.scene.json': door,
      'parts/house.scene.json': house,
      'scripts/door.py': leafReporter('"door", frame.parent.parent.name'),
      [town]: scene([instance('West', '../parts/house.scene.json', [-9, 0, 0])]),
    });
    assert.equal(await ok('import', 'parts/house.scene.json', '-o', town, '--link', '--at', '9,0,0'), 'house\n');
    await ok('git-setup', '--yes');
    git.commit({}, 'Add a house');

    git('checkout', '-b', 'heavy');
    await ok('set', town, 'West/Front/Leaf', 'physics.mass=9');
    const paged = (...args) =>
      execFileSync('git', args, { cwd: folder.root, env: { ...git.env, GIT_PAGER_IN_USE: 'true' }, encoding: 'utf8' });
    assert.match(paged('diff'), /West › Front › Leaf › Physics: mass 5 → 9/);
    git.commit({}, 'A heavy door');
    git('checkout', 'main');
    await ok('set', town, 'West/Back/Leaf', 'physics.mass=2');
    await ok('set', 'parts/door.scene.json', 'Leaf', 'physics.mass=6');
    await ok('mv', 'parts', 'art/prefabs');
    git.commit({}, 'A light door, and a new folder');
    git('merge', 'heavy', '--no-edit');
    // The old commit is told against the door of its own time.
    assert.match(paged('show', '--ext-diff', 'heavy'), /West › Front › Leaf › Physics: mass 5 → 9/);

    await Promise.all([ok('check', '--strict', '.'), ok('export', town, '-o', 'levels/baked.scene.json')]);
    const doorsIn = async (file) =>
      linesOf(await ok('play', file, '--frames=30')).filter((line) => line.startsWith('door '));
    const [played, baked] = await Promise.all([town, 'levels/baked.scene.json'].map(doorsIn));
    assert.deepEqual(played, [
      'door West Front 9 2.0',
      'door West Back 2 2.0',
      'door house Front 6 2.0',
      'door house Back 6 2.0',
    ]);
    assert.deepEqual(baked, played);

    assert.doesNotMatch(folder.text('levels/baked.scene.json'), /threeppAsset/);
    const [root, ids, leaves] = [new ObjectLoader().parse(folder.json('levels/baked.scene.json')), [], []];
    root.traverse(
      (object) =>
        ids.push(object.uuid) &&
        object.name === 'Leaf' &&
        leaves.push(object.getWorldPosition(new Vector3()).toArray()),
    );
    assert.equal(new Set(ids).size, ids.length);
    assert.deepEqual(leaves, [
      [-9, 2, 0],
      [-9, 2, 5],
      [9, 2, 0],
      [9, 2, 5],
    ]);

    const [ambiguous, cycle] = await Promise.all([
      run('set', town, 'Leaf', 'visible=false'),
      run('import', town, '-o', 'art/prefabs/door.scene.json', '--link'),
    ]);
    assert.match(
      ambiguous.stderr,
      /4 nodes match "Leaf".* Use the path of one: West\/Front\/Leaf, West\/Back\/Leaf, house\/Front/,
    );
    assert.match(
      cycle.stderr,
      /A prefab cannot contain itself: door\.scene\.json → \.\.\/\.\.\/levels\/town\.scene\.json → /,
    );
  });

  test('each of a hundred scripts reads the files beside its own prefab, in every frame', async () => {
    const scriptSource = python`
      class Reader:
          def start(self, obj):
              self.name, self.words = obj.name, set()

          def update(self, dt):
              self.words.add(open("word.txt").read())

          def stop(self):
              print("read", self.name, *self.words)
    `;
    const reader = (name) => group(name, [], { userData: { scriptSource } });
    const many = Array.from({ length: 34 }, (_, i) =>
      instance(`Outer ${i}`, 'a/outer.scene.json', [0, 0, 0], undefined, {
        children: [{ ...reader('level'), uuid: `${i}` }],
      }),
    );
    const folder = folderWith({
      'scene.json': scene(many),
      'a/outer.scene.json': scene([
        instance('Inner', '../b/inner.scene.json', [0, 0, 0], undefined, { children: [reader('a')] }),
      ]),
      'b/inner.scene.json': scene([reader('b')]),
      ...{ 'word.txt': 'level', 'a/word.txt': 'a', 'b/word.txt': 'b' },
    });
    const { stdout } = await folder.run('play', 'scene.json', '--frames=3');
    assert.deepEqual([...new Set(stdout.match(/^read .*/gm))].sort(), ['read a a', 'read b b', 'read level level']);
  });

  test("a bake's scripts keep their prefabs' folders, a move warns of an overridden field, and a lost source fails the run", async () => {
    const folder = folderWith({ ...SPAWNING, 'out/word.txt': 'wrong' });
    assertExit(await folder.run('export', 'scene.json', '-o', 'out/baked.scene.json'), 0);
    const [played, baked] = await Promise.all(
      ['scene.json', 'out/baked.scene.json'].map((file) => folder.run('play', file, '--frames=70')),
    );
    assert.deepEqual(baked.stdout.match(/^(spawned|hit) .*/gm), played.stdout.match(/^(spawned|hit) .*/gm).slice(0, 3));

    const overrides = { 'id-Cannon': { '/userData/scriptFields': 'what=rock.scene.json' } };
    fs.writeFileSync(
      folder.at('scene.json'),
      JSON.stringify(scene([instance('Gun', 'parts/cannon.scene.json', [0, 0, 0], overrides)])),
    );
    fs.writeFileSync(folder.at('rock.scene.json'), JSON.stringify(scene([])));
    gitIn(folder.root).start({});
    assert.match((await folder.run('mv', 'rock.scene.json', 'stone.scene.json')).stderr, /rock\.scene\.json/);

    fs.writeFileSync(folder.at('parts/cannon.scene.json'), '<<<<<<< HEAD');
    const broken = await folder.run('play', 'scene.json', '--frames=1');
    assertExit(broken, 1);
    assert.match(
      broken.stderr,
      /"Gun" cannot play, because parts.cannon\.scene\.json is missing, or is no scene that can be read/,
    );
  });

  test('a script spawns prefabs with their bodies, joints and scripts, and despawns them', async () => {
    const { 'scene.json': level, ...files } = SPAWNING;
    const { lines, ...result } = await play(level, ['--seconds=3'], files);
    assertExit(result, 0);
    // A fall of 5 m takes sqrt(2 * 5 / 9.81) = 1.01 s, and has reached 9.81 * 0.5 m/s after half a second.
    const steps = lines.flatMap((line) => /^hit Floor at step (\d+)/.exec(line)?.[1] ?? []).map(Number);
    assertNear([steps[0], steps[1] - steps[0]], [62, 62], 2);
    const shot = (x, valid) => [
      `spawned ball 2.0 [${x}.0, 5.4, 0.0]`,
      'speed -4.9',
      'stopped True',
      `valid [${valid}]`,
    ];
    assert.deepEqual(
      lines.filter((line) => !/^(hit|episode)/.test(line)),
      [
        ...shot(-2, 'False'),
        ...shot(2, 'False, False'),
        'the object of this body has been despawned',
        'bulb 2.0',
        "['Sun', 'Floor', 'Gun', 'lamp']",
      ],
    );
  });

  test('what cannot be spawned raises an error that says why', async () => {
    const source = python`
      class Tries:
          def start(self, obj):
              for attempt in (lambda: editor.spawn("car.scene.json"), lambda: editor.spawn("no" + "ne.scene.json"), lambda: editor.despawn(obj)):
                  try:
                      attempt()
                  except RuntimeError as error:
                      print(error)
    `;
    const car = scene([group('Car', [], { userData: { vehicle: 'mass=900' } })]);
    const { stdout } = await play([scripted('Tries', source)], ['--frames=1'], { 'car.scene.json': car });
    assert.match(
      stdout,
      /^car\.scene\.json cannot be spawned, because its "Car" has Vehicle.*\nnone\.scene\.json was not found.*\n"Tries" was not spawned/,
    );
  });

  test('a prefab from outside the project is not copied into an export or a site unless that is allowed', async () => {
    const folder = folderWith({
      'private/vault.scene.json': scene([mesh('Secret')]),
      'game/scene.json': scene([instance('Vault', '../private/vault.scene.json')]),
    });
    const inGame = (...args) => folder.start(args, { cwd: folder.at('game') }).ended;
    const refused = await Promise.all([
      inGame('export', 'scene.json', '-o', 'out.scene.json'),
      inGame('build', 'scene.json', '-o', 'site'),
      inGame('import', 'scene.json', '-o', 'copy.scene.json'),
    ]);
    for (const result of refused) {
      assertExit(result, 1);
      assert.match(result.stderr, /vault\.scene\.json.*--allow/s);
    }
    assert.deepEqual(fs.readdirSync(folder.at('game')), ['scene.json']);
    assertExit(await inGame('import', 'scene.json', '-o', 'copy.scene.json', '--allow', '../private'), 0);
    assert.match(folder.text('game/copy.scene.json'), /Secret/);
  });
});

suite("a world's prefabs from a shell", () => {
  test('their parts take overrides, a move and a merge, and then play and export', async () => {
    const folder = folderWith();
    const git = gitIn(folder.root);
    const ok = async (...args) => {
      const result = await folder.start(args, { env: git.env }).ended;
      assertExit(result, 0);
      return result.stdout;
    };
    const watcher = python`
      class Ball:
          def start(self, obj):
              self.obj = obj

          def stop(self):
              print("gate", self.obj.name, round(self.obj.position.y, 1))
    `;
    const ball = (name, x) =>
      entity(name, [x, 1.2, 3], { userData: { physics: 'body=dynamic;restitution=0', scriptSource: watcher } });
    const entities = [
      gateAt('West', [-9, 0, 0]),
      gateAt('East', [9, 0, 0], { collider: 'none' }),
      ball('Held', -9),
      ball('Falling', 9),
    ];
    git.start({ ...GATES, 'assets/scripts/own.py': GATES['assets/scripts/gate.py'], [LEVEL]: world(entities) });
    await ok('git-setup', '--yes');
    git.commit({}, 'Set up');

    git('checkout', '-b', 'heavy');
    await ok('set', LEVEL, 'West/Leaf', 'physics.mass=9');
    const env = { ...git.env, GIT_PAGER_IN_USE: 'true' };
    const diff = execFileSync('git', ['diff'], { cwd: folder.root, env, encoding: 'utf8' });
    assert.deepEqual(diff.match(/West.*/g), ['West › Leaf › Physics: mass 5 → 9 kg']);
    git.commit({}, 'A heavy gate');
    git('checkout', 'main');
    await ok('set', LEVEL, 'West/Leaf', 'userData.script=../scripts/own.py');
    await ok('set', GATE, 'Leaf', 'physics.mass=6');
    await ok('mv', 'assets/scripts', 'logic');
    git.commit({}, 'A script of its own, and a new folder');
    git('merge', 'heavy', '--no-edit');
    assert.deepEqual(folder.json(LEVEL).entities[0].userData, {
      'prefabOverride/id-Leaf': 'Leaf',
      'prefabOverride/id-Leaf/userData/script': '../../logic/own.py',
      'prefabOverride/id-Leaf/userData/physics/mass': '9',
    });

    const [, , moved] = await Promise.all([
      ok('check', '--strict', '.'),
      ok('export', LEVEL, '-o', 'baked.scene.json'),
      folder.run('set', LEVEL, 'West/Leaf', 'position=1,2,3'),
    ]);
    assert.match(moved.stderr, /"Leaf" cannot be moved\. Bloom draws a part as its prefab has it/);
    const gatesIn = async (file) =>
      linesOf(await ok('play', file, '--frames=60')).filter((line) => line.startsWith('gate '));
    const [played, baked] = await Promise.all([LEVEL, 'baked.scene.json'].map(gatesIn));
    // A second's fall is 4.9 m, and a little more in steps of 1/60 s.
    assert.deepEqual(played, ['gate West 9 2.0', 'gate East 6 2.0', 'gate Held 1.0', 'gate Falling -3.8']);
    assert.deepEqual(baked, played);
    assert.doesNotMatch(folder.text('baked.scene.json'), /prefab(Override|Part|Instance)/);
  });
});
