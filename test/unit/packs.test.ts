import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { AnimationMixer, Box3, Vector3 } from 'three';
import { parseFile } from '../../core/document/parse';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { nestedEntryOf } from '../../core/model/nodes/nested-entries';
import { assetsBeside } from '../../core/node/disk-assets';
import { readSchemas } from '../../core/node/schemas';
import { readBehavior, storedBehavior } from '../../features/behavior/model/behavior';
import { checkPack } from '../../features/packs/model/check-pack';
import { listKindOf, packOfList, readIndex, readItems } from '../../features/packs/model/lists';
import { lodGroupOf, readLevelFiles } from '../../features/packs/model/lod';
import { ballWearing } from '../../features/packs/model/material';
import { factsOf } from '../../features/packs/model/model-facts';
import { leavesFolder } from '../../features/packs/model/paths';
import { sceneCopies, userDataOf, worldCopies } from '../../features/packs/model/placing';
import { STARTER, starterFile, starterManifest } from '../support/packs';
import { fromRoot, sample } from '../support/places';
import { mesh, scene, world } from '../support/scenes';
import { imported, loadObject, validator } from './converting';
import { assertNear, assetsOf, bytesFrom, check, named, open, saved, savedValue, undo } from './documents';

const NO_CREDIT = { license: '', author: '', source: '' };
const pack = packOfList(starterManifest(), 'manifest.json', '');
const items = readItems(starterManifest(), pack);
const itemCalled = (id) => items.find((item) => item.id === id);
const at = (x) => ({ position: [x, 0, 0], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] });
const sampleList = (context, name) => JSON.parse(fs.readFileSync(sample(context, `packs/${name}`), 'utf8'));

let schemas;

async function faultsOf(list, assets) {
  const problems = await checkPack(
    listKindOf(list),
    parseFile(bytesFrom(list)),
    await (schemas ??= readSchemas(fromRoot('schemas'))),
    assets,
  );
  return problems.map(({ message }) => message);
}

