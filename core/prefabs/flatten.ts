import type { Draft } from '../document/draft';
import { asObject, objectsIn, type JsonObject } from '../document/json';
import { ValueDraft } from '../document/value-draft';
import { UserError } from '../errors';
import { entriesOf } from '../model/components/component';
import { script } from '../model/components/script';
import { presentFile } from '../model/formats/open';
import { keepingNodeRefs } from '../model/node-refs';
import { nodesUnder, type Format, type Node } from '../model/nodes/format';
import { instanceMarkOf, NAME_SCOPE, NODE_MARKS, ORIGIN, PLACE } from '../model/nodes/instances';
import { TABLES } from '../model/scene-format/shared-tables';
import { noteScriptOrigins } from './scripts';
import { sceneIn } from './sources';

/** The scripts inside what was an instance go on finding its nodes first. */
export function keepNameScope(format: Format, draft: Draft, node: Node): void {
  const hasScript = nodesUnder(format, node)
    .slice(1)
    .some((each) => script.isOn(entriesOf(format, each)));
  if (hasScript) format.setEntry(draft, node, NAME_SCOPE, true);
}

/** Makes an expanded document an ordinary one, in place. A name that an instance scoped gets the number that finds the same node. */
export function flatten(file: JsonObject): void {
  const format = presentFile(file);
  const nodes = nodesUnder(format);
  const marks = nodes.flatMap(({ value }) => instanceMarkOf(value) ?? []);
  if (!marks.length) return;
  for (const { error, link, path } of marks)
    if (link) throw new UserError(error ?? `${path} is still being read. Try again.`);
  noteScriptOrigins(asObject(sceneIn(file).object));
  const draft = new ValueDraft(format.tree);
  for (const node of nodes) if (instanceMarkOf(node.value)) keepNameScope(format, draft, node);
  keepingNodeRefs({ format, draft, note() {} }, () => {
    for (const { value } of nodes) for (const key of [...NODE_MARKS, PLACE]) delete value[key];
  });
  for (const table of TABLES) for (const entry of objectsIn(sceneIn(file)[table])) delete entry[ORIGIN];
}
