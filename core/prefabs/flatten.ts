import type { JsonObject } from '../document/json';
import { ValueDraft } from '../document/value-draft';
import { UserError } from '../errors';
import { presentScene } from '../model/formats/present-scene';
import { keepingNodeRefs } from '../model/node-refs';
import { nodesUnder } from '../model/nodes/format';
import { instanceMarkOf, NODE_MARKS, ORIGIN, PLACE } from '../model/nodes/instances';
import { TABLES } from '../model/scene-format/shared-tables';

/** Makes an expanded scene an ordinary one, in place. A name that an instance scoped gets the number that finds the same node. */
export function flatten(file: JsonObject): void {
  const format = presentScene(file);
  const nodes = nodesUnder(format);
  const marks = nodes.flatMap(({ value }) => instanceMarkOf(value) ?? []);
  if (!marks.length) return;
  for (const { error, link, path } of marks)
    if (link) throw new UserError(error ?? `${path} is still being read. Try again.`);
  keepingNodeRefs({ format, draft: new ValueDraft(format.tree), note() {} }, () => {
    for (const { value } of nodes) for (const key of [...NODE_MARKS, PLACE]) delete value[key];
  });
  for (const table of TABLES) for (const { value } of format.entries(table)) delete value[ORIGIN];
}
