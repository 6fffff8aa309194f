import assert from 'node:assert/strict';
import { SYSTEMS } from '../../core/runtime/context/system';
import { inRunOrder } from '../../core/runtime/system-order';
import { systemWarnings } from '../../scripts/references/mistakes';

const namesOf = (systems) => systems.map(({ name }) => name);

suite('the order of systems', () => {
  // The build only warns of an unknown name, since that system's feature may have been deleted.
  test('each name in the "after" of a feature is the name of a system, or one that a system provides', () => {
    assert.ok(SYSTEMS.all.some(({ after }) => after?.length));
    assert.deepEqual(systemWarnings(SYSTEMS.all), []);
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