suite('Packs: reading lists', () => {
  test('an index resolves its paths, and leaves out the rows that cannot be used', () => {
    const [first, ...others] = readIndex([
      {
        name: 'a',
        value: '/a/list.json',
        attribution: 'https://example.com/a.html',
        source: 'javascript:1',
        copyright: 'Me',
      },
      { name: 'a', value: 'again.json' },
      { name: 'b', title: 'B', zip: '/b.zip' },
      { name: 'out', value: '../secret.json' },
      { name: '..', value: 'list.json' },
      { title: 'No name', value: 'list.json' },
      null,
    ]);
    assert.deepEqual(
      [first.title, first.list, first.attribution, first.source, first.author],
      ['a', 'a/list.json', 'https://example.com/a.html', '', 'Me'],
    );
    assert.deepEqual(
      others.map(({ id, zip, list }) => [id, zip, list]),
      [['b', 'b.zip', undefined]],
    );
  });

  test('an index of repositories leads to their manifests', () => {
    const rows = [{ id: 'k', name: 'K', repo: 'packs-k', tag: 'v1', cover: 'cover.webp' }];
    assert.equal(readIndex(rows, 'https://example.com/index.json')[0].list, 'packs-k/manifest.json');
    assert.equal(
      readIndex(rows, 'https://cdn.jsdelivr.net/gh/me/all@1/index.json')[0].list,
      'https://cdn.jsdelivr.net/gh/me/packs-k@v1/manifest.json',
    );
    assert.deepEqual(readIndex(rows)[0].covers, ['packs-k/cover.webp', 'packs-k/cover.png']);
  });

  test('an item list has its models in their folders, with three thumbnails to try', () => {
    const [cat, far, ...rest] = readItems(
      [
        { name: 'Cat', screenshot: 'shot/a.gif', variants: { 'glTF-Binary': 'c.vrm' }, size: [2, 3, 1], bytes: 9 },
        {
          name: 'Far',
          screenshot: 'https://example.com/s.jpg',
          variants: { 'glTF-Binary': 'https://example.com/f.glb' },
          lods: [{ file: 'f1.glb' }],
        },
        { name: 'Loose', variants: { glTF: 'l.gltf' } },
        { name: 'Out', variants: { 'glTF-Binary': '../../x.glb' } },
      ],
      NO_CREDIT,
    );
    assert.deepEqual(
      [cat.file, cat.thumbnails, cat.box, cat.bytes],
      ['Cat/glTF-Binary/c.vrm', ['Cat/shot/a.gif', 'Cat/thumb.webp', 'Cat/thumb.png'], [-1, 0, -0.5, 1, 3, 0.5], 9],
    );
    assert.deepEqual(
      [far.thumbnails, far.lods[0].file, rest],
      [['https://example.com/s.jpg'], 'https://example.com/f1.glb', []],
    );
  });

  test("a manifest's items take their kind from the extension, and inherit the license", () => {
    const files = [
      'assets/duck/model.glb',
      'assets/goose/model.glb',
      'assets/a.OGG',
      'b/a.png',
      'notes.txt',
      'gold.material.json',
    ];
    const read = readItems(
      {
        license: 'MIT',
        items: files.map((file, i) => ({ file, kind: 'object', size: 5, license: i ? 'inherit' : 'CC0-1.0' })),
      },
      NO_CREDIT,
    );
    assert.deepEqual(
      read.map(({ id, kind, license, bytes }) => `${id} ${kind} ${license} ${bytes}`),
      [
        'duck object CC0-1.0 5',
        'goose object MIT 5',
        'a audio MIT 5',
        'a-2 texture MIT 5',
        'gold.material material MIT 5',
      ],
    );
    assert.deepEqual(
      [read[0].thumbnails, read[2].thumbnails],
      [['assets/duck/thumb.webp', 'assets/duck/thumb.png'], []],
    );
  });

  test("other programs' lists are not taken for packs", () => {
    for (const value of [
      { name: 'App', icons: [] },
      { items: [{ file: 'main.js' }] },
      [{ name: 'a', value: 3 }],
      [1],
      'text',
      null,
    ])
      assert.equal(listKindOf(value), undefined);
  });

  test('whatever a list holds, reading it throws nothing and gives no path out of the pack', () => {
    const path = fc.array(fc.constantFrom('..', '.', '/', '\\', 'a', 'C:', ' ', '.glb')).map((steps) => steps.join(''));
    const any = fc.oneof(path, fc.jsonValue({ maxDepth: 1 }));
    const row = fc.record({
      name: any,
      file: any,
      value: any,
      thumb: any,
      screenshot: any,
      size: any,
      behavior: any,
      variants: fc.record({ 'glTF-Binary': any }),
      lods: fc.array(fc.record({ file: any, ratio: any })),
    });
    const law = fc.property(fc.array(row), (rows) => {
      const read = [...readItems(rows, NO_CREDIT), ...readItems({ items: rows }, NO_CREDIT)];
      const paths = read.flatMap(({ file, thumbnails, lods }) => [
        file,
        ...thumbnails,
        ...lods.map((level) => level.file),
      ]);
      assert.deepEqual(
        [...paths, ...readIndex(rows).flatMap(({ list, folder }) => [list, folder])].filter(leavesFolder),
        [],
      );
    });
    fc.assert(law, { seed: 10, numRuns: 60 });
  });

  test('levels are sorted and cut to five, and their thresholds fall', () => {
    const given = [
      { file: ' b.glb ', ratio: 0.2 },
      { file: 'x.glb', ratio: 7 },
      { file: 'a.glb', ratio: 0.5 },
      { file: '../c.glb' },
      { file: '/d.glb' },
      { file: 'https://e/f.glb' },
    ];
    assert.deepEqual(lodGroupOf('kit', readLevelFiles(given, 'Cat/cat.glb')), {
      mode: 'auto',
      levels: [
        { source: 'self', screenSize: 0.25 },
        { source: 'pack', screenSize: 0.1, ref: 'kit/Cat/a.glb', ratio: 0.5 },
        { source: 'pack', screenSize: 0.04, ref: 'kit/Cat/b.glb', ratio: 0.2 },
        { source: 'pack', screenSize: 0.016, ref: 'kit/Cat/x.glb' },
      ],
    });
    const sizes = lodGroupOf('kit', readLevelFiles(Array(9).fill(given[0]), '')).levels.map(
      ({ screenSize }) => screenSize,
    );
    assert.deepEqual(sizes, [0.25, 0.1, 0.04, 0.016, 0.0064, 0.0014]);
  });

  test('a behavior gets its defaults, and is stored without a null', () => {
    assert.deepEqual(
      storedBehavior(
        readBehavior({ type: 'door', clip: ' open ', closeClip: 'open', trigger: 'shout', autoplay: true }),
      ),
      { type: 'door', clip: 'open', trigger: 'click', autoplay: false, sound: 'door', collider: 'follow' },
    );
    const ghostly = readBehavior({ type: 'door', clip: 'open', collider: null });
    assert.deepEqual([storedBehavior(ghostly).collider, readBehavior(storedBehavior(ghostly))], [false, ghostly]);
    assert.deepEqual(
      [readBehavior({ type: 'hatch', clip: 'a' }), readBehavior({ type: 'loop' })],
      [undefined, undefined],
    );
  });

  test('the real lists are read whole, and break the strict rules only by lacking their files', async function () {
    const index = sampleList(this, 'repo/index.json');
    assert.equal(readIndex(index).length, index.length);
    assert.equal(readIndex(sampleList(this, 'bundled/libraryList.json'))[0].list, 'library/default/default.json');
    const names = [
      'cube_diorama/default.json',
      'interactive-kit/default.json',
      'khronos-sample-assets/model-index-tp.json',
      'audio-essentials/manifest.json',
    ];
    const lists = names.map((name) => sampleList(this, `repo/${name}`));
    for (const list of lists) assert.equal(readItems(list, NO_CREDIT).length, (list.items ?? list).length);
    for (const list of [index, ...lists])
      assert.deepEqual(
        (await faultsOf(list, assetsOf())).filter((message) => !/was not found/.test(message)),
        [],
      );
  });
});

