import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** A window that opens on the work, and asks nothing of the network. */
const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
  'update.mode': 'none',
  // In a browser it is on by default, which hides the dirty dot.
  'files.autoSave': 'off',
};

/**
 * A VS Code profile and an empty workspace, which are deleted when this process ends.
 * @param {object} [settings]
 */
export function makeProfile(settings, parent = os.tmpdir()) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(parent, 'scenewright-')));
  const [data, workspace] = [path.join(folder, 'data'), path.join(folder, 'scenes')];
  fs.mkdirSync(path.join(data, 'User'), { recursive: true });
  fs.mkdirSync(workspace);
  fs.writeFileSync(path.join(data, 'User', 'settings.json'), JSON.stringify({ ...QUIET, ...settings }, null, 2));
  process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const extensions = path.join(folder, 'extensions');
  const flags = [`--user-data-dir=${data}`, `--extensions-dir=${extensions}`, '--disable-telemetry'];
  return { folder, data, workspace, extensions, flags };
}

// A signal would otherwise end the process without its exit handlers.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(130));
