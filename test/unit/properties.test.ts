import assert from 'node:assert/strict';
import fs from 'node:fs';
import { physics } from '../../core/model/components/physics';
import { presentFile } from '../../core/model/formats/open';
import { applyIntents, previewIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { PROPERTY_GROUPS } from '../../core/model/properties';
import { MATERIAL_TYPES } from '../../core/model/properties/material-types';
import { RENDER_FIELDS } from '../../core/model/render';
import { sample } from '../support/places';
import { entity, mesh, scene, sun, world } from '../support/scenes';
import {
  add,
  assertNear,
  assertRefused,
  check,
  named,
  open,
  remove,
  savedText,
  savedValue,
  transform,
  undo,
} from './documents';
import {
  act,
  crate,
  get,
  propertyGroupFor,
  set,
  stock,
  subjectOf,
  THREEPP,
  withGeometry,
  withMaterial,
} from './inspecting';
import { build } from './pictures';
import { SAMPLES } from './samples';

const changedLines = (before, file) =>
  savedText(file)
    .split('\n')
    .filter((line) => !before.split('\n').includes(line));

suite('properties', () => {
  test('fog and a background come, change and go, and leave no trace', async () => {
    const file = crate();
    const before = savedText(file);
    const edit = (property, value) => set(file, 'Scene', 'environment', property, value);
    assertRefused(file, () => edit('fogNear', 3), /Fog start is not in use/);
    edit('background', 'color');
    edit('backgroundColor', '#102030');
    edit('fog', 'Fog');
    edit('fogFar', 25);
    const { background, fog } = stock(file, 'Scene');
    assert.deepEqual([background.getHex(), fog.color.getHex(), fog.near, fog.far], [0x102030, 0x102030, 10, 25]);
    edit('fogColor', '#ffeedd');
    edit('fog', 'FogExp2');
    edit('fogDensity', 0.2);
    assert.deepEqual(savedValue(file).object.fog, { type: 'FogExp2', color: 0xffeedd, density: 0.2 });
    assert.equal(Object.keys(savedValue(file).object).at(-1), 'children');
    assert.deepEqual(await check(file), []);
    edit('fog', 'none');
    edit('background', 'none');
    set(file, 'Crate', 'drawing', 'frustumCulled', false);
    set(file, 'Crate', 'drawing', 'frustumCulled', true);
    assert.equal(savedText(file), before);
  });

  test("an edit changes one line, in threepp's spelling, and the same value changes none", () => {
    const file = withMaterial({ type: 'MeshStandardMaterial', color: 255, roughness: 0.5, side: 0 }, THREEPP);
    const before = savedText(file);
    assert.deepEqual(set(file, 'Crate', 'material', 'metalness', 0).changes, []);
    set(file, 'Crate', 'material', 'roughness', 0.26);
    set(file, 'Crate', 'material', 'color', '#000100');
    assert.deepEqual(changedLines(before, file), ['      "color": 256,', '      "roughness": 0.25999999046325684,']);
    assert.deepEqual(set(file, 'Crate', 'material', 'roughness', 0.26).changes, []);
  });

  test('what threepp and three.js store differently is read from either and written for both', () => {
    const geometries = [{ uuid: 'cube', type: 'CapsuleGeometry', length: 3 }];
    const file = withMaterial(
      { type: 'MeshPhysicalMaterial', ior: 1.33, sheenColor: 255, attenuationDistance: 2 },
      { ...THREEPP, geometries },
    );
    assert.deepEqual(
      ['height', 'radialSegments'].map((name) => get(file, 'Crate', 'geometry', name)),
      [3, 16],
    );
    assert.deepEqual(
      ['ior', 'sheen'].map((name) => get(file, 'Crate', 'material', name)),
      [1.33, 1],
    );
    set(file, 'Crate', 'geometry', 'height', 2);
    set(file, 'Crate', 'material', 'ior', 2);
    set(file, 'Crate', 'material', 'sheenColor', '#ff0000');
    set(file, 'Crate', 'material', 'attenuationDistance', 0);
    const { geometry, material } = stock(file, 'Crate');
    assertNear([geometry.parameters.height, material.ior, material.sheen], [2, 2, 1]);
    assert.equal(material.attenuationDistance, Infinity);
    assert.deepEqual([savedValue(file).geometries[0].length, savedValue(file).materials[0].ior], [2, 2]);
  });

  test('a new material type keeps what it can use and what is unknown, and drops the rest', () => {
    const keys = { color: 5, transmission: 1, reflectivity: 0.2, defines: { PHYSICAL: '' }, threeppDetailRepeat: 2 };
    const file = withMaterial({ type: 'MeshPhysicalMaterial', ...keys });
    act(file, 'Crate', {
      kind: 'image',
      propertyGroup: 'material',
      property: 'normalMap',
      file: { name: 'n', url: 'data:,n' },
    });
    set(file, 'Crate', 'material', 'type', 'MeshBasicMaterial');
    const { materials, textures, images } = savedValue(file);
    assert.deepEqual(materials, [{ uuid: 'clay', type: 'MeshBasicMaterial', color: 5, threeppDetailRepeat: 2 }]);
    assert.deepEqual([textures, images], [undefined, undefined]);
    assertRefused(file, () => set(file, 'Crate', 'material', 'type', 'SpriteMaterial'), /Material type must be one of/);
  });

  test('of entries that share a uuid, the one that three.js loads is drawn and edited, also after an undo', async () => {
    const uuids = ['own', 'twin', 'twin'];
    const materials = uuids.map((uuid, color) => ({ uuid, type: 'MeshBasicMaterial', color }));
    const geometries = uuids.map((uuid, i) => ({ uuid, type: 'SphereGeometry', radius: i + 1 }));
    const using = (name, uuid) => mesh(name, [0, 0, 0], { geometry: uuid, material: uuid });
    const file = open(scene([using('Rock', 'own'), using('Crate', 'twin')], { materials, geometries }));
    const looks = ({ material, geometry }) => [material.color.getHex(), geometry.parameters.radius];

    const removal = remove(file, 'Rock');
    assert.deepEqual(looks(stock(file, 'Crate')), [1, 3]);
    assert.deepEqual(
      [get(file, 'Crate', 'material', 'color'), get(file, 'Crate', 'geometry', 'radius')],
      ['#000001', 3],
    );
    undo(file, removal);
    set(file, 'Crate', 'material', 'color', '#0000ff');
    set(file, 'Crate', 'geometry', 'radius', 5);
    assert.deepEqual(looks(stock(file, 'Crate')), [0xff, 5]);
    assert.deepEqual(looks((await build(savedValue(file))).object('Crate')), [0xff, 5]);
  });

  test('each slot of a list is edited apart, in a legacy list too', () => {
    const lists = scene([
      mesh('New', [0, 0, 0], { material: ['clay', 'slate'] }),
      mesh('Old', [0, 0, 0], { material: 'multi' }),
    ]);
    const inner = { uuid: 'in', name: 'Trim', type: 'MeshPhongMaterial', shading: 1, blending: 'AdditiveBlending' };
    lists.materials.push({ uuid: 'multi', type: 'MultiMaterial', materials: ['clay', inner] });
    const file = open({ ...lists, metadata: { version: 4.4, type: 'Object' } });
    assert.deepEqual(propertyGroupFor('material').slotsOf(file.format, named(file, 'Old')), ['', 'Trim']);
    assert.deepEqual(
      ['flatShading', 'blending'].map((name) => get(file, 'Old', 'material', name, 1)),
      [true, '2'],
    );
    set(file, 'New', 'material', 'color', '#000001', { slot: 1 });
    set(file, 'Old', 'material', 'flatShading', false, { slot: 1 });
    const [clay, slate, multi] = savedValue(file).materials;
    assert.deepEqual([clay.color, slate.color, multi.materials[1]], [0xd08b52, 1, { ...inner, flatShading: false }]);
  });

  test('a profile is typed as points, and stored geometry is counted', () => {
    const file = crate();
    add(file, 'lathe');
    set(file, 'Lathe', 'geometry', 'points', '0 0; 0,5 1 ;0 2;');
    assert.equal(get(file, 'Lathe', 'geometry', 'points'), '0 0; 0.5 1; 0 2');
    assert.deepEqual(stock(file, 'Lathe').geometry.parameters.points[1], { x: 0.5, y: 1 });
    assertRefused(file, () => set(file, 'Lathe', 'geometry', 'points', '0 0; 1'), /2 to 1000 points/);

    const array = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
    const readings = (keys) => {
      const baked = withGeometry(keys);
      return propertyGroupFor('geometry').readings(subjectOf(baked, 'Crate', 'geometry'), named(baked, 'Crate'));
    };
    const data = { attributes: { position: { itemSize: 3, array } }, index: { array: [0, 1, 2, 0, 2, 3] } };
    assert.deepEqual(readings({ type: 'BufferGeometry', data }), { Kind: 'Buffer', Vertices: 4, Triangles: 2 });
    assert.equal(readings({ type: 'Geometry', data: { vertices: array, faces: [1, 0, 1, 2, 3] } }).Triangles, 2);
    assert.deepEqual(readings({ type: 'Geometry', data: {} }), { Kind: 'Geometry' });
  });

  test('a value out of range, or a setting that is not there, is refused', () => {
    const file = crate();
    assertRefused(file, () => set(file, 'Crate', 'geometry', 'widthSegments', 1e6), /whole number from 1 to 256/);
    assertRefused(file, () => set(file, 'Crate', 'material', 'color', 'red'), /hex color/);
    assertRefused(file, () => set(file, 'Crate', 'material', 'map', 'x'), /takes an image/);
    assertRefused(file, () => set(file, 'Crate', 'material', 'constructor', 1), /has no field/);
    assertRefused(file, () => set(file, ['Crate', 'Sun'], 'material', 'opacity', 0.5), /"Sun" has no material/);
    const yard = open(world([entity('Crate')]));
    assertRefused(yard, () => set(yard, 'Crate', 'material', 'opacity', 0.5), /A world has no material settings/);
  });

  test('an edit of 10,000 nodes with their own materials is one step', () => {
    const names = Array.from({ length: 10_000 }, (_, i) => `n${i}`);
    const materials = names.map((uuid) => ({ uuid, type: 'MeshBasicMaterial', color: 0 }));
    const file = open(
      scene(
        names.map((name) => mesh(name, [0, 0, 0], { material: name })),
        { materials },
      ),
    );
    const nodes = file.format.childrenOf(file.format.root).map(({ handle }) => handle);
    const { edit } = applyIntents(file, [
      { kind: 'property', nodes, propertyGroup: 'material', property: 'color', value: '#000002' },
    ]);
    assert.equal(edit.label, 'Change Color of 10000 Nodes');
    assert.ok(savedValue(file).materials.every(({ color }) => color === 2));
  });

  test('a preview shows what the edit will do, and is taken back whole', () => {
    const file = open(scene([{ ...sun(), castShadow: true }, mesh('Crate')]));
    const view = presentFile(savedValue(file), file.format.tree.handles());
    const [before, node] = [savedValue(file), named(file, 'Crate').handle];
    const intents = [
      { kind: 'transform', node, change: { scale: [null, 0, null] } },
      { kind: 'field', node, component: 'physics', field: 'mass', value: 3 },
      { kind: 'render', node: view.root.handle, setting: 'bloom', value: 1 },
      { kind: 'property', nodes: [node], propertyGroup: 'material', property: 'roughness', value: 0.5 },
      {
        kind: 'property',
        nodes: [named(file, 'Sun').handle],
        propertyGroup: 'light',
        property: 'shadow.bias',
        value: 0.1,
      },
    ];
    const preview = previewIntents(view, intents);
    applyIntents(file, intents);
    assert.deepEqual(view.tree.root.value, savedValue(file));
    preview.takeBack();
    assert.deepEqual(view.tree.root.value, before);
    previewIntents(view, [...intents, { ...intents[3], value: 9 }]);
    assert.deepEqual(view.tree.root.value, before);
  });

  test('scales of (1, -1, 1) and (1, 0, 2) stay as typed through edit, save and reopen', () => {
    for (const content of [scene([mesh('Crate')]), scene([mesh('Crate')], THREEPP), world([entity('Crate')])]) {
      for (const scale of [
        [1, -1, 1],
        [1, 0, 2],
      ]) {
        const file = open(content);
        // One axis at a time, as a person types them.
        for (const axis of [0, 1, 2])
          transform(file, 'Crate', { scale: scale.map((value, i) => (i === axis ? value : null)) });
        const reopened = open(savedText(file));
        const shown = reopened.format.transformOf(named(reopened, 'Crate'));
        assertNear([...shown.scale, ...shown.rotation], [...scale, 0, 0, 0], 0);
      }
    }
  });

  test('no two fields of one node share a label', () => {
    const file = crate();
    const nodes = file.format.addables.map(({ id }) => file.format.tree.find(add(file, id).added[0]));
    const labelsOf = (fields) => Object.values(fields ?? {}).map(({ label }) => label);
    const ofNode = (node) =>
      PROPERTY_GROUPS.flatMap((propertyGroup) =>
        propertyGroup.key === 'material' ? [] : labelsOf(propertyGroup.subjectOf(file.format, node, 0)?.properties),
      );
    const pages = [
      [...ofNode(file.format.root), ...labelsOf(RENDER_FIELDS)],
      ...nodes.flatMap((node) =>
        node.value.material
          ? Object.values(MATERIAL_TYPES).map(({ properties }) => [...ofNode(node), ...labelsOf(properties)])
          : [ofNode(node)],
      ),
    ];
    for (const page of pages) {
      const labels = [...page, ...labelsOf(physics.fieldsOf())];
      assert.deepEqual(
        labels.filter((label, i) => labels.indexOf(label) !== i),
        [],
      );
    }
  });

  for (const name of SAMPLES.filter((path) => path.startsWith('scenes/'))) {
    test(`in ${name}, each material can be read, and storing what is shown changes nothing`, function () {
      const file = open(fs.readFileSync(sample(this, name)));
      for (const node of nodesUnder(file.format)) {
        assert.equal(
          Boolean(propertyGroupFor('material').subjectOf(file.format, node, 0)),
          Boolean(node.value.material),
        );
        const intents = PROPERTY_GROUPS.flatMap((propertyGroup) => {
          const subject = propertyGroup.subjectOf(file.format, node, 0);
          return Object.entries(subject?.properties ?? {})
            .filter(([, { image }]) => !image)
            .map(([property, { read }]) => ({
              kind: 'property',
              nodes: [node.handle],
              propertyGroup: propertyGroup.key,
              property,
              value: read(subject),
            }));
        });
        assert.deepEqual(applyIntents(file, intents).edit.changes, []);
      }
    });
  }
});
