// Runs the tests of test/host inside a real extension host.
import { runTests } from '@vscode/test-electron';
import fs from 'node:fs';
import path from 'node:path';
import { launchChromium } from './hosts/chromium.mjs';
import { findCodeServer, startCodeServer } from './hosts/code-server.mjs';
import { downloadDesktop } from './hosts/desktop.mjs';
import { makeProfile } from './hosts/profile.mjs';
import { startWindowsServer, WINDOWS_USER_AGENT } from './hosts/windows-server.mjs';
import { fromRoot, readJson, ROOT } from './project.mjs';

const PATIENCE_MILLISECONDS = 20 * 60_000;
const SUITE = fromRoot('out/host/suite.cjs');
const RESULTS = fromRoot('out/host/results.json');

/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */

/**
 * @param {string} grep
 * @param {import('./hosts/wine.mjs').Wine} [wine] Runs the host, if it is to be a win32 one.
 * @returns {Promise<Counts>}
 */
export async function runHostSuite(grep, wine) {
  fs.rmSync(RESULTS, { force: true });
  const env = { SCENEWRIGHT_TEST_RESULTS: wine?.pathOf(RESULTS) ?? RESULTS, SCENEWRIGHT_TEST_GREP: grep };
  const codeServer = findCodeServer();
  if (wine) await inBrowser(startWindowsServer(wine, { env }), WINDOWS_USER_AGENT);
  else await (codeServer ? inBrowser(startCodeServer(codeServer, { env })) : onDesktop(env));
  return fs.existsSync(RESULTS) ? /** @type {Counts} */ (readJson(RESULTS)) : { passed: 0, failed: 1, skipped: 0 };
}

/**
 * @param {ReturnType<typeof startCodeServer> | ReturnType<typeof startWindowsServer>} starting
 * @param {string} [userAgent]
 */
async function inBrowser(starting, userAgent) {
  const [server, browser] = await Promise.all([starting, launchChromium()]);
  try {
    const page = await browser.newPage({ userAgent });
    // The workbench calls these two in place of a desktop's stdout and exit code.
    await page.exposeFunction('codeAutomationLog', (/** @type {string} */ _, /** @type {unknown[]} */ args) => {
      if (!/builtin extensions/.test(String(args[0]))) console.log(...args);
    });
    await page.addInitScript('window.codeAutomationExit = () => (window.hasFinished = true)');
    const paths = { extensionDevelopmentPath: path.resolve(ROOT), extensionTestsPath: SUITE };
    await page.goto(server.url(Object.entries(paths).map(([key, file]) => [key, server.uriOf(file)])));
    await page.waitForFunction(() => 'hasFinished' in globalThis, null, {
      timeout: PATIENCE_MILLISECONDS,
      polling: 250,
    });
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}

/** @param {Record<string, string>} env */
async function onDesktop(env) {
  const { flags, workspace } = makeProfile();
  await runTests({
    vscodeExecutablePath: (await downloadDesktop()).program,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: SUITE,
    extensionTestsEnv: env,
    launchArgs: [workspace, ...flags],
    // It rejects when a test fails, and the results file says how many did.
  }).catch(() => {});
}
