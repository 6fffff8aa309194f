import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { floor, group, matrix, mesh, python, scene, sun } from '../support/scenes';
import { becomes, eventually, until } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

const near = (actual, expected, tolerance = 0.02) =>
  assert.ok(
    expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance),
    `Expected [${expected}] and got [${actual}]`,
  );
const isClay = ([red, , blue]) => red > blue + 30;
const isOutline = (red, green, blue) => red > 240 && Math.abs(green - 158) < 12 && blue < 70;

async function savedPositions(file) {
  await workbench.save();
  return Object.fromEntries(jsonOf(file).object.children.map(({ name, matrix }) => [name, matrix.slice(12, 15)]));
}

/** The leftmost and the rightmost pixel of the selection's outline, if there is one. */
async function outlineSpan(tab) {
  const { data, width } = await tab.picture();
  const columns = [];
  for (let at = 0; at < data.length; at += 4)
    if (isOutline(...data.subarray(at, at + 3))) columns.push((at / 4) % width);
  return columns.length ? Math.max(...columns) - Math.min(...columns) : 0;
}

suite('Selecting in the viewport', () => {
  test('a click takes the whole model, a second one the part, and Ctrl or a box adds more', async () => {
    const cart = group('Cart', [mesh('Body', [0, 0.5, 0]), mesh('Wheel', [2, 0.5, 0])]);
    const nodes = [sun(), floor(), cart, mesh('Far', [-3, 0.5, 0]), mesh('Near', [-3, 0.5, 2])];
    const { tab } = await opened({ 'scene.json': scene(nodes) });
    await tab.clickAt([2, 1, 0]);
    await tab.hasSelected('Cart');
    await tab.clickAt([2, 1, 0]);
    await tab.hasSelected('Wheel');
    await tab.withKey('Control', () => tab.clickAt([-3, 1, 0]));
    await tab.hasSelected('Wheel', 'Far');

    await tab.button('Select').click();
    await tab.drag([-3, 1.6, -1.5], [-3, -0.6, 3.4]);
    await tab.hasSelected('Far', 'Near');
    await workbench.screenshot('box-select');
    await press('Escape');
    await tab.hasSelected();
    await press('Control+A');
    await tab.hasSelected('Sun', 'Floor', 'Cart', 'Far', 'Near');
  });

  test('one instance of an InstancedMesh gets the outline', async () => {
    const array = [-3, 0, 3].flatMap((x) => matrix([x, 1, 0]));
    const instanceMatrix = { itemSize: 16, type: 'Float32Array', array };
    const posts = mesh('Posts', [0, 0, 0], { type: 'InstancedMesh', count: 3, instanceMatrix });
    const { tab } = await opened({ 'scene.json': scene([sun(), posts]) });
    await tab.select('Posts');
    const whole = await outlineSpan(tab);
    await tab.clickAt([3, 1, 0]);
    await eventually(async () => near([(await outlineSpan(tab)) / whole], [0.3], 0.15));
  });

  test('hiding, isolating and locking change the view and never the file', async () => {
    const { tab } = await opened({ 'scene.json': scene([sun(), mesh('A', [-2, 0, 0]), mesh('B', [2, 0, 0])]) });
    const shown = async () => [isClay(await tab.colorAt([-2.3, 0.5, 0.3])), isClay(await tab.colorAt([1.7, 0.5, 0.3]))];
    await tab.select('A');
    await tab.menu('View', 'Hide or Show Selection');
    await becomes(shown, [false, true]);
    await tab.button('Show All').click();
    await tab.menu('View', 'Isolate Selection');
    await becomes(shown, [true, false]);
    await workbench.screenshot('isolated');
    await tab.button('Show All').click();
    await becomes(shown, [true, true]);

    await tab.row('B').hover();
    await tab.row('B').getByTitle('Lock (L)').click();
    await tab.clickAt([2, 0.5, 0]);
    await tab.hasSelected();
    await tab.select('B');
    await workbench.command('Scenewright: Delete Selection');
    await tab.frame.getByText('The selection is locked').waitFor();
    assert.equal(await workbench.isDirty(), false);
  });

  longTest('picking is exact when the window is zoomed to 125% and 200%', async () => {
    const beads = ['Left', 'Right'].map((name, i) =>
      mesh(name, [0, 0, 0], { matrix: matrix([3, 1, -i * 0.1], [0, 0, 0], [0.06, 0.06, 0.06]) }),
    );
    const { tab } = await opened({ 'scene.json': scene([sun(), ...beads]) });
    await tab.button('Select').click();
    const session = await tab.page.context().newCDPSession(tab.page);
    try {
      for (const zoom of [1.25, 2]) {
        const size = { width: Math.round(1600 / zoom), height: Math.round(1200 / zoom) };
        await session.send('Emulation.setDeviceMetricsOverride', { ...size, deviceScaleFactor: zoom, mobile: false });
        await becomes(
          () => tab.canvas.evaluate(({ width, clientWidth }) => Math.round((4 * width) / clientWidth) / 4),
          zoom,
        );
        for (const [i, name] of ['Left', 'Right'].entries()) {
          await tab.clickAt([3, 1, -i * 0.1]);
          await tab.hasSelected(name);
        }
      }
    } finally {
      await session.send('Emulation.setDeviceMetricsOverride', {
        ...tab.page.viewportSize(),
        deviceScaleFactor: 1,
        mobile: false,
      });
      await session.detach();
    }
  });
});

