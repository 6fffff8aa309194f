import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { eventually } from '../support/until';
import { workbench } from './shared';
import { WINDOW } from './workbench';

suite('the Hover Arena example', () => {
  // Its bloom and shadows are slow in software, and a frame of Play takes at most four steps.
  setup(() => workbench.page.setViewportSize({ width: 960, height: 480 }));
  teardown(() => workbench.page.setViewportSize(WINDOW));

  longTest('it opens from the list, and the camera chases the drone through a ring and round a turn', async () => {
    await workbench.command('Scenewright: Open Example');
    await workbench.choose('Hover Arena');
    const tab = await workbench.editor();
    await tab.frame.getByText('Following Drone').waitFor();
    await tab.hasSelected('Drone');
    await workbench.screenshot('hover-arena');

    await tab.menu('View', 'Play Speed…');
    await workbench.choose('2×');
    await tab.button('Play').click();
    await tab.log.getByText('Fly through every ring').waitFor();
    await tab.withKey('w', () => tab.log.getByText('Ring 1: 1 of 5').waitFor());
    await workbench.screenshot('hover-arena-ring');
    await tab.withKey('a', () => eventually(async () => assert.ok((await tab.axisOnScreen('Right View'))[0] < 0.8)));
    await tab.button('Pause').click();
    await workbench.screenshot('hover-arena-turn');

    assert.ok((await tab.number('Position Z')) < 14);
    const { x, y, width, height } = await tab.canvas.boundingBox();
    await eventually(async () => {
      const middle = await tab.colorOfPixel(x + width / 2, y + height / 2);
      assert.ok(Math.min(...middle) > 150, `The white hull is in the middle of the view, not ${middle}`);
    });
    await tab.button('Stop').click();
    await tab.shows('Position Z', '22');
  });
});
