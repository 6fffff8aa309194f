import assert from 'node:assert/strict';
import { GEOMETRY_TYPES } from '../../core/model/properties/geometry';
import { MATERIAL_TYPES } from '../../core/model/properties/material-types';
import { matrix, scene } from '../support/scenes';
import { open, undo } from './documents';
import { act, crate, get, set, stock, subjectOf, withGeometry, withMaterial } from './inspecting';
import { valueFor } from './random-edits';

/** What three.js made of a property, in the inspector's terms. */
function loadedValue(holder, name, { type, unit }) {
  const [, key, axis] = /^(.*?)([XY])?$/.exec(name);
  const loaded = axis ? holder[key][axis.toLowerCase()] : key.split('.').reduce((within, step) => within[step], holder);
  if (type === 'color') return `#${loaded.getHexString()}`;
  if (type === 'choice') return String(loaded);
  return unit === '°' && name !== 'fov' ? (loaded * 180) / Math.PI : loaded;
}

/** Each declared default must be what three.js assumes, and each edit what it then loads. */
function assertAllLoad(file, node, propertyGroup, holderOf, skipped = /^$/) {
  for (const [name, property] of Object.entries(subjectOf(file, node, propertyGroup).properties)) {
    if (property.image || skipped.test(name) || property.when?.(subjectOf(file, node, propertyGroup)) === false)
      continue;
    const assertLoads = (expected) => {
      const loaded = loadedValue(holderOf(stock(file, node)), name, property);
      const isSame = loaded === expected || Math.abs(loaded - expected) < 1e-4;
      assert.ok(isSame || (loaded === Infinity && expected === 0), `${name} loads as ${loaded}, not ${expected}`);
    };
    const before = get(file, node, propertyGroup, name);
    assertLoads(before);
    const value = [7, 404, 1334].map((n) => valueFor(property, n)).find((other) => other !== before);
    const edit = set(file, node, propertyGroup, name, value);
    assertLoads(value);
    assert.equal(get(file, node, propertyGroup, name), value, name);
    undo(file, edit);
  }
}

suite('properties', () => {
  for (const type of Object.keys(MATERIAL_TYPES)) {
    test(`every setting of a ${type} loads in stock three.js as the inspector shows it`, () => {
      const file = withMaterial({ type });
      for (const [property, { image }] of Object.entries(subjectOf(file, 'Crate', 'material').properties)) {
        if (!image) continue;
        const url = `data:image/png;base64,${btoa(property)}`;
        act(file, 'Crate', { kind: 'image', propertyGroup: 'material', property, file: { name: property, url } });
        assert.equal(stock(file, 'Crate').material[property].image.url, url);
      }
      assertAllLoad(file, 'Crate', 'material', ({ material }) => material, /^type$/);
    });
  }

  test('every parameter of every geometry loads in stock three.js as the inspector shows it', () => {
    const line = (v1, v2) => ({ type: 'LineCurve', v1, v2 });
    const shapes = [
      {
        uuid: 's',
        type: 'Shape',
        holes: [],
        currentPoint: [0, 0],
        curves: [line([0, 0], [1, 0]), line([1, 0], [0, 1])],
      },
    ];
    const needs = {
      TubeGeometry: { path: { type: 'LineCurve3', v1: [0, 0, 0], v2: [0, 1, 0] } },
      ShapeGeometry: { shapes: ['s'] },
    };
    for (const type of Object.keys(GEOMETRY_TYPES).filter((name) => name !== 'ExtrudeGeometry')) {
      const file = withGeometry({ type, ...needs[type] }, { shapes });
      assertAllLoad(file, 'Crate', 'geometry', ({ geometry }) => geometry.parameters, /^points$/);
    }
    const file = withGeometry({ type: 'ExtrudeGeometry', shapes: ['s'], options: {} }, { shapes });
    set(file, 'Crate', 'geometry', 'depth', 3);
    set(file, 'Crate', 'geometry', 'bevelEnabled', false);
    assert.equal(Math.max(...stock(file, 'Crate').geometry.attributes.position.array), 3);
  });

  test('every setting of every light and camera loads in stock three.js as the inspector shows it', () => {
    const lights = ['Ambient', 'Hemisphere', 'RectArea', 'Directional', 'Point', 'Spot'].map((kind) => `${kind}Light`);
    for (const type of [...lights, 'PerspectiveCamera', 'OrthographicCamera']) {
      const file = open(scene([{ uuid: 'it', type, name: 'It', castShadow: true, matrix: matrix() }]));
      const flattened = ({ shadow, ...own }) => ({
        ...own,
        shadow: { ...shadow?.camera, ...shadow, size: shadow?.mapSize.y },
      });
      assertAllLoad(file, 'It', /Light/.test(type) ? 'light' : 'camera', flattened);
    }
    assertAllLoad(crate(), 'Crate', 'drawing', (object) => object);
  });
});
