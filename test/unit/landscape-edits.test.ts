import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Box3 } from 'three';
import { StaleEditError } from '../../core/document/json-document';
import { starterFile } from '../../core/model/formats/starters';
import { applyIntents, previewIntents } from '../../core/model/intents';
import { FIELD_TABLES } from '../../core/model/world-format/landscape-fields';
import { readRiver, riverSamples } from '../../core/model/world-format/river';
import { heightAt, readTerrain } from '../../core/model/world-format/terrain';
import { sample } from '../support/places';
import { pretty, world } from '../support/scenes';
import {
  add,
  assertNear,
  assertRefused,
  check,
  named,
  open,
  prefab,
  saved,
  savedText,
  savedValue,
  undo,
} from './documents';
import { groundOf, hills, landscape, terrain } from './landscapes';
import { build, describeObject } from './pictures';
import { MEADOW } from './samples';

const first = ({ format }, kind) =>
  kind === 'file' ? format.root : format.childrenOf(format.root).find((node) => node.kind === kind);
const field = (file, table, name, value, item) => {
  const node = first(file, FIELD_TABLES[table].kind).handle;
  return { kind: 'landscapeField', node, table, field: name, value, item };
};
const river = (rest = {}) => ({
  id: 'Brook',
  controlPoints: [
    [0, 1, 0],
    [8, 1, 0],
    [8, 1, 8],
  ],
  widths: [2, 4, 2],
  depth: 1,
  ...rest,
});

function furnished() {
  const file = open(landscape(terrain(9, 7, hills, () => 0.5)));
  for (const addable of ['light', 'water', 'river']) add(file, addable, [4, 0.45, 3]);
  return savedValue(file);
}

/** Each is made for the file as the ones before it have left it. */
function* everyEdit(file) {
  const on = (kind, intent) => ({ node: first(file, kind).handle, ...intent });
  for (const [table, { fields }] of Object.entries(FIELD_TABLES)) {
    for (const [name, { type }] of Object.entries(fields))
      yield field(file, table, name, { color: '#123456', toggle: false, text: 'é"' }[type] ?? 0.875, 0);
  }
  const grids = [undefined, 0].map((layer) => ({ layer, items: [0, 10, 62], values: [0.125, 1, 0.25] }));
  const { width, depth } = groundOf(file).value;
  yield on('terrain', { kind: 'stroke', verb: 'Raise', size: { width, depth }, grids });
  yield on('terrain', { kind: 'carveRiverbed', river: first(file, 'river').handle });
  yield on('terrain', { kind: 'addLayer', textureRef: 'assets/textures/sand.png' });
  yield on('terrain', { kind: 'resizeTerrain', size: { width: 3, depth: 2 }, keepsExtent: true });
  yield on('terrain', { kind: 'resizeTerrain', size: { width: 3, depth: 2 }, heights: [1, 2, 3, 4, 5, 6] });
  yield on('terrain', { kind: 'removeLayer', layer: 0 });
  yield on('river', { kind: 'insertRiverPoint', point: 1 });
  yield on('river', { kind: 'removeRiverPoint', point: 0 });
  yield on('water', { kind: 'transform', change: { scale: [3, null, 4] } });
  for (const kind of ['terrain', 'water', 'river', 'light']) {
    yield on(kind, { kind: 'transform', change: { position: [1, 2, 3] } });
    yield { kind: 'delete', nodes: [first(file, kind).handle] };
    yield kind === 'terrain'
      ? { kind: 'addTerrain', size: { width: 4, depth: 3 }, cellSize: 2 }
      : { kind: 'add', addable: kind, at: [1, 0, 1] };
  }
}

function assertEveryEditUndoes(content) {
  const file = open(content);
  const history = [];
  for (const intent of everyEdit(file)) {
    const before = saved(file);
    const { edit } = applyIntents(file, [intent]);
    assert.ok(edit.changes.length, `${edit.label} changed nothing`);
    assert.deepEqual(JSON.parse(savedText(file).replace(/^\ufeff/, '')), file.format.root.value, edit.label);
    history.push({ edit, before });
  }
  const last = saved(file);
  for (const { edit, before } of history.toReversed()) {
    undo(file, edit);
    assert.ok(saved(file).equals(before), edit.label);
  }
  for (const { edit } of history) file.document.apply(edit);
  assert.ok(saved(file).equals(last));
}