suite('Placing', () => {
  test('several nodes move and turn together in one step each, and Shift snaps', async () => {
    const { file, tab } = await opened({ 'scene.json': scene([sun(), mesh('A', [-2, 1, 0]), mesh('B', [2, 1, 0])]) });
    await tab.selectSeveral('A', 'B');
    await tab.withKey('Shift', () => tab.drag([0, 2, 0], [0, 2.9, 0]));
    let at = await savedPositions(file);
    assert.deepEqual(
      [at.A, at.B],
      [
        [-2, 2, 0],
        [2, 2, 0],
      ],
    );
    await press('Control+Z');
    await tab.shows('Position Y', '1');

    await tab.button('Rotate').click();
    const reach = tab.gizmoReach([0, 1, 0]);
    await tab.withKey('Shift', () => tab.drag([reach * 0.8, 1, reach * 0.6], [reach * 1.6, 1, -0.6 * reach]));
    await eventually(async () => assert.notEqual(await tab.number('Rotation Y'), 0));
    const degrees = await tab.number('Rotation Y');
    assert.equal(degrees % 15, 0);
    at = await savedPositions(file);
    const angle = (degrees * Math.PI) / 180;
    near(
      [...at.A, ...at.B],
      [-2, 2].flatMap((x) => [x * Math.cos(angle), 1, -x * Math.sin(angle)]),
      1e-5,
    );
  });

  longTest('a drag snaps onto a surface, or corner to corner', async () => {
    const nodes = [sun(), floor(), mesh('Table', [3.13, 0.5, 0.21]), mesh('Crate', [0, 2, 0])];
    const { file, tab } = await opened({ 'scene.json': scene(nodes) });
    await tab.select('Crate');
    await tab.menu('Snap', 'Surface');
    await tab.button('Snap: Surface').waitFor();
    await tab.drag([0, 2, 0], [3, 1, 0]);
    near((await savedPositions(file)).Crate, [3, 1.5, 0]);
    await press('Control+Z');
    await tab.shows('Position Y', '2');
    await tab.menu('Snap', 'Vertex');
    await tab.button('Snap: Vertex').waitFor();
    await tab.drag([0, 2, 0], [2.75, 1, 0.6]);
    await tab.shows('Position Y', '1.5');
    assert.deepEqual((await savedPositions(file)).Crate, [2.13, 1.5, 0.21]);
  });

  longTest('nodes drop to what is under them, line up and spread evenly', async () => {
    const boxes = [mesh('A', [-4, 3, 1]), mesh('B', [-3, 5, 2]), mesh('C', [4, 4, -1])];
    const { file, tab } = await opened({ 'scene.json': scene([floor(), mesh('Table', [4.8, 0.5, -1]), ...boxes]) });
    await tab.selectSeveral('A', 'B', 'C');
    await tab.menu('Arrange', 'Drop to Floor');
    await workbench.command('Scenewright: Align…');
    await workbench.choose('Z: lowest');
    await workbench.command('Scenewright: Distribute…');
    await workbench.choose('Along X');
    await tab.select('B');
    await tab.shows('Position X', '0');
    const { A, B, C } = await savedPositions(file);
    assert.deepEqual([A, B, C].flat(), [-4, 0.5, -1, 0, 0.5, -1, 4, 1.5, -1]);
  });

  test('the ruler measures from corner to corner', async () => {
    const { tab } = await opened({ 'scene.json': scene([sun(), mesh('A', [-2, 0.5, 0]), mesh('B', [2, 0.5, 0])]) });
    await tab.button('Ruler').click();
    await tab.clickAt([-1.55, 0.95, 0.5]);
    await tab.clickAt([1.55, 0.95, 0.5]);
    await tab.frame.getByLabel('Distance').getByText('3 m').waitFor();
    await workbench.screenshot('ruler');
    await tab.hasSelected();
  });
});

