// Bloom's contract with a game: it is started in the project's root, with `--world` and a path from there.
import { UserError } from '../../../core/errors';
import type { Format } from '../../../core/model/nodes/format';
import { PROJECT_FILE, projectValue, type Project } from '../../../core/model/world-format/project';
import { describeProblem, problemsIn } from '../../../core/model/world-format/repair';

export const PLAYTEST_FILE = '__playtest.world.json';

export interface Playtest {
  /** One program. It is not split into arguments. */
  program: string;
  args: string[];
  /** Where the world is to be written first, from the project's root. */
  ref: string;
}

export function playtestOf(format: Format, project: Project): Playtest {
  if (format.kind !== 'world')
    throw new UserError(`Only a world can be played in a game, and this is a ${format.kind}.`);
  const program = projectValue(project, 'playCommand');
  if (!program) throw new UserError(`Play in Game needs the game's program as "playCommand" in ${PROJECT_FILE}.`);
  const [problem] = format.whyReadOnly?.() ? [] : problemsIn(format);
  if (problem) {
    const why = describeProblem(format, problem);
    throw new UserError(`The game would refuse this world: ${why}. Run "Scenewright: Repair World or Prefab" first.`);
  }
  const ref = `${projectValue(project, 'worldsDir').replaceAll('\\', '/').replace(/\/+$/, '')}/${PLAYTEST_FILE}`;
  return { program, args: ['--world', ref], ref };
}
