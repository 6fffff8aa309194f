import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, launch } from '../../cli/shell';
import { fromRoot } from '../../support/places';
import { callsOf, closeScript, codeOf, enter, pasteNewScript, saveNewScene } from './steps';

/** The box is as far along X as along -Z. */
const ARRIVAL = 'The arm points at 45 degrees';

export async function robotSensors(workbench, picture) {
  const { file, tab } = await saveNewScene(workbench, 'cell.scene.json');
  const cwd = path.dirname(file);
  fs.copyFileSync(fromRoot('media/examples/pick-and-place/arm.urdf'), path.join(cwd, 'arm.urdf'));
  await tab.select('Box');
  await enter(tab, 'Position X', '1.5');
  await enter(tab, 'Position Z', '-1.5');

  await workbench.command('Scenewright: Import Model');
  await workbench.answerFileDialog(path.join(cwd, 'arm.urdf'));
  await workbench.choose('Z is up');
  await tab.shows('Name', 'Arm');
  await tab.type('Position X', '0');
  await tab.type('Position Z', '0');
  await tab.shows('Position Y', '0');
  await tab.type('elbow', '80');
  await tab.field('Simulate').click();
  await tab.shows('Stiffness', '500');
  await tab.button('Frame Selection').click();
  await picture('posed', tab);

  await tab.addComponent('Sensor');
  await tab.field('Type').selectOption('Encoder');
  await tab.field('Joint').selectOption('turn');
  await tab.find('upper_arm');
  await tab.addComponent('Sensor');
  await tab.field('Type').selectOption('Lidar');
  await enter(tab, 'Rate', '5');
  await enter(tab, 'Near', '0.3');
  await enter(tab, 'Far', '4');

  await tab.find('Arm');
  await pasteNewScript(tab, codeOf('robot-sensors', 'python')[0]);
  await closeScript(workbench);
  await workbench.save();
  await tab.selectSeveral('Box', 'Arm');
  await tab.button('Frame Selection').click();
  await tab.select('Arm');
  await tab.button('Play').click();
  await tab.status('Playing').waitFor();
  await tab.log.getByText(ARRIVAL).waitFor();
  await tab.frame.getByRole('tab', { name: 'Sensors' }).click();
  await tab.frame.getByRole('img', { name: 'Range image' }).waitFor();
  await picture('playing', tab);
  await tab.button('Stop').click();

  const [args] = callsOf('scenewright', codeOf('robot-sensors', 'sh')[0]);
  const { code, stdout } = await launch(process.execPath, [CLI, ...args], { cwd }).ended;
  assert.deepEqual([code, stdout.split('\n')[0]], [0, ARRIVAL]);
  const recorded = fs.readdirSync(path.join(cwd, 'runs')).filter((name) => name.endsWith('.csv'));
  assert.deepEqual(recorded.map((name) => name.replace(/_[\da-f]{8}/i, '')).sort(), [
    'Arm.csv',
    'upper_arm.csv',
    'upper_arm_cloud.csv',
  ]);
}