suite('every edit of a landscape', () => {
  test('is undone to the byte and redone, in any layout', () => {
    const spelled = JSON.stringify(furnished(), null, '\t').replace(/(\t-?\d+)(,?\n)/g, '$1.0$2');
    for (const text of [pretty(furnished()), JSON.stringify(furnished()), `\ufeff${spelled.replaceAll('\n', '\r\n')}`])
      assertEveryEditUndoes(text);
  });

  test('of the sample meadow is undone to the byte', function () {
    assertEveryEditUndoes(fs.readFileSync(sample(this, MEADOW)));
  });

  test('leaves a world without errors, and a picture that a fresh build would give', async () => {
    const [file, picture] = [open(furnished()), await build(furnished())];
    const describe = ({ graph, format }) =>
      [format.root, ...format.childrenOf(format.root)].map(({ handle }) =>
        graph.partsOf(graph.objectOf(handle)).map(describeObject),
      );
    for (const intent of everyEdit(file)) {
      const { edit } = applyIntents(file, [intent]);
      picture.follow(edit);
      const fresh = await build(saved(file));
      assert.deepEqual(describe(picture), describe(fresh), edit.label);
      assert.deepEqual(...[picture, fresh].map(({ graph }) => [graph.scene.fog, graph.scene.background]), edit.label);
    }
    assert.deepEqual(
      (await check(file)).filter(({ severity }) => severity === 'error'),
      [],
    );
  });

  test('of a field can be previewed, and shows what the edit then stores', () => {
    const file = open(furnished());
    for (const intent of everyEdit(file)) {
      if (intent.kind !== 'landscapeField') break;
      const preview = previewIntents(file.format, [intent]);
      const shown = structuredClone(file.format.root.value);
      preview.takeBack();
      applyIntents(file, [intent]);
      assert.deepEqual(savedValue(file), shown);
    }
  });
});

suite('a stroke', () => {
  const text = pretty(landscape(terrain(2, 2))).replace(/"heights": \[[^\]]*\]/, '"heights": [1.0,  2.50,\n3e0 ,4.0]');
  const stroke = (file, items, values, size = { width: 2, depth: 2 }) =>
    applyIntents(file, [
      { kind: 'stroke', node: groundOf(file).handle, verb: 'Raise', size, grids: [{ items, values }] },
    ]).edit;

  test('is one change, to the text of the numbers that differ', () => {
    const file = open(text);
    const { label, changes } = stroke(file, [0, 1, 3], [1, 7, -0.5]);
    assert.deepEqual([label, changes.length], ['Raise Terrain', 1]);
    assert.equal(savedText(file), text.replace('2.50', '7').replace('4.0]', '-0.5]'));
  });

  test('is refused on another grid, and is not undone over other numbers', () => {
    const file = open(text);
    assertRefused(file, () => stroke(file, [0], [5], { width: 4, depth: 1 }), /resized just now/);
    assertRefused(file, () => stroke(file, [4], [5]), /not a list of that length/);
    const [edit] = [5, 6].map((value) => stroke(file, [0], [value]));
    assert.throws(() => undo(file, edit), StaleEditError);
  });
});

suite('new terrain, lights, water and rivers', () => {
  test("have the keys, the order and the defaults of Bloom's editor", () => {
    const file = open(starterFile('world', 'a.world.json'));
    for (const addable of ['terrain', 'light', 'water', 'river']) add(file, addable);
    const { terrain: ground, lights, water, rivers, metadata } = savedValue(file);
    const expected = [
      { ...terrain(128, 128), origin: [-64, 0, -64] },
      {
        id: lights[0].id,
        name: 'Light',
        kind: 'point',
        position: [0, 3, 0],
        color: [1, 0.9, 0.75],
        intensity: 1,
        range: 12,
      },
      {
        id: water[0].id,
        kind: 'box',
        center: [0, -0.95, 0],
        size: [10, 2, 10],
        surfaceHeight: 0.05,
        color: [0.2, 0.5, 0.8, 0.6],
        waveAmplitude: 0.1,
        waveSpeed: 1,
      },
      {
        id: rivers[0].id,
        controlPoints: [
          [-6, 1.1, 0],
          [0, 1.1, 2],
          [6, 1.1, 0],
        ],
        widths: [2, 2, 2],
        depth: 1,
        flowSpeed: 1,
        color: [0.2, 0.4, 0.7, 0.7],
      },
    ];
    assert.equal(JSON.stringify([ground, ...lights, ...water, ...rivers]), JSON.stringify(expected));
    assert.match([lights, water, rivers].map(([{ id }]) => id).join(), /^light_\w{8},water_\w{8},river_\w{8}$/);
    assert.deepEqual(metadata, { nextEntityId: '2' });
    assertRefused(file, () => add(file, 'terrain'), /has a terrain already/);
  });

  test('are not offered in a prefab', () => {
    assert.deepEqual(
      open(prefab('hut', [])).format.addables.map(({ id }) => id),
      ['box'],
    );
  });
});

