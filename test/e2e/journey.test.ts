import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, launch } from '../cli/shell';
import { gitIn } from '../support/git';
import { longTest } from '../support/long';
import { entity, floor, matrix, mesh, pretty, python, scene, sun, world } from '../support/scenes';
import { becomes, eventually, until } from '../support/until';
import { opened, press, textOf, workbench } from './shared';

const LANDING = python`
  from threepp import editor

  class Landing:
      word = "down"

      def start(self, obj):
          self.obj = obj
          self.has_landed = False

      def update(self, dt):
          if not self.has_landed and self.obj.position.y < 0.55:
              self.has_landed = True
              print(self.obj.name, "is", self.word)
`;

suite('From open to save', () => {
  test('a scene is edited, played and saved, and only the moved node changes on disk', async () => {
    const userData = { physics: 'body=dynamic;restitution=0', scriptSource: LANDING, theirs: { kept: [1, 2] } };
    const sceneWith = (position) =>
      scene([sun(), floor(), mesh('Crate', position, { userData }), mesh('Other', [-3, 0.5, 0])]);
    const asSaved = (value) => `\uFEFF${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')}`;
    const { file, tab } = await opened({ 'scene.json': asSaved(sceneWith([0, 2, 0])) });

    await tab.clickAt([0, 2, 0]);
    await tab.shows('Name', 'Crate');
    await tab.drag([0.9, 2, 0], [2.4, 2, 0]);
    await eventually(async () => assert.ok(Math.abs((await tab.number('Position X')) - 1.5) < 0.1));
    const dragged = await tab.number('Position X');
    await press('Control+Z');
    await tab.shows('Position X', '0');
    await until('the dirty dot to go', async () => !(await workbench.isDirty()));
    await press('Control+Y');
    await tab.shows('Position X', String(dragged));
    await tab.type('Position Y', '3');
    await workbench.screenshot('journey-editing');

    await workbench.command('Scenewright: Play');
    await tab.log.getByText('Crate is down').waitFor();
    await tab.shows('Position Y', '0.5');
    await workbench.screenshot('journey-playing');
    await workbench.command('Scenewright: Stop');
    await tab.shows('Position Y', '3');

    await workbench.save();
    assert.equal(textOf(file), asSaved(sceneWith([dragged, 3, 0])));
  });

  longTest(
    'a scene is edited, renamed, played and saved, committed on two branches, rebased and reviewed',
    async () => {
      const userData = { physics: 'body=dynamic;restitution=0', scriptSource: LANDING };
      const sceneWith = (y, x) =>
        scene([sun(), floor(), mesh('Crate', [0, y, 0], { userData }), mesh('Other', [x, 0.5, 0])]);
      const first = workbench.write({ 'scene.json': sceneWith(2, -3) });
      const [cwd, renamed] = [path.dirname(first), workbench.latest('yard.scene.json')];
      const git = gitIn(cwd);
      git.start({});
      assert.equal((await launch(process.execPath, [CLI, 'git-setup', '--yes'], { cwd, env: git.env }).ended).code, 0);
      git.commit({}, 'Set up');
      try {
        git('checkout', '-b', 'raise');
        const before = await workbench.open(first);
        await before.select('Crate');
        await before.type('Position Y', '3');
        await until('the dirty dot', () => workbench.isDirty());
        await workbench.renameInExplorer('scene.json', 'yard.scene.json');
        await becomes(() => workbench.tabs(), ['yard.scene.json*']);
        const tab = await workbench.editor();
        await tab.select('Crate');
        await workbench.command('Scenewright: Play');
        await tab.log.getByText('Crate is down').waitFor();
        await workbench.command('Scenewright: Stop');
        await tab.shows('Position Y', '3');
        await workbench.save();
        git.commit({}, 'Raise the crate');

        git('checkout', 'main');
        await becomes(() => workbench.tabs(), ['yard.scene.json (deleted)']);
        const other = await workbench.open(first);
        await other.select('Other');
        await other.type('Position X', '-5');
        await workbench.save();
        git.commit({}, 'Move the other');
        await workbench.command('View: Close Editor');

        git('rebase', 'main', 'raise');
        assert.equal(textOf(renamed), pretty(sceneWith(3, -5)));
        await tab.select('Other');
        await tab.shows('Position X', '-5');
        await becomes(() => workbench.tabs(), ['yard.scene.json']);
        await workbench.command('Scenewright: Review Changes Against…');
        await workbench.choose('Move the other');
        const review = await workbench.editor(undefined, '.panes[aria-busy=false]');
        const rows = () => review.frame.getByRole('option').evaluateAll((all) => all.map((row) => row.ariaLabel));
        await becomes(rows, ['Crate: moved 1 m along Y']);
        await workbench.inBothThemes('journey review', review);
      } finally {
        fs.rmSync(path.join(cwd, '.git'), { recursive: true, force: true, maxRetries: 5 });
      }
    },
  );

  test('a world is edited and saved, and only the moved entity changes on disk', async () => {
    const worldWith = (position) => world([entity('Crate', position, { theirs: 1 }), entity('Other', [-3, 0.5, 0])]);
    const { file, tab } = await opened({ 'yard.world.json': worldWith([0, 1, 0]) });
    await tab.frameOn('Crate', [0, 1, 0], Math.sqrt(0.75));
    await workbench.command('Scenewright: Deselect');
    await tab.hasSelected();

    await tab.clickAt([0, 1, 0]);
    await tab.shows('Name', 'Crate');
    await tab.drag([0.2, 1, 0], [0.7, 1, 0]);
    await eventually(async () => assert.ok(Math.abs((await tab.number('Position X')) - 0.5) < 0.05));
    const dragged = await tab.number('Position X');
    await press('Control+Z');
    await tab.shows('Position X', '0');
    await press('Control+Shift+Z');
    await tab.shows('Position X', String(dragged));
    await tab.type('Position Z', '-0,25');

    await workbench.save();
    assert.equal(textOf(file), pretty(worldWith([dragged, 1, -0.25])));
  });

  test('edit, save, undo, save gives the first bytes again', async () => {
    const text = JSON.stringify(scene([mesh('Crate', [0, 0, 0], { matrix: matrix([1, 2, 3], [10, 20, 30]) })]));
    const { file, tab, original } = await opened({ 'a.scene.json': Buffer.from(`\uFEFF${text}`, 'utf16le') });
    await tab.select('Crate');
    await tab.type('Rotation Y', '45');
    await tab.type('Name', 'Kiste für Äpfel');
    await tab.row('Kiste für Äpfel').click();
    await workbench.save();
    assert.match(workbench.read(file).toString('utf16le'), /^\uFEFF.*"name":"Kiste für Äpfel"/);
    await press('Control+Z');
    await tab.shows('Name', 'Crate');
    await press('Control+Z');
    await tab.shows('Rotation Y', '20');
    await workbench.save();
    assert.deepEqual(workbench.read(file), original);
  });
});
