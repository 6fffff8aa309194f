import assert from 'node:assert/strict';
import { SYSTEMS } from '../../core/runtime/context/system';
import { inRunOrder } from '../../core/runtime/system-order';

const namesOf = (systems) => systems.map(({ name }) => name);

suite('the order of systems', () => {
  // Play ignores an unknown name, since that system's feature may have been deleted. So only this finds a typo.
  test('each name in the "after" of a feature is the name of a system, or one that a system provides', () => {
    const known = new Set(['*', ...SYSTEMS.all.flatMap(({ name, provides = [] }) => [name, ...provides])]);
    const unknown = SYSTEMS.all.flatMap(({ name, after = [] }) =>
      after.filter((other) => !known.has(other)).map((other) => `"${name}" runs after "${other}"`),
    );
    assert.ok(SYSTEMS.all.some(({ after }) => after?.length));
    assert.deepEqual(unknown, []);
  });

  test('no two systems have the same name', () => {
    assert.deepEqual(namesOf(SYSTEMS.all), [...new Set(namesOf(SYSTEMS.all))]);
  });

  test('a system may run after one whose feature has been deleted', () => {
    const systems = [
      { name: 'scripts', after: ['*'] },
      { name: 'joints', after: ['deleted', 'bodies'] },
      { name: 'physics', provides: ['bodies'] },
    ];
    assert.deepEqual(namesOf(inRunOrder(systems)), ['physics', 'joints', 'scripts']);
  });
});