suite('Packs: the strict check', () => {
  test('the starter pack passes it, and its working models are valid glTF', async () => {
    assert.deepEqual(await faultsOf(starterManifest(), assetsBeside(`${STARTER}/manifest.json`)), []);
    assert.deepEqual(
      ['door', 'chest', 'lever', 'fan'].map((id) => itemCalled(id).behavior.type),
      ['door', 'toggle', 'toggle', 'loop'],
    );
    for (const file of [itemCalled('door').file, itemCalled('vase').lods[1].file]) {
      const { issues } = await validator.validateBytes(starterFile(file));
      assert.deepEqual(
        issues.messages.filter(({ severity }) => severity < 2),
        [],
      );
    }
  });

  test('it names each fault of a row', async () => {
    const row = {
      name: 'Door',
      color: 'red',
      variants: { 'glTF-Binary': 'd.glb' },
      screenshot: '../s.png',
      lods: [
        { file: 'd.glb', ratio: 0.2 },
        { file: 'cut.glb', ratio: 0.5 },
      ],
      behavior: { type: 'oneshot', clip: 'swing', closeClip: 'close', autoplay: true, trigger: 'shout' },
    };
    const glb = starterFile('assets/door/door.glb');
    const assets = assetsOf({ 'Door/glTF-Binary/d.glb': glb, 'Door/glTF-Binary/cut.glb': glb.subarray(0, 9000) });
    const expected = [
      /^color of "Door" is not a known key/,
      /^screenshot of "Door" leaves the pack's folder/,
      /^lods\[1\].file of "Door" names .*cut.glb, which is damaged/,
      /^lods\[1\].ratio of "Door" is above/,
      /^behavior.clip of "Door" names the clip "swing".* "open", "close"/,
      /^behavior.closeClip of "Door" is only for a door/,
      /^behavior.autoplay of "Door" is only for a loop/,
      /^behavior.trigger of "Door" must be "click" or/,
      /^name of "a b" is not valid. Use only letters/,
      /^variants.glTF-Binary of "a b" names .*which was not found/,
    ];
    const faults = await faultsOf([row, { name: 'a b', variants: row.variants }], assets);
    assert.equal(faults.length, expected.length, faults.join('\n'));
    expected.forEach((pattern, i) => assert.match(faults[i], pattern));
  });
});

