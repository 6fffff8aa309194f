import { PNG } from 'pngjs';
import { PerspectiveCamera, Vector3 } from 'three';
import { VIEWPOINT } from '../support/scenes';
import { becomes, until } from '../support/until';

/** One Scenewright tab, reached only through what a user sees. */
export class EditorTab {
  viewpoint = VIEWPOINT;

  constructor(
    readonly workbench,
    readonly frame,
  ) {}

  get page() {
    return this.workbench.page;
  }

  get canvas() {
    return this.frame.getByRole('application', { name: 'Viewport' });
  }

  get log() {
    return this.frame.getByRole('log');
  }

  row(name) {
    return this.frame.getByRole('treeitem', { name, exact: true });
  }

  button(name) {
    return this.frame.getByRole('button', { name, exact: true });
  }

  field(label) {
    return this.frame.getByLabel(label, { exact: true }).and(this.frame.locator('input, select'));
  }

  async select(name) {
    await this.row(name).click();
    await this.shows('Name', name);
  }

  /** Selects a node whose row may be folded away. */
  async find(name) {
    const filter = this.frame.getByPlaceholder('Filter').first();
    await filter.fill(name);
    await this.select(name);
    await filter.fill('');
  }

  selectedNames() {
    return this.frame.getByRole('treeitem', { selected: true }).evaluateAll((rows) => rows.map((row) => row.ariaLabel));
  }

  hasSelected(...names) {
    return becomes(() => this.selectedNames(), names);
  }

  /** For a node that is shown by its id, which is random. */
  hasSelectedLike(pattern) {
    return becomes(async () => pattern.test((await this.selectedNames()).join()), true);
  }

  /** The hierarchy as it is shown, with a space for each level. */
  outline() {
    const rows = this.frame.getByRole('treeitem');
    return rows.evaluateAll((all) => all.slice(1).map((row) => ' '.repeat(row.ariaLevel - 2) + row.ariaLabel));
  }

  async selectSeveral(first, ...others) {
    await this.row(first).click();
    for (const name of others) await this.row(name).click({ modifiers: ['Control'] });
    await becomes(async () => (await this.selectedNames()).length, 1 + others.length);
  }

  async withKey(key, act) {
    await this.page.keyboard.down(key);
    await act().finally(() => this.page.keyboard.up(key));
  }

  /** Opens one of the toolbar's menus. */
  async menu(button, label) {
    await this.frame.getByRole('toolbar').getByRole('button', { name: button }).click();
    await this.workbench.choose(label);
  }

  async addComponent(label) {
    await this.button('More…').click();
    await this.workbench.choose(label);
  }

  shows(label, value) {
    return becomes(() => this.field(label).inputValue(), value);
  }

  async number(label) {
    return Number(await this.field(label).inputValue());
  }

  /** With a last key, it returns once the host has had the edit. Until then the field shows only what was typed. */
  async type(label, text, lastKey = 'Enter') {
    await this.field(label).click();
    await this.page.keyboard.press('Control+A');
    await this.page.keyboard.type(text);
    if (!lastKey) return;
    await this.page.keyboard.press(lastKey);
    await this.workbench.settle();
  }

  /** Presses a shortcut once the page has the focus, which comes back late from a Quick Pick. */
  async press(keys) {
    await until('the focus', () => this.frame.evaluate(() => document.hasFocus()));
    await this.workbench.press(keys);
  }

  undo() {
    return this.edited(() => this.page.keyboard.press('Control+Z'));
  }

  /** Returns once the edit that `act` makes has come back from the host. */
  async edited(act) {
    await this.workbench.settle();
    await this.frame.evaluate(() => {
      window.patched = new Promise((resolve) => addEventListener('message', ({ data }) => data.patches && resolve()));
    });
    await act();
    await this.frame.evaluate(() => window.patched);
  }

  async useTool(key, name) {
    await this.press(key.toLowerCase());
    await becomes(() => this.button(name).getAttribute('aria-pressed'), 'true');
  }

  /** Frames a node whose bounding sphere is known, so that `viewpoint` is known too. */
  async frameOn(name, centre, radius) {
    await this.row(name).click();
    await this.hasSelected(name);
    await this.button('Frame Selection').click();
    const { width, height } = await this.canvas.boundingBox();
    const halfAngle = (25 * Math.PI) / 180;
    const narrowest = width < height ? Math.atan((Math.tan(halfAngle) * width) / height) : halfAngle;
    const eye = new Vector3(6, 5, 8).setLength((1.15 * radius) / Math.sin(narrowest)).add(new Vector3(...centre));
    this.viewpoint = { eye: eye.toArray(), target: centre };
    await this.frames(10);
  }

  /** The radius of the gizmo at a point, which keeps its size on screen. */
  gizmoReach(point) {
    const distance = new Vector3(...point).distanceTo(new Vector3(...this.viewpoint.eye));
    return (distance * 1.9 * Math.tan((25 * Math.PI) / 180)) / 8;
  }

  countDrawCalls() {
    return this.frame.evaluate(() => {
      const counts = (window.drawCalls = new Map());
      const gl = WebGL2RenderingContext.prototype;
      for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
        const draw = gl[name];
        gl[name] = function (...args) {
          const frame = document.timeline.currentTime;
          counts.set(frame, (counts.get(frame) ?? 0) + 1);
          return draw.apply(this, args);
        };
      }
    });
  }

  /** Since this was last asked. */
  drawCalls() {
    return this.frame.evaluate(() => {
      const most = Math.max(0, ...window.drawCalls.values());
      window.drawCalls.clear();
      return { most };
    });
  }

  /** Where a point of the scene is in the window, while the camera is at `viewpoint`. */
  async pixelOf(point) {
    const { x, y, width, height } = await this.canvas.boundingBox();
    const camera = new PerspectiveCamera(50, width / height);
    camera.position.fromArray(this.viewpoint.eye);
    camera.lookAt(new Vector3(...this.viewpoint.target));
    camera.updateMatrixWorld();
    const projected = new Vector3(...point).project(camera);
    return [x + (width * (projected.x + 1)) / 2, y + (height * (1 - projected.y)) / 2];
  }

  async clickAt(point) {
    await this.frames();
    await this.page.mouse.click(...(await this.pixelOf(point)));
  }

  /** Presses at one point of the scene and moves to another. The button stays down. */
  async dragFrom(from, to) {
    await this.frames();
    await this.page.mouse.move(...(await this.pixelOf(from)), { steps: 2 });
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixelOf(to)), { steps: 4 });
  }

  async drag(from, to) {
    await this.dragFrom(from, to);
    await this.page.mouse.up();
  }

  /** Lets the page have some frames. */
  frames(count = 2) {
    return this.frame.evaluate(async (left) => {
      while (left--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async picture() {
    await this.frames();
    return PNG.sync.read(await this.page.screenshot({ clip: await this.canvas.boundingBox() }));
  }

  async colorAt(point) {
    await this.frames();
    return this.colorOfPixel(...(await this.pixelOf(point)));
  }

  /** Where the end of an axis lies in the corner of the viewport, from -1 to 1 and with y up. */
  async axisOnScreen(name) {
    const [x, y = 0] = (await this.button(name).evaluate(({ style }) => style.translate)).split(' ').map(parseFloat);
    return [x / 25, -y / 25];
  }

  async colorOfPixel(x, y) {
    return [...PNG.sync.read(await this.page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data.subarray(0, 3)];
  }

  status(text) {
    return this.frame.getByRole('status').filter({ hasText: text });
  }
}
