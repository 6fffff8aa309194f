import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { floor, group, mesh, python, scene, sun } from '../support/scenes';
import { eventually, until } from '../support/until';
import { opened, press, workbench } from './shared';
import { Workbench } from './workbench';

const scripted = (name, scriptSource, position = [0, 1, 0]) => mesh(name, position, { userData: { scriptSource } });

suite('Play', () => {
  test('the toolbar plays, pauses, steps and stops, and history is as it was', async () => {
    const ball = mesh('Ball', [0, 1, 0], { geometry: 'ball', userData: { physics: 'body=dynamic' } });
    const { tab } = await opened({ 'scene.json': scene([sun(), ball]) });
    await tab.select('Ball');
    await tab.type('Position Y', '2');
    await tab.button('Play').click();
    await eventually(async () => assert.ok((await tab.number('Position Y')) < 2));
    await tab.button('Pause').click();
    await tab.status('Paused').waitFor();
    await tab.frames(4);
    const pausedAt = await tab.number('Position Y');
    await tab.button('Step').click();
    await eventually(async () => assert.ok((await tab.number('Position Y')) < pausedAt));
    await tab.button('Stop').click();
    await tab.shows('Position Y', '2');
    assert.ok(await workbench.isDirty());
    await press('Control+Z');
    await tab.shows('Position Y', '1');
    await until('the dirty dot to go', async () => !(await workbench.isDirty()));
  });

  test('a script reads the keys, and one that raises is reported once while the rest plays on', async () => {
    const walker = python`
      from threepp import editor

      class Walker:
          def start(self, obj):
              self.obj = obj

          def update(self, dt):
              if editor.is_key_down("w"):
                  self.obj.position.x = 3

          def stop(self):
              print("walked to", self.obj.position.x)
    `;
    const faulty = python`
      class Faulty:
          def update(self, dt):
              return 1 / 0
    `;
    const nodes = [sun(), floor(), scripted('Walker', walker), scripted('Faulty', faulty, [-2, 1, 0])];
    const { tab } = await opened({ 'scene.json': scene(nodes) });
    await tab.select('Walker');
    await workbench.command('Scenewright: Play');
    const error = tab.log.locator('.error', { hasText: 'ZeroDivisionError' });
    assert.match(await error.textContent(), /Faulty.*line 3/s);
    await press('w');
    await tab.shows('Position X', '3');
    await workbench.screenshot('script-error');
    await tab.button('Stop').click();
    await tab.log.getByText('walked to 3.0').waitFor();
    assert.deepEqual([await error.count(), await error.locator('.count').count()], [1, 0]);
    assert.equal(await workbench.isDirty(), false);
  });

  longTest('an endless loop is stopped and named, and the editor goes on working', async () => {
    const stuck = python`
      class Stuck:
          def update(self, dt):
              while True:
                  try:
                      while True: pass
                  except BaseException:
                      pass
    `;
    await workbench.configure({ 'scenewright.play.scriptTimeout': 2 });
    const { tab } = await opened({ 'scene.json': scene([sun(), scripted('Spinner', stuck)]) });
    await workbench.command('Scenewright: Play');
    await tab.status('Playing').waitFor();
    await tab.select('Sun');
    await tab.log.locator('.error', { hasText: 'Spinner' }).waitFor();
    if (await tab.button('Stop').isEnabled()) await tab.button('Stop').click();
    await tab.type('Name', 'Lamp');
    await tab.row('Lamp').waitFor();
  });

  longTest('without Workspace Trust a scene can be edited and saved, but runs nothing', async () => {
    const output = group('Generated', [], { userData: { generated: '1' } });
    const maker = group('Maker', [output], { userData: { generatorSource: 'count = 1\nprint("ran")' } });
    const restricted = await Workbench.start({ asksForTrust: true });
    try {
      const file = restricted.write({ 'scene.json': scene([scripted('Crate', 'print("ran")'), maker]) });
      const tab = await restricted.open(file);
      await tab.select('Crate');
      await tab.type('Name', 'Box');
      await restricted.save();
      assert.match(restricted.read(file).toString(), /"name": "Box"/);
      await restricted.command('Scenewright: Play');
      await restricted.notification('needs a trusted workspace').waitFor();
      assert.equal(await tab.button('Stop').isEnabled(), false);
      await restricted.command('Scenewright: Preview in Browser');
      await restricted.notification("A preview runs the scene's scripts").waitFor();
      await tab.select('Maker');
      await tab.button('Regenerate').click();
      await restricted.notification("Regenerate runs the scene's Python").waitFor();
      await tab.type('count', '2');
      await tab.frame.getByText('Its output is stale').waitFor();
      await tab.button('Bake').click();
      await restricted.choose('Keep the Generator');
      assert.equal(await tab.frame.getByText('ran', { exact: true }).count(), 0);
    } finally {
      await restricted.stop();
    }
  });
});
