// The flags of `scenewright import` that are for robots.
import path from 'node:path';
import { UserError } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import { nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { linkBetween } from '../../../core/node/link-between';
import { SWITCH, TEXT, TEXTS, UsageError } from '../../../kit/cli/command';
import type { Importer } from '../../../kit/cli/extension-points';
import { findNode } from '../../../core/model/nodes/find-node';
import { prefabLinkOf } from '../../../core/model/nodes/instances';
import { reimportIntent } from '../model/reimport';
import { isRobot } from '../model/table';
import { argumentsOf, isRobotFile, type RobotOptions } from '../model/urdf/arguments';

export const robotImporter: Importer = {
  fileKind: 'a .urdf or .xacro file',
  takes: isRobotFile,
  flags: { upright: SWITCH, arg: TEXTS, 'package-path': TEXTS, replace: TEXT },
  usage: `For a .urdf or .xacro file:

  --upright               Stand a Z-up robot upright in the Y-up scene
  --arg NAME=VALUE        A xacro argument. Repeat it for more
  --package-path DIR      Look for ROS packages below DIR, as well as near the file, below the
                          current folder, and in ROS_PACKAGE_PATH and AMENT_PREFIX_PATH
  --replace NODE          Re-import the robot NODE of OUT.json, and keep what was authored on it`,

  plan(model, output, flags: Flags) {
    const [link, options, { replace }] = [linkFrom(output, model), robotOptionsOf(flags, output), flags];
    if (replace === undefined) return { link, optionsFor: () => options };
    if (!replace || flags.upright || !/json$/i.test(output))
      throw new UsageError(
        '--replace takes the name of a robot in OUT.json. It keeps its place, so --upright cannot go with it.',
      );
    return {
      link,
      optionsFor(scene) {
        const root = robotIn(scene, replace);
        return { ...options, arguments: { ...argumentsOf(entriesOf(scene!, root)), ...options.arguments } };
      },
      intentFor: (content, scene) => reimportIntent(robotIn(scene, replace).handle, content),
    };
  },
};

function robotIn(scene: Format | undefined, wanted: string): Node {
  if (!scene) throw new UserError('There is no such scene, so it has no robot to replace.');
  const instance = nodesUnder(scene).find(
    (each) => prefabLinkOf(each.value) && wanted.startsWith(`${scene.nameOf(each)}/`),
  );
  if (instance)
    throw new UserError(`"${wanted}" is inside a prefab. Replace the robot in ${prefabLinkOf(instance.value)}.`);
  const node = findNode(scene, wanted);
  if (!isRobot(scene, node)) throw new UserError(`"${wanted}" is not a robot.`);
  return node;
}

interface Flags {
  upright?: boolean;
  arg?: string[];
  'package-path'?: string[];
  replace?: string;
}

/** How the document `output` links to `file`. */
const linkFrom = (output: string, file: string): string => linkBetween(path.dirname(output), file) || '.';

function robotOptionsOf(flags: Flags, output: string): RobotOptions {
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
