import { UserError } from '../../errors';
import { instanceMarkOf, isPart, sourceIdsOf } from './instances';
import { labelOf, nodesUnder, type Format, type Node } from './format';
import { ancestry } from './placement';

/** What tells a prefab's part from its namesakes in other instances: `West/Crate`. For any other node, its label. */
export function pathLabelOf(format: Format, node: Node, separator = '/'): string {
  const above = ancestry(format, node).slice(1, -1);
  const end = isPart(node.value) ? above.findIndex(({ value }) => !isPart(value)) : undefined;
  const instances =
    end === undefined ? [] : above.slice(0, end < 0 ? undefined : end + 1).filter(({ value }) => instanceMarkOf(value));
  return [...instances.reverse(), node].map((each) => labelOf(format, each)).join(separator);
}

/** The nodes that a path such as `West/Crate` leads to. Each step is anywhere below the one before. */
function nodesAt(format: Format, nodes: readonly Node[], path: string): Node[] {
  const named = (name: string): Node[] => {
    const all = nodes.filter((node) => format.nameOf(node).normalize() === name);
    // The nodes inside a prefab count only where none outside it has the name.
    const depth = all.reduce((least, { value }) => Math.min(least, sourceIdsOf(value).length), Infinity);
    return all.filter(({ value }) => sourceIdsOf(value).length === depth);
  };
  let found = named(path);
  for (let at = path.indexOf('/'); !found.length && at > 0; at = path.indexOf('/', at + 1)) {
    const below = named(path.slice(0, at)).flatMap((top) => nodesUnder(format, top).slice(1));
    if (below.length) found = nodesAt(format, [...new Set(below)], path.slice(at + 1));
  }
  return found;
}

/** The one node that has this id or, failing that, this name or path. @param outcome Ends the first sentence of an error. */
export function findNode(format: Format, wanted: string, outcome = ', so nothing was changed'): Node {
  const nodes = nodesUnder(format);
  const same = (text: string): boolean => text.normalize() === wanted.normalize();
  const byId = nodes.filter((node) => same(format.idOf(node)));
  const byName = nodesAt(format, nodes, wanted.normalize());
  // A terrain has neither.
  const byLabel = nodes.filter((node) => node.kind === 'terrain' && same(labelOf(format, node)));
  const matches = [byId, byName].find(({ length }) => length) ?? byLabel;
  if (matches.length === 1) return matches[0]!;
  if (matches.length) {
    const paths = matches.map((node) => pathLabelOf(format, node));
    const hasPaths = !byId.length && new Set(paths).size === paths.length;
    const choices = hasPaths ? paths : matches.map((node) => (byId.length ? format.nameOf(node) : format.idOf(node)));
    const telling = choices.filter((choice) => choice && choices.indexOf(choice) === choices.lastIndexOf(choice));
    const remedy = telling.length
      ? `Use the ${hasPaths ? 'path' : byId.length ? 'name' : 'id'} of one: ${telling.slice(0, 8).join(', ')}.`
      : 'Nothing tells them apart, so rename one in the editor first.';
    throw new UserError(`${matches.length} nodes match "${wanted}"${outcome}. ${remedy}`);
  }
  const similar = [...new Set(nodes.map((node) => format.nameOf(node)))].filter((name) =>
    name.toLowerCase().includes(wanted.toLowerCase()),
  );
  const remedy = similar.length ? `Did you mean "${similar.slice(0, 5).join('", "')}"?` : 'Check the spelling.';
  throw new UserError(`No node has the name or id "${wanted}"${outcome}. ${remedy}`);
}
