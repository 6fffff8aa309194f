import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { longTest } from '../support/long';
import { floor, group, mesh, python, scene, sun } from '../support/scenes';
import { becomes } from '../support/until';
import { wheel, WHEEL_NAME } from '../support/wheel';
import { opened, press, workbench } from './shared';

const inWorkspace = (name) => path.join(workbench.server.workspace, name);
const inline = (name, scriptSource) => group(name, [], { userData: { scriptSource } });

const DIRECTOR = python`
  import builtins, threepp
  from threepp import Vector3, editor

  def find(name):
      return editor.scene().get_object_by_name(name)

  def flat(color):
      material = threepp.MeshBasicMaterial()
      material.color = color
      return material

  class Director:
      def start(self, obj):
          builtins.runs = getattr(builtins, "runs", 0) + 1
          print("run", builtins.runs)
          find("Painted").set_material(flat("red"))
          find("Hidden").visible = False
          find("Crane").add(find("Lifted"))
          find("Removed").remove_from_parent()
          ball = threepp.Mesh(threepp.SphereGeometry(0.5), flat("blue"))
          ball.position.set(-2, 2.5, 0)
          editor.scene().add(ball)
          self.ball = ball
          editor.start_coroutine(self.dusk())

      def update(self, dt):
          for i in range(-20, 21):
              editor.draw_line(Vector3(3, 2 + i / 100, 0), Vector3(4, 2 + i / 100, 0), 0xff00ff)
          editor.draw_sphere(self.ball.position, 0.8, 0xffff00)

      def dusk(self):
          yield editor.until(lambda: editor.is_key_down("E"))
          self.ball.material.color.set_hex(0x00ffff)
          find("Sun").color = "lime"
          editor.scene().background = "red"
          posts = threepp.InstancedMesh(threepp.BoxGeometry(), flat("white"), 2)
          for i, color in enumerate(("blue", "fuchsia")):
              posts.set_matrix_at(i, threepp.Matrix4().make_translation(2 * i, 0.5, 0))
              posts.set_color_at(i, color)
          editor.scene().add(posts)
`;

/** Which of red, green and blue are bright. */
const hueOf = (color) => [...'rgb'].filter((_, i) => color[i] > 0.55 * Math.max(...color)).join('');

suite('Scripts in the viewport', () => {
  longTest('what a script changes shows, Stop takes it all back, and the next Play starts afresh', async () => {
    const crate = (name, x, z = 0) => mesh(name, [x, 0.5, z]);
    const crates = [crate('Painted', -2), crate('Hidden', 0), crate('Lifted', 2), crate('Removed', 0, 3)];
    const crane = mesh('Crane', [-2, 2.5, 0], { type: 'Group', geometry: undefined, material: undefined });
    const nodes = [sun(), floor(''), ...crates, crane, inline('Director', DIRECTOR)];
    const { tab } = await opened({ 'scene.json': scene(nodes) });
    const PLACES = {
      painted: [-2, 0.7, 0.5],
      hidden: [0, 0.3, 0.5],
      left: [2, 0.3, 0.5],
      arrived: [0.2, 3.2, 0.5],
      removed: [0, 0.3, 3.5],
      spawned: [-2.2, 2.7, 0.2],
      drawn: [3.5, 2, 0],
      floor: [3.3, 0, 3.3],
      sky: [0, 5, 0],
    };
    async function hues() {
      const [{ x, y }, { data, width }] = [await tab.canvas.boundingBox(), await tab.picture()];
      const found = {};
      for (const [name, point] of Object.entries(PLACES)) {
        const [left, top] = await tab.pixelOf(point);
        const at = 4 * (Math.round(top - y) * width + Math.round(left - x));
        found[name] = hueOf([...data.subarray(at, at + 3)]);
      }
      return found;
    }
    const [GREY, CLAY] = ['rgb', 'rg'];
    const unplayed = { painted: CLAY, hidden: CLAY, left: CLAY, removed: CLAY };
    const before = { ...unplayed, arrived: GREY, spawned: GREY, drawn: GREY, floor: GREY, sky: GREY };
    const played = { ...before, painted: 'r', hidden: GREY, left: GREY, removed: GREY };
    Object.assign(played, { arrived: CLAY, spawned: 'b', drawn: 'rb' });
    await becomes(hues, before);

    await tab.button('Play').click();
    await tab.log.getByText('Play reads the keyboard').waitFor();
    await becomes(hues, played);
    await workbench.screenshot('script-changes');
    await tab.canvas.focus();
    await press('e');
    const dusk = { spawned: 'gb', floor: 'g', removed: 'g', arrived: 'g', sky: 'r', hidden: 'b', left: 'rb' };
    await becomes(hues, { ...played, ...dusk });
    assert.equal(await tab.button('Rotate').getAttribute('aria-pressed'), 'false');
    await workbench.screenshot('script-changes-light');
    await tab.button('Stop').click();
    await becomes(hues, before);

    await tab.button('Play').click();
    await becomes(hues, played);
    await tab.log.getByText('run 1').waitFor();
    await tab.button('Stop').click();
    assert.equal(await workbench.isDirty(), false);
  });

  longTest('each kind of bad script gives one message, while wheels load and shortcuts work', async () => {
    const doing = (statement) => `import sys\nclass A:\n    def update(self, dt):\n        ${statement}\n`;
    const FAULTS = {
      Quitter: [doing('sys.exit()'), 'ends only this script'],
      Abyss: [doing('self.update(dt)'), 'calls itself without end'],
      Twins: [doing('pass') + doing('pass').replace('A', 'B'), 'which class to use'],
      Numeric: ['import numpy\n', 'wasm32.whl'],
    };
    const GEARED = python`
      import gearbox
      class A:
          def start(self, obj):
              for i in range(5000):
                  print("chatter")
              print("ratio", gearbox.ratio())
    `;
    const nodes = [
      ...Object.entries(FAULTS).map(([name, [source]]) => inline(name, source)),
      group('Lost', [], { userData: { script: 'gone.py' } }),
      inline('Geared', GEARED),
      group('Maker', [], { userData: { generatorSource: 'import gearbox\nprint("made", gearbox.ratio())\n' } }),
    ];
    fs.mkdirSync(inWorkspace('my wheels'));
    fs.writeFileSync(inWorkspace(`my wheels/${WHEEL_NAME}`), wheel());
    await workbench.configure({ 'scenewright.play.wheelFolder': 'my wheels' });
    const { tab } = await opened({ 'scene.json': scene(nodes) });
    await tab.button('Play').click();
    await tab.log.getByText('RecursionError').waitFor();
    await becomes(() => tab.log.getByText('ratio 3').count(), 1);
    for (const [name, [, advice]] of [...Object.entries(FAULTS), ['Lost', ['', 'gone.py was not found']]])
      await becomes(() => tab.log.locator('.error', { hasText: name }).filter({ hasText: advice }).count(), 1);
    await tab.log.getByText('lines were printed at once').waitFor();
    await workbench.screenshot('script-faults');
    await tab.canvas.focus();
    await tab.useTool('E', 'Rotate');
    await tab.status('Playing').waitFor();
    await tab.button('Stop').click();
    await tab.useTool('W', 'Move');
    await tab.select('Maker');
    await tab.button('Regenerate').click();
    await tab.log.getByText('made 3').waitFor();
  });
});
