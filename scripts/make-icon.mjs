// Writes media/icon.png from media/icon.svg, because the Marketplace takes no SVG.
import fs from 'node:fs';
import { launchChromium } from './hosts/chromium.mjs';
import { fromRoot } from './project.mjs';

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 256, height: 256 } });
await page.setContent(`<body style="margin: 0">${fs.readFileSync(fromRoot('media/icon.svg'), 'utf8')}`);
await page.screenshot({ path: fromRoot('media/icon.png'), omitBackground: true });
await browser.close();
