import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { clip, tone } from '../support/media';
import { floor, group, mesh, python, scene, sun } from '../support/scenes';
import { becomes, eventually, until } from '../support/until';
import { jsonOf, opened, press, textOf, workbench } from './shared';
import { WINDOW } from './workbench';

const sky = { uuid: 'sky', type: 'AmbientLight', name: 'Sky', color: 0xffffff, intensity: 1 };

/** On the car at rest, and clear of the gizmo. */
const LID = [-0.3, 1, 0.3];

const looks = (tab, point, test) => eventually(async () => assert.ok(test(await tab.colorAt(point)), `At ${point}`));
const isPale = (color) => Math.min(...color) > 150;
const isClay = ([red, , blue]) => red > 1.5 * blue;

async function greenShare(tab) {
  const { data } = await tab.picture();
  let green = 0;
  for (let at = 0; at < data.length; at += 4) if (data[at + 1] > 1.3 * Math.max(data[at], data[at + 2])) green++;
  return (4 * green) / data.length;
}

/** Puts a meter on each ear of whatever the page sends to the speakers. @returns What reads their peaks. */
async function listen(tab) {
  await tab.frame.evaluate(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target, ...rest) {
      if (target instanceof AudioDestinationNode) {
        const ears = connect.call(this, new ChannelSplitterNode(this.context));
        window.meters = [0, 1].map((ear) => connect.call(ears, new AnalyserNode(this.context), ear));
      }
      return connect.call(this, target, ...rest);
    };
  });
  return () =>
    tab.frame.evaluate(() =>
      (window.meters ?? []).map((meter) => {
        const samples = new Float32Array(meter.fftSize);
        meter.getFloatTimeDomainData(samples);
        return meter.context.state === 'running' ? Math.max(...samples) : 0;
      }),
    );
}

