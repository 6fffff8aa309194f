import assert from 'node:assert/strict';
import { color, integer, number, parseCalculated } from '../../core/model/components/fields';
import { calculate, shortestText } from '../../core/model/components/number-text';
import { rawKeys, typeOfEntries } from '../../core/model/components/user-data';
import { readRender, undrawnRenderSettings } from '../../core/model/render';
import { mesh, scene } from '../support/scenes';
import { assertRefused, change, named, open, savedText, savedValue } from './documents';
import { THREEPP } from './inspecting';
import { build } from './pictures';

suite('typed values', () => {
  test('a number may be a sum, with a decimal comma', () => {
    const sums = {
      '2*(3+1)': 8,
      ' 1,5 + ,5 ': 2,
      '0.1+0.2': 0.3,
      '-2^2': -4,
      '2^-1': 0.5,
      '8/4/2': 1,
      '5-2-1': 2,
      '1e-3': 0.001,
      '−2×3': -6,
      'sqrt(9)': 3,
      '-0': 0,
    };
    for (const [typed, value] of Object.entries(sums)) assert.equal(calculate(typed), value, typed);
    assert.ok(Math.abs(calculate('PI/2') - Math.PI / 2) < 1e-14);
    for (const typed of [
      '',
      '1/0',
      '2*',
      '(1',
      '1)',
      '1 2',
      '1,000.5',
      '0x10',
      'constructor',
      'infinity',
      '('.repeat(9999),
    ])
      assert.equal(calculate(typed), undefined, typed);
  });

  test("a field takes its own unit and a color's short forms, and says what it needs", () => {
    assert.equal(parseCalculated(number({ label: 'Mass', default: 1, unit: 'kg' }), '3/2 kg'), 1.5);
    assert.throws(
      () => parseCalculated(integer({ label: 'Sides', default: 3 }), '7/2'),
      /Sides must be a whole number, not "7\/2"/,
    );
    const tint = color({ label: 'Color', default: '#000000' });
    for (const typed of ['#F80', 'ff8800', ' 0xFF8800']) assert.equal(parseCalculated(tint, typed), '#ff8800');
  });

  test('a 32-bit float is shown with the fewest digits', () => {
    const values = [0.26, 3.1, -0.0006, 1234.567, 4e-8];
    assert.deepEqual(values.map(Math.fround).map(shortestText), values.map(String));
    assert.deepEqual([0.1 + 0.2, 16_777_217, 0.123456789].map(shortestText), ['0.3', '16777217', '0.123456789']);
  });

  test('userData lists what no component shows, each entry by its type', () => {
    const userData = { physics: 'mass=2', script: 'door.lua', render: 'x', hp: 3, notes: 'a\nb' };
    const file = open(scene([mesh('A', [0, 0, 0], { userData }), mesh('B', [0, 0, 0], { userData: { hp: 'full' } })]));
    assert.deepEqual(rawKeys(file.format, [named(file, 'A')]), ['script', 'render', 'hp', 'notes']);
    assert.deepEqual(rawKeys(file.format, [named(file, 'A'), named(file, 'B')]), ['hp']);
    const kinds = [['a'], [3], [true], [[1]], ['a\nb'], [3, 'full']].map((values) => typeOfEntries(values).label);
    assert.deepEqual(kinds, ['Text', 'Number', 'Boolean', 'JSON', 'JSON', 'JSON']);
    for (const typed of ['{a: 1}', '[1e999]'])
      assert.throws(() => typeOfEntries([{}]).fromField(typed), /must be JSON/);
  });
});

suite('render settings', () => {
  const rendered = (render, rest = {}) => {
    const content = scene([], rest);
    return { ...content, object: { ...content.object, userData: { ...content.object.userData, render } } };
  };
  const choose = (file, setting, value) => {
    change(file, 'Scene', { kind: 'render', setting, value });
    return file.format.entryOf(file.format.root, 'render');
  };

  test('a file without them is drawn as stock three.js draws it, and odd values are clamped or passed over', () => {
    const { tonemap, ao, bloom, dof, heightfog, renderscale, msaa } = readRender(open(rendered()).format);
    assert.deepEqual([tonemap, ao, bloom, dof, heightfog, renderscale, msaa], ['none', false, 0, false, false, 1, 4]);
    const odd = readRender(open(rendered('renderscale=99;exposure=x;ao=True;shadows=false;dof=2;msaa=1')).format);
    assert.deepEqual(
      [odd.tonemap, odd.renderscale, odd.exposure, odd.ao, odd.shadows, odd.dof, odd.msaa],
      ['aces', 2, 1, true, false, false, 1],
    );
  });

  test("only differences are stored, in threepp's order, beside the keys that are not drawn", () => {
    const file = open(rendered('upscaler=fsr;clouds=1;future=a=b', THREEPP));
    choose(file, 'bloom', 0.4);
    choose(file, 'msaa', '1');
    assert.equal(choose(file, 'tonemap', 'agx'), 'tonemap=agx;upscaler=fsr;msaa=1;bloom=0.4;clouds=1;future=a=b');
    choose(file, 'tonemap', 'aces');
    choose(file, 'msaa', '4');
    assert.equal(choose(file, 'bloom', 0), 'upscaler=fsr;clouds=1;future=a=b');
    assert.deepEqual(undrawnRenderSettings(file.format).flat(), ['upscaler', 'fsr', 'clouds', '1', 'future', 'a=b']);
  });

  test('another setting never changes the tone map, and going back leaves no trace', () => {
    const file = open(rendered());
    const before = savedText(file);
    assert.equal(choose(file, 'ao', true), 'tonemap=none;ao=1');
    choose(file, 'ao', false);
    assert.equal(savedText(file), before);
    assert.equal(choose(file, 'tonemap', 'aces'), 'tonemap=aces');
    const lit = open(rendered('bloom=1'));
    assert.equal(choose(lit, 'bloom', 0), 'tonemap=aces');
  });

  test("a three.js editor project's own settings are shown as they are drawn, and can be overridden", async () => {
    const project = { shadows: false, toneMapping: 2, toneMappingExposure: 3 };
    const file = open({ metadata: { type: 'App' }, project, scene: rendered() });
    assert.equal(choose(file, 'shadows', true), 'shadows=1');
    const { tonemap, exposure, shadows } = readRender(file.format);
    const { look } = (await build(savedValue(file))).graph;
    assert.deepEqual([tonemap, exposure, shadows], ['reinhard', 3, true]);
    assert.deepEqual([look.toneMapping, look.exposure, look.shadows], [tonemap, exposure, shadows]);
  });

  test("a bad value is refused, and so is writing over another program's entry", () => {
    const file = open(rendered({ quality: 'high' }));
    assertRefused(file, () => choose(file, 'renderscale', 9), /from 0.25 to 2/);
    assertRefused(file, () => choose(file, 'bloom', 1), /already holds something else/);
  });
});
