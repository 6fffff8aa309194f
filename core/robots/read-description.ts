import { textOf } from '../import/text';
import type { Arguments } from './arguments';
import { describeRobot, type RobotDescription } from './urdf/description';
import type { RobotFiles } from './urdf/robot-files';
import { textShelf, withShelved } from './urdf/shelf';

/** A URDF or xacro file with all that it includes. */
export async function readDescription(path: string, given: Arguments, files: RobotFiles): Promise<RobotDescription> {
  const [text, shelf] = [textOf(await files.assets.read(path)), textShelf(files)];
  return withShelved(() => describeRobot({ path, text }, given, shelf));
}
