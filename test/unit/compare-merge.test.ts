import assert from 'node:assert/strict';
import { entity, matrix, mesh, pretty, scene } from '../support/scenes';
import {
  assertSame,
  edited,
  fence,
  FIELD,
  linesBetween,
  merged,
  mergedCleanly,
  nodeIn,
  putUnder,
  resolved,
  rewritten,
  setField,
  SPIN,
  withRenewedUuids,
  withTube,
  YARD,
} from './comparing';
import { add, change, check, prefab, prefabChild, remove, restructure, transform } from './documents';

const bothEdited = (mine, others, base = YARD) => [base, edited(base, mine), edited(base, others)];
const bothRewritten = (mine, others, base = YARD) => [base, rewritten(base, mine), rewritten(base, others)];
const movedTo = (name, position) => (file) => transform(file, name, { position });
const namesIn = (node) => node.children.map(({ name }) => name);
const withScript = (from, to) => (value) => (nodeIn(value, 'Door').userData.scriptSource = SPIN.replace(from, to));

/** One conflict, at which ours stands until theirs is taken. */
function assertConflict(sides, line, told) {
  const { lines, conflicts, bytes } = merged(...sides);
  assert.deepEqual(lines, [line]);
  assert.deepEqual([conflicts[0].ours.text, conflicts[0].theirs.text], told);
  assertSame(sides[1], bytes);
  assertSame(sides[2], resolved(...sides, 'theirs').bytes);
}

