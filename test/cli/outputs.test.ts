import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { entity, group, mesh, pretty, scene, world } from '../support/scenes';
import { instanceOf, prefab, prefabChild } from '../unit/documents';
import { flag, glbOf } from '../unit/model-files';
import { assertExit, folderWith } from './shell';

const yard = (x) => scene([mesh('Crate', [x, 0, 0])]);
const [PEN, FARM] = ['assets/prefabs/pen.prefab.json', 'assets/prefabs/farm.prefab.json'];
const ROBOT = `<robot name="r"><link name="a"><visual><geometry>
  <mesh filename="assets/models/flag.glb"/></geometry></visual></link></robot>`;

async function project() {
  const glb = await glbOf(flag().gltf);
  const folder = folderWith({
    'editor.project.json': {},
    'a.world.json': world([
      entity('Flag', [0, 0, 0], { modelRef: 'assets/models/flag.glb' }),
      entity('Farm', [0, 0, 0], instanceOf('farm')),
      entity('Other', [0, 0, 0], { modelRef: 'assets/models/other.glb' }),
    ]),
    [PEN]: prefab('pen', [prefabChild('post', [0, 0, 0], { modelRef: 'assets/models/post.glb' })]),
    [FARM]: prefab('farm', [prefabChild('pen', [0, 0, 0], instanceOf('pen'))]),
    ...Object.fromEntries(['flag', 'post', 'other', 'unused'].map((name) => [`assets/models/${name}.glb`, glb])),
    'base.json': yard(0),
    'ours.json': yard(0),
    'theirs.json': yard(2),
    'rules.json': scene([group('Ring', [], { userData: { generatorSource: 'pass\n' } })]),
    'painted.json': scene([], { images: [{ uuid: 'i', url: 'the%20wood.png' }] }),
    'the wood.png': PNG.sync.write(new PNG({ width: 1, height: 1 })),
    'robot.urdf': ROBOT,
    'spin.py': 'print("mine")\n',
    'package.json': { name: 'mine' },
    'broken.json': '{ "half": ',
  });
  fs.symlinkSync('assets/models/flag.glb', folder.at('soft.glb'));
  fs.linkSync(folder.at('assets/models/post.glb'), folder.at('hard.glb'));
  fs.symlinkSync('theirs.json', folder.at('alias.json'));
  return folder;
}

suite('what an output may replace', () => {
  const [KIND, NAMED, USED] = [
    /is not a \w+, so it was not replaced/,
    /This is the input file/,
    /input uses this file/,
  ];
  const REFUSED = [
    ['set ours.json Crate visible=false -o spin.py', KIND],
    ['set ours.json Crate visible=false -o package.json', KIND],
    ['set ours.json Crate visible=false -o broken.json', KIND],
    ['set ours.json Crate visible=false -o a.world.json', KIND],
    ['set theirs.json Crate visible=false -o alias.json', NAMED],
    [`set ${FARM} pen position=1,0,0 -o ${PEN}`, USED],
    ['generate rules.json -o spin.py', KIND],
    ['merge base.json ours.json theirs.json -o spin.py', KIND],
    ['merge base.json ours.json theirs.json -o base.json', NAMED],
    ['merge base.json ours.json theirs.json -o alias.json', NAMED],
    ['export a.world.json -o assets/models/flag.glb', USED],
    ['export a.world.json -o soft.glb', USED],
    ['export a.world.json -o hard.glb', USED],
    ['export a.world.json --node Flag -o assets/models/other.glb', USED],
    ['export a.world.json --node Flag -o assets/models/post.glb', USED],
    ['import robot.urdf -o assets/models/flag.glb', USED],
    ['screenshot painted.json -o the_wood.png', USED],
  ];

  longTest('no command replaces a file of another kind, or one of its inputs under any name', async () => {
    const folder = await project();
    const before = folder.fingerprint();
    for (const [line, message] of REFUSED) {
      const result = await folder.run(...line.split(' ').map((word) => word.replace('_', ' ')));
      assertExit(result, line.startsWith('merge') ? 2 : 1);
      assert.match(result.stderr, message, line);
    }
    assert.deepEqual(folder.fingerprint(), before);
  });

  test("nor does the API's save", async () => {
    const { open } = await import(pathToFileURL(fromRoot('dist/api.mjs')).href);
    const folder = await project();
    const before = folder.fingerprint();
    const farm = await open(folder.at(FARM));
    await assert.rejects(farm.save(folder.at('spin.py')), KIND);
    await assert.rejects(farm.save(folder.at('ours.json')), KIND);
    await assert.rejects(farm.save(folder.at(PEN)), USED);
    assert.deepEqual(folder.fingerprint(), before);
  });

  test('a file of its own kind is replaced, and so is the edited file under its own name', async () => {
    const folder = await project();
    assertExit(await folder.run('export', 'a.world.json', '-o', 'assets/models/unused.glb'), 0);
    assert.notDeepEqual(folder.bytes('assets/models/unused.glb'), folder.bytes('assets/models/flag.glb'));
    assertExit(await folder.run('merge', 'base.json', 'ours.json', 'theirs.json', '-o', './ours.json'), 0);
    assertExit(await folder.run('set', 'ours.json', 'Crate', 'position=5,0,0', '-o', 'base.json'), 0);
    assertExit(await folder.run('set', 'theirs.json', 'Crate', 'position=7,0,0', '-o', folder.at('theirs.json')), 0);
    assert.deepEqual(['ours.json', 'base.json', 'theirs.json'].map(folder.text), [2, 5, 7].map(yard).map(pretty));
  });

  test("merge replaces a scene that holds git's markers, as a merge tool must, and no other such file", async () => {
    const marked = (text, line) => text.replace(line, `<<<<<<< HEAD\n${line}\n=======\n${line}\n>>>>>>> other`);
    const folder = await project();
    fs.writeFileSync(folder.at('level.json'), marked(pretty(yard(0)), '  "object": {'));
    fs.writeFileSync(folder.at('package.json'), marked(pretty({ name: 'mine' }), '  "name": "mine"'));
    const into = (output) => folder.run('merge', 'base.json', 'ours.json', 'theirs.json', '-o', output);
    assertExit(await into('level.json'), 0);
    assert.equal(folder.text('level.json'), pretty(yard(2)));
    assert.match((await into('package.json')).stderr, KIND);
  });
});
