import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { starterFile } from '../../core/model/formats/starters';
import { assetsBeside } from '../../core/node/disk-assets';
import { sample } from '../support/places';
import { entity, group, mesh, pretty, scene, world } from '../support/scenes';
import { add, assetsOf, change, check, instanceOf, open, prefab, prefabChild, savedText } from './documents';
import { ENCODINGS } from './formatting';
import { ODD_FILES } from './random-edits';
import { CLEAN_SAMPLES, LIGHTMAP, MEADOW, OLD_BLENDER_SCENE } from './samples';

const checkOnDisk = (file) => check(open(fs.readFileSync(file)), assetsBeside(file));

/** The text that a problem underlines. */
function underlined(text, { range: { start, end } }) {
  return text.split(/\r\n|\n/)[start.line - 1].slice(start.column - 1, end.column - 1);
}

const crate = (keys) => scene([group('Shelf', [mesh('Crate', [0, 0, 0], keys)])]);
const barrel = (keys) => world([entity('Barrel', [0, 0, 0], keys)]);
const { terrain, lights } = ODD_FILES.world;

const FAULTS = [
  ['error', crate({ visible: 'no' }), '"no"', /^visible of "Crate" must be true or false/],
  ['error', crate({ matrix: [1] }), '[', /^matrix of "Crate" needs at least 16/],
  ['error', crate({ geometry: 'gone' }), '"gone"', /"Crate" uses the geometry "gone"/],
  ['error', crate({ material: ['clay', 'gone'] }), '[', /"Crate" uses the material "gone"/],
  ['error', crate({ rotation: ['0', 0, 0] }), '"0"', /^rotation\[0\] of "Crate" must be a number/],
  ['error', scene([null]), 'null', /children\[0\] of "Scene" must be an object/],
  ['warning', crate({ uuid: 'id-Shelf' }), '"id-Shelf"', /"Crate" repeats the uuid "id-Shelf" of "Shelf"/],
  ['warning', crate({ userData: { physics: 'body=x' } }), '"body=x"', /physics\.body is "x"/],
  ['warning', crate({ userData: { script: 'spin.py' } }), '"spin.py"', /spin\.py, which was not found/],
  ['warning', scene([], { images: [{ uuid: 'i', url: 'a.png' }] }), '"a.png"', /a\.png, which was not found/],
  ['error', barrel({ tags: [7] }), '7', /^tags\[0\] of "Barrel" must be text/],
  ['error', barrel({ modelRef: null }), 'null', /exactly one of modelRef and prefabRef/],
  ['error', barrel({ transform: undefined }), '{', /^"Barrel" needs the key "transform"/],
  ['warning', barrel({ modelRef: 'a.glb' }), '"a.glb"', /a\.glb, which was not found.*reference is kept/],
  ['warning', barrel(instanceOf('pen')), '"pen"', /"Barrel" uses the prefab "pen", which was not found/],
  ['error', world([], { schemaVersion: 3 }), '3', /is version 3.*read-only/],
  ['error', world([], { lights: undefined }), '{', /needs the key "lights"/],
  ['error', { ...barrel({}), schemaVersion: undefined, environment: undefined }, '{', /needs the key "environment"/],
  ['error', world([], { lights: [{ ...lights[0], kind: 'spot' }] }), '"spot"', /must be "point"/],
  ['error', world([], { terrain: { ...terrain, cellSize: 0 } }), '0', /cellSize of "Terrain" must be more than 0/],
  ['error', world([], { terrain: { ...terrain, heights: [0] } }), '[', /1 heights where width × depth needs 4/],
  ['error', prefab('pen', [prefabChild('a'), prefabChild('a')]), '"a"', /repeats the id "a"/],
];

