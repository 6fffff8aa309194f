import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { group, matrix, mesh, morphing, scene, sun } from '../support/scenes';
import { eventually } from '../support/until';
import { assertNear } from '../unit/documents';
import { flag, glbOf } from '../unit/model-files';
import { jsonOf, opened, workbench } from './shared';

suite('Poses in the inspector', () => {
  longTest('typed angles and mirrors stay, for several nodes, through Undo and in a second view', async () => {
    const { tab, file } = await opened({ 'a.scene.json': scene([mesh('Crate'), mesh('Twin', [2, 0, 0]), sun()]) });
    async function shows(view, y, z) {
      const fields = { 'Rotation X': '0', 'Rotation Y': y, 'Rotation Z': '0', 'Scale X': '1', 'Scale Z': z };
      for (const [label, value] of Object.entries(fields)) await view.shows(label, value);
    }
    await tab.selectSeveral('Crate', 'Twin');
    for (const [label, typed] of [
      ['Rotation Y', '120'],
      ['Scale Z', '-2'],
      ['Rotation Y', '480'],
    ])
      await tab.edited(() => tab.type(label, typed));
    await shows(tab, '480', '-2');
    await tab.undo();
    await shows(tab, '120', '-2');
    await workbench.save();
    assertNear(jsonOf(file).object.children[0].matrix, matrix([0, 0, 0], [0, 120, 0], [1, 1, -2]));
    await workbench.command('View: Split Editor Right');
    const second = await workbench.editor(1);
    await second.select('Twin');
    await shows(second, '120', '-2');
  });

  test('morph weights are edited by name, in a mesh and in a linked model', async () => {
    const value = morphing();
    value.object.children.push(group('Banner', [], { threeppAsset: { path: 'flag.glb' } }));
    const { tab, file } = await opened({ 'a.scene.json': value, 'flag.glb': await glbOf(flag().gltf) });
    await tab.select('Face');
    const before = await tab.colorAt([2.25, 0.3, 0]);
    await tab.edited(() => tab.type('Smile', '0.5'));
    await eventually(async () => assert.notDeepEqual(await tab.colorAt([2.25, 0.3, 0]), before));
    await workbench.inBothThemes('morph targets', tab);
    await tab.select('Banner');
    await tab.field('Part').selectOption({ label: 'Flag' });
    await tab.shows('Billow', '0.25');
    await tab.edited(() => tab.type('Billow', '1'));
    await tab.shows('Billow', '1');
    await workbench.inBothThemes('morph targets of a link', tab);
    await workbench.save();
    const [face, , banner] = jsonOf(file).object.children;
    assert.deepEqual(
      [face.morphTargetInfluences, banner.threeppAsset.nodes[0].morphWeights],
      [[0.5, 0], { Billow: 1 }],
    );
  });
});
