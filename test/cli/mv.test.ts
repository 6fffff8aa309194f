import assert from 'node:assert/strict';
import fs from 'node:fs';
import { gitIn } from '../support/git';
import { fromRoot } from '../support/places';
import { group, pretty, scene } from '../support/scenes';
import { assertExit, folderWith, linesOf } from './shell';

const linking = (path) => scene([group('Model', [], { threeppAsset: { path } })]);
const slashed = (text) => linesOf(text.replaceAll('\\', '/'));

suite('mv', () => {
  test('the example world is as clean after its folders are renamed, and git sees only its links change', async () => {
    const folder = folderWith();
    fs.cpSync(fromRoot('media/examples/lantern-isle'), folder.at('game'), { recursive: true });
    const git = gitIn(folder.root);
    git.start({ 'levels/pier.scene.json': linking('../game/assets/models/prop_pier.glb') });
    const moved = await folder.start(['mv', 'assets', 'art'], { cwd: folder.at('game') }).ended;
    assertExit(moved, 0);
    assert.deepEqual(slashed(moved.stdout), [
      'Moved assets to art',
      'Updated editor.project.json',
      'Updated art/prefabs/homestead.prefab.json',
      'Updated art/worlds/lantern_isle.world.json',
      'Updated ../levels/pier.scene.json',
    ]);
    assertExit(await folder.run('check', '--strict', '.'), 0);
    const before = git('show', 'HEAD:game/assets/worlds/lantern_isle.world.json');
    assert.equal(
      folder.text('game/art/worlds/lantern_isle.world.json'),
      before.replace(/"assets\/(?!models\/_gizmo)/g, '"art/'),
    );
  });

  test('several files go into a new folder with their credits, and --dry-run only says so', async () => {
    const folder = folderWith({
      'a.scene.json': linking('crate.glb'),
      'crate.glb': 'glb',
      'crate.glb.credit.json': {},
      'oak.png': 'png',
    });
    const before = folder.fingerprint();
    const tried = await folder.run('mv', 'crate.glb', 'oak.png', 'art/props', '--dry-run');
    assert.deepEqual(folder.fingerprint(), before);
    const { stdout } = await folder.run('mv', 'crate.glb', 'oak.png', 'art/props');
    assert.equal(tried.stdout, stdout.replace(/^Moved/gm, 'Would move').replace(/^Updated/gm, 'Would update'));
    assert.deepEqual(fs.readdirSync(folder.at('art/props')), ['crate.glb', 'crate.glb.credit.json', 'oak.png']);
    assert.equal(folder.text('a.scene.json'), pretty(linking('art/props/crate.glb')));
  });

  test('it says where it has searched in vain, and --search looks further', async () => {
    const folder = folderWith({ 'a.scene.json': linking('art/crate.glb'), 'art/crate.glb': 'glb' });
    const mv = (...args) => folder.start(['mv', 'crate.glb', 'box.glb', ...args], { cwd: folder.at('art') }).ended;
    assert.match((await mv('--dry-run')).stderr, /^No link needed a change under .*art\. --search DIR/);
    assertExit(await mv('--search', '..'), 0);
    assert.equal(folder.text('a.scene.json'), pretty(linking('art/box.glb')));
  });

  test('a failure changes nothing, and says why', async () => {
    const folder = folderWith({
      'a.scene.json': linking('art/crate.glb'),
      'b.scene.json': linking('art/crate.glb'),
      'c.scene.json': `<<<<<<< HEAD\n${pretty(linking('oak.glb'))}`,
      'art/crate.glb': 'crate',
      'oak.glb': 'oak',
    });
    fs.chmodSync(folder.at('b.scene.json'), 0o444);
    const contents = () => folder.fingerprint().map(([name, , , text]) => [name, text]);
    const before = contents();
    for (const [args, message] of [
      [['art', 'new/media'], /^b\.scene\.json was not saved\. It is read-only\..* Nothing was moved\.\n$/],
      [['oak.glb', 'ash.glb'], /^The links in c\.scene\.json cannot be updated\. Line 1: [^]*--force/],
      [['oak.glb', 'art/crate.glb'], /crate\.glb exists already/],
      [['art', 'art/inner/'], /into itself/],
      [['lost.glb', 'art'], /^lost\.glb: There is no such file/],
    ]) {
      const result = await folder.run('mv', ...args);
      assertExit(result, 1);
      assert.match(result.stderr, message);
      assert.deepEqual(contents(), before);
    }
    assert.match((await folder.run('mv', 'oak.glb', 'ash.glb', '--force')).stderr, /^warning: The links in c\.scene/);
    assert.equal(folder.text('ash.glb'), 'oak');
  });
});
