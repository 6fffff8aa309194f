import assert from 'node:assert/strict';
import fs from 'node:fs';
import { packOfList, readItems } from '../../features/packs/model/lists';
import { userDataOf } from '../../features/packs/model/placing';
import { longTest } from '../support/long';
import { starterFile, starterManifest } from '../support/packs';
import { entity, mesh, python, scene, sun, world } from '../support/scenes';
import { becomes, eventually } from '../support/until';
import { jsonOf, opened, workbench } from './shared';

const KNOT = { uuid: 'knot', type: 'TorusKnotGeometry', radius: 1.3, tubularSegments: 200, radialSegments: 25 };
const KNOT_TRIANGLES = 10_000;

const section = (tab) => tab.frame.getByRole('group', { name: 'Levels of Detail' });
const drawnRow = (tab) => section(tab).locator('[aria-current=true] td').allInnerTexts();

/** Notes the most triangles that one call has drawn, in the latest frame that drew any. */
function watchTriangles(tab) {
  return tab.frame.evaluate(() => {
    const gl = WebGL2RenderingContext.prototype;
    const draw = gl.drawElements;
    window.drawn = { most: 0 };
    gl.drawElements = function (mode, count, ...rest) {
      const time = document.timeline.currentTime;
      window.drawn = { time, most: Math.max(count / 3, time === window.drawn.time ? window.drawn.most : 0) };
      return draw.call(this, mode, count, ...rest);
    };
  });
}

/** The outline of a selection has every triangle, so nothing may be selected. */
function draws(tab, triangles) {
  return eventually(async () => {
    const most = await tab.frame.evaluate(() => window.drawn.most);
    assert.ok(Math.abs(most - triangles) < 10, `${most} triangles are drawn, and not ${triangles}`);
  });
}

suite('Levels of detail', () => {
  longTest(
    'a large mesh is simplified when it is forced or far, in Edit and in Play, unless the setting is off',
    async () => {
      const scriptSource = python`
      class Leaver:
          def start(self, obj):
              obj.position.set(-90, -60, -120)
    `;
      const knot = mesh('Knot', [0, 1, 0], { geometry: 'knot', userData: { scriptSource } });
      const { file, tab, original } = await opened({ 'knot.scene.json': scene([sun(), knot], { geometries: [KNOT] }) });
      await watchTriangles(tab);
      await tab.select('Knot');
      await becomes(() => drawnRow(tab), ['0', 'Original', '27%', '10,000']);
      await tab.field('Draw').selectOption('Always level 2');
      await becomes(() => drawnRow(tab), ['2', 'Generated', '4.3%', '2,500']);
      await workbench.save();
      assert.deepEqual([jsonOf(file).geometries, jsonOf(file).object.children[1].userData.lod.forced], [[KNOT], 2]);
      await tab.select('Sun');
      await draws(tab, KNOT_TRIANGLES / 4);
      await tab.select('Knot');
      await tab.field('Draw').selectOption('By size on screen');
      await becomes(async () => (await drawnRow(tab))[0], '0');
      await workbench.save();
      assert.deepEqual(fs.readFileSync(file), original);

      await tab.button('Play').click();
      await draws(tab, KNOT_TRIANGLES / 10);
      await workbench.configure({ 'scenewright.levelsOfDetail.automatic': false });
      await draws(tab, KNOT_TRIANGLES);
      await section(tab).waitFor({ state: 'detached' });
      await tab.button('Stop').click();
    },
  );

  longTest(
    "a world's pieces take their levels from the pack, or generated ones without it, and the view goes idle",
    async () => {
      const pack = packOfList(starterManifest(), 'manifest.json', '');
      const vase = readItems(starterManifest(), pack).find(({ id }) => id === 'vase');
      const piece = (name, x, userData) =>
        entity(name, [x, 0, 0], {
          modelRef: 'vase.glb',
          userData: Object.fromEntries(Object.entries(userData).map(([key, value]) => [key, JSON.stringify(value)])),
        });
      const { tab } = await opened({
        'yard.world.json': world([
          piece('Old', -6, userDataOf(pack, { ...vase, lods: [] })),
          piece('Stray', 6, userDataOf({ ...pack, id: 'gone' }, vase)),
        ]),
        'vase.glb': starterFile(vase.file),
      });
      await tab.select('Stray');
      await becomes(async () => (await drawnRow(tab)).slice(0, 2), ['2', 'Stand-in']);
      await tab.select('Old');
      await becomes(async () => (await drawnRow(tab)).slice(0, 2), ['2', 'vase.lod2.glb']);
      await tab.button('Frame Selection').click();
      await becomes(() => drawnRow(tab), ['0', 'Original', '25%', '3,208']);
      assert.equal(await workbench.isDirty(), false);

      await tab.select('Stray');
      await tab.field('Hide when tiny').click();
      await tab.type('Bias', '0.1');
      await section(tab).getByText('Hidden', { exact: true }).waitFor();
      await tab.countDrawCalls();
      await eventually(async () => {
        await tab.drawCalls();
        await tab.frames(20);
        assert.equal((await tab.drawCalls()).most, 0);
      });

      await tab.button('Frame Selection').click();
      await becomes(async () => (await drawnRow(tab))[0], '2');
      await section(tab).scrollIntoViewIfNeeded();
      await workbench.screenshot('levels');
      if (!process.env.SCENEWRIGHT_SCREENSHOTS) return;
      await workbench.useTheme('Light Modern', tab);
      await workbench.screenshot('levels light');
      await workbench.useTheme('Dark Modern', tab);
    },
  );
});
