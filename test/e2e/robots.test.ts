import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { ARM_PARTS, joint, link, xacro } from '../support/robots';
import { floor, scene, sun } from '../support/scenes';
import { becomes, eventually } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

const WAVER = `import threepp


class Waver:
    def start(self, robot: threepp.Robot):
        self.arm = threepp.editor.articulation_from_object(robot)
        self.arm.set_drive_target("shoulder", -1)
        threepp.editor.start_coroutine(self.watch())

    def watch(self):
        yield threepp.editor.until(lambda: self.arm.joint_positions[0] < -0.99)
        print("arrived", *self.arm.joint_names)
`;

const ROBOT = xacro(
  '<xacro:arg name="lens"/><xacro:arg name="reach" default="0.5"/>',
  ...ARM_PARTS,
  link('camera', { shape: '<mesh filename="package://optics/$(arg lens).stl"/>', at: '0 0 0' }),
  joint('pan', 'continuous', 'tool', 'camera', { at: '0 0 $(arg reach)', more: '<mimic joint="shoulder"/>' }),
);

suite('Robots', () => {
  longTest('a xacro is imported, posed, re-imported, saved, reopened and simulated', async () => {
    const { file, ...first } = await opened({
      'scene.json': scene([sun(), floor()]),
      'robots/ARM.XACRO': ROBOT,
      'waver.py': WAVER,
    });
    let { tab } = first;
    const slider = () => tab.frame.getByRole('slider', { name: 'shoulder slider' });
    const robot = () => jsonOf(file).object.children.at(-1);

    await workbench.command('Scenewright: Import Model');
    await workbench.answerFileDialog(workbench.latest('robots/ARM.XACRO'));
    await workbench.choose('Z is up');
    await workbench.page.getByText('has no default for the argument "lens"').waitFor();
    await workbench.quickInput.fill('wide');
    await press('Enter');
    await tab.shows('Name', 'Arm');
    await tab.shows('Rotation X', '-90');
    await workbench.notification('wide.stl was not found').waitFor();
    await tab.frame.getByText('A mesh is missing').waitFor();
    await tab.type('Position Y', '0.5');

    const { x, y, width, height } = await slider().boundingBox();
    await tab.page.mouse.move(x + width / 2, y + height / 2);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x + width + 20, y, { steps: 3 });
    await tab.shows('shoulder', '114.59');
    await tab.page.mouse.up();
    await tab.frame.getByText('114.59°, follows shoulder').waitFor();
    await workbench.command('Undo');
    await tab.shows('shoulder', '0');
    await tab.type('reach', '0.2');
    await tab.shows('reach', '0.2');
    await tab.button('Home').click();
    await tab.shows('reach', '0');
    await tab.type('shoulder', '44');
    await tab.shows('shoulder', '44');
    await slider().press('ArrowRight');
    await tab.frame.getByText('45°, follows shoulder').waitFor();

    await tab.field('Show Colliders').click();
    await tab.button('Xacro arguments').click();
    await tab.frame.getByRole('group', { name: 'Xacro arguments' }).getByLabel('reach').fill('0.25');
    await press('Enter');
    await tab.field('Simulate').click();
    await tab.shows('Stiffness', '500');
    await becomes(
      () => tab.frame.getByRole('group', { name: 'Xacro arguments' }).getByLabel('reach').inputValue(),
      '0.25',
    );
    await workbench.screenshot('robot');
    await tab.addComponent('Script…');
    await workbench.answerFileDialog(workbench.latest('waver.py'));
    await tab.frame.getByText('waver.py').waitFor();
    await eventually(async () => {
      await workbench.save();
      assert.equal(robot().threeppRobot.joints.at(-1).rest[2], 0.25);
    });
    const { articulation, ...entries } = robot().userData;
    assert.match(articulation, /^fixedbase=1;/);
    assert.deepEqual(entries, {
      ...{ jointValues: '0.785398,0,0.785398', script: 'waver.py', showColliders: true, urdf: 'robots/ARM.XACRO' },
      ...{ 'xacroArg:lens': 'wide', 'xacroArg:reach': '0.25', xacroArgs: 'lens,reach' },
    });

    // Without its table, as an older threepp saved it.
    const bare = jsonOf(file);
    delete bare.object.children.at(-1).threeppRobot;
    await workbench.reset();
    tab = (await opened({ 'scene.json': bare, 'robots/ARM.XACRO': ROBOT, 'waver.py': WAVER })).tab;
    await tab.select('Arm');
    await tab.shows('shoulder', '45');
    await tab.type('shoulder', '10');
    await tab.frame.getByText('10°, follows shoulder').waitFor();
    await workbench.command('Scenewright: Play');
    await tab.log.getByText('arrived shoulder reach pan').waitFor();
    await eventually(async () => assert.ok((await tab.number('shoulder')) < -50));
    await workbench.screenshot('robot playing');
    await workbench.command('Scenewright: Stop');
    await tab.shows('shoulder', '10');
  });
});