suite('The camera', () => {
  const storedView = async (file) => {
    await workbench.command('Scenewright: Store Current View');
    await workbench.save();
    return jsonOf(file).object.userData.editorView.split(/[,@]/).map(Number);
  };

  longTest('it looks along an axis without perspective, flies, and its view is stored', async () => {
    const { file, tab } = await opened({ 'scene.json': scene([sun(), floor(), mesh('Tower', [3, 8, -2])]) });
    await tab.button('Top View').click();
    await tab.button('Orthographic').waitFor();
    const { x, y, width, height } = await tab.canvas.boundingBox();
    const pixels = height / (2 * Math.hypot(6, 4, 8) * Math.tan((25 * Math.PI) / 180));
    await tab.page.mouse.click(x + width / 2 + 3 * pixels, y + height / 2 - 2 * pixels);
    await tab.hasSelected('Tower');
    await workbench.screenshot('top-view');
    await workbench.command('Scenewright: Front View');
    near(await storedView(file), [0, 1, Math.hypot(6, 4, 8), 0, 1, 0]);

    await workbench.command('Scenewright: Fly');
    await tab.button('Perspective').waitFor();
    await tab.canvas.focus();
    await tab.withKey('d', () => tab.frames(6));
    await press('Escape');
    await tab.hasSelected('Tower');
    const [eyeX, eyeY, , targetX] = await storedView(file);
    assert.ok(eyeX > 0.05);
    near([eyeY, targetX], [1, eyeX]);
  });

  longTest(
    'it follows the node that the file names, round a turn, with the editing marks hidden during Play',
    async () => {
      const scriptSource = python`
      import math

      class Leap:
          def start(self, obj):
              obj.position.x = 20
              obj.rotation.y = math.pi / 2
    `;
      const content = scene([sun(), mesh('Drone', [0, 1, 0], { userData: { scriptSource } })]);
      Object.assign(content.object.userData, { editorFollow: 'Drone' });
      const { tab } = await opened({ 'scene.json': content });
      await tab.frame.getByText('Following Drone').waitFor();
      await until('the outline', () => outlineSpan(tab));
      await tab.button('Play').click();
      await tab.shows('Position X', '20');
      // The same offset, turned a quarter to the left.
      tab.viewpoint = { eye: [28, 5, -6], target: [20, 1, 0] };
      await eventually(async () => {
        const corners = [
          [20.4, 1.5, -0.4],
          [19.6, 1.5, 0.4],
          [20.4, 1.5, 0.4],
          [19.6, 1.5, -0.4],
        ];
        for (const corner of corners) assert.ok(isClay(await tab.colorAt(corner)));
        near(await tab.axisOnScreen('Right View'), [-0.6, -0.297], 0.03);
      });
      assert.equal(await outlineSpan(tab), 0);
      await tab.canvas.focus();
      await press('Shift+F');
      await tab.button('Stop Following').waitFor({ state: 'detached' });
    },
  );

  test('a marker selects its camera, which shows its own picture', async () => {
    const camera = {
      uuid: 'cam',
      type: 'PerspectiveCamera',
      name: 'Eye',
      matrix: matrix([0, 1, 2.5]),
      fov: 50,
      aspect: 1.6,
      near: 0.1,
      far: 5,
    };
    const lights = ['Point', 'Spot', 'Ambient', 'Hemisphere', 'RectArea'].map((kind, i) => {
      return {
        uuid: kind,
        type: `${kind}Light`,
        name: kind,
        color: 0xffffff,
        groundColor: 0,
        intensity: 0.4,
        angle: 0.5,
        distance: 0,
        decay: 2,
        penumbra: 0,
        width: 1,
        height: 1,
        matrix: matrix([i * 1.5 - 4, 3.5, 0]),
      };
    });
    const { tab } = await opened({ 'scene.json': scene([sun(), ...lights, camera, mesh('Crate', [0, 1, 0])]) });
    await tab.clickAt([0, 1, 2.5]);
    const { x, y, width, height } = await tab.frame.getByLabel('View from Eye').boundingBox();
    await eventually(async () => assert.ok(isClay(await tab.colorOfPixel(x + width / 2, y + height / 2))));
    await workbench.screenshot('camera');
  });
});
