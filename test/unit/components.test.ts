import assert from 'node:assert/strict';
import { parseTyped } from '../../core/model/components/fields';
import { physics } from '../../core/model/components/physics';
import { script } from '../../core/model/components/script';
import { scriptFields } from '../../core/model/components/script-fields';
import { mesh, python, scene } from '../support/scenes';
import { assertRefused, change, open, savedValue } from './documents';

const entries = (userData) => (key) => userData[key];
const withUserData = (userData) => open(scene([mesh('Crate', [0, 0, 0], { userData })]));
const userDataOf = (file) => savedValue(file).object.children[0].userData;
const setField = (file, component, field, value) => change(file, 'Crate', { kind: 'field', component, field, value });

suite('physics settings', () => {
  const after = (flat, field, value) => {
    const file = withUserData({ physics: flat });
    setField(file, 'physics', field, value);
    return userDataOf(file).physics;
  };

  test('are added as the entry that threepp writes, and removed without a trace', () => {
    const file = withUserData(undefined);
    change(file, 'Crate', { kind: 'addComponent', component: 'physics' });
    assert.equal(
      userDataOf(file).physics,
      'body=dynamic;shape=auto;trigger=0;mass=1;friction=0.5;restitution=0.2;young=1000000;poisson=0.45;voxel=10;' +
        'iterations=20;selfcollision=0;hulls=16;hullverts=64;voxels=100000',
    );
    change(file, 'Crate', { kind: 'removeComponent', component: 'physics' });
    assert.equal(userDataOf(file), undefined);
  });

  test('keep unknown keys and the spelling of the rest when one changes', () => {
    assert.equal(after('future=a=b;mass=1;;junk;friction=.50', 'mass', 2), 'future=a=b;mass=2;;junk;friction=.50');
    assert.equal(after('voxels=9;', 'voxel', 4), 'voxels=9;voxel=4');
    assert.equal(after('mass=1;mass=2', 'mass', 3), 'mass=3;mass=3');
  });

  test('are written without an exponent, and switches as 1 or 0', () => {
    assert.equal(after('mass=1', 'friction', 4e-7), 'mass=1;friction=0.0000004');
    assert.equal(after('mass=1', 'young', 1e21), `mass=1;young=1${'0'.repeat(21)}`);
    assert.equal(after('mass=1', 'selfcollision', true), 'mass=1;selfcollision=1');
  });

  test('are read as threepp reads them', () => {
    const flat = 'mass=9;mass=1.5kg;voxels=1e5;trigger=true;selfcollision=2;body=Static; friction=3;restitution=x';
    const { mass, voxels, trigger, selfcollision, body, friction, restitution } = physics.read(() => flat);
    assert.deepEqual(
      [mass, voxels, trigger, selfcollision, body, friction, restitution],
      [1.5, 1, false, true, 'dynamic', 0.5, 0.2],
    );
  });

  test('that will not be used as written are reported, and typing the default repairs them', () => {
    assert.deepEqual(physics.problems(entries({ physics: 'mass=heavy;restitution=2;future=1' })), [
      'physics.mass is "heavy". Make it a number of at least 0.001.',
      'physics.restitution is "2". Make it a number from 0 to 1.',
    ]);
    assert.equal(after('mass=heavy', 'mass', 1), 'mass=1');
  });

  test('are a problem when a name is misspelled, though not when it is merely unknown', () => {
    const meant = (flat) => physics.problems(entries({ physics: flat })).map((fault) => /mean (.*)\?/.exec(fault)[1]);
    assert.deepEqual(meant('body=static;triger=1;Mass=3;frictoin=1'), [
      'physics.trigger',
      'physics.mass',
      'physics.friction',
    ]);
    assert.deepEqual(meant('mass=1;mass2=3;future=1'), []);
  });

  test('refuse a value that is out of range or of the wrong kind', () => {
    const file = withUserData({ physics: 'mass=1' });
    const bad = { mass: 0, friction: -1, young: 1e39, voxel: 2.5, body: 'x;mass=9', trigger: 1 };
    for (const [field, value] of Object.entries(bad)) {
      assertRefused(file, () => setField(file, 'physics', field, value), /must be/);
    }
    assertRefused(file, () => setField(file, 'physics', 'constructor', 1), /has no field/);
  });

  test("leave another program's userData.physics alone", () => {
    for (const theirs of [{ mass: 5 }, 'heavy', true]) {
      const file = withUserData({ physics: theirs });
      assert.equal(physics.isOn(entries({ physics: theirs })), false);
      assertRefused(file, () => setField(file, 'physics', 'mass', 2), /already holds something else/);
      assert.deepEqual(change(file, 'Crate', { kind: 'removeComponent', component: 'physics' }).changes, []);
    }
  });

  test('take a typed decimal comma, and no half-numbers', () => {
    const { mass, trigger } = physics.fieldsOf(entries({}));
    assert.deepEqual(
      [parseTyped(mass, ' 1,5 '), parseTyped(mass, '2e1'), parseTyped(trigger, 'TRUE')],
      [1.5, 20, true],
    );
    for (const typed of ['', '1kg', '1,000.5', '0x10', '1e999'])
      assert.throws(() => parseTyped(mass, typed), /must be/);
  });
});

