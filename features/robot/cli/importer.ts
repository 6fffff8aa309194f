// The flags of `scenewright import` that are for robots.
import path from 'node:path';
import { linkBetween } from '../../../core/node/link-between';
import { UsageError } from '../../../kit/cli/command';
import type { RobotOptions } from '../model/urdf/arguments';

export const ROBOT_FLAGS = {
  upright: { type: 'boolean' },
  arg: { type: 'string', multiple: true },
  'package-path': { type: 'string', multiple: true },
  replace: { type: 'string' },
} as const;

export const ROBOT_USAGE = `For a .urdf or .xacro file:

  --upright               Stand a Z-up robot upright in the Y-up scene
  --arg NAME=VALUE        A xacro argument. Repeat it for more
  --package-path DIR      Look for ROS packages below DIR, as well as near the file, below the
                          current folder, and in ROS_PACKAGE_PATH and AMENT_PREFIX_PATH
  --replace NODE          Re-import the robot NODE of OUT.json, and keep what was authored on it`;

interface Flags {
  upright?: boolean;
  arg?: string[];
  'package-path'?: string[];
}

/** How the document `output` links to `file`. */
export const linkFrom = (output: string, file: string): string => linkBetween(path.dirname(output), file) || '.';

export function robotOptionsOf(flags: Flags, output: string): RobotOptions {
  const given = (flags.arg ?? []).map((assignment) => {
    const [, name, value = ''] = /^([^=:,]+):?=(.*)$/s.exec(assignment) ?? [];
    if (!name) throw new UsageError(`--arg takes NAME=VALUE, not "${assignment}".`);
    return [name, value] as const;
  });
  const listed = (name: string): string[] => (process.env[name] ?? '').split(path.delimiter).filter(Boolean);
  const installed = listed('AMENT_PREFIX_PATH').map((prefix) => path.join(prefix, 'share'));
  const roots = [...(flags['package-path'] ?? []), '.', ...listed('ROS_PACKAGE_PATH'), ...installed];
  return {
    isUpright: flags.upright,
    arguments: Object.fromEntries(given),
    packageRoots: roots.map((root) => linkFrom(output, root)),
    workingFolder: linkFrom(output, '.'),
  };
}
