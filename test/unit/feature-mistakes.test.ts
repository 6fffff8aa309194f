import assert from 'node:assert/strict';
import { number } from '../../core/model/components/fields';
import { ON_SELECTION, SHORTCUT } from '../../kit/contributes/declare';
import { componentErrors, keyErrors, systemErrors, systemWarnings } from '../../scripts/references/mistakes';

suite('the build names a mistake in a feature', () => {
  test('a component whose key is taken, or whose default is out of range', () => {
    const fields = { rate: number({ label: 'Rate', default: 0, min: 1 }) };
    const components = [
      { key: 'fan', label: 'Fan' },
      { key: 'fan', label: 'Pump', fields },
    ];
    assert.deepEqual(componentErrors(components), [
      'The components Fan and Pump both have the key "fan". Rename one.',
      'The default of fan.rate is 0. Make it a number of at least 1.',
    ]);
  });

  test('a system whose name is taken, or that runs after an unknown one', () => {
    const systems = [
      { name: 'fans', provides: ['air'] },
      { name: 'kites', after: ['air', 'fanz', '*'] },
      { name: 'fans' },
    ];
    assert.deepEqual(systemErrors(systems), ['Two systems are named "fans". Rename one.']);
    assert.deepEqual(systemWarnings(systems), [
      'The system "kites" runs after "fanz", which is none of: air, fans, kites.',
    ]);
  });

  test('a key that is taken, however it is spelled, unless each command has a "when" of its own', () => {
    const errorsOf = (a, b) =>
      keyErrors([
        { command: 'a', ...a },
        { command: 'b', ...b },
      ]);
    const taken = { key: 'ctrl+shift+g', mac: 'cmd+g', when: ON_SELECTION };
    assert.deepEqual(errorsOf(taken, { key: 'Shift+Ctrl+G', when: SHORTCUT }), [
      'a and b both have the key ctrl+shift+g. Change one.',
    ]);
    assert.deepEqual(errorsOf(taken, { key: 'cmd+g', when: 'inWorld' }), [
      'a and b both have the key cmd+g. Change one.',
    ]);
    assert.deepEqual(errorsOf(taken, { key: 'shift+g', when: ON_SELECTION }), []);
    assert.deepEqual(errorsOf({ key: 'k', when: 'inWorld' }, { key: 'k', when: 'inScene' }), []);
  });
});
