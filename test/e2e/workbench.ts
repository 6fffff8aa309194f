// A real VS Code with the packaged extension, worked with the mouse and the keyboard.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { launchChromium } from '../../scripts/hosts/chromium.mjs';
import { findCodeServer, startCodeServer } from '../../scripts/hosts/code-server.mjs';
import { makeProfile } from '../../scripts/hosts/profile.mjs';
import { fromRoot, VSIX } from '../../scripts/project.mjs';
import { pretty } from '../support/scenes';
import { eventually, PATIENCE, until } from '../support/until';
import { EditorTab } from './editor-tab';

export const WINDOW = { width: 1360, height: 800 };

export const SETTINGS = {
  'workbench.colorTheme': 'Dark Modern',
  'workbench.reduceMotion': 'on',
  'workbench.editor.enablePreview': false,
  'security.workspace.trust.startupPrompt': 'never',
  // On a busy machine, a sound script can exceed the default.
  'scenewright.play.scriptTimeout': 60,
};

/** The key of `settle`, which passes through VS Code and the extension host, and comes back to the page as a command. */
const ECHO = { key: 'f13', command: 'scenewright.frameSelection', args: 'echo' };
const CONFIGURED = 'Configured';

export class Workbench {
  /** What our page threw, or its policy refused. */
  pageErrors = [];
  server;
  browser;
  page;
  private folders = 0;

  static async start(options = {}) {
    const workbench = new this();
    const starting = workbench.startServer(options);
    [workbench.server, workbench.browser] = await Promise.all([starting, launchChromium()]);
    fs.writeFileSync(path.join(workbench.server.workspace, '../data/User/keybindings.json'), pretty([ECHO]));
    const page = (workbench.page = await workbench.browser.newPage({
      viewport: WINDOW,
      reducedMotion: 'reduce',
      // VS Code takes its keys from this.
      userAgent: options.userAgent,
      permissions: ['clipboard-read', 'clipboard-write'],
    }));
    page.setDefaultTimeout(PATIENCE);
    page.on('dialog', (dialog) => dialog.accept());
    page.on(
      'pageerror',
      (error) => /webview(\.review)?\.js/.test(error.stack) && workbench.pageErrors.push(error.stack),
    );
    page.on('console', (message) => {
      if (message.type() === 'error' && /webview(\.review)?\.js/.test(message.location().url))
        workbench.pageErrors.push(message.text());
    });
    await page.goto(workbench.server.url());
    await workbench.ready();
    await workbench.command('View: Toggle Primary Side Bar Visibility');
    return workbench;
  }

  protected startServer(options) {
    return startCodeServer(findCodeServer(), { vsix: VSIX, profile: makeProfile(SETTINGS), ...options });
  }

  /** Before this, a new profile knows no custom editors. */
  async ready() {
    await until('the extensions', () =>
      this.page.evaluate(() => performance.getEntriesByName('code/didLoadExtensions').length),
    );
    await this.offered('>Scenewright: New Scene', 'Scenewright: New Scene');
    await this.page.keyboard.press('Escape');
    // VS Code registers custom editors in an idle callback, and those run in order.
    await this.page.evaluate(() => new Promise((resolve) => requestIdleCallback(() => resolve())));
  }

  /** Sets the workspace's settings until `reset`, and returns once VS Code has read them, which its title shows. */
  async configure(settings) {
    fs.mkdirSync(path.dirname(this.settingsFile), { recursive: true });
    fs.writeFileSync(this.settingsFile, pretty({ ...settings, 'window.title': CONFIGURED }));
    await until('the settings', () => this.isConfigured());
  }

  private get settingsFile() {
    return path.join(this.server.workspace, '.vscode/settings.json');
  }

  private async isConfigured() {
    return (await this.page.title()).includes(CONFIGURED);
  }

  /**
   * Returns once VS Code has heard all that the focused 3D editor has told it: the focus, the `when` clauses of
   * shortcuts, and each edit and undo. It hears late, and until then drops a key or gives it to another tab.
   */
  async settle() {
    const frame = await eventually(async () => {
      for (const each of this.webviews()) {
        if (!(await each.evaluate(() => document.hasFocus() && Boolean(document.querySelector('.viewport'))))) continue;
        assert.ok(await this.covers(each), 'The group of the focused editor is not active');
        return each;
      }
    });
    // Messages keep their order, so the earlier ones have arrived once this one is back.
    await frame?.waitForFunction(
      (argument) =>
        new Promise((resolve) => {
          const { postMessage } = window;
          // The page must not run the command, so it gets a message that it ignores.
          window.postMessage = (message, ...rest) =>
            postMessage.call(window, message.argument === argument ? { type: argument } : message, ...rest);
          addEventListener('message', function onEcho({ data }) {
            if (data.type !== argument) return;
            window.postMessage = postMessage;
            removeEventListener('message', onEcho);
            resolve(true);
          });
          for (const type of ['keydown', 'keyup'])
            dispatchEvent(new KeyboardEvent(type, { key: 'F13', code: 'F13', keyCode: 124 }));
        }),
      ECHO.args,
    );
  }

