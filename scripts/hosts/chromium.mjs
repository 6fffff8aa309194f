import fs from 'node:fs';
import { chromium } from 'playwright-core';
import { findOnPath, fromRoot, giveUp, run, say } from '../project.mjs';
import { installFromDebian } from './install.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

/** Software WebGL, so that pictures are the same with or without a GPU. Mesa's is faster than the browser's own. */
const MESA = {
  flags: ['--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
  env: { EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' },
};
const SWIFTSHADER = { flags: ['--use-angle=swiftshader'], env: {} };
const hasMesa = () => fs.existsSync('/usr/share/glvnd/egl_vendor.d/50_mesa.json');

/** It reaches no host but loopback. */
const FLAGS = [
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

function installed() {
  const playwrights = chromium.executablePath();
  return NAMES.map(findOnPath).find(Boolean) ?? (fs.existsSync(playwrights) ? playwrights : undefined);
}

/** From the CHROMIUM variable or PATH. Failing that, it installs Debian's as root, or Playwright's. */
export function findChromium() {
  const { CHROMIUM: chosen } = process.env;
  if (chosen) return fs.existsSync(chosen) ? chosen : giveUp(`CHROMIUM names ${chosen}, which does not exist.`);
  if (!installed()) installFromDebian(['chromium', 'fonts-liberation', 'libegl1', 'libegl-mesa0', 'libgl1-mesa-dri']);
  if (!installed()) {
    say("Downloading Playwright's Chromium.");
    run(process.execPath, [fromRoot('node_modules/playwright-core/cli.js'), 'install', '--no-shell', 'chromium']);
  }
  return installed() ?? giveUp('The tests need Chromium. Install it, or set CHROMIUM to the path of its program.');
}

export function launchChromium() {
  const executablePath = findChromium();
  const drawing = hasMesa() ? MESA : SWIFTSHADER;
  const env = { ...process.env, ...drawing.env };
  return chromium.launch({ executablePath, args: [...drawing.flags, ...FLAGS], env });
}
