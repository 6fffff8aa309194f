// What the extension host loads, and the long work that it leaves to a thread.
import assert from 'node:assert/strict';
import { diff } from '../../core/compare/diff/diff';
import { marksOf } from '../../core/compare/diff/marks';
import { checkOnThread, isLarge, markOnThread } from '../../core/node/converter';
import { readSchemas } from '../../core/node/schemas';
import { bundle, FOR_NODE } from '../../scripts/build/bundle.mjs';
import { fromRoot } from '../support/places';
import { mesh, scene } from '../support/scenes';
import { assetsOf, bytesFrom, check, named, open, remove, transform } from '../unit/documents';

suite('The extension host', () => {
  test('activation loads no physics, Python or pyright, and of three.js only maths, geometry and track names', async () => {
    const entry = { entryPoints: ['extension/extension.ts'], external: ['vscode'], write: false };
    const inputs = await bundle({ ...FOR_NODE, ...entry });
    const heavy =
      /node_modules\/(physx|@dimforge|pyodide|pyright|three\/(?!src\/(math|core|extras|geometries|constants|utils|animation\/PropertyBinding)))/;
    assert.ok(inputs.includes('core/model/intents.ts'));
    assert.deepEqual(
      inputs.filter((input) => heavy.test(input)),
      [],
    );
  });

  test('a thread finds the same problems and changes in a large file, and can be stopped', async () => {
    const crates = Array.from({ length: 2100 }, (_, i) => mesh(`Crate ${i}`, [i, 0, 0]));
    const lost = mesh('Lost', [0, 0, 0], { geometry: 'gone', userData: { script: 'lost.py' } });
    const before = bytesFrom(scene([...crates, lost, mesh('Found', [0, 0, 0], { userData: { script: 'found.py' } })]));
    const [file, schemas] = [open(before), await readSchemas(fromRoot('schemas'))];
    const options = { assets: assetsOf({ 'found.py': '' }), dist: fromRoot('dist') };
    remove(file, 'Crate 3');
    transform(file, 'Crate 7', { position: [null, 2, null] });
    assert.deepEqual([file, open(scene([lost]))].map(isLarge), [true, false]);

    const [problems, marks] = await Promise.all([
      checkOnThread(file, schemas, options),
      markOnThread(before, file, options),
    ]);
    assert.deepEqual(
      problems.map(({ node }) => node),
      ['Lost', 'Lost'],
    );
    assert.deepEqual(problems, await check(file, options.assets));
    assert.equal(marks.get(named(file, 'Crate 7').handle).kind, 'changed');
    assert.deepEqual(marks, marksOf(diff(open(before).format, file.format)));

    const stopping = new AbortController();
    const stopped = checkOnThread(file, schemas, { ...options, signal: stopping.signal });
    stopping.abort();
    await assert.rejects(stopped, { name: 'AbortError' });
  });
});