suite("a script's fields", () => {
  const found = (source, stem) =>
    Object.entries(scriptFields(source, stem))
      .map(([name, field]) => `${name} ${field.type} ${field.default}`)
      .join(', ');

  test('are its plain class attributes, with their types', () => {
    const source = python`
      limit = 3
      class Spin:
          """A docstring.
          fake = 1
          """
          speed = -1.5  # turns a second
          count = 1_000
          gain: float = 2
          clockwise = True
          label = 'it\'s #1'
          _hidden = 1
          parts = [
      0]
          twice = speed * 2
          try: guarded = 1
          except ValueError: pass
          def update(self, dt):
              local = 1
          größe = 1e3
    `;
    assert.equal(
      found(source),
      "speed number -1.5, count integer 1000, gain number 2, clockwise toggle true, label text it's #1, größe number 1000",
    );
  });

  test('are found in a file with a BOM, CRLF and tabs', () => {
    assert.equal(found('\ufeffclass Spin:\r\n\tspeed = 2.0\r\n'), 'speed number 2');
  });

  test('include inherited ones, unless the subclass computes them', () => {
    const source = 'class Base:\n  a = 1\n  b = 2\n  c = 3\nclass Spin(Base):\n  b = 5\n  c = [3]\n';
    assert.equal(found(source, 'spin'), 'a integer 1, b integer 5');
  });

  test('come from the class named like the file, or else the only one with update', () => {
    const source = 'class DoorHelper:\n  a = 1\nclass Door:\n  b = 2\n  def update(self, dt): pass\n';
    assert.deepEqual([found(source, 'door_helper'), found(source, 'other')], ['a integer 1', 'b integer 2']);
    assert.equal(found('class A:\n  a = 1\nclass B:\n  b = 2\n'), '');
  });

  test('show the stored value, the first of a repeated name, or else the default', () => {
    const stored = entries({
      script: 'ignored.py',
      scriptSource: 'class A:\n  speed = 1.0\n  on = False\n  label = ""\n  count = 4\n',
      scriptFields: 'speed=2.5;speed=9;on=True;label=Ring 1;count=many',
    });
    assert.deepEqual(script.valuesOf(stored, script.fieldsOf(stored)), {
      speed: 2.5,
      on: true,
      label: 'Ring 1',
      count: 4,
    });
  });

  test('keep the stored values of fields that the script no longer has', () => {
    const file = withUserData({ script: 'spin.py', scriptFields: 'old=1.50' });
    setField(file, 'script', 'on', true);
    assert.equal(userDataOf(file).scriptFields, 'old=1.50;on=1');
  });

  test('refuse what the stored form cannot hold', () => {
    const file = withUserData({ script: 'spin.py' });
    assertRefused(file, () => setField(file, 'script', 'label', 'a;b'), /cannot hold/);
    assertRefused(file, () => setField(file, 'script', 'speed', Infinity), /finite/);
  });

  test('go with their script, and nothing else does', () => {
    const file = withUserData({ note: 'x', script: 'door.lua', scriptSource: 'pass', scriptFields: 'a=1' });
    change(file, 'Crate', { kind: 'removeComponent', component: 'script' });
    assert.deepEqual(userDataOf(file), { note: 'x', script: 'door.lua' });
    const addScript = () => change(file, 'Crate', { kind: 'addComponent', component: 'script', file: 'spin.py' });
    assertRefused(file, addScript, /already holds something else/);
  });
});