  async press(keys) {
    await this.settle();
    await this.page.keyboard.press(keys);
  }

  stop() {
    return Promise.all([this.browser.close(), this.server.stop()]);
  }

  /** Writes files into a new folder of the workspace. @returns The path of the first. */
  write(files) {
    const folder = path.join(this.server.workspace, `scène ${++this.folders}`);
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(
        path.join(folder, name),
        typeof content === 'string' || content instanceof Uint8Array ? content : pretty(content),
      );
    }
    return path.join(folder, Object.keys(files)[0]);
  }

  /** A path in the folder that was written last. */
  latest(name) {
    return path.join(this.server.workspace, `scène ${this.folders}`, name);
  }

  read(file) {
    return fs.readFileSync(file);
  }

  /** The names of the profile's files that match, and hold this text. */
  private storedWith(names, text) {
    const data = path.join(this.server.workspace, '../data');
    return fs
      .readdirSync(data, { recursive: true })
      .filter((name) => names.test(name) && fs.readFileSync(path.join(data, name)).includes(text))
      .map((name) => path.basename(name));
  }

  backupsWith(text) {
    return this.storedWith(/[\\/][0-9a-f]{64}$/, text);
  }

  /** Until VS Code has noted a backup too, a browser would ask before it reloads. */
  hasBackupWith(text) {
    return this.backupsWith(text).some((name) => this.storedWith(/vscode-custom-editor[\\/][^\\/]+$/, name).length);
  }

  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.ready();
  }

  get quickInput() {
    return this.page.locator('.quick-input-widget input[type=text]');
  }

  /** Types into the palette or Quick Open, and chooses the row with this label. */
  async pick(typed, label) {
    await (await this.offered(typed, label)).click();
  }

  private async offered(typed, label) {
    // The whole label, since a longer one may hold it. A command's highlight shows that the list has been filtered.
    const names = this.page.locator(`.quick-input-list .label-name${typed.startsWith('>') ? ':has(.highlight)' : ''}`);
    const row = names.filter({ hasText: new RegExp(`^${label.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}$`) }).first();
    // A page that finishes loading takes the focus, which closes the picker. A command's `when` may also lag.
    await eventually(async () => {
      await this.page.keyboard.press('F1');
      await this.quickInput.fill(typed, { timeout: 3000 });
      await row.waitFor({ timeout: 3000 }).catch(async (error) => {
        await this.page.keyboard.press('Escape');
        throw error;
      });
    });
    return row;
  }

  /** Answers a Quick Pick that is open, or about to be. */
  async choose(label) {
    await this.quickInput.fill(label);
    await this.page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first().click();
  }

  /** In a browser, VS Code asks for a path in a Quick Pick, and lists each folder before it takes an answer. */
  async answerFileDialog(file) {
    await until('the dialog', async () => (await this.quickInput.inputValue()).startsWith('/'));
    await this.page.locator('.quick-input-list .monaco-list-row:visible').first().waitFor();
    const input = await this.quickInput.elementHandle();
    // Another Quick Pick may follow at once.
    const isAnswered = (element) => !element.checkVisibility() || !element.value.startsWith('/');
    // The dialog rewrites its input, and drops Enter, while it lists a folder.
    let hasPressed = false;
    await eventually(async () => {
      if (hasPressed && (await input.evaluate(isAnswered))) return;
      await this.quickInput.fill(file, { timeout: 2000 });
      await this.page.locator('.quick-input-widget .monaco-progress-container.active').waitFor({ state: 'detached' });
      assert.equal(await this.quickInput.inputValue(), file);
      await this.page.keyboard.press('Enter');
      hasPressed = true;
      await this.page.waitForFunction(isAnswered, input, { timeout: 4000 });
    });
  }

  /** Of a context menu, which ignores a click that comes as soon as it has opened. */
  async menuItem(name) {
    const item = this.page.getByRole('menuitem', { name: new RegExp(`^${name.replaceAll('.', '\\.')}`) });
    await item.hover();
    await this.page.keyboard.press('Enter');
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  /** Returns once the tab's page has it. */
  async useTheme(theme, tab) {
    await this.command('Preferences: Color Theme');
    await this.choose(theme);
    await tab?.frame.locator(`body[data-vscode-theme-name="${theme}"]`).waitFor();
  }

  async openFile(file) {
    await this.pick(file, path.basename(file));
    // With its folder, since the tab in front may have the same name.
    const ending = file.split(path.sep).slice(-2).join(path.sep);
    await this.activeTab.locator(`.tab-label[aria-label*=${JSON.stringify(ending)}]`).waitFor();
  }

  async open(file) {
    await this.openFile(file);
    return this.editor();
  }

  /** The 3D editor in the active group, or in the nth. */
  async editor(group = undefined, ready = '.viewport[aria-busy=false], .unreadable') {
    const frame = await until('the editor', async () => {
      for (const each of this.webviews()) if ((await this.covers(each, group)) && (await each.$(ready))) return each;
    });
    return new EditorTab(this, frame);
  }

  private webviews() {
    return this.page.frames().filter((frame) => frame.parentFrame()?.parentFrame());
  }

  /** Whether a webview shows in the active group, or in the nth. It lies over its group and is not inside it. */
  private async covers(frame, group = undefined) {
    const groups = this.page.locator(`.editor-group-container${group === undefined ? '.active' : ''}`);
    const [area, outer] = await Promise.all([groups.nth(group ?? 0).boundingBox(), frame.parentFrame().frameElement()]);
    const box = (await outer.isVisible()) && (await outer.boundingBox());
    return box && Math.abs(box.x - area.x) < 8;
  }

  get activeTab() {
    return this.page.locator('.editor-group-container.active .tab.active');
  }

  /** The name of each, with `*` if it is dirty. */
  tabs() {
    const namesOf = (tabs) =>
      tabs.map((tab) => tab.querySelector('.label-name').textContent + (tab.matches('.dirty') ? '*' : ''));
    return this.page.locator('.tabs-container .tab').evaluateAll(namesOf);
  }

  /** Of the active file or its folder, directly in the folder that was written last. */
  async renameInExplorer(name, newName) {
    const explorer = this.page.locator('.explorer-folders-view');
    const rowOf = (text) => explorer.getByText(text, { exact: true }).last();
    await this.command('File: Reveal Active File in Explorer View');
    await explorer.locator('.monaco-list-row.selected').waitFor();
    // The Explorer drops its input when it refreshes, as it does while the reveal is still under way.
    await eventually(async () => {
      if (fs.existsSync(this.latest(newName)) && !fs.existsSync(this.latest(name))) return;
      await rowOf(name).click({ button: 'right', timeout: 5000 });
      await this.menuItem('Rename...');
      await explorer.locator('input').fill(newName, { timeout: 5000 });
      await this.page.keyboard.press('Enter');
      await until('the new name', () => fs.existsSync(this.latest(newName)), 12_000);
    });
  }

  async isDirty() {
    return /\bdirty\b/.test(await this.activeTab.getAttribute('class'));
  }

  async save() {
    await this.settle();
    await until('the dirty dot', () => this.isDirty());
    await this.page.keyboard.press('Control+S');
    await until('the save', async () => !(await this.isDirty()));
  }

  notification(text) {
    return this.page.locator('.notification-toast .notification-list-item').filter({ hasText: text });
  }

  get dialog() {
    return this.page.locator('.monaco-dialog-box');
  }

  /** They are for looking at, and take a tenth of the suite's time, so only a failure always gets one. */
  async screenshot(name, isWanted = Boolean(process.env.SCENEWRIGHT_SCREENSHOTS)) {
    if (isWanted) await this.page.screenshot({ path: fromRoot('out/screenshots', `${name}.png`) });
  }

  async inBothThemes(name, tab) {
    await this.screenshot(`${name} dark`);
    if (!process.env.SCENEWRIGHT_SCREENSHOTS) return;
    for (const theme of ['Light Modern', 'Dark Modern']) {
      await this.useTheme(theme, tab);
      await tab.frames(20);
      if (theme.startsWith('Light')) await this.screenshot(`${name} light`);
    }
  }

  /** Drops every edit and the workspace's settings, and closes every tab and panel. */
  async reset() {
    const tabs = this.page.locator('.tabs-container .tab');
    if (await this.dialog.isVisible()) await this.page.keyboard.press('Escape');
    for (let count; (count = await tabs.count());) {
      await this.command('View: Revert and Close Editor');
      await until('the tab to close', async () => (await tabs.count()) < count);
    }
    if (await this.page.locator('.part.panel').isVisible()) await this.command('View: Toggle Panel Visibility');
    if (await this.page.locator('.part.sidebar').isVisible())
      await this.command('View: Toggle Primary Side Bar Visibility');
    if (await this.page.locator('.notification-toast').count())
      await this.command('Notifications: Clear All Notifications');
    fs.rmSync(this.settingsFile, { force: true });
    await until('the settings to go', async () => !(await this.isConfigured()));
  }
}