suite('A merge', () => {
  test('keeps both sides’ additions, with their geometries and materials', async () => {
    const { value, file } = mergedCleanly(
      ...bothEdited(
        (ours) => add(ours, 'box'),
        (theirs) => add(theirs, 'sphere'),
      ),
    );
    assert.deepEqual(namesIn(value.object).slice(-2), ['Box', 'Sphere']);
    assert.deepEqual([value.geometries.length, value.materials.length], [6, 4]);
    assert.deepEqual(await check(file), []);
  });

  test('is in our formatting, and keeps our spelling of what they did not change', () => {
    const asOurs = (value) =>
      Buffer.from(
        `\ufeff${JSON.stringify(value, null, '\t').replace('"radius": 0.4', '"radius": 0.40').replaceAll('\n', '\r\n')}`,
        'utf16le',
      );
    const theirs = rewritten(YARD, (value) => {
      nodeIn(value, 'Shelf').children.push(mesh('Vase'));
      nodeIn(value, 'Crate').matrix[12] = 4;
    });
    const { bytes } = mergedCleanly(YARD, asOurs(YARD), JSON.stringify(theirs));
    assert.equal(bytes.toString('utf16le'), asOurs(theirs).toString('utf16le'));
  });

  test('renumbers an id that both sides gave out, with what names it, and keeps the higher counter', () => {
    const adding =
      (...names) =>
      (value) => {
        names.forEach((name, i) =>
          value.entities.push(entity(name, [0, 0, 0], { id: `ent_000${5 + i}`, userData: { home: 'ent_0005' } })),
        );
        value.metadata.nextEntityId = String(5 + names.length);
      };
    const { value, notes } = mergedCleanly(...bothRewritten(adding('Silo'), adding('Well', 'Pail'), FIELD));
    const well = value.entities[2].id;
    assert.match(well, /^ent_0005_m[\da-f]{8}$/);
    assert.deepEqual(
      value.entities.slice(1).map(({ name, id, userData }) => [name, id, userData.home]),
      [
        ['Silo', 'ent_0005', 'ent_0005'],
        ['Well', well, well],
        ['Pail', 'ent_0006', well],
      ],
    );
    assert.equal(value.metadata.nextEntityId, '7');
    assert.match(notes.join(), /ent_0005, so their "Well" is now ent_0005_m/);
    assert.equal(mergedCleanly(...bothRewritten(adding('Silo'), adding('Silo'), FIELD)).value.entities.length, 2);
  });

  test('keeps apart two materials that were given one uuid', () => {
    const adding = (name, color) => (value) => {
      value.materials.push({ uuid: 'new', type: 'MeshBasicMaterial', color });
      value.object.children.push(mesh(name, [0, 0, 0], { uuid: 'new', material: 'new' }));
    };
    const { value } = mergedCleanly(...bothRewritten(adding('Red', 1), adding('Blue', 2)));
    const colorOf = (name) => value.materials.find(({ uuid }) => uuid === nodeIn(value, name).material).color;
    assert.deepEqual([colorOf('Red'), colorOf('Blue')], [1, 2]);
    assert.notEqual(nodeIn(value, 'Red').uuid, nodeIn(value, 'Blue').uuid);
  });

  test('works with a side whose uuids were all renewed', () => {
    const [base, ours, theirs] = bothEdited(
      (file) => restructure(file, 'duplicate', ['Jar']),
      movedTo('Crate', [3, 0, 0]),
    );
    const renewed = withRenewedUuids(JSON.parse(theirs));
    for (const sides of [
      [ours, renewed],
      [renewed, ours],
    ])
      assert.deepEqual(linesBetween(base, mergedCleanly(base, ...sides).bytes), [
        'Crate: moved 3 m along X',
        'Jar 2: added to Shelf',
      ]);
  });

  test('goes by line in a script, even by neighboring lines', () => {
    const { value } = mergedCleanly(
      ...bothRewritten(withScript('update(self, dt)', 'update(self, t)'), withScript('+= dt', '-= 1')),
    );
    assert.equal(nodeIn(value, 'Door').userData.scriptSource, SPIN.replace('dt)', 't)').replace('+= dt', '-= 1'));
    const sides = bothRewritten(withScript('1.5', '2'), withScript('1.5', '3'));
    assertConflict(sides, 'Door › Script: line 2 changed two ways', ['speed = 2', 'speed = 3']);
  });

  test('goes by cell in a terrain, and by member in tags and rivers', () => {
    const sculpting = (cell, tag) => (value) => {
      value.terrain.heights[cell] = value.terrain.layers[0].weights[cell] = 1;
      value.entities[0].tags = [cell ? 'building' : 'old', tag];
      value.rivers[0].controlPoints[cell][1] = 1;
    };
    const { value } = mergedCleanly(...bothRewritten(sculpting(0, 'red'), sculpting(1, 'tall'), FIELD));
    for (const cells of [
      value.terrain.heights,
      value.terrain.layers[0].weights,
      value.rivers[0].controlPoints.map(([, y]) => y),
    ])
      assert.deepEqual(cells.slice(0, 3), [1, 1, 0]);
    assert.deepEqual(value.entities[0].tags.sort(), ['red', 'tall']);
  });

  test('makes one conflict of the cells that were sculpted two ways, and one of those painted two ways', () => {
    const sides = bothRewritten(
      ...[
        [1, 1, 1, 0],
        [0, 2, 2, 2],
      ].map((heights) => (value) => value.terrain.heights.splice(0, 4, ...heights)),
      FIELD,
    );
    assert.deepEqual(merged(...sides).lines, ['Terrain: 2 heights changed two ways']);
    assert.deepEqual(merged(...sides).value.terrain.heights.slice(0, 4), [1, 1, 1, 2]);
    assert.deepEqual(resolved(...sides, 'theirs').value.terrain.heights.slice(0, 4), [1, 2, 2, 2]);
    const painted = bothRewritten(...[0, 1].map((i) => (value) => (value.terrain.layers[i].weights[3] = 1)), FIELD);
    assertConflict(painted, 'Terrain: 1 painted point changed two ways', [
      'layer grass painted at 1 point',
      'layer rock painted at 1 point',
    ]);
  });

  test('does not put one side’s heights on the other’s resized grid', () => {
    const sides = bothRewritten(
      (value) => Object.assign(value.terrain, { width: 2, depth: 8 }),
      (value) => (value.terrain.heights[5] = 1),
      FIELD,
    );
    assert.equal(merged(...sides).conflicts.length, 1);
    assertSame(sides[2], resolved(...sides, 'theirs').bytes);
  });

  test('combines two reorderings, unless they cannot both hold', () => {
    const row = (names) => scene([...names].map((name) => mesh(name)));
    const order = (...sides) => namesIn(mergedCleanly(...sides.map(row)).value.object).join('');
    assert.equal(order('abcdef', 'bacdef', 'abcdfe'), 'bacdfe');
    assert.equal(order('abc', 'cab', 'abcx'), 'cabx');
    assert.equal(order('abc', 'axbc', 'cab'), 'caxb');
    assertConflict(['abc', 'bac', 'acb'].map(row), 'Scene: children reordered two ways', ['b, a and c', 'a, c and b']);
  });

  test('derives a tube again from points that each side moved', () => {
    const [base, moves] = [withTube(), [movedTo('Point', [-3, 2, 0]), movedTo('Point 4', [3, 4, 0])]];
    const { bytes } = mergedCleanly(...bothEdited(...moves, base));
    assertSame(
      edited(base, (file) => moves.forEach((move) => move(file))),
      bytes,
    );
    const sides = bothEdited(moves[0], movedTo('Point', [-3, 0.5, 4.5]), base);
    assertConflict(sides, 'Point: position changed two ways', ['moved 2.121 m (Y 1.5, Z -1.5)', 'moved 3 m along Z']);
  });

  test('makes one conflict of generator output that both sides changed, and takes one side’s whole', () => {
    assertConflict([fence(2), fence(3), fence(5)], 'Fence › Generator: output changed on both sides', [
      'changed the output',
      'changed the output',
    ]);
    const moved = rewritten(fence(2), (value) => (nodeIn(value, 'Fence').matrix = matrix([1, 0, 0])));
    assert.equal(nodeIn(mergedCleanly(fence(2), moved, fence(5)).value, 'Generated').children.length, 5);
  });

  test('finds a conflict in one field changed two ways, and merges the rest', () => {
    const weighing = (mass) => (file) => setField(file, 'Door', 'physics', 'mass', mass);
    assertConflict(bothEdited(weighing(2), weighing(3)), 'Door › Physics: mass changed two ways', [
      'mass 1 → 2 kg',
      'mass 1 → 3 kg',
    ]);
    const { bytes } = merged(
      ...bothEdited(weighing(2), (file) => [weighing(3)(file), setField(file, 'Door', 'physics', 'friction', 1)]),
    );
    assert.deepEqual(linesBetween(YARD, bytes), ['Door › Physics: mass 1 → 2 kg', 'Door › Physics: friction 0.5 → 1']);
  });

  test('finds a conflict in deleting what the other side changed, whichever side that is', () => {
    const line = 'deleted on one side and changed on the other';
    const CHANGES = [
      ['Shelf', movedTo('Jar', [0, 2, 0]), 'Jar: moved 1 m along Y'],
      ['Shelf', (file) => putUnder(file, 'Crate', 'Shelf'), 'Crate: reparented from Scene to Shelf'],
      [
        'Floor',
        (file) =>
          restructure(file, 'property', ['Floor'], { propertyGroup: 'material', property: 'color', value: '#000000' }),
        'Floor › Material: color #66707a → #000000',
      ],
    ];
    for (const [name, work, told] of CHANGES) {
      const deleting = (file) => remove(file, name);
      assertConflict(bothEdited(deleting, work), `${name}: ${line}`, ['deleted it', told]);
      assertConflict(bothEdited(work, deleting), `${name}: ${line}`, [told, 'deleted it']);
    }
  });

  test('finds a conflict in deleting what the other side now uses, and leaves nothing dangling', async () => {
    const sides = [
      YARD,
      edited(YARD, (file) => remove(file, 'Floor')),
      rewritten(YARD, (value) => value.object.children.push(mesh('Step', [0, 0, 0], { material: 'slate' }))),
    ];
    const { lines, file, bytes } = merged(...sides);
    assert.deepEqual(lines, ['Step: uses the material, which the other side deleted']);
    assert.deepEqual(await check(file), []);
    assert.deepEqual(linesBetween(YARD, bytes), ['Step: added', 'Floor: removed, with Physics']);
    assertSame(sides[1], resolved(...sides, 'ours').bytes);

    const aiming = bothRewritten(
      (value) => value.object.children.splice(1, 1),
      (value) => (nodeIn(value, 'Sun').target = 'id-Crate'),
    );
    assertConflict(aiming, 'Crate: deleted on one side and used on the other', ['deleted it', 'Sun now uses it']);
  });

  test('lets a material go when each side has deleted one of its last users', () => {
    const base = scene([mesh('A'), mesh('B'), mesh('C', [0, 0, 0], { material: 'slate' })]);
    const { value } = mergedCleanly(
      ...bothEdited(
        (file) => remove(file, 'A'),
        (file) => remove(file, 'B'),
        base,
      ),
    );
    assert.deepEqual(
      value.materials.map(({ uuid }) => uuid),
      ['slate'],
    );
  });

  test('finds a conflict in a cycle, in two parents, and in a pose made under another parent', () => {
    const under = (name, parent) => (file) => putUnder(file, name, parent);
    assertConflict(
      bothEdited(under('Shelf', 'Cart'), under('Cart', 'Shelf')),
      'Cart: the two sides’ reparenting would put it inside itself',
      ['keeps it under Scene', 'keeps it under Shelf'],
    );
    assertConflict(bothEdited(under('Crate', 'Cart'), under('Crate', 'Shelf')), 'Crate: placed two ways', [
      'reparented from Scene to Cart',
      'reparented from Scene to Shelf',
    ]);
    assertConflict(bothEdited(movedTo('Crate', [0, 1, 0]), under('Crate', 'Shelf')), 'Crate: placed two ways', [
      'moved 1 m along Y',
      'reparented from Scene to Shelf',
    ]);
    const { bytes } = mergedCleanly(
      ...bothEdited((file) => change(file, 'Crate', { kind: 'rename', name: 'Chest' }), under('Crate', 'Shelf')),
    );
    assert.deepEqual(linesBetween(YARD, bytes), [
      'Chest: reparented from Scene to Shelf',
      'Chest: renamed from "Crate"',
    ]);
  });

  test('gives a prefab bounds that hold what both sides added', () => {
    const pen = (max, ...children) => ({
      ...prefab(
        'pen',
        children.map((id) => prefabChild(id)),
      ),
      bounds: { min: [0, 0, 0], max },
    });
    const { value, bytes } = mergedCleanly(pen([1, 1, 1], 'a'), pen([5, 1, 1], 'a', 'b'), pen([1, 1, 7], 'a', 'c'));
    assert.deepEqual(value.bounds.max, [5, 1, 7]);
    assert.deepEqual(linesBetween(pen([1, 1, 1], 'a'), bytes), ['b: added', 'c: added']);
  });

  test('keeps an entry that has no id, and one that names only itself', () => {
    const animations = [
      { name: 'Slide', fps: 30, tracks: [], note: '' },
      { uuid: 'own', userData: { copyOf: 'own' } },
    ];
    const base = scene([mesh('Crate')], { animations });
    assert.deepEqual(mergedCleanly(base, base, edited(base, add)).value.animations, animations);
  });

  test('joins two files that have no base', () => {
    const [ours, theirs] = [scene([mesh('A'), mesh('B')]), scene([mesh('A', [1, 0, 0]), mesh('C')])];
    const { lines, bytes } = merged(undefined, ours, theirs);
    assert.deepEqual(lines, []);
    assert.equal(bytes.toString(), pretty(scene([mesh('A', [1, 0, 0]), mesh('B'), mesh('C')])));
    assert.deepEqual(merged(undefined, scene([mesh('A', [2, 0, 0])]), theirs).lines, ['A: position changed two ways']);
  });
});
