import assert from 'node:assert/strict';
import { DYNAMIC, MUG } from '../support/bodies';
import { longTest } from '../support/long';
import { floor, matrix, mesh, scene, sun } from '../support/scenes';
import { becomes, eventually } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

/** The pixels of the viewport that are close to a color. */
async function countOf(tab, color) {
  const { data } = await tab.picture();
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (color.every((part, i) => Math.abs(data[at + i] - part) < 40)) count++;
  return count;
}
const shows = (tab, color) => eventually(async () => assert.ok((await countOf(tab, color)) > 20));
const near = (tab, label, value, tolerance) =>
  eventually(async () => {
    const shown = await tab.number(label);
    assert.ok(Math.abs(shown - value) < tolerance, `${label} is ${shown}`);
  });

suite('physics', () => {
  longTest('a hinge is authored, follows a rename, swings to its limit, and its pose is kept', async () => {
    const flap = mesh('Flap', [0, 2.5, 1.5], { userData: { physics: DYNAMIC } });
    const post = mesh('Post', [0, 2.5, -0.5], { material: 'slate', userData: { physics: 'body=static' } });
    const { tab, file } = await opened({ 'scene.json': scene([sun(), floor(), post, flap]) });
    await tab.select('Flap');
    await tab.button('Add Joint').click();
    await tab.shows('Name', 'Joint');
    await tab.type('Position Z', '-1.5');
    await tab.button('Body B').click();
    await workbench.choose('Post');
    await tab.frame.getByText('Connects Flap to Post.').waitFor();
    await tab.field('Limited').click();
    await tab.shows('Lower limit', '-45');
    await tab.type('Lower limit', '-30');
    await tab.field('Breakable').click();
    await tab.shows('Break force', '1000');
    await shows(tab, [0x4f, 0xd6, 0xff]);
    await workbench.screenshot('joint');

    await tab.button('Select Post').click();
    await tab.shows('Name', 'Post');
    await tab.type('Name', 'Pillar');
    await tab.select('Flap');
    await workbench.save();
    const { userData } = jsonOf(file).object.children[3].children[0];
    assert.match(userData.joint, /^type=revolute;limited=1;lower=-0.523599;.*breakforce=1000;/);
    assert.equal(userData.jointBody, 'Pillar');

    await tab.button('Play').click();
    await tab.button('Play Speed').click();
    await workbench.choose('2×');
    await tab.button('Physics Debug').click();
    await near(tab, 'Position Y', 2.5 - 1.5 * Math.sin(Math.PI / 6), 0.02);
    await shows(tab, [0xff, 0x00, 0xff]);
    await workbench.screenshot('physics-debug');
    await tab.button('Keep Poses').click();
    await becomes(() => workbench.isDirty(), true);
    await near(tab, 'Rotation X', 30, 1.5);
    assert.equal(await tab.button('Stop').isEnabled(), false);
    await tab.row('Flap').click();
    await press('ArrowRight');
    await tab.row('Joint').click();
    await tab.frame.getByText(/It starts at -(30|29\.\d)°/).waitFor();
    await tab.button('Set Zero Here').waitFor();
    await workbench.screenshot('physics-kept');
    await tab.row('Flap').click();
    await press('Control+Z');
    await tab.shows('Position Y', '2.5');
    await becomes(() => workbench.isDirty(), false);
  });

  longTest('a selected body shows the pieces that it collides as, and Settle drops a prop into it', async () => {
    const mug = mesh('Mug', undefined, { geometry: 'mug', matrix: matrix([0, 0, 0], [0, 0, 0], [2, 2, 2]) });
    const content = scene([sun(), floor(), mug, mesh('Ball', [0, 4, 0], { geometry: 'ball' })]);
    content.geometries.push(MUG);
    const { tab } = await opened({ 'scene.json': content });
    await tab.select('Mug');
    await tab.button('Add Physics').click();
    await tab.field('Shape').selectOption('Convex pieces');
    await tab.shows('Most hulls', '16');
    await tab.status('Cooking').waitFor({ state: 'detached' });
    await shows(tab, [0x50, 0xd8, 0x78]);
    await workbench.screenshot('convex-pieces');

    await tab.select('Ball');
    // In the page, because a small pile settles before a real click could land.
    await tab.frame.evaluate(() =>
      new MutationObserver((_, observer) => {
        const cancel = document.querySelector('.status [aria-label=Cancel]');
        cancel?.click();
        if (cancel) observer.disconnect();
      }).observe(document.body, { childList: true, subtree: true }),
    );
    await workbench.command('Scenewright: Settle');
    await tab.frame.getByText('Settle was cancelled, so nothing was moved.').waitFor();
    await tab.status('Settling').waitFor({ state: 'detached' });
    await tab.shows('Position Y', '4');
    await workbench.command('Scenewright: Settle');
    await near(tab, 'Position Y', 0.6, 0.02);
    await tab.row('Ball').click();
    await press('Control+Z');
    await tab.shows('Position Y', '4');
  });
});
