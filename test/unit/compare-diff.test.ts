import assert from 'node:assert/strict';
import { diff } from '../../core/compare/diff/diff';
import { jsonReport, markdownReport, textReport } from '../../core/compare/diff/report';
import { UserError } from '../../core/errors';
import { entriesOf } from '../../core/model/components/component';
import { COMPONENTS } from '../../core/model/components/registry';
import { robot } from '../../features/robot/model/components';
import { entity, group, matrix, mesh, scene } from '../support/scenes';
import {
  assertSame,
  changesBetween,
  edited,
  fence,
  FIELD,
  linesBetween,
  nodeIn,
  putUnder,
  reverted,
  rewritten,
  setField,
  SPIN,
  withRenewedUuids,
  withTube,
  YARD,
} from './comparing';
import { add, bytesFrom, change, named, open, remove, restructure, saved, transform } from './documents';
import { valueFor } from './random-edits';

const afterEditing = (work, content = YARD) => linesBetween(content, edited(content, work));
const afterRewriting = (work, content = YARD) => linesBetween(content, rewritten(content, work));
const compared = (before, after) => diff(before && open(before).format, after && open(after).format);

suite('A diff', () => {
  const EDITS = {
    'Crate: moved 2 m along X': (file) => transform(file, 'Crate', { position: [2, null, null] }),
    'Crate: moved 5 m (X 3, Z -4)': (file) => transform(file, 'Crate', { position: [3, null, -4] }),
    'Crate: rotated 90° about Y': (file) => transform(file, 'Crate', { rotation: [0, Math.PI / 2, 0] }),
    'Crate: scaled 1 → (1, 2, 1)': (file) => transform(file, 'Crate', { scale: [null, 2, null] }),
    'Chest: renamed from "Crate"': (file) => change(file, 'Crate', { kind: 'rename', name: 'Chest' }),
    'Crate: visible on → off': (file) => change(file, 'Crate', { kind: 'flag', flag: 'visible', value: false }),
    'Door › Physics: mass 1 → 12.5 kg': (file) => setField(file, 'Door', 'physics', 'mass', 12.5),
    'Door › Physics: body Dynamic → Static': (file) => setField(file, 'Door', 'physics', 'body', 'static'),
    'Crate › Physics: added (mass 4 kg)': (file) => setField(file, 'Crate', 'physics', 'mass', 4),
    'Door › Physics: removed': (file) => change(file, 'Door', { kind: 'removeComponent', component: 'physics' }),
    'Door › Script: speed 1.5 → 3': (file) => setField(file, 'Door', 'script', 'speed', 3),
    'Scene › Rendering: exposure 1 → 2': (file) =>
      change(file, 'Scene', { kind: 'render', setting: 'exposure', value: 2 }),
    'Box: added': (file) => add(file),
    'Shelf: removed, with 1 node inside': (file) => remove(file, 'Shelf'),
    'Jar: removed from Shelf': (file) => remove(file, 'Jar'),
    'Crate: reparented from Scene to Shelf': (file) => putUnder(file, 'Crate', 'Shelf'),
    'Crate: reordered, now after Sun': (file) => putUnder(file, 'Crate', 'Scene'),
    'Crate › Material: replaced by an equal one': (file) =>
      restructure(file, 'makeUnique', ['Crate'], { propertyGroup: 'material' }),
    'Sun › Light: intensity 3 → 1': (file) =>
      restructure(file, 'property', ['Sun'], { propertyGroup: 'light', property: 'intensity', value: 1 }),
    'Jar › Geometry: radius 0.4 → 2 m': (file) =>
      restructure(file, 'property', ['Jar'], { propertyGroup: 'geometry', property: 'radius', value: 2 }),
    'Material: color #d08b52 → #ff0000 (affects Crate, Door, Jar and Wheel)': (file) =>
      restructure(file, 'property', ['Jar'], { propertyGroup: 'material', property: 'color', value: '#ff0000' }),
  };
  for (const [line, work] of Object.entries(EDITS)) {
    test(`says "${line}", and reverting that leaves no change`, () => {
      assert.deepEqual(afterEditing(work), [line]);
      assertSame(YARD, reverted(YARD, edited(YARD, work), ([only]) => only).bytes);
    });
  }

  test('names each field of each component as its declaration does', () => {
    // A robot's come only with an import.
    for (const component of COMPONENTS.all.filter(({ fileExtensions, add }) => !fileExtensions && add !== robot.add)) {
      const file = open(scene([mesh('Crate'), group('Rig')]));
      const name = component.suits?.(file.format, named(file, 'Crate')) === false ? 'Rig' : 'Crate';
      change(file, name, { kind: 'addComponent', component: component.key });
      const entries = entriesOf(file.format, named(file, name));
      // A few fields of each, since some build a mesh.
      for (const [key, field] of Object.entries(component.fieldsOf(entries)).slice(0, component.derive ? 2 : 99)) {
        const before = saved(file);
        try {
          if (!setField(file, name, component.key, key, valueFor(field, 1201)).changes.length) continue;
        } catch (error) {
          if (error instanceof UserError) continue;
          throw error;
        }
        const lines = linesBetween(before, saved(file)).map((line) => line.toLowerCase());
        const start = `${name} › ${component.label}: `.toLowerCase();
        const isNamed = lines.some(
          (line) =>
            line.startsWith(start) && (line.includes(field.label.toLowerCase()) || /line|added|removed/.test(line)),
        );
        assert.ok(isNamed, `${component.key}.${key}: ${lines.join('; ')}`);
      }
    }
  });

  test('sees no change in key order, float32 noise, the order of a table or of a flat string', () => {
    const turned = rewritten(
      YARD,
      (value) => (nodeIn(value, 'Crate').matrix = matrix([0.26, 1234.567, 0], [10, 20, 30])),
    );
    const narrowed = JSON.parse(JSON.stringify(turned), (_, value) => {
      if (typeof value === 'number') return Number.isInteger(value) ? value : Math.fround(value);
      return value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    });
    narrowed.materials.reverse();
    nodeIn(narrowed, 'Crate').matrix[0] += 4e-8;
    nodeIn(narrowed, 'Door').userData.physics = 'friction=0.500000;mass=1.0;body=dynamic';
    assertSame(turned, narrowed);
  });

  test('never hides a small or an unknown change', () => {
    const withData = (userData) => scene([mesh('Crate', [0, 0, 0], { userData })]);
    for (const [a, b] of [
      [16777216, 16777217],
      [59.91386881, 59.91386892],
      [1e-9, 2e-9],
      ['007', '7'],
      ['a=007', 'a=7'],
      [1, '1'],
      [[], {}],
    ])
      assert.equal(linesBetween(withData({ n: a }), withData({ n: b })).length, 1, `${a} and ${b}`);
    const lines = afterRewriting((value) => {
      value.vendor = { build: 7 };
      nodeIn(value, 'Crate').matrix[12] = 0.0001;
      nodeIn(value, 'Door').userData.physics += ';future=2';
      nodeIn(value, 'Jar').matrix[4] = 0.5;
      value.materials[1].threeppDetail = [1, 2];
      value.geometries.push({ uuid: 'spare', type: 'BoxGeometry' });
      value.geometries.splice(3, 1);
    });
    assert.deepEqual(
      lines.map((line) => line.replace(/ \[1, 0, 0.*/, '')),
      [
        'Floor › Material: threeppDetail not set → [1, 2]',
        'Crate: moved 0.0001 m along X',
        'Door › Physics: future not set → 2',
        'Jar: matrix.basis',
        'Wheel › Geometry: removed, though it is still in use',
        'File: vendor not set → {build: 7}',
        'Geometry: added, unused',
      ],
    );
  });

  test('gives a texture’s change with the nodes that show it', () => {
    const textured = rewritten(YARD, (value) => {
      value.materials[1].map = 'paving';
      value.textures = [{ uuid: 'paving', image: 'photo', repeat: [1, 1] }];
      value.images = [{ uuid: 'photo', url: 'maps/paving.png' }];
    });
    assert.deepEqual(linesBetween(YARD, textured), ['Floor › Material: color map none → paving.png']);
    assert.deepEqual(
      afterRewriting((value) => (value.textures[0].repeat[0] = 4), textured),
      ['Floor › Texture: repeat X 1 → 4'],
    );
  });

  test('matches by path and name where every uuid is new', () => {
    const changed = edited(YARD, (file) => {
      transform(file, 'Jar', { position: [null, 3, null] });
      change(file, 'Crate', { kind: 'rename', name: 'Chest' });
      putUnder(file, 'Wheel', 'Shelf');
      restructure(file, 'property', ['Floor'], { propertyGroup: 'material', property: 'color', value: '#000000' });
    });
    const renewed = withRenewedUuids(JSON.parse(changed));
    assert.deepEqual(linesBetween(YARD, renewed), linesBetween(YARD, changed));
    assert.match(compared(YARD, renewed).notes.join(), /renewed/);
  });

  test('tells a new node from a deleted one of the same name', () => {
    assert.deepEqual(
      afterRewriting((value) => (nodeIn(value, 'Crate').uuid = 'other')),
      ['Crate: added', 'Crate: removed'],
    );
  });

  test('folds a tube under the point that moved, and shows a tube that was changed by hand', () => {
    const base = withTube();
    const moved = edited(base, (file) => transform(file, 'Point 2', { position: [null, 2.5, null] }));
    assert.deepEqual(textReport(compared(base, moved)), ['Point 2: moved 2 m along Y (rebuilds 1 node)']);
    assertSame(base, reverted(base, moved, ([only]) => only).bytes);
    const twice = edited(moved, (file) => setField(file, 'Spline', 'spline', 'radius', 1));
    assertSame(moved, reverted(base, twice, (changes) => changes.find(({ section }) => section)).bytes);
    const dented = afterRewriting((value) => (value.geometries.at(-1).data.attributes.position.array[0] += 1), base);
    assert.match(dented.join(), /^Tube › Geometry: data.attributes.position.array: 1 of [\d,]+ values changed$/);
  });

  test('folds generator output under its parameter', () => {
    const more = fence(4, undefined, { generatorFields: 'count=4' });
    assert.deepEqual(textReport(compared(fence(2), more)), ['Fence › Generator: count 2 → 4 (rebuilds 3 nodes)']);
    assertSame(fence(2), reverted(fence(2), more, ([only]) => only).bytes);
    assert.equal(changesBetween(fence(2), fence(4)).length, 3);
  });

  test('speaks of a world’s terrain, tags, rivers and nested data', () => {
    const base = rewritten(FIELD, (value) => (value.entities[0].userData.loot = '{"gold":1,"gems":2}'));
    const lines = afterRewriting((value) => {
      value.terrain.heights.splice(5, 3, 0.5, -1.8, 1);
      value.terrain.layers[1].weights[2] = 1;
      Object.assign(value.entities[0], { tags: ['building', 'red'], userData: { loot: '{"gems": 2, "gold": 5}' } });
      value.entities.push(entity('Silo', [0, 0, 0], { id: 'ent_0005' }));
      value.metadata.nextEntityId = '6';
      value.rivers[0].controlPoints[1][2] = 3;
    }, base);
    assert.deepEqual(lines, [
      'Terrain: 3 heights changed, up to 1.8 m',
      'Terrain: layer rock painted at 1 point',
      'Barn: tag "red" added, tag "old" removed',
      'Barn: userData.loot.gold 1 → 5',
      'Silo: added',
      'river_1: point 2 moved 3 m along Z',
    ]);
  });

  test('names a world’s settings as the inspector does, and follows an entity whose id was edited', () => {
    const lines = afterRewriting((value) => {
      value.environment.fogEnd = 80;
      value.terrain.layers[1].tileScale = 2;
      Object.assign(value.rivers[0], { widths: [1, 3, 1], depth: 2 });
      value.entities[0].id = 'barn';
    }, FIELD);
    assert.deepEqual(lines, [
      'Yard › Environment: fog end 120 → 80 m',
      'Terrain › Layer rock: tile scale 1 → 2',
      'Barn: id ent_0004 → barn',
      'river_1 › Point 2: width 1 → 3 m',
      'river_1: depth 1 → 2 m',
    ]);
    assert.deepEqual(
      afterRewriting((value) => (value.entities[0].tint = [1, 0, 0, 1]), FIELD),
      ['Barn: tint #ffffff → #ff0000'],
    );
  });

  test('lists the nodes of a file that was added or deleted, and refuses two kinds of file', () => {
    assert.deepEqual(textReport(compared(undefined, FIELD)), [
      'File: added',
      'Terrain: added',
      'Barn: added',
      'river_1: added',
    ]);
    assert.deepEqual(textReport(compared(scene([mesh('Crate')], { geometries: [], materials: [] }), undefined)), [
      'File: deleted',
      'Crate: removed',
    ]);
    assert.throws(() => compared(YARD, FIELD), /a scene and another is a world/);
  });

  test('shows a script by line, as text, Markdown and JSON, with a name that stays text', () => {
    const name = '<b>*[x](y)* @all\n# Door';
    const base = rewritten(YARD, (value) => (nodeIn(value, 'Door').name = name));
    const comparison = compared(
      base,
      rewritten(base, (value) => (nodeIn(value, name).userData.scriptSource = SPIN.replace('1.5', '2 # ```'))),
    );
    const hunk = [
      '@@ line 1',
      ' class Spin:',
      '-    speed = 1.5',
      '+    speed = 2 # ```',
      ' ',
      '     def start(self, obj):',
    ];
    assert.deepEqual(textReport(comparison), [
      '<b>*[x](y)* @all # Door › Script: 1 line changed',
      ...hunk.map((line) => `    ${line}`),
    ]);
    assert.deepEqual(markdownReport(comparison, 'a_b.json').slice(0, 6), [
      ...['### a\\_b.json', '', '1 changed.', ''],
      '- **&lt;b&gt;\\*\\[x\\](y)\\* @&#8203;all # Door › Script**: 1 line changed',
      '  ````diff',
    ]);
    const [entry] = jsonReport(comparison).changes;
    assert.deepEqual(
      [entry.node, entry.id, entry.fields[0].path, entry.lines],
      [name, 'id-Door', 'userData.scriptSource', hunk],
    );
  });

  test('reverts one field and keeps the others, with the first text', () => {
    const changed = edited(YARD, (file) => {
      setField(file, 'Door', 'physics', 'mass', 3);
      setField(file, 'Door', 'physics', 'friction', 1);
    });
    const once = reverted(YARD, changed, ([mass]) => mass).bytes;
    assert.deepEqual(linesBetween(YARD, once), ['Door › Physics: friction 0.5 → 1']);
    assert.deepEqual(reverted(YARD, once, ([friction]) => friction).bytes, bytesFrom(YARD));
  });
});
