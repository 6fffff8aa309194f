// A xacro file's arguments, as a robot's userData keeps them.
import { asString } from '../../../../core/document/json';
import type { Entries, EntryChanges } from '../../../../core/model/components/component';

export type Arguments = Record<string, string>;

/** How a robot is read. */
export interface RobotOptions {
  arguments?: Arguments;
  /** Turns a Z-up robot so that it stands in a Y-up scene. */
  isUpright?: boolean;
  /** Folders that are ROS packages, or have them somewhere below. */
  packageRoots?: string[];
  /** What `$(cwd)` means. By default, the document's folder. */
  workingFolder?: string;
}

export const isRobotFile = (path: string): boolean => /\.(urdf|xacro)$/i.test(path);

export const needsArgument = (name: string): string => `It needs a value for the argument "${name}".`;
export const argumentNeededBy = (message: string): string | undefined =>
  /It needs a value for the argument "(.*)"\.$/.exec(message)?.[1];

export function argumentsOf(entries: Entries): Arguments {
  const names = asString(entries('xacroArgs')).split(',').filter(Boolean);
  return Object.fromEntries(names.map((name) => [name, asString(entries(`xacroArg:${name}`))]));
}

export function withArguments(entries: Entries, values: Arguments): EntryChanges {
  const keyed = (names: Arguments) => Object.keys(names).map((name) => [`xacroArg:${name}`, values[name]] as const);
  return {
    ...Object.fromEntries([...keyed(argumentsOf(entries)), ...keyed(values)]),
    xacroArgs: Object.keys(values).join() || undefined,
  };
}