suite('the fields of a landscape', () => {
  test('cover every key of the environment', () => {
    const file = open(world([], { environment: {} }));
    for (const [name, { type }] of Object.entries(FIELD_TABLES.environment.fields))
      applyIntents(file, [field(file, 'environment', name, { color: '#ff0000', toggle: false }[type] ?? 7)]);
    assert.deepEqual(Object.keys(savedValue(file).environment), Object.keys(world([]).environment));
  });

  test('keep the opacity of a color, and the digits of the channels that were not changed', () => {
    const file = open(world([], { rivers: [river({ color: [1.12, 0.4001, 0.7, 0.35] })] }));
    applyIntents(file, [field(file, 'river', 'color', '#ff6600')]);
    assert.deepEqual(savedValue(file).rivers[0].color, [1.12, 0.4001, 0, 0.35]);
    assertRefused(file, () => applyIntents(file, [field(file, 'point', 'width', 3, 9)]), /has no point 10/);
    assertRefused(file, () => applyIntents(file, [field(file, 'river', 'opacity', 2)]), /from 0 to 1/);
  });
});

suite('a river', () => {
  const pointEdit = (file, kind, point) => applyIntents(file, [{ kind, node: named(file, 'Brook').handle, point }]);

  test('is a Catmull-Rom ribbon with its ends repeated, in 8 steps a span', () => {
    const samples = riverSamples(readRiver(river()));
    assert.equal(samples.length, 17);
    assertNear([...samples[4].centre, 2 * samples[4].side.length(), samples[4].side.y], [4, 0, -0.5, 3, 0]);
    assertNear([samples[4].side.dot(samples[5].centre.clone().sub(samples[4].centre))], [0]);
    assert.deepEqual(
      [[5], []].map((widths) => readRiver(river({ widths })).widths),
      [
        [5, 5, 5],
        [1, 1, 1],
      ],
    );
    assert.deepEqual(riverSamples(readRiver(river({ controlPoints: [[0, 0, 0]] }))), []);
  });

  test('gains a point on its curve or beyond its end, keeps a width for each, and keeps two', () => {
    const file = open(world([], { rivers: [river({ widths: [2, 4] })] }));
    pointEdit(file, 'insertRiverPoint', 2);
    pointEdit(file, 'insertRiverPoint', 0);
    const { controlPoints, widths } = savedValue(file).rivers[0];
    assert.deepEqual(
      [controlPoints[1], controlPoints[4], widths],
      [
        [4, 1, -0.5],
        [8, 1, 16],
        [2, 3, 4, 4, 4],
      ],
    );
    for (const point of [0, 1, 1]) pointEdit(file, 'removeRiverPoint', point);
    assert.deepEqual(savedValue(file).rivers[0].widths, [3, 4]);
    assertRefused(file, () => pointEdit(file, 'removeRiverPoint', 0), /needs two points/);
  });

  test('carves a bed under its water, and raises nothing', () => {
    const file = open(
      landscape(
        terrain(30, 30, (x) => (x < 2 ? -5 : 2)),
        { rivers: [river()] },
      ),
    );
    applyIntents(file, [{ kind: 'carveRiverbed', node: groundOf(file).handle, river: named(file, 'Brook').handle }]);
    const ground = readTerrain(savedValue(file).terrain);
    assert.ok(heightAt(ground, 8, 0) < -0.5);
    assert.deepEqual([heightAt(ground, 0, 0), heightAt(ground, 25, 25)], [-5, 2]);
  });
});

test('water is resized by its scale, under a surface that stays', async () => {
  const file = open(furnished());
  applyIntents(file, [{ kind: 'transform', node: first(file, 'water').handle, change: { scale: [-4, 6, null] } }]);
  const { min, max } = new Box3().setFromObject((await build(saved(file))).object('Water'));
  assertNear([...min, ...max], [2, -5.5, -2, 6, 0.5, 8]);
});
