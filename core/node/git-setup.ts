// Makes git diff and merge scenes with our driver. The driver is copied into the repository's own folder, because
// an update moves the extension. It is a diff command and no textconv, which VS Code would show in place of the file.
import fs from 'node:fs/promises';
import path from 'node:path';
import { sameBytes, toUtf8 } from '../document/bytes';
import { writeAtomically } from './atomic-write';
import type { Repository } from './git';
import { attributeSteps } from './git-attributes';
import { linkBetween } from './link-between';
import { realPathOf } from './real-path';

const DRIVER = 'git-driver.mjs';
const RUN = 'sh "$(git rev-parse --git-common-dir)/scenewright/run"';

const SETTINGS = {
  'merge.scenewright.name': 'Scenewright',
  'merge.scenewright.driver': `${RUN} merge %O %A %B %P`,
  // Merging two common ancestors would quietly settle a conflict between them.
  'merge.scenewright.recursive': 'binary',
  'diff.scenewright.command': `${RUN} diff`,
};

/** One thing that the set-up would write. */
export interface SetupStep {
  /** From the repository's root. */
  file: string;
  lines: string[];
  write(): Promise<void>;
}

/** Git brings its own `sh`, on Windows too. VS Code's program acts as Node when it is told to. */
function launcher(runtime: string): string {
  const quoted = `'${runtime.replaceAll(path.sep, '/').replaceAll("'", "'\\''")}'`;
  return `#!/bin/sh
# Starts Scenewright's diff and merge driver for git.
for runtime in ${quoted} node; do
  if command -v "$runtime" >/dev/null 2>&1; then
    ELECTRON_RUN_AS_NODE=1 exec "$runtime" "$(dirname "$0")/${DRIVER}" "$@"
  fi
done
echo 'Scenewright could not start, because VS Code has moved. Open a scene of this repository in it, or install Node.js.' >&2
[ "$1" = merge ] || echo 'Until then, "git diff --no-ext-diff" compares scenes as text.' >&2
exit 2
`;
}

const contentOf = (file: string): Promise<Buffer | undefined> => fs.readFile(file).catch(() => undefined);

async function driverSteps(repository: Repository, dist: string): Promise<SetupStep[]> {
  const folder = path.join(repository.gitFolder, 'scenewright');
  const files = [
    {
      name: DRIVER,
      bytes: await fs.readFile(path.join(dist, DRIVER)),
      about: "A copy of Scenewright's diff and merge.",
    },
    {
      name: 'run',
      bytes: toUtf8(launcher(process.execPath)),
      about: `A script that starts it with ${process.execPath}.`,
    },
  ];
  const steps: SetupStep[] = [];
  for (const { name, bytes, about } of files) {
    const file = path.join(folder, name);
    if (sameBytes((await contentOf(file)) ?? new Uint8Array(), bytes)) continue;
    const write = async (): Promise<void> => {
      await fs.mkdir(folder, { recursive: true });
      await writeAtomically(file, bytes);
    };
    steps.push({ file: await shownName(repository, file), lines: [about], write });
  }
  return steps;
}

const shownName = async ({ root }: Repository, file: string) => linkBetween(await realPathOf(root), file);

async function settingSteps(repository: Repository): Promise<SetupStep[]> {
  const missing: [string, string][] = [];
  for (const [key, value] of Object.entries(SETTINGS))
    if ((await repository.ask('config', '--local', '--get', key)) !== value) missing.push([key, value]);
  const write = async (): Promise<void> => {
    for (const [key, value] of missing) await repository.text('config', '--local', '--replace-all', key, value);
  };
  const file = await shownName(repository, path.join(repository.gitFolder, 'config'));
  return missing.length ? [{ file, lines: missing.map(([key, value]) => `${key} = ${value}`), write }] : [];
}

/** None for a repository that is set up. @param dist The folder of the built files. */
export async function setupSteps(repository: Repository, dist: string): Promise<SetupStep[]> {
  return [
    ...(await driverSteps(repository, dist)),
    ...(await settingSteps(repository)),
    ...(await attributeSteps(repository)),
  ];
}

export const describeSteps = (steps: SetupStep[]): string =>
  steps.map(({ file, lines }) => [file, ...lines.map((line) => `    ${line}`)].join('\n')).join('\n\n');

/** Brings a repository that was set up in step with this version of Scenewright and of VS Code. Others are left alone. */
export async function refreshDriver(repository: Repository, dist: string): Promise<void> {
  if (!(await contentOf(path.join(repository.gitFolder, 'scenewright', 'run')))) return;
  for (const step of await driverSteps(repository, dist)) await step.write();
}

/** The first released driver never looked where its output went, and so wrote no patch into a redirected diff. */
export async function replaceUnsafeDriver(repository: Repository, dist: string): Promise<void> {
  const driver = await contentOf(path.join(repository.gitFolder, 'scenewright', DRIVER));
  if (driver?.includes('Resolve Conflicts') && !driver.includes('GIT_PAGER_IN_USE'))
    await refreshDriver(repository, dist);
}
