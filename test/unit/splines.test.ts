import assert from 'node:assert/strict';
import { contentDiagnostics } from '../../core/model/check/content-diagnostics';
import { deriveAgain, derivedContent } from '../../core/model/derive/derive';
import { assertOneStep, boundsOf, perform, sceneWith, setEntry, setField, stockObject } from './content';
import { assertNear, change, named, open, remove, restructure, saved, savedValue, transform } from './documents';

function tubed(generator = undefined) {
  const file = sceneWith('spline', generator);
  setField(file, 'Spline', 'spline.mesh', 'tube');
  return file;
}

const childNames = (file) => file.format.childrenOf(named(file, 'Spline')).map(file.format.nameOf);
const insert = (file, name, side) => perform(file, { kind: 'insertPoint', node: named(file, name).handle, side });
const positionOf = (file, name) => file.format.transformOf(named(file, name)).position;

suite('Splines', () => {
  test('a misspelled setting is a warning that names the right one', () => {
    const file = sceneWith('spline');
    setEntry(file, 'Spline', 'spline', 'mesh=tube;closd=1');
    assert.deepEqual(
      contentDiagnostics(file.format).map(({ message }) => message),
      ['"Spline": spline.closd is not a setting, so it has no effect. Did you mean spline.closed?'],
    );
  });

  for (const generator of ['Scenewright', 'threepp.ObjectExporter']) {
    test(`a tube follows each cause in the same undo step, in a file by ${generator}`, () => {
      const file = sceneWith('spline', generator);
      assertOneStep(file, () => setField(file, 'Spline', 'spline.mesh', 'tube'));
      assertNear([boundsOf(file, 'Tube').max.y], [0.75], 0.01);
      assertOneStep(file, () => transform(file, 'Point 4', { position: [9, null, null] }));
      assertNear([boundsOf(file, 'Tube').max.x], [9], 0.3);
      assertOneStep(file, () => remove(file, 'Point 4'));
      assertNear([boundsOf(file, 'Tube').max.x], [1], 0.3);
      assertOneStep(file, () => setEntry(file, 'Spline', 'spline', 'mesh=tube;radius=1;closed=true;samples=5'));
      assert.equal(stockObject(file, 'Tube').geometry.attributes.position.count, (5 * 3 + 1) * 9);
      assert.deepEqual(deriveAgain(file, [named(file, 'Spline')]).changes, []);
      assertOneStep(file, () => setField(file, 'Spline', 'spline.mesh', 'none'));
      assert.deepEqual(Object.keys(savedValue(file)), ['metadata', 'object']);
    });
  }

  test('a rebuild keeps the uuid, name, material and physics of the tube, even with too few points', () => {
    const file = tubed();
    setField(file, 'Tube', 'physics.body', 'static');
    change(file, 'Tube', { kind: 'rename', name: 'Rail' });
    const [rail, { materials }] = [structuredClone(named(file, 'Rail').value), savedValue(file)];
    remove(file, 'Point 2', 'Point 3', 'Point 4');
    assert.ok(boundsOf(file, 'Rail').isEmpty());
    insert(file, 'Point', 'after');
    assert.ok(!boundsOf(file, 'Rail').isEmpty());
    assert.deepEqual([named(file, 'Rail').value, savedValue(file).materials], [rail, materials]);
  });

  test('a saved tube is adopted, and stays until a cause changes', () => {
    const value = savedValue(tubed());
    value.geometries[0].data.attributes.position.array[0] = 123;
    const file = open(value);
    change(file, 'Point', { kind: 'rename', name: 'Start' });
    transform(file, 'Spline', { position: [1, 2, 3] });
    setField(file, 'Spline', 'physics.body', 'static');
    restructure(file, 'group', ['Spline']);
    assert.deepEqual(savedValue(file).geometries, value.geometries);
    deriveAgain(file, [named(file, 'Spline')]);
    assert.notEqual(savedValue(file).geometries[0].data.attributes.position.array[0], 123);
  });

  test('the same edit on two branches gives the same bytes', () => {
    const base = saved(sceneWith('spline'));
    const [ours, theirs] = [open(base), open(base)];
    for (const file of [ours, theirs]) setField(file, 'Spline', 'spline.mesh', 'tube');
    assert.ok(saved(ours).equals(saved(theirs)));
  });

  test('changing a duplicate leaves the original as it is', () => {
    const file = tubed();
    restructure(file, 'duplicate', ['Spline']);
    setField(file, 'Spline 2', 'spline.radius', 1);
    assertNear([boundsOf(file, 'Spline').max.y, boundsOf(file, 'Spline 2').max.y], [0.75, 1.5], 0.01);
  });

  test('derived records name their cause', () => {
    const file = tubed();
    const origins = derivedContent(file.format);
    assert.deepEqual([...origins.keys()], [named(file, 'Tube'), ...file.format.entries('geometries')]);
    assert.ok([...origins.values()].every(({ owner }) => owner === named(file, 'Spline')));
  });

  test('a deleted tube comes back with a note, and without the component it is an ordinary mesh', () => {
    const file = tubed();
    assert.match(restructure(file, 'delete', ['Tube']).notes[0], /remove the Spline component/);
    assertOneStep(file, () => change(file, 'Spline', { kind: 'removeComponent', component: 'spline' }));
    assert.equal(named(file, 'Tube').value.userData, undefined);
  });

  test('a new point goes midway to its neighbor, or continues an open end', () => {
    const file = tubed();
    insert(file, 'Point 2', 'after');
    insert(file, 'Point', 'before');
    insert(file, 'Spline', 'after');
    assert.equal(childNames(file).join(), 'Point 6,Point,Point 2,Point 5,Point 3,Point 4,Point 7,Tube');
    setField(file, 'Spline', 'spline.closed', true);
    insert(file, 'Point 7', 'after');
    assert.deepEqual(
      [5, 6, 7, 8].map((n) => positionOf(file, `Point ${n}`).join()),
      ['0,0.5,-1', '-5,0.5,4', '5,0.5,4', '0,0.5,4'],
    );
  });

  test('coincident points, a reversal and absurd numbers give a whole tube', () => {
    for (const settings of ['type=chordal', 'type=catmullrom;tension=0', 'closed=1;samples=1e9;radialSegments=-4']) {
      const file = tubed();
      setEntry(file, 'Spline', 'spline', `mesh=tube;${settings}`);
      transform(file, 'Point 2', { position: [-3, 0.5, 1.5] });
      transform(file, 'Point 4', { position: [-3, 0.5, 1.5] });
      const { normal } = stockObject(file, 'Tube').geometry.attributes;
      assert.ok(normal.count > 0);
      for (let i = 0; i < normal.count; i++)
        assertNear([Math.hypot(normal.getX(i), normal.getY(i), normal.getZ(i))], [1], 0.01);
    }
  });
});
