import assert from 'node:assert/strict';
import fs from 'node:fs';
import { longTest } from '../support/long';
import { floor, mesh, pretty, scene, sun } from '../support/scenes';
import { eventually } from '../support/until';
import { jsonOf, opened, workbench } from './shared';
import { differingShare } from './stock-loader';

function lit(render) {
  const ambient = { uuid: 'sky', type: 'AmbientLight', color: 0xffffff, intensity: 1.5 };
  const lamp = mesh('Lamp', [-2, 1, 4], { geometry: 'ball', material: 'glow' });
  const crates = [mesh('Crate', [0, 0.5, 0], { castShadow: true }), mesh('Far', [-4, 0.5, -4])];
  const content = scene([
    { ...sun(), castShadow: true },
    ambient,
    { ...floor(), receiveShadow: true },
    ...crates,
    lamp,
  ]);
  content.materials.push({ uuid: 'glow', type: 'MeshStandardMaterial', emissive: 0xffaa55, emissiveIntensity: 8 });
  Object.assign(content.object, { background: 0x101418 }).userData.render = `tonemap=aces;${render}`;
  return content;
}

const brightness = (color) => color.reduce((sum, channel) => sum + channel);

suite('Render settings', () => {
  longTest('each one is drawn, where it should be', async () => {
    const { file, tab } = await opened({ 'scene.json': lit('') });
    await tab.button('Grid and Helpers').click();
    const [corner, open, besideLamp, far] = [
      [0.56, 0, 0],
      [3, 0, -3],
      [-2, 1.62, 4],
      [-1, 0, -5],
    ];
    const levels = async () => {
      const found = new Map();
      for (const point of [corner, open, besideLamp, far]) found.set(point, brightness(await tab.colorAt(point)));
      return found;
    };
    const [plain, plainLevels] = [await tab.picture(), await levels()];
    const expectations = {
      'exposure=2': (gain) => gain(open) > 40,
      'shadows=0': (gain) => gain(corner) > 40 && gain(open) === 0,
      'ao=1': (gain) => gain(corner) < -15 && Math.abs(gain(open)) < 6,
      'bloom=0.6': (gain) => gain(besideLamp) > 30,
      'heightfog=1;fogdensity=0.1;fogfalloff=2': (gain) => gain(far) > 30,
      'dof=1;focus=3;aperture=1': (gain) => Math.abs(gain(open)) < 6,
      'renderscale=0.25': (gain) => Math.abs(gain(open)) < 6,
      'msaa=1': (gain) => Math.abs(gain(open)) < 6,
    };
    for (const [setting, holds] of Object.entries(expectations)) {
      const content = lit(setting);
      content.object.name = setting;
      fs.writeFileSync(file, pretty(content));
      await tab.row(setting).waitFor();
      await workbench.screenshot(`render ${setting.split('=')[0]}`);
      await eventually(async () => {
        const now = await levels();
        assert.ok(
          holds((point) => now.get(point) - plainLevels.get(point)),
          `${setting}: ${[...now.values()]} after ${[...plainLevels.values()]}`,
        );
        assert.ok(differingShare(await tab.picture(), plain, 20) > 0.0005, `${setting} changes nothing`);
      });
    }
  });
});

suite('Trouble with WebGL', () => {
  test('a lost context comes back with the same picture', async () => {
    const { tab } = await opened({ 'scene.json': lit('') });
    const before = await tab.picture();
    await tab.canvas.evaluate((canvas) => {
      window.driver = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      window.driver.loseContext();
    });
    await tab.frame.getByText('The graphics driver was reset').waitFor();
    await tab.frame.evaluate(() => window.driver.restoreContext());
    await eventually(async () => assert.equal(differingShare(await tab.picture(), before, 3), 0));
  });

  test('without WebGL, the panels and saving still work', async () => {
    const refusal = await workbench.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    try {
      const { file, tab } = await opened({ 'scene.json': lit('') });
      await tab.frame.getByText('WebGL 2 is not available').waitFor();
      await tab.select('Crate');
      await tab.type('Position X', '4');
      await workbench.save();
      assert.equal(jsonOf(file).object.children[3].matrix[12], 4);
    } finally {
      await refusal.dispose();
      workbench.pageErrors = workbench.pageErrors.filter((error) => !error.includes('WebGL context'));
    }
  });
});