suite('checking a file', () => {
  for (const [severity, value, place, message] of FAULTS) {
    test(`points at the text of the ${severity} ${message.source.replace(/[\\^]/g, '')}`, async () => {
      const problems = await check(open(value));
      assert.deepEqual(
        problems.map((problem) => [problem.severity, underlined(pretty(value), problem)]),
        [[severity, place]],
      );
      assert.match(problems[0].message, message);
    });
  }

  test('gives the same line, column and node in every encoding', async () => {
    const text = JSON.stringify(scene([mesh('Café 🦊', [0, 0, 0], { visible: 'no' })])).replace('{', '{\r\n\t');
    for (const { encode } of Object.values(ENCODINGS)) {
      const [problem] = await check(open(encode(text)));
      assert.deepEqual([problem.range.start.line, underlined(text, problem), problem.node], [2, '"no"', 'Café 🦊']);
    }
  });

  test('points at the last of a repeated key, in the text as edited', async () => {
    const file = open(pretty(crate({ visible: 'no' })).replace('"visible"', '"visible": true, "visible"'));
    add(file);
    change(file, 'Crate', { kind: 'addComponent', component: 'physics' });
    const [problem] = await check(file);
    assert.equal(underlined(savedText(file), problem), '"no"');
  });

  test('reports a number too large to hold', async () => {
    const text = pretty(scene([mesh('Crate', [777, 0, 0])])).replace('777', '1e999');
    const problems = await check(open(text));
    assert.deepEqual(
      problems.map((problem) => underlined(text, problem)),
      ['1e999'],
    );
  });

  test("has nothing to say about a scene's unknown keys and types", async () => {
    const unknown = { type: 'Emitter', vendor: [null], userData: { physics: { mass: 1 }, script: 'door.lua' } };
    assert.deepEqual(await check(open(crate(unknown))), []);
  });

  test('looks for models and prefabs from the project root', async () => {
    const value = world([entity('A', [0, 0, 0], { modelRef: 'm/a.glb' }), entity('B', [0, 0, 0], instanceOf('pen'))]);
    const files = {
      '../editor.project.json': {},
      '../m/a.glb': '',
      '../assets/prefabs/p.prefab.json': prefab('pen', []),
    };
    assert.deepEqual(await check(open(value), assetsOf(files)), []);
  });

  test('reports a link to the network without following it', async () => {
    const touched = [];
    const [problem] = await check(open(barrel({ modelRef: 'https://example.invalid/a.glb' })), assetsOf({}, touched));
    assert.match(problem.message, /is on the network/);
    assert.doesNotMatch(touched.join(), /example/);
  });

  test('lists errors before warnings when there are too many problems', async () => {
    const twins = Array.from({ length: 1200 }, () => group('Twin'));
    const problems = await check(open(scene([...twins, mesh('Crate', [0, 0, 0], { geometry: 'gone' })])));
    assert.deepEqual([problems.length, problems.at(-1).severity], [1000, 'error']);
  });

  for (const kind of ['scene', 'world', 'prefab']) {
    test(`finds nothing wrong with a new ${kind}, or with all that can be added to it`, async () => {
      const file = open(starterFile(kind, `My Étude.${kind}.json`));
      for (const { id } of file.format.addables) add(file, id);
      assert.equal(file.format.kind, kind);
      // These two ask for their next step: a file to play, and a body to hold.
      const unfinished = kind === 'scene' ? ['Sound', 'Joint'] : [];
      assert.deepEqual(
        (await check(file)).map(({ node }) => node),
        unfinished,
      );
    });
  }
});

suite('checking the samples', () => {
  /** Sensors that ask for more samples than there are steps. */
  const TOO_FAST = {
    'scenes/hover-arena.json': ['"Drone": Its rate is 200 Hz'],
    'scenes/timber-yard.json': ['"Gate Hinge": Its rate is 120 Hz', '"Stop Bar Mount": Its rate is 120 Hz'],
  };

  for (const name of CLEAN_SAMPLES) {
    test(`finds nothing wrong with ${name} but a sensor's rate`, async function () {
      const messages = (await checkOnDisk(sample(this, name))).map(({ message }) => message.split(', but')[0]);
      assert.deepEqual(messages, TOO_FAST[name] ?? []);
    });
  }

  test('finds nothing wrong with the conformance scenes', async function () {
    const folder = sample(this, 'conformance');
    const names = fs.readdirSync(folder).filter((name) => name.endsWith('.scene.json'));
    assert.ok(names.length);
    for (const name of names) assert.deepEqual(await checkOnDisk(path.join(folder, name)), []);
  });

  test('says once that three.js no longer loads the geometry of a legacy scene', async function () {
    const problems = await checkOnDisk(sample(this, OLD_BLENDER_SCENE));
    assert.equal(problems.length, 1);
    assert.match(problems[0].message, /ObjectLoader refuses the whole scene\. Import this file/);
  });

  test('warns only of the files that the other samples lack', async function () {
    const problems = await Promise.all([LIGHTMAP, MEADOW].map((n) => checkOnDisk(sample(this, n))));
    assert.deepEqual(
      problems.flat().map(({ severity, message }) => `${severity} ${/\w+\.(jpg|glb)/.exec(message)?.[0]}`),
      ['warning rocks.jpg', 'warning stone.jpg', 'warning missing_statue.glb'],
    );
  });
});
