// The viewer in a page of a user's own: no VS Code, no Preact and no editor.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { PNG } from 'pngjs';
import { bundle, FOR_BROWSER } from '../../scripts/build/bundle.mjs';
import { launchChromium } from '../../scripts/hosts/chromium.mjs';
import { body } from '../support/bodies';
import { fromRoot, scratchFolder } from '../support/places';
import { floor, pretty, scene, sun, VIEWPOINT } from '../support/scenes';
import { eventually } from '../support/until';
import { differingShare, stockPicture } from './stock-loader';

const SIZE = { width: 480, height: 320 };
const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };
/** The share of pixels that may differ from stock three.js, along edges. */
const MAX_DIFFERENCE = 0.002;

/** A cube of 1 m over a floor, so it comes to rest at a height of 0.5. */
function crateAt(height) {
  const file = scene([sun(), floor(), body('Crate', [0, height, 0])]);
  file.object.background = 0x203040;
  return file;
}

suite('a plain HTML page', () => {
  let inputs, server, browser;

  suiteSetup(async () => {
    const site = scratchFolder();
    inputs = await bundle({ ...FOR_BROWSER, entryPoints: ['test/e2e/plain-page/main.ts'], outdir: site });
    fs.copyFileSync(fromRoot('test/e2e/plain-page/index.html'), path.join(site, 'index.html'));
    fs.cpSync(fromRoot('dist/packed'), path.join(site, 'dist/packed'), { recursive: true });
    fs.writeFileSync(path.join(site, 'scene.json'), pretty(crateAt(3)));
    server = http.createServer(({ url }, response) =>
      fs.readFile(path.join(site, url), (error, bytes) => {
        const type = TYPES[path.extname(url)] ?? 'application/octet-stream';
        response.writeHead(error ? 404 : 200, { 'content-type': type }).end(bytes);
      }),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    browser = await launchChromium();
  });

  suiteTeardown(async () => {
    await browser?.close();
    server?.close();
  });

  test('needs nothing of the editor, of VS Code or of Preact', () => {
    assert.ok(inputs.includes('viewer/viewport.ts'));
    const foreign =
      /^(webview|kit|protocol)\/|^features\/[^/]+\/editor|node_modules\/(preact|@preact\/signals|@vscode)\//;
    assert.deepEqual(
      inputs.filter((file) => foreign.test(file)),
      [],
    );
  });

  test('shows a scene as three.js does, lets a body fall in Play, and puts it back on Stop', async () => {
    const raised = await stockPicture(browser, crateAt(3), VIEWPOINT, SIZE);
    const landed = await stockPicture(browser, crateAt(0.5), VIEWPOINT, SIZE);
    assert.ok(differingShare(raised, landed, 16) > 5 * MAX_DIFFERENCE);

    const [page, errors] = [await browser.newPage(), []];
    page.on('pageerror', (error) => errors.push(error.stack));
    const shows = (expected) =>
      eventually(async () => {
        assert.deepEqual([errors, await page.getByRole('log').textContent()], [[], '']);
        const share = differingShare(PNG.sync.read(await page.locator('canvas').screenshot()), expected, 16);
        assert.ok(share < MAX_DIFFERENCE, `${share} of the pixels differ`);
      });
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
    await shows(raised);
    await page.getByRole('button', { name: 'Play' }).click();
    await shows(landed);
    await page.getByRole('button', { name: 'Stop' }).click();
    await shows(raised);
  });
});
