import { UserError } from '../core/errors';
import { nodesUnder, type Format, type Node } from '../core/formats/format';
import { openFile } from '../core/formats/open';
import { applyIntents } from '../core/intents';
import { writeAtomically } from '../core/node/atomic-write';
import { assetsBeside } from '../core/node/disk-assets';
import { intentFor } from './assignments';
import { about, parseArguments, readBytes, UsageError, type Command } from './command';

export const set: Command = {
  usage: `Usage: scenewright set FILE NODE KEY=VALUE... [-o OUT]

Changes one node and leaves every other byte alone. NODE is a name or an id.
Either every assignment is made or none is.

  name=Crate             visible=false
  position=1,0.5,-2      rotation=0,90,0 (degrees)      scale=2 or scale=1,2,1
  userData.NAME=VALUE    An empty value removes the entry
  physics.mass=4         script.speed=1.5

  -o, --output OUT       Write to OUT, and leave FILE as it is`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { output: { type: 'string', short: 'o' } });
    const [file, wanted, ...assignments] = positionals;
    // An empty NODE, as from an unset shell variable, would match any node that has no name.
    if (!file || !wanted || !assignments.length)
      throw new UsageError('Name a file, a node and at least one KEY=VALUE.');
    if (values.output === '') throw new UsageError('-o takes the name of a file.');
    await about(file, async () => {
      const opened = openFile(await readBytes(file));
      const node = findNode(opened.format, wanted);
      let changes = 0;
      // One at a time, because an assignment may depend on the one before. Nothing is written unless all succeed.
      for (const assignment of assignments) {
        changes += applyIntents(opened, [await intentFor(assignment, opened.format, node, assetsBeside(file))]).edit
          .changes.length;
      }
      if (changes || values.output) await writeAtomically(values.output ?? file, opened.document.bytes());
    });
    return 0;
  },
};

function findNode(format: Format, wanted: string): Node {
  const nodes = nodesUnder(format);
  const same = (text: string): boolean => text.normalize() === wanted.normalize();
  const byId = nodes.filter((node) => same(format.idOf(node)));
  const matches = byId.length ? byId : nodes.filter((node) => same(format.nameOf(node)));
  if (matches.length === 1) return matches[0]!;
  if (matches.length) {
    const choices = matches.map((node) => (byId.length ? format.nameOf(node) : format.idOf(node)));
    const telling = choices.filter((choice) => choice && choices.indexOf(choice) === choices.lastIndexOf(choice));
    const remedy = telling.length
      ? `Use the ${byId.length ? 'name' : 'id'} of one: ${telling.slice(0, 8).join(', ')}.`
      : 'Nothing tells them apart, so rename one in the editor first.';
    throw new UserError(`${matches.length} nodes match "${wanted}", so nothing was changed. ${remedy}`);
  }
  const similar = [...new Set(nodes.map((node) => format.nameOf(node)))].filter((name) =>
    name.toLowerCase().includes(wanted.toLowerCase()),
  );
  const remedy = similar.length ? `Did you mean "${similar.slice(0, 5).join('", "')}"?` : 'Check the spelling.';
  throw new UserError(`No node has the name or id "${wanted}", so nothing was changed. ${remedy}`);
}