suite('Packs: placing', () => {
  const door = itemCalled('door');
  const userData = userDataOf(pack, door, factsOf(starterFile(door.file)));
  let model;

  suiteSetup(async () => ({ content: model } = await imported(`${STARTER}/${door.file}`)));

  const place = (file, poses, name = 'Door') =>
    applyIntents(
      file,
      sceneCopies(file.format, model, name, userData, poses).map((content) => ({ kind: 'insert', content })),
    );

  test("a scene gets a model's data once, and three.js opens each copy by itself", async () => {
    const file = open(scene([]));
    const before = saved(file);
    const first = place(file, [at(0)], 'Leaf');
    const { geometries, materials, animations } = savedValue(file);
    const more = place(file, [at(3), at(6)]);
    assert.deepEqual(
      ['geometries', 'materials', 'animations'].map((table) => savedValue(file)[table]),
      [geometries, materials, animations],
    );
    assert.deepEqual(await check(file), []);

    const copies = loadObject(savedValue(file)).children;
    const depthOf = (copy) => new Box3().setFromObject(copy).getSize(new Vector3()).z;
    const mixer = new AnimationMixer(copies[0]);
    mixer.clipAction(copies[0].animations.find(({ name }) => name === 'open')).play();
    mixer.update(0.85);
    assert.deepEqual(
      copies.map((copy) => [copy.name, copy.position.x, depthOf(copy) > 1]),
      [
        ['Leaf 1', 0, true],
        ['Door', 3, false],
        ['Door 2', 6, false],
      ],
    );
    assertNear(copies[0].quaternion.toArray(), [0, 0, 0, 1]);
    for (const { edit } of [more, first]) undo(file, edit);
    assert.deepEqual(saved(file), before);
  });

  test('a scene and a world carry the same levels, behavior and provenance, and nothing plays by itself', () => {
    const [inScene, inWorld] = [open(scene([])), open(world([]))];
    place(inScene, [at(0)]);
    applyIntents(inWorld, [
      { kind: 'insert', content: worldCopies('art/starter_door.glb', 'Door', userData, [at(0)]) },
    ]);
    for (const file of [inScene, inWorld]) {
      const entry = (key) => nestedEntryOf(file.format, named(file, 'Door'), key);
      assert.equal(entry('lod').levels[1].ref, 'starter/assets/door/door.lod1.glb');
      assert.deepEqual(readBehavior(entry('behavior')), door.behavior);
      assert.deepEqual([entry('packRef').path, entry('packRef').license], ['starter/assets/door/door.glb', 'MIT']);
      assert.match(file.format.entryOf(named(file, 'Door'), 'animation'), /autoplay=0/);
    }
    assert.ok(Object.values(savedValue(inWorld).entities[0].userData).every((value) => typeof value === 'string'));
  });

  test("the model's own behavior serves where the row has none", () => {
    const facts = factsOf(starterFile(door.file));
    assert.equal(userDataOf(pack, { ...door, behavior: undefined }, facts).behavior.closeClip, 'close');
    assert.equal(
      userDataOf(pack, { ...door, behavior: readBehavior({ type: 'oneshot', clip: 'open' }) }, facts).behavior.type,
      'oneshot',
    );
  });

  test('a material replaces that of the chosen meshes alone, and leaves nothing else behind', () => {
    const file = open(scene([mesh('A'), mesh('B'), mesh('C', [0, 0, 0], { material: 'slate' })]));
    const [before, { geometries }] = [saved(file), savedValue(file)];
    const content = ballWearing(starterFile(itemCalled('brass').file));
    const { edit } = applyIntents(file, [
      { kind: 'wear', nodes: ['A', 'C'].map((name) => named(file, name).handle), content },
    ]);
    const value = savedValue(file);
    assert.deepEqual(
      [value.object.children.map(({ material }) => material), value.materials.map(({ uuid }) => uuid)],
      [
        ['worn', 'clay', 'worn'],
        ['clay', 'worn'],
      ],
    );
    assert.deepEqual(
      [value.geometries, nodesUnder(file.format).length, edit.label],
      [geometries, 4, 'Change the Material of 2 Nodes'],
    );
    undo(file, edit);
    assert.deepEqual(saved(file), before);
  });
});
