import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, launch } from '../cli/shell';
import { longTest } from '../support/long';
import { scratchFolder } from '../support/places';
import { entity, pretty, world } from '../support/scenes';
import { becomes, until } from '../support/until';
import { flag, gltfFilesOf, RED_PNG } from '../unit/model-files';
import { jsonOf, opened, press, workbench } from './shared';
import { Workbench } from './workbench';

async function assertChecksClean(file) {
  const { code, stdout, stderr } = await launch(process.execPath, [CLI, 'check', file]).ended;
  assert.equal(code, 0);
  assert.doesNotMatch(stdout + stderr, /warning:|not found/);
}

async function makePrefab(bench, tab, name) {
  await bench.command('Scenewright: Make Prefab from Selection…');
  await bench.page.getByText('The name of the prefab').waitFor();
  await bench.quickInput.fill(name);
  await bench.page.keyboard.press('Enter');
  await tab.row(name).waitFor();
}

suite('The first save', () => {
  longTest('under a bare name gives a file that opens in 3D', async () => {
    const folder = path.dirname(workbench.write({ 'notes.txt': '' }));
    await workbench.command('Scenewright: New Scene');
    await (await workbench.editor()).menu('Add', 'Sphere');
    await until('the dirty dot', () => workbench.isDirty());
    await press('Control+S');
    await workbench.answerFileDialog(path.join(folder, 'myroom'));
    await becomes(() => workbench.tabs(), ['myroom.scene.json']);
    await (await workbench.editor()).row('Sphere').waitFor();
    assert.deepEqual(fs.readdirSync(folder).sort(), ['myroom.scene.json', 'notes.txt']);
  });

  longTest('of a world made in an empty folder keeps its models, textures and prefabs, and names it', async () => {
    const downloads = scratchFolder();
    const { 'flag.gltf': gltf, ...needed } = await gltfFilesOf(flag().gltf);
    for (const [name, bytes] of Object.entries({ 'Flag.GLTF': gltf, ...needed, 'grass.png': RED_PNG }))
      fs.writeFileSync(path.join(downloads, name), bytes);
    const bench = await Workbench.start();
    try {
      const at = (name) => path.join(bench.server.workspace, name);
      await bench.command('Scenewright: New World');
      const tab = await bench.editor();
      for (const name of ['Стена', 'Башня']) {
        await bench.command('Scenewright: Place Model or Prefab…');
        await bench.choose('Another Model…');
        await bench.answerFileDialog(path.join(downloads, 'Flag.GLTF'));
        await tab.shows('Model', 'assets/models/Flag.glb');
        await makePrefab(bench, tab, name);
      }
      await tab.useTool('T', 'Terrain Brush');
      await tab.type('Width', '9');
      await tab.type('Depth', '9');
      await tab.button('Create Terrain').click();
      await tab.row('Terrain').waitFor();
      await bench.command('Scenewright: Add Terrain Layer…');
      await bench.choose('Another Image…');
      await tab.edited(() => bench.answerFileDialog(path.join(downloads, 'grass.png')));

      fs.mkdirSync(at('levels'));
      await bench.command('File: Save');
      await bench.answerFileDialog(at('levels/valley.world.json'));
      await becomes(() => bench.tabs(), ['valley.world.json']);
      const { name, id, entities, terrain } = jsonOf(at('levels/valley.world.json'));
      assert.deepEqual(
        [name, id, entities.map(({ prefabRef }) => prefabRef), terrain.layers[0].textureRef],
        ['valley', 'valley', ['стена', 'башня'], 'assets/textures/grass.png'],
      );
      assert.deepEqual(fs.readdirSync(at('assets/models')), ['Flag.glb']);
      await assertChecksClean(at('levels/valley.world.json'));
      const saved = await bench.editor();
      await saved.frame.getByRole('tab', { name: 'Assets' }).click();
      await saved.frame.getByRole('option', { name: 'Башня', exact: true }).waitFor();
      await bench.inBothThemes('first save of a world', saved);
    } finally {
      await bench.stop();
    }
  });

  longTest('of a prefab, and Save As, leave a world two folders down as it was', async () => {
    const rock = entity('Rock', [0, 0, 0], { modelRef: 'flag.gltf' });
    const model = await gltfFilesOf(flag().gltf);
    const deep = Object.entries({ 'cave.world.json': world([rock]), ...model }).map(([name, each]) => [
      `acts/one/${name}`,
      each,
    ]);
    const { tab } = await opened({
      'top.world.json': world([rock]),
      ...model,
      ...Object.fromEntries(deep),
      'levels/notes.txt': '',
    });
    await tab.select('Rock');
    await makePrefab(workbench, tab, 'Cairn');
    await workbench.command('File: Save As...');
    await workbench.answerFileDialog(workbench.latest('levels/top.world.json'));
    await until('the save', () => fs.existsSync(workbench.latest('levels/top.world.json')));
    assert.equal(fs.readFileSync(workbench.latest('acts/one/cave.world.json'), 'utf8'), pretty(world([rock])));
    for (const name of ['acts/one/cave.world.json', 'levels/top.world.json'])
      await assertChecksClean(workbench.latest(name));
  });

  longTest('of an example is not mistaken for the example, which can be had afresh', async () => {
    const openExample = async () => {
      await workbench.command('Scenewright: Open Example');
      await workbench.choose('Pick and Place');
    };
    await openExample();
    const tab = await workbench.editor();
    await tab.menu('Add', 'Capsule');
    await workbench.save();
    await workbench.reset();
    for (const [answer, count] of [
      ['Open My Copy', 1],
      ['Start a Fresh Copy', 0],
    ]) {
      await openExample();
      await workbench.choose(answer);
      const reopened = await workbench.editor();
      await reopened.frame.getByRole('treeitem').first().waitFor();
      assert.equal(await reopened.row('Capsule').count(), count);
      await workbench.reset();
    }
  });
});
