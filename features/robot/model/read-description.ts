import { asString } from '../../../core/document/json';
import { messageOf, UserError } from '../../../core/errors';
import { textOf } from '../../../core/io/import/text';
import type { Entries } from '../../../core/model/components/component';
import { describeRobot, type RobotDescription } from './description';
import { argumentsOf, type Arguments } from './urdf/arguments';
import { withFetching, xacroFilesOf } from './urdf/file-cache';
import type { RobotFiles } from './urdf/robot-files';

/** A URDF or xacro file with all that it includes. */
export async function readDescription(path: string, given: Arguments, files: RobotFiles): Promise<RobotDescription> {
  const [text, cache] = [textOf(await files.assets.read(path)), xacroFilesOf(files)];
  return withFetching(() => describeRobot({ path, text }, given, cache));
}

/** As `readDescription`, with errors that name the file. */
export async function readLinkedDescription(
  link: string,
  given: Arguments,
  files: RobotFiles,
): Promise<RobotDescription> {
  if (!(await files.assets.exists(link))) throw new UserError(`${link} was not found.`);
  return readDescription(link, given, files).catch((error: unknown) => {
    throw new UserError(`${link} could not be read. ${messageOf(error)}`);
  });
}

/** What a robot's `urdf` entry names. */
export async function descriptionOf(entries: Entries, files: RobotFiles): Promise<RobotDescription> {
  const link = asString(entries('urdf'));
  if (!link) throw new UserError('It names no URDF.');
  return readLinkedDescription(link, argumentsOf(entries), files);
}
