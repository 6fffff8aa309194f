// Runs a bench's page in Chromium, and times it by the CPU time of the page's main thread.
import fs from 'node:fs';
import http from 'node:http';
import { bundle, FOR_BROWSER } from '../../../scripts/build/bundle.mjs';
import { launchChromium } from '../../../scripts/hosts/chromium.mjs';
import { fromRoot } from '../../../scripts/project.mjs';

const PAGES = ['editor', 'plain'];
const TYPES = { js: 'text/javascript', css: 'text/css', html: 'text/html' };

export async function startPages() {
  const outdir = fromRoot('out/bench/pages');
  const entryPoints = PAGES.map((name) => `test/bench/scale/${name}.ts`);
  await bundle({ ...FOR_BROWSER, entryPoints, outdir, loader: { '.ttf': 'file' } });
  const files = new Map(fs.readdirSync(outdir).map((name) => [`/${name}`, fs.readFileSync(`${outdir}/${name}`)]));
  for (const name of PAGES) {
    const head = `<!DOCTYPE html><link rel="stylesheet" href="${name}.css">`;
    files.set(
      `/${name}.html`,
      `${head}<body data-layout="{}"><div id="app"></div><script type="module" src="${name}.js"></script>`,
    );
  }
  const server = http.createServer(({ url }, response) => {
    response.writeHead(files.has(url) ? 200 : 404, { 'content-type': TYPES[url.split('.').at(-1)] ?? 'text/plain' });
    response.end(files.get(url));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const browser = await launchChromium();

  /** A new page that holds the scene's bytes, and has not read them. */
  async function load(name, text) {
    files.set('/scene.json', text);
    const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
    page.on('pageerror', (error) => {
      throw error;
    });
    await page.goto(`http://127.0.0.1:${server.address().port}/${name}.html`);
    await page.evaluate(() => globalThis.bench.fetch('scene.json'));
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable');
    return new BenchPage(name, page, session);
  }
  return { files, load, stop: () => browser.close().then(() => server.close()) };
}

class BenchPage {
  private turn = 1;

  constructor(
    private readonly name,
    private readonly page,
    private readonly session,
  ) {}

  /** @returns What each turn of the action gave. */
  run(action, times = 1, first = (this.turn += times) - times) {
    return this.page.evaluate(
      async ([action, times, first]) => {
        const results = [];
        for (let i = 0; i < times; i++) results.push(await globalThis.bench[action](first + i));
        return results;
      },
      [action, times, first],
    );
  }

  /** The mean, in milliseconds. With SCENEWRIGHT_PROFILE set, it also writes a profile for Chromium's tools. */
  async time(action, times = 1) {
    const { session } = this;
    const profiles = Boolean(process.env.SCENEWRIGHT_PROFILE);
    const now = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
    if (profiles) await session.send('Profiler.enable').then(() => session.send('Profiler.start'));
    const start = await now();
    await this.run(action, times);
    const seconds = (await now()) - start;
    if (profiles) {
      const { profile } = await session.send('Profiler.stop');
      fs.writeFileSync(fromRoot('out/bench', `${this.name}-${action}.cpuprofile`), JSON.stringify(profile));
    }
    return (1000 * seconds) / times;
  }

  /** The heap and the typed arrays that outlast a collection. */
  async megabytes() {
    await this.session.send('HeapProfiler.collectGarbage');
    await this.session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await this.session.send('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize) / 1e6;
  }

  close() {
    return this.page.close();
  }
}
