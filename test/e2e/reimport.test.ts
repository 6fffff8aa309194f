import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { scene, sun } from '../support/scenes';
import { loadObject } from '../unit/converting';
import { jsonOf, opened, press, workbench } from './shared';

const slabs = (...names) =>
  names.map((name, y) => `o ${name}\nv 0 ${y} 0\nv 0 ${y} ${y + 1}\nv 2 ${y} 0\nf -3 -2 -1\n`).join('');

suite('Re-import', () => {
  test('a model follows its file from the inspector and the menu, as one undo step, and a missing file is located', async () => {
    const { file, tab } = await opened({ 'scene.json': scene([sun()]), 'shelf.obj': slabs('Base', 'Board') });
    const [model, moved] = ['shelf.obj', 'rack.obj'].map((name) => path.join(path.dirname(file), name));
    await workbench.command('Scenewright: Import Model');
    await workbench.answerFileDialog(model);
    await tab.shows('Name', 'shelf');
    const button = tab.frame.getByRole('button', { name: 'Re-import', exact: true });
    await button.click();
    await workbench.notification('"shelf" already matches shelf.obj').waitFor();
    await workbench.screenshot('reimport');
    await tab.find('Board');
    await tab.type('Position X', '3');
    await workbench.save();
    const before = fs.readFileSync(file, 'utf8');

    fs.rmSync(model);
    fs.writeFileSync(moved, slabs('Base', 'Plank', 'Roof'));
    await tab.row('Board').click({ button: 'right' });
    await workbench.menuItem('Re-import Model');
    await workbench.answerFileDialog(moved);
    await tab.shows('Name', 'Plank');
    await tab.row('Roof').click();
    await workbench.save();
    const { children, userData } = loadObject(jsonOf(file)).getObjectByName('shelf');
    assert.deepEqual(
      [userData.assetSource, ...children.map(({ name, position }) => `${name} ${position.x}`)],
      ['rack.obj', 'Base 0', 'Plank 3', 'Roof 0'],
    );
    await press('Control+Z');
    await tab.row('Board').waitFor();
    await workbench.save();
    assert.equal(fs.readFileSync(file, 'utf8'), before);
  });
});