suite('Content', () => {
  teardown(() => workbench.page.setViewportSize(WINDOW));

  longTest('a spline, a text and a tree follow a drag live, and undo gives the first bytes', async () => {
    const { file, tab, original } = await opened({ 'scene.json': scene([sun(), sky, floor()]) });
    const stored = (name) => jsonOf(file).object.children.find((child) => child.name === name);
    await tab.menu('Add', 'Spline');
    await tab.field('Mesh').selectOption('Tube');
    await tab.field('Radius').waitFor();
    await tab.type('Position X', '0');
    await tab.type('Position Z', '0');
    await tab.shows('Position Z', '0');
    await tab.clickAt([-3, 0.5, 1.5]);
    await tab.shows('Name', 'Point');
    await looks(tab, [-2, 0.65, 0.1], isPale);
    await tab.dragFrom([-3, 1.5, 1.5], [-3, 3.5, 1.5]);
    await looks(tab, [-2, 0.65, 0.1], (color) => !isPale(color));
    await workbench.screenshot('spline');
    await tab.page.mouse.up();
    await tab.button('Insert After').click();
    await tab.frame.getByText('2 of 5 in').waitFor();

    await tab.menu('Add', 'Text');
    await tab.frame.getByRole('textbox', { name: 'Text', exact: true }).click();
    for (const keys of ['H', 'i', 'Shift+Enter']) await press(keys);
    await tab.page.keyboard.insertText('木');
    await press('Enter');
    await tab.frame.getByText('The font lacks "木"').waitFor();
    await workbench.screenshot('text');

    // Needles are slow to draw in software, and each action waits for frames.
    await tab.page.setViewportSize({ ...WINDOW, height: 500 });
    await tab.menu('Add', 'Tree');
    await tab.shows('Species', 'oak');
    await tab.field('Species').selectOption('Pine');
    await tab.shows('Branching', 'whorl');
    await tab.button('Frame Selection').click();
    await workbench.save();
    assert.equal(stored('Text').userData.text, 'Hi\n木');
    assert.deepEqual(
      stored('Spline').children.map(({ name }) => name),
      ['Point', 'Point 5', 'Point 2', 'Point 3', 'Point 4', 'Tube'],
    );
    await tab.button('Leaves').click();
    const leafy = await until('the needles', async () => ((share) => share > 0.01 && share)(await greenShare(tab)));
    await workbench.screenshot('tree');
    const density = tab.frame.getByText('Density', { exact: true });
    await density.hover();
    const { x, y } = await density.boundingBox();
    await tab.page.mouse.down();
    await tab.page.mouse.move(x - 300, y, { steps: 3 });
    await until('a bare tree', async () => (await greenShare(tab)) < leafy / 5);
    assert.equal(await workbench.isDirty(), false);
    await tab.page.mouse.up();
    await tab.shows('Species', 'custom');
    await tab.button('Leaves').click();
    await press('Control+Z');
    await tab.shows('Species', 'pine');

    while (await tab.row('Spline').count()) await tab.undo();
    await workbench.save();
    assert.equal(textOf(file), original.toString());
  });

  longTest('a clip is scrubbed without an edit, and in Play it carries a sound from one ear to the other', async () => {
    const hush = python`
      from threepp import editor

      class Hush:
          def start(self, obj):
              self.sound, self.mixer = editor.sound_from_object(obj), editor.mixer_from_object(obj.parent)

          def update(self, dt):
              self.mixer.time_scale = 1 if editor.is_key_down("d") else 0
              self.sound.volume = 0 if editor.is_key_down("m") else 1
    `;
    const animations = [
      clip('Rise', 'Car.position', [-2, 0.5, 2], [-2, 3, 2]),
      clip('Cross', 'Car.position', [-4, 1, 3], [4, 1, -3]),
    ];
    const car = mesh('Car', [0, 0.5, 0], { userData: { scriptSource: hush } });
    const lost = group('Lost', [], { userData: { soundFile: 'broken.mp3', sound: 'positional=0' } });
    const content = scene([sun(), sky, floor(), group('Lift', [car], { animations: ['Rise', 'Cross'] }), lost], {
      animations,
    });
    const { file, tab } = await opened({ 'scene.json': content, 'bell é.wav': tone(), 'broken.mp3': 'not a sound' });
    await tab.select('Lift');
    await tab.field('Clip time').focus();
    await press('End');
    await looks(tab, [-2, 3, 2], isClay);
    assert.equal(await workbench.isDirty(), false);
    await tab.field('Clip').selectOption('Cross');
    await looks(tab, [4, 1, -3], isClay);
    await workbench.screenshot('animation');
    await tab.field('Loop').click();
    await becomes(() => tab.field('Loop').isChecked(), false);
    await tab.button('Preview Clip').click();
    await until('the clip to run', async () => (await tab.number('Clip time')) < 1);
    await tab.button('End Preview').click();
    await looks(tab, LID, isClay);

    const levels = await listen(tab);
    const hears = (what, test) => until(what, async () => test(...(await levels())));
    await tab.row('Lift').click();
    await press('ArrowRight');
    await tab.select('Car');
    await workbench.command('Scenewright: Choose Sound File…');
    await workbench.answerFileDialog(file.replace('scene.json', 'bell é.wav'));
    await tab.type('Volume', '0.5');
    await tab.field('Falloff').selectOption('Linear');
    await tab.type('Silent beyond', '4');
    await workbench.screenshot('sound');
    await tab.type('Silent beyond', '40');
    await workbench.save();
    assert.equal(jsonOf(file).object.children[3].children[0].userData.soundFile, 'bell é.wav');
    await tab.type('Rate', '0.1');
    await tab.button('Audition').click();
    await hears('the audition', (level) => Math.abs(level - 0.5) < 0.05);

    await tab.button('Play').click();
    await tab.log.getByText('broken.mp3 is damaged').waitFor({ state: 'attached' });
    await hears('the left ear', (left, right) => right > 0.05 && left > 1.5 * right);
    await tab.canvas.focus();
    await tab.withKey('d', () => hears('the right ear', (left, right) => left > 0.05 && right > 1.5 * left));
    await tab.withKey('m', () => hears('silence', (left, right) => left + right < 1e-3));
    await hears('the sound again', (left, right) => right > 0.1);
    await tab.button('Stop').click();
    await hears('silence after Stop', (left, right) => left + right === 0);
    await looks(tab, LID, isClay);
  });
});
