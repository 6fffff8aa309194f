// A workbench with a second, tiny extension, which reports on the host that it shares with ours.
import fs from 'node:fs';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { makeProfile } from '../../../scripts/hosts/profile.mjs';
import { fromRoot, giveUp, run, VSIX } from '../../../scripts/project.mjs';
import { SETTINGS, Workbench } from '../../e2e/workbench';
import { until } from '../../support/until';

/** With SCENEWRIGHT_PROFILE, it covers the time between the last two reports. */
export const HOST_PROFILE = fromRoot('out/bench/host.cpuprofile');

const MANIFEST = {
  name: 'probe',
  publisher: 'bench',
  version: '1.0.0',
  engines: { vscode: '^1.90.0' },
  main: 'probe.js',
  activationEvents: ['onStartupFinished'],
  contributes: { commands: [{ command: 'probe.report', title: 'Report on the Host' }] },
};

const SOURCE = `
  require('v8').setFlagsFromString('--expose-gc');
  const collect = require('vm').runInNewContext('gc');
  const delays = require('perf_hooks').monitorEventLoopDelay({ resolution: 5 });
  delays.enable();
  const profiler = process.env.PROBE_PROFILE && new (require('inspector').Session)();
  if (profiler) profiler.connect(), profiler.post('Profiler.enable'), profiler.post('Profiler.start');
  require('vscode').commands.registerCommand('probe.report', async () => {
    const longestStall = delays.max / 1e6;
    const keep = (_, { profile }) => require('fs').writeFileSync(process.env.PROBE_PROFILE, JSON.stringify(profile));
    if (profiler) profiler.post('Profiler.stop', keep);
    for (let i = 0; i < 3; i++) await new Promise((done) => setTimeout(done, 50)).then(() => collect());
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    const threads = process.report.getReport().workers.length;
    if (profiler) profiler.post('Profiler.start');
    await new Promise((done) => setTimeout(done, 50));
    delays.reset();
    const report = { longestStall, threads, megabytes: (heapUsed + arrayBuffers) / 1e6 };
    require('fs').writeFileSync(process.env.PROBE_REPORT, JSON.stringify(report));
  });`;

export async function startProbed(settings = {}) {
  if (!run(process.execPath, [fromRoot('scripts/package.mjs')])) giveUp('This bench needs the packaged extension.');
  const profile = makeProfile({ ...SETTINGS, ...settings });
  const [probe, file] = ['probe.vsix', 'report.json'].map((name) => path.join(profile.folder, name));
  const parts = { 'extension/package.json': strToU8(JSON.stringify(MANIFEST)), 'extension/probe.js': strToU8(SOURCE) };
  fs.writeFileSync(probe, zipSync(parts));
  const env = { PROBE_REPORT: file, PROBE_PROFILE: process.env.SCENEWRIGHT_PROFILE && HOST_PROFILE };
  const workbench = await Workbench.start({ profile, vsix: [VSIX, probe], env });

  /** The host's memory and threads now, and its longest stall since the last report, in milliseconds. */
  async function reportOnHost() {
    fs.rmSync(file, { force: true });
    await workbench.command(MANIFEST.contributes.commands[0].title);
    return until('the report', () => fs.existsSync(file) && JSON.parse(fs.readFileSync(file, 'utf8') || 'null'));
  }
  return { workbench, reportOnHost };
}
