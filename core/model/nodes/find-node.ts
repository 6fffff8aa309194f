import { UserError } from '../../errors';
import { labelOf, nodesUnder, type Format, type Node } from './format';

/** The one node that has this id or, failing that, this name. @param outcome Ends the first sentence of an error. */
export function findNode(format: Format, wanted: string, outcome = ', so nothing was changed'): Node {
  const nodes = nodesUnder(format);
  const same = (text: string): boolean => text.normalize() === wanted.normalize();
  const byId = nodes.filter((node) => same(format.idOf(node)));
  const byName = nodes.filter((node) => same(format.nameOf(node)));
  // A terrain has neither.
  const byLabel = nodes.filter((node) => node.kind === 'terrain' && same(labelOf(format, node)));
  const matches = [byId, byName].find(({ length }) => length) ?? byLabel;
  if (matches.length === 1) return matches[0]!;
  if (matches.length) {
    const choices = matches.map((node) => (byId.length ? format.nameOf(node) : format.idOf(node)));
    const telling = choices.filter((choice) => choice && choices.indexOf(choice) === choices.lastIndexOf(choice));
    const remedy = telling.length
      ? `Use the ${byId.length ? 'name' : 'id'} of one: ${telling.slice(0, 8).join(', ')}.`
      : 'Nothing tells them apart, so rename one in the editor first.';
    throw new UserError(`${matches.length} nodes match "${wanted}"${outcome}. ${remedy}`);
  }
  const similar = [...new Set(nodes.map((node) => format.nameOf(node)))].filter((name) =>
    name.toLowerCase().includes(wanted.toLowerCase()),
  );
  const remedy = similar.length ? `Did you mean "${similar.slice(0, 5).join('", "')}"?` : 'Check the spelling.';
  throw new UserError(`No node has the name or id "${wanted}"${outcome}. ${remedy}`);
}
