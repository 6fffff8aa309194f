import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../../../core/errors';

const ON_PATH = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome', 'microsoft-edge'];
const ON_MAC = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const ON_WINDOWS = [
  'Google/Chrome/Application/chrome',
  'Chromium/Application/chrome',
  'Microsoft/Edge/Application/msedge',
];

const isFile = (file: string): boolean => {
  try {
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
};

function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.join(folder, process.platform === 'win32' ? `${name}.exe` : name));
}

function usualPlaces(): string[] {
  const { PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': OLDER_PROGRAMS } = process.env;
  if (process.platform === 'win32')
    return ON_WINDOWS.flatMap((name) =>
      [PROGRAMFILES, OLDER_PROGRAMS, LOCALAPPDATA].flatMap((root) => (root ? path.join(root, `${name}.exe`) : [])),
    );
  if (process.platform !== 'darwin') return [];
  return ON_MAC.flatMap((name) =>
    ['/', os.homedir()].map((root) => path.join(root, `Applications/${name}.app/Contents/MacOS/${name}`)),
  );
}

/** @param chosen A path or a command's name. It defaults to CHROME_PATH. */
export function findBrowser(chosen = process.env.CHROME_PATH): string {
  const candidates = chosen
    ? [path.resolve(chosen), ...onPath(chosen)]
    : [...ON_PATH.flatMap(onPath), ...usualPlaces()];
  const found = candidates.find(isFile);
  if (found) return found;
  throw new UserError(
    chosen
      ? `There is no browser at ${chosen}. Give --browser or CHROME_PATH the path of Chrome's or Chromium's program.`
      : 'Pictures are drawn in Chrome or Chromium, and neither was found. Install one, or name its program with --browser or CHROME_PATH.',
  );
}
