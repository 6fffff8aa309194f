import { mesh, scene } from '../support/scenes';
import { opened, press } from './shared';

suite('The inspector', () => {
  test('an edit of hundreds of nodes reaches the view whole, and so does its undo', async () => {
    const crates = Array.from({ length: 600 }, (_, i) => mesh(`Crate ${i}`, [i, 0, 0]));
    const { tab } = await opened({ 'scene.json': scene(crates) });
    await tab.select('Crate 0');
    await press('Shift+End');
    await tab.frame.getByText('600 nodes', { exact: true }).waitFor();
    await tab.type('Position Y', '1+1');
    await tab.shows('Position Y', '2');
    await press('Control+Z');
    await tab.shows('Position Y', '0');
  });
});
