// Firefox on a virtual display, since it has no WebGL without one. It is driven through geckodriver on loopback.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findOnPath } from '../project.mjs';
import { supervise } from './code-server.mjs';
import { installFromCondaForge, installFromDebian } from './install.mjs';

/** conda-forge's Firefox takes its libraries from the system. Mesa draws its WebGL. */
const PACKAGES = 'xvfb libgtk-3-0 libasound2 libx11-xcb1 libpci3 libgl1 libegl1 libgles2 libgl1-mesa-dri'.split(' ');

const PREFERENCES = {
  'webgl.force-enabled': true,
  // It reaches no host but loopback.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'media.autoplay.default': 0,
};

/** @typedef {{ firefox: string, driver: string, xvfb: string }} Programs */

/** @returns {Programs | undefined} From conda-forge and Debian, or from PATH where they cannot be installed. */
export function findFirefox() {
  if (!findOnPath('Xvfb')) installFromDebian(PACKAGES);
  const [browser, tools] = [installFromCondaForge('firefox', '157'), installFromCondaForge('geckodriver', '0.37')];
  const firefox = browser ? path.join(browser, 'bin/FirefoxApp/firefox') : findOnPath('firefox');
  const driver = tools ? path.join(tools, 'bin/geckodriver') : findOnPath('geckodriver');
  const xvfb = findOnPath('Xvfb');
  return firefox && driver && xvfb ? { firefox, driver, xvfb } : undefined;
}

/**
 * Starts a program, and waits until it prints where it listens.
 * @param {string[]} command
 * @param {RegExp} pattern Its first group is that place.
 * @param {NodeJS.ProcessEnv} env
 */
async function listening([program = '', ...flags], pattern, env) {
  const server = spawn(program, flags, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const { exited, stop } = supervise(server);
  let log = '';
  /** @type {string} */
  const place = await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr])
      stream.on('data', (/** @type {Buffer} */ chunk) => {
        const found = pattern.exec((log = (log + chunk.toString()).slice(-8000)))?.[1];
        if (found) resolve(found);
      });
    exited.then(() => reject(new Error(`${program} ended before it was listening:\n${log}`)), reject);
  });
  return { place, stop, log: () => log };
}

/** @param {Programs} programs */
export async function launchFirefox({ firefox, driver, xvfb }) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'scenewright-firefox-'));
  const own = { ...process.env, HOME: home, TMPDIR: home, LIBGL_ALWAYS_SOFTWARE: '1', WAYLAND_DISPLAY: undefined };
  const screen = ['-displayfd', '1', '-nolisten', 'tcp', '-nolisten', 'unix', '-screen', '0', '1280x1024x24'];
  const display = await listening([xvfb, ...screen], /^(\d+)\n/m, own);
  const flags = ['--host', '127.0.0.1', '--port', '0', '--websocket-port', '0'];
  const env = { ...own, DISPLAY: `:${display.place}` };
  const server = await listening([driver, ...flags], /Listening on (127\.0\.0\.1:\d+)\s/, env);
  let address = `http://${server.place}/session`;

  /**
   * Sends a WebDriver command of the session.
   * @param {string} command
   * @param {object} [body] Without one, it is a GET.
   * @returns {Promise<unknown>}
   */
  async function send(command, body) {
    const response = await fetch(
      address + command,
      body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) },
    );
    /** @type {unknown} */
    const answer = await response.json();
    const { value } = /** @type {{ value: { message?: string } }} */ (answer);
    if (!response.ok) throw new Error(`Firefox: ${value.message}\n${server.log()}`);
    return value;
  }
  const close = async () => {
    await server.stop();
    await display.stop();
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    const options = { binary: firefox, prefs: PREFERENCES };
    const session = await send('', { capabilities: { alwaysMatch: { 'moz:firefoxOptions': options } } });
    address += `/${/** @type {{ sessionId: string }} */ (session).sessionId}`;
  } catch (error) {
    await close();
    throw error;
  }
  return { send, close, log: server.log };
}
