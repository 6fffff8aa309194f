import assert from 'node:assert/strict';
import { Vector3 } from 'three';
import { assertOneStep, boundsOf, sceneWith, setEntry, setField } from './content';
import { add, assertNear, assertRefused, check, named, savedValue } from './documents';

const sizeOf = (file) => boundsOf(file, 'Text').getSize(new Vector3());
const problemsOf = async (file) => (await check(file)).map(({ message }) => message).join('\n');

suite('Text meshes', () => {
  test('text is baked into its mesh, and follows each setting in the same undo step', async () => {
    const file = sceneWith('text');
    const { geometry, userData } = named(file, 'Text').value;
    assert.deepEqual(userData, { text: 'Text', textParams: 'size=0.5;depth=0.1;curveSegments=4;align=center' });
    assertNear([sizeOf(file).y, sizeOf(file).z], [0.5, 0.1], 0.02);
    assertNear(boundsOf(file, 'Text').getCenter(new Vector3()).toArray(), [0, 0.5, 0], 1e-4);
    assertOneStep(file, () => setField(file, 'Text', 'text.text', 'Größe; a=b\r\nΩμέγα Жук'));
    assert.ok(sizeOf(file).y > 1.2);
    assertOneStep(file, () => setField(file, 'Text', 'text.depth', 0));
    assert.equal(sizeOf(file).z, 0);
    setField(file, 'Text', 'text.align', 'left');
    assertNear([boundsOf(file, 'Text').min.x], [0], 1e-4);
    setField(file, 'Text', 'text.align', 'right');
    assertNear([boundsOf(file, 'Text').max.x], [0], 1e-4);
    assert.deepEqual(savedValue(file).geometries.map(({ uuid }) => uuid), [geometry]); // prettier-ignore
    assert.equal(await problemsOf(file), '');
  });

  test('empty text, a missing glyph and a whole book each get a note', async () => {
    const file = sceneWith('text');
    setField(file, 'Text', 'text.text', ' \n');
    assert.match(await problemsOf(file), /The text is empty/);
    assert.ok(boundsOf(file, 'Text').isEmpty());
    setField(file, 'Text', 'text.text', '木🌲\ufe0f');
    assert.match(await problemsOf(file), /The font lacks "木", "🌲", and draws a box/);
    assert.ok(sizeOf(file).x > 0.5);
    setField(file, 'Text', 'text.text', 'l'.repeat(100_000));
    assert.match(await problemsOf(file), /Only the first 500 characters/);
    assert.ok(sizeOf(file).x < 100);
  });

  test("another program's userData.text is not taken for ours", () => {
    const file = sceneWith('group');
    add(file, 'box');
    setEntry(file, 'Box', 'text', 'A tooltip');
    assert.equal(savedValue(file).geometries[0].type, 'BoxGeometry');
    assertRefused(file, () => setField(file, 'Box', 'text.size', 2), /userData.text already holds something else/);
  });
});
